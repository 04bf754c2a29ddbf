// How a game ended, by its board and by its tags.
import { type GameState, STATE, stonesInGame } from "../rules/game_state.ts";
import { opponentOf, type Side } from "../rules/sowing.ts";
import { fold } from "../text.ts";
import { finalState, freshBoardSize, type Game, type Line, type Tags } from "./game.ts";

export type Winner = Side | "draw";

/** 1 for a win, and a half for a draw. */
export const pointsFor = (side: Side, winner: Winner | null): number =>
  winner === "draw" ? 0.5 : Number(winner === side);

/** The same for a final margin. */
export const pointsOfMargin = (margin: number): number => (Math.sign(margin) + 1) / 2;

/** Results that name the winner, as a score sheet would, instead of the treasuries. */
export const VERDICTS = new Map<string, Winner>([["1-0", 1], ["0-1", 2], ["1/2-1/2", "draw"]]);

export const verdictFor = (winner: Winner): string => winner === 1 ? "1-0" : winner === 2 ? "0-1" : "1/2-1/2";

/** The two treasuries of a result such as 28-20. */
export function stonesOf(result = ""): [number, number] | undefined {
  const found = VERDICTS.has(result) ? null : /^(\d+)-(\d+)$/.exec(result);
  return found ? [Number(found[1]), Number(found[2])] : undefined;
}

/** Whoever has more than half of so many stones. It is a draw if each has half. */
export function winnerByStones([first, second]: [number, number], stones: number): Winner | null {
  const half = stones / 2;
  return first > half ? 1 : second > half ? 2 : first === half && second === half ? "draw" : null;
}

/** The treasuries at the end. A game of which only the result was recorded has them in its tag. */
export function scoreOf(game: Pick<Game, "tags">, last: GameState): [number, number] {
  return (freshBoardSize(last) && stonesOf(game?.tags?.Result)) || last.score;
}

const WINS = /^ (won|wins|kazand)/;
const LOSES = /^ (lost|loses|resign|forfeit|kaybet|terk|cekil|pes\b)/;
const SIDE = /\b(?:(?:p|player|oyuncu) ?([12])|(white|beyaz)|black|siyah)\b/g;
/** We write it for a seat, and the player who is called "P1" may have had the second. */
const SEAT = /^(p|player|oyuncu) ?[12]$/;

/** Where a text names a side. A name goes before any word in it, as in "Jo Black won". */
function mentionsIn(text: string, names: string[]): { side: Side; end: number }[] {
  const byName = ([1, 2] as const).flatMap((side) => {
    const name = names[side - 1], at = ` ${text} `.indexOf(` ${name} `);
    return name && at >= 0 && !SEAT.test(name) && names[0] !== names[1] ? [{ side, at, end: at + name.length }] : [];
  }).sort((a, b) => a.at - b.at);
  const byWord = [...text.matchAll(SIDE)].flatMap(({ 0: word, 1: digit, 2: white, index }) => {
    const side: Side = digit === "1" || white ? 1 : 2;
    // "Black won" could be the seat, or the other player's surname.
    const isInDoubt = !digit && names[opponentOf(side) - 1].split(" ").includes(word);
    return isInDoubt ? [] : [{ side, end: index + word.length }];
  });
  return [...byName, ...byWord];
}

/** Reads "P2 lost on time", "Black resigned" or "Ege won by forfeit", in English or Turkish. */
export function winnerByTermination(tags: Tags = {}): Side | undefined {
  if (!tags.Termination) return undefined;
  const text = fold(tags.Termination);
  for (const { side, end } of mentionsIn(text, [fold(tags.Player1 ?? ""), fold(tags.Player2 ?? "")])) {
    if (WINS.test(text.slice(end))) return side;
    if (LOSES.test(text.slice(end))) return opponentOf(side);
  }
}

/**
 * Who won, or null if nobody can tell. A game that stopped with stones in play goes to whoever `Termination` or
 * a result such as 1-0 names, or else to whoever holds more than half the stones.
 */
export function winnerOf(game: Game, last: GameState = finalState(game)): Side | "draw" | null {
  if (STATE.read("the last position", last).gameOver) return last.winner;
  const tags = game?.tags ?? {};
  return winnerByTermination(tags) ?? VERDICTS.get(tags.Result) ??
    winnerByStones(scoreOf(game, last), stonesInGame(last));
}

/** Whether the tags say that a game has ended. */
export const isDecided = ({ Result = "*", Termination }: Tags): boolean => Result !== "*" || Boolean(Termination);

export const withoutResult = ({ Result: _result, Termination: _termination, ...others }: Tags): Tags => others;

/** The treasuries of a game that stopped early. With one stone banked they would read as a verdict, so it is one. */
export function stoppedResult(score: number[], winner?: Winner): string {
  const result = score.join("-");
  return !VERDICTS.has(result) ? result : winner ? verdictFor(winner) : "*";
}

const LOSSES = { time: "lost on time", resignation: "resigned", forfeit: "forfeited" };

/** How a game ended before its last stone. */
export interface EarlyEnd {
  loser: Side;
  cause: keyof typeof LOSSES;
}

/** The tags of a game that stopped with these treasuries. */
export function earlyEndTags(score: number[], { loser, cause }: EarlyEnd): Tags {
  return {
    Result: stoppedResult(score, opponentOf(loser)),
    Termination: `P${loser} ${LOSSES[cause]}`,
  };
}

/** What a record of people's game says besides its moves. */
export interface Occasion {
  names: string[];
  /** The day on which it began, or nothing if that is not known. */
  date?: string;
  timeControl?: string;
  end?: EarlyEnd | null;
}

/** A record of a game that people played, as far as it has got. */
export function recordOf({ start, moves }: Line, { names, date, timeControl, end }: Occasion): Game {
  const tags: Tags = {
    Event: "Casual game",
    Site: "mangala",
    ...date && { Date: date },
    Player1: names[0],
    Player2: names[1],
    ...timeControl && { TimeControl: timeControl },
    ...end && earlyEndTags(start.after(...moves).score, end),
  };
  return { tags, start, moves, comments: {} };
}
