import { plural } from "../../../analysis/figures.ts";
import { oneOf } from "../../../engine/text.ts";

const resultInEnglish = (value: number): string =>
  value === 0 ? "draw" : `${value > 0 ? "win" : "lose"} by ${plural(Math.abs(value), "stone")}`;

const en = {
  title: "Mangala puzzles",
  name: "Name:",
  guide: "It is your move. Your pits are the bottom row, and your treasury is on the right.",
  onlyRightPit: "Only one pit is right: write its number.",
  anyRightPit: "Write the number of a right pit. If there are several, any of them will do.",
  rules: "Rules",
  none: "No puzzle was found in these games.",
  you: "You",
  opponent: "Opponent",
  goals: { win: "Which pit wins?", draw: "Which pit saves the draw?" },
  difficulties: { easy: "Easy", medium: "Medium", hard: "Hard" },
  pit: "Pit:",
  origin: (game: number, move: number) => `Game ${game}, move ${move}`,
  answers: "Answers",
  answersGuide: "Each result is proven, and holds if both sides play their best from there on.",
  answer: (pits: number[]) => `Pit ${oneOf(pits)}.`,
  best: (pit: number) => `None is better than pit ${pit}.`,
  openInViewer: "Open in the viewer",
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
  guide: "Sıra sizde. Alt sıradaki kuyular ve sağdaki hazine sizindir.",
  onlyRightPit: "Yalnızca bir kuyu doğrudur: numarasını yazın.",
  anyRightPit: "Doğru kuyunun numarasını yazın. Birden fazla doğru kuyu varsa birini yazmanız yeterlidir.",
  rules: "Kurallar",
  none: "Bu oyunlarda bulmaca bulunamadı.",
  you: "Siz",
  opponent: "Rakip",
  goals: { win: "Hangi kuyu kazandırır?", draw: "Hangi kuyu berabere bitirir?" },
  difficulties: { easy: "Kolay", medium: "Orta", hard: "Zor" },
  pit: "Kuyu:",
  origin: (game, move) => `Oyun ${game}, hamle ${move}`,
  answers: "Yanıtlar",
  answersGuide: "Her sonuç kanıtlıdır ve iki taraf da bundan sonra en iyi hamleleri oynarsa geçerlidir.",
  answer: (pits) => `Yanıt: ${oneOf(pits.map((pit) => `${pit}.`), "veya")} kuyu.`,
  best: (pit) => `${pit}. kuyudan daha iyisi yok.`,
  openInViewer: "Görüntüleyicide aç",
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
