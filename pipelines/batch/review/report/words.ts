import { type Language, REVIEW_WORDS } from "../../../../analysis/review/words.ts";

const en = {
  title: "Mangala review",
  players: "Players",
  games: "Games",
  player: "Player",
  record: "Won, drawn, lost",
  meanLoss: "Stones lost a move",
  byPhase: "Accuracy by phase",
  commonestMiss: "Commonest miss",
  unfinished: "unfinished",
  noErrors: "No inaccuracies or worse.",
  pages: "Pages",
  line: "Best line",
  provenShare: (percent: string, games: string) => `Games: ${games}. Proven moves: ${percent}%.`,
  guide: "Every move is compared with perfect play. A figure with ~ is an estimate; all others are proven. " +
    "Accuracy runs from 0 to 100, and falls with the winning chances that a move gives up. " +
    "Pits are numbered 1 to 6 from each player's left. On the boards, ✓ is the better move and ✗ the one played. " +
    "Open a game to see its graph and key mistakes.",
};

const tr: typeof en = {
  title: "Mangala oyun incelemesi",
  players: "Oyuncular",
  games: "Oyunlar",
  player: "Oyuncu",
  record: "Galibiyet, beraberlik, yenilgi",
  meanLoss: "Hamle başına taş kaybı",
  byPhase: "Evrelere göre isabet",
  commonestMiss: "En sık kaçırılan",
  unfinished: "bitmemiş",
  noErrors: "Kayda değer hata yok.",
  pages: "Sayfalar",
  line: "En iyi devam",
  provenShare: (percent, games) => `Oyun sayısı: ${games}. Kanıtlı hamleler: %${percent}.`,
  guide: "Her hamle kusursuz oyunla karşılaştırılır. ~ işaretli sayılar tahmindir; diğerleri kanıtlanmıştır. " +
    "İsabet 0 ile 100 arasındadır ve hamlenin kaybettirdiği kazanma şansıyla düşer. " +
    "Kuyular her oyuncunun solundan başlayarak 1'den 6'ya numaralanır. Tahtalarda ✓ daha iyi hamleyi, ✗ oynanan hamleyi gösterir. " +
    "Grafiği ve önemli hataları görmek için bir oyunu açın.",
};

export function wordsIn(language: Language) {
  const number = (value: number | null, digits = 0): string =>
    value?.toLocaleString(language, { minimumFractionDigits: digits, maximumFractionDigits: digits }) ?? "–";
  return { ...REVIEW_WORDS[language], ...{ en, tr }[language], language, number };
}

export type ReportWords = ReturnType<typeof wordsIn>;
