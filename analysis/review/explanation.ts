// A diagnosis in words. They name no pit, so one sentence serves wherever pits are numbered one way or the other.
import { RULE_SETS } from "../../engine/rules/rule_sets.ts";
import { plural } from "../figures.ts";
import { type Contrast, type Diagnosis, TACTIC_TURNS } from "./reasons.ts";
import { endsGame, type Gains, type WholeTurn } from "./turns.ts";
import type { Language } from "./words.ts";

/** Who takes how many of the stones that are left at the end. With `isRace`, that is whoever empties their row. */
interface FinalSweep {
  isOpponent: boolean;
  stones: number;
  isRace: boolean;
}

const present = (...parts: (string | false | undefined)[]): string[] => parts.filter(Boolean) as string[];

const lastStones = (stones: number): string => `the last ${stones === 1 ? "stone" : `${stones} stones`}`;

/** A line's gains without the kinds that the other line has as much of, since those explain nothing. */
function beyond(gains: Gains, other: Gains): Gains {
  const more = (kind: keyof Gains): number => gains[kind] > other[kind] ? gains[kind] : 0;
  return { ...gains, extraTurns: more("extraTurns"), captured: more("captured"), swept: more("swept") };
}

function gainsInEnglish({ extraTurns, captured, swept, gained }: Gains): string {
  const clauses = new Intl.ListFormat("en-GB").format(present(
    extraTurns > 0 && `takes ${extraTurns === 1 ? "an extra turn" : `${extraTurns} extra turns`}`,
    captured > 0 && `captures ${plural(captured, "stone")}`,
    swept > 0 && `collects ${lastStones(swept)}`,
  ));
  if (!clauses) return `gains ${plural(gained, "stone")}`;
  return [captured, swept].includes(gained) ? clauses : `${clauses}, gaining ${plural(gained, "stone")} in all`;
}

function gainsInTurkish({ extraTurns, captured, swept, gained }: Gains): string {
  const clauses = new Intl.ListFormat("tr").format(present(
    extraTurns > 0 && `${extraTurns} ek hamle yapar`,
    captured > 0 && `${captured} taş alır`,
    swept > 0 && `oyun bitince kalan ${swept} taşı toplar`,
  ));
  if (!clauses) return `${gained} taş kazanır`;
  return [captured, swept].includes(gained) ? clauses : `${clauses}; hazinesine toplam ${gained} taş girer`;
}

const en = {
  unproven: "This is an estimate.",
  fed: (stones: number) => `This move feeds ${plural(stones, "stone")} to the opponent's row.`,
  allowed: ({ turns, played, better }: Contrast) =>
    `${turns === 1 ? "The opponent now" : `Within ${turns} turns the opponent`} ${
      gainsInEnglish(beyond(played, better))
    }. ` +
    `After the better move they would gain ${better.gained ? `only ${better.gained}` : "none"}.`,
  missed: ({ turns, played, better }: Contrast) =>
    `With the better move, ${turns === 1 ? "the player at once" : `within ${turns} turns the player`} ` +
    `${gainsInEnglish(beyond(better, played))}. ` +
    `The move played gains ${played.gained ? `only ${played.gained}` : "none"}.`,
  sweep: ({ isOpponent, stones, isRace }: FinalSweep) =>
    stones === 0
      ? "no stones are left over"
      : `the ${isOpponent ? "opponent" : "player"}${isRace ? "'s row is empty first, so they take" : " takes"} ` +
        lastStones(stones),
  race: (played: string, better: string) => `In the end, ${played}. After the better move, ${better}.`,
  eitherWay: (isOpponent: boolean, played: number, better: number) =>
    `Either way, ${isOpponent ? "the opponent" : "the player"} takes the stones that are left at the end: ` +
    `${played} after this move, but ${better} after the better one.`,
  lure: (stones: number) =>
    `The move played looks good: at first it is ${plural(stones, "stone")} ahead of the better move.`,
  slow: "There is no quick punishment.",
  shows: (rounds: number, behind: number, atEnd: boolean) =>
    `With best play the cost shows after ${plural(rounds, "turn")} each${atEnd ? ", as the game ends" : ""}: ` +
    `by then this move is ${plural(behind, "stone")} behind the better one.`,
  narrows: (stones: number) => `The gap has narrowed to ${stones} when the game ends.`,
  unseen: "Best play was not worked out far enough to show the cost.",
};

const tr: typeof en = {
  unproven: "Bu bir tahmindir.",
  fed: (stones) => `Bu hamle rakibin kuyularına ${stones} taş bırakır.`,
  allowed: ({ turns, played, better }) =>
    `Rakip ${turns === 1 ? "hemen" : `${turns} tur içinde`} ${gainsInTurkish(beyond(played, better))}. ` +
    `Daha iyi hamleden sonra ${better.gained ? `yalnızca ${better.gained} taş kazanırdı` : "hiç taş kazanamazdı"}.`,
  missed: ({ turns, played, better }) =>
    `Daha iyi hamleyle oyuncu ${turns === 1 ? "bu turda" : `${turns} tur içinde`} ${
      gainsInTurkish(beyond(better, played))
    }. ` +
    `Oynanan hamle ${played.gained ? `yalnızca ${played.gained} taş kazandırır` : "hiç taş kazandırmaz"}.`,
  sweep: ({ isOpponent, stones, isRace }) =>
    stones === 0
      ? "tahtada taş kalmaz"
      : `${isOpponent ? "rakibin" : "oyuncunun"} ${
        isRace ? "kuyuları önce boşalır ve " : ""
      }hazinesine son ${stones} taş girer`,
  race: (played, better) => `Oyunun sonunda ${played}. Daha iyi hamleden sonra ise ${better}.`,
  eitherWay: (isOpponent, played, better) =>
    `Oyunun sonunda kalan taşları her iki durumda da ${isOpponent ? "rakip" : "oyuncu"} alır: ` +
    `bu hamleden sonra ${played}, daha iyi hamleden sonra ise ${better} taş.`,
  lure: (stones) => `Oynanan hamle iyi görünür: başta, daha iyi hamleye göre ${stones} taş öndedir.`,
  slow: "Bu hatanın cezası hemen gelmez.",
  shows: (rounds, behind, atEnd) =>
    `En iyi oyunla kayıp ${rounds} tur sonra${atEnd ? ", oyun biterken" : ""} ortaya çıkar: ` +
    `o zaman bu hamle, daha iyi hamlenin ${behind} taş gerisindedir.`,
  narrows: (stones) => `Oyun bittiğinde bu fark ${stones} taşa iner.`,
  unseen: "En iyi oyun, kaybı gösterecek kadar ileriye hesaplanmadı.",
};

function finalSweepOf(turns: WholeTurn[]): FinalSweep {
  const [[{ player, state }]] = turns, { sweep } = turns.at(-1)!.at(-1)!;
  const isRace = RULE_SETS[state.rules].sweep === "empty-row";
  return { isOpponent: sweep?.side !== player, stones: sweep?.stones ?? 0, isRace };
}

function raceSentence(played: FinalSweep, better: FinalSweep, say: typeof en): string {
  return played.isOpponent === better.isOpponent && played.stones > 0 && better.stones > 0
    ? say.eitherWay(played.isOpponent, played.stones, better.stones)
    : say.race(say.sweep(played), say.sweep(better));
}

function sentencesOn(diagnosis: Diagnosis, say: typeof en): string[] {
  const { played, better } = diagnosis;
  if (diagnosis.reason === "deep") {
    const { rounds, behind, narrowsTo, lure } = diagnosis;
    if (behind === undefined) return [say.unseen];
    const firstSight = lure ? say.lure(lure) : rounds > TACTIC_TURNS / 2 && say.slow;
    return present(
      firstSight,
      say.shows(rounds, behind, endsGame(played) && endsGame(better)),
      narrowsTo !== undefined && say.narrows(narrowsTo),
    );
  }
  const { contrasts, fed } = diagnosis;
  if (contrasts.length === 0) return [raceSentence(finalSweepOf(played), finalSweepOf(better), say)];
  const tactics = contrasts.map((contrast) => contrast.isOpponent ? say.allowed(contrast) : say.missed(contrast));
  return fed ? [say.fed(fed), ...tactics] : tactics;
}

export function explanationOf(diagnosis: Diagnosis, exact: boolean, language: Language): string {
  const say = { en, tr }[language];
  return present(...sentencesOn(diagnosis, say), !exact && say.unproven).join(" ");
}
