import { type Language, REVIEW_WORDS } from "../../../../analysis/review/words.ts";
import { PAGE_WORDS } from "./page_words.ts";

const en = {
  title: "Mangala review",
  players: "Players",
  games: "Games",
  gameCount: "Games",
  player: "Player",
  record: "Won, drawn, lost",
  meanLoss: "Stones lost a move",
  byPhase: "Accuracy by phase",
  commonestReason: "Commonest reason",
  noErrors: "No inaccuracies or worse.",
  pages: "Pages",
  noMoves: "No moves were recorded.",
  beforeMove: "Before the move",
  openInViewer: "Open in the viewer",
  later: (rounds: number) => `The board is after ${rounds} turns each.`,
  stepThrough: "Step through",
  provenShare: (percent: string, games: string) => `Games: ${games}. Proven moves: ${percent}%.`,
  guide: "Every move is compared with perfect play, and a move loses stones if it makes the final lead worse. " +
    "Accuracy runs from 0 to 100. A figure with ~ is an estimate; all others are proven.",
  gamesGuide: "Open a game to see its graph, its moves and its errors.",
  glyphGuide: "After a move, ?! marks an inaccuracy, ? a mistake and ?? a blunder.",
  cardGuide: "Pits are numbered 1 to 6 from each player's left. A turn is all that one player sows in a row. " +
    "On a board, the player's own row is at the bottom. After the first move of a line, both sides play their best. " +
    "Under a treasury, + is what it has gained, and → what it will hold when the next move ends the game.",
};

const tr: typeof en = {
  title: "Mangala oyun incelemesi",
  players: "Oyuncular",
  games: "Oyunlar",
  gameCount: "Oyun",
  player: "Oyuncu",
  record: "Galibiyet, beraberlik, yenilgi",
  meanLoss: "Hamle başına taş kaybı",
  byPhase: "Evrelere göre isabet",
  commonestReason: "En sık neden",
  noErrors: "Kayda değer hata yok.",
  pages: "Sayfalar",
  noMoves: "Hamleler kaydedilmemiş.",
  beforeMove: "Hamleden önce",
  openInViewer: "Görüntüleyicide aç",
  later: (rounds) => `Tahta, ${rounds} tur sonrasını gösterir.`,
  stepThrough: "Adım adım izle",
  provenShare: (percent, games) => `Oyun sayısı: ${games}. Kanıtlı hamleler: %${percent}.`,
  guide: "Her hamle kusursuz oyunla karşılaştırılır; oyun sonundaki farkı kötüleştiren hamle taş kaybettirmiş olur. " +
    "İsabet 0 ile 100 arasındadır. ~ işaretli sayılar tahmindir; diğerleri kanıtlanmıştır.",
  gamesGuide: "Grafiği, hamleleri ve hataları görmek için bir oyunu açın.",
  glyphGuide: "Hamlenin yanındaki ?! küçük hatayı, ? hatayı, ?? büyük hatayı gösterir.",
  cardGuide:
    "Kuyular her oyuncunun solundan başlayarak 1'den 6'ya numaralanır. Bir turda her oyuncuya bir kez sıra gelir. " +
    "Tahtalarda oyuncunun kendi kuyuları alttadır. İlk hamleden sonra iki taraf da en iyi hamleleri oynar. " +
    "Hazinenin altındaki +, hazineye giren taşları; → ise sıradaki hamleyle oyun bitince hazinede olacak taşları gösterir.",
};

function wordsFor(language: Language) {
  const formats = [0, 1, 2].map((digits) =>
    new Intl.NumberFormat(language, { minimumFractionDigits: digits, maximumFractionDigits: digits })
  );
  const number = (value: number | null, digits = 0): string => value === null ? "–" : formats[digits].format(value);
  return { ...REVIEW_WORDS[language], ...{ en, tr }[language], page: PAGE_WORDS[language], language, number };
}

export type ReportWords = ReturnType<typeof wordsFor>;

const made = new Map<Language, ReportWords>();

export const wordsIn = (language: Language): ReportWords => made.getOrInsertComputed(language, wordsFor);
