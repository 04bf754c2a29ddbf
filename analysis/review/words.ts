// The words of a review, in each language that reports and the viewer speak.
import { type Check, choice } from "../../engine/checks.ts";

export type Language = "en" | "tr";
export type Outcome = "win" | "draw" | "loss";

export const LANGUAGE: Check<Language, Language> = choice<Language>(["en", "tr"]).or("en");

export const GLYPHS = { best: "", good: "", inaccuracy: "?!", mistake: "?", blunder: "??" };

const en = {
  classes: { best: "Best", good: "Good", inaccuracy: "Inaccuracy", mistake: "Mistake", blunder: "Blunder" },
  phases: { opening: "Opening", middlegame: "Middlegame", endgame: "Endgame" },
  reasons: {
    "capture-allowed": "Allowed a capture",
    "capture-missed": "Missed a capture",
    "extra-turns-given": "Gave away extra turns",
    "extra-turns-missed": "Missed extra turns",
    "stones-fed": "Fed the opponent stones",
    "race": "Lost the last stones",
    "deep": "Cost comes later",
  },
  change: (from: Outcome, to: Outcome) => `${from} to ${to}`,
  accuracy: "Accuracy",
  move: "Move",
  stonesAhead: "Final margin with best play (stones)",
  proven: "proven",
  estimated: "estimated",
  turningPoint: "Turning point",
  winsBy: {
    time: (name: string) => `${name} wins on time`,
    resignation: (name: string, _loser: string) => `${name} wins by resignation`,
    forfeit: (name: string) => `${name} wins by forfeit`,
    unstated: (name: string) => `${name} wins`,
  },
  drawn: "A draw",
  unfinished: "unfinished",
  /** `loss` is already text, with a tilde if it is an estimate. */
  lost: (pit: number, loss: string, better: number) => `Pit ${pit} lost ${loss} stones. Pit ${better} was better.`,
  afterPit: (pit: number, isBetter: boolean) => `After pit ${pit} (${isBetter ? "better" : "played"})`,
};

const tr: typeof en = {
  classes: { best: "En iyi", good: "İyi", inaccuracy: "Küçük hata", mistake: "Hata", blunder: "Büyük hata" },
  phases: { opening: "Açılış", middlegame: "Oyun ortası", endgame: "Oyun sonu" },
  reasons: {
    "capture-allowed": "Taş kaptırdı",
    "capture-missed": "Taş almayı kaçırdı",
    "extra-turns-given": "Rakibe ek hamle verdi",
    "extra-turns-missed": "Ek hamleyi kaçırdı",
    "stones-fed": "Rakibi taşla besledi",
    "race": "Son taşları kaybetti",
    "deep": "Bedeli sonra çıkıyor",
  },
  change: (from, to) => `${from === "win" ? "kazançtan" : "beraberlikten"} ${to === "loss" ? "kayba" : "beraberliğe"}`,
  accuracy: "İsabet",
  move: "Hamle",
  stonesAhead: "En iyi oyunla son fark (taş)",
  proven: "kanıtlı",
  estimated: "tahmini",
  turningPoint: "Dönüm noktası",
  winsBy: {
    time: (name) => `Süre bitti. Kazanan: ${name}`,
    resignation: (name, loser) => `${loser} çekildi. Kazanan: ${name}`,
    forfeit: (name) => `Hükmen kazanan: ${name}`,
    unstated: (name) => `Kazanan: ${name}`,
  },
  drawn: "Berabere",
  unfinished: "bitmemiş",
  lost: (pit, loss, better) => `${pit}. kuyu ${loss} taş kaybettirdi. ${better}. kuyu daha iyiydi.`,
  afterPit: (pit, isBetter) => `${pit}. kuyudan sonra (${isBetter ? "daha iyi" : "oynanan"})`,
};

export const REVIEW_WORDS: Record<Language, typeof en> = { en, tr };
