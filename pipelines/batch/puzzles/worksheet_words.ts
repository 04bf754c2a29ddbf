import { plural } from "../../../analysis/figures.ts";

const resultInEnglish = (value: number): string =>
  value === 0 ? "draw" : `${value > 0 ? "win" : "lose"} by ${plural(Math.abs(value), "stone")}`;

const en = {
  title: "Mangala puzzles",
  name: "Name:",
  guide: "It is your move. Your pits are the bottom row, and your treasury is on the right. " +
    "Only one pit is right: write its number.",
  rules: "Rules",
  none: "No puzzle was found in these games.",
  you: "You",
  opponent: "Opponent",
  goals: { win: "Which pit wins?", draw: "Which pit saves the draw?" },
  difficulties: { easy: "Easy", medium: "Medium", hard: "Hard" },
  pit: "Pit:",
  origin: (game: number, move: number, pit: number) =>
    `Game ${game}, move ${move}. Pit ${pit} was played. Find a better one.`,
  answers: "Answers",
  answersGuide: "Each result is proven, and holds if both sides play their best from there on.",
  answer: (pit: number) => `Pit ${pit}.`,
  atOnce: (capture: number, extraTurn: boolean) =>
    capture > 0 ? `It captures ${plural(capture, "stone")}.` : extraTurn ? "It gives you an extra turn." : "",
  ending: (value: number) => `You ${resultInEnglish(value)}.`,
  line: "The line –",
  wrong: (pit: number, wasPlayed: boolean, value: number) =>
    `With pit ${pit}, ${wasPlayed ? "as in the game" : "which looks good"}, you ${value === 0 ? "only " : ""}${
      resultInEnglish(value)
    }.`,
};

const resultInTurkish = (value: number): string =>
  value === 0 ? "berabere kalırsınız" : `${Math.abs(value)} taş farkla ${value > 0 ? "kazanırsınız" : "kaybedersiniz"}`;

const tr: typeof en = {
  title: "Mangala bulmacaları",
  name: "Adı, soyadı:",
  guide: "Sıra sizde. Alt sıradaki kuyular ve sağdaki hazine sizindir. Yalnızca bir kuyu doğrudur: numarasını yazın.",
  rules: "Kurallar",
  none: "Bu oyunlarda bulmaca bulunamadı.",
  you: "Siz",
  opponent: "Rakip",
  goals: { win: "Hangi kuyu kazandırır?", draw: "Hangi kuyu beraberliği kurtarır?" },
  difficulties: { easy: "Kolay", medium: "Orta", hard: "Zor" },
  pit: "Kuyu:",
  origin: (game, move, pit) => `Oyun ${game}, hamle ${move}. Oynanan kuyu (yanlış): ${pit}`,
  answers: "Yanıtlar",
  answersGuide: "Her sonuç kanıtlıdır ve iki taraf da bundan sonra en iyi hamleleri oynarsa geçerlidir.",
  answer: (pit) => `Yanıt: ${pit}. kuyu.`,
  atOnce: (capture, extraTurn) =>
    capture > 0 ? `Bu hamle ${capture} taş alır.` : extraTurn ? "Bu hamle ek hamle kazandırır." : "",
  ending: (value) => `Sonunda ${resultInTurkish(value)}.`,
  line: "Devamı –",
  wrong: (pit, wasPlayed, value) =>
    `${wasPlayed ? "Oyundaki gibi" : "İyi görünen"} ${pit}. kuyuyu oynarsanız ${value === 0 ? "ancak " : ""}${
      resultInTurkish(value)
    }.`,
};

export const WORKSHEET_WORDS = { en, tr };
