// The words of a review, in each language that reports and the viewer speak.
import { type Check, choice } from "../../engine/checks.ts";

export type Language = "en" | "tr";
export type Outcome = "win" | "draw" | "loss";

export const LANGUAGE: Check<Language, Language> = choice<Language>(["en", "tr"]).or("en");

const en = {
  classes: { best: "Best", good: "Good", inaccuracy: "Inaccuracy", mistake: "Mistake", blunder: "Blunder" },
  phases: { opening: "Opening", middlegame: "Middlegame", endgame: "Endgame" },
  misses: { "capture": "Capture", "extra-turn": "Extra turn", "sweep": "Sweep", "quiet": "Quiet move" },
  change: (from: Outcome, to: Outcome) => `${from} to ${to}`,
  accuracy: "Accuracy",
  move: "Move",
  stonesAhead: "Final margin with best play (stones)",
  proven: "proven",
  estimated: "estimated",
  turningPoint: "Turning point",
  /** `loss` is already text, with a tilde if it is an estimate. */
  lost: (pit: number, loss: string, better: number) => `Pit ${pit} lost ${loss} stones. Pit ${better} was better.`,
};

const tr: typeof en = {
  classes: { best: "En iyi", good: "İyi", inaccuracy: "Küçük hata", mistake: "Hata", blunder: "Büyük hata" },
  phases: { opening: "Açılış", middlegame: "Oyun ortası", endgame: "Oyun sonu" },
  misses: { "capture": "Taş alma", "extra-turn": "Ek hamle", "sweep": "Kuyuları boşaltma", "quiet": "Sessiz hamle" },
  change: (from, to) => `${from === "win" ? "kazançtan" : "beraberlikten"} ${to === "loss" ? "kayba" : "beraberliğe"}`,
  accuracy: "İsabet",
  move: "Hamle",
  stonesAhead: "En iyi oyunla son fark (taş)",
  proven: "kanıtlı",
  estimated: "tahmini",
  turningPoint: "Dönüm noktası",
  lost: (pit, loss, better) => `${pit}. kuyu ${loss} taş kaybettirdi. ${better}. kuyu daha iyiydi.`,
};

export const REVIEW_WORDS: Record<Language, typeof en> = { en, tr };
