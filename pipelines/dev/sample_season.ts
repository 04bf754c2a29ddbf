// A season of engine games that looks like a club's: weekly rounds, uneven players who slip, and a few lost score sheets.
// Run as a script, it writes data/season.mpgn to the path that it is given.
import type { Engine } from "../../engine/engine.ts";
import type { Game } from "../../engine/notation/game.ts";
import { formatGame } from "../../engine/notation/mpgn/writer.ts";
import { Random } from "../../engine/random.ts";
import { GameState } from "../../engine/rules/game_state.ts";
import { openEngine } from "../host/open_engine.ts";

/** Birds, in Turkish, so that nobody takes the players for people. */
const BIRDS = "Baykuş Leylek Martı Serçe Saksağan Güvercin Karga Kırlangıç İspinoz Ördek Çulluk Ağaçkakan".split(" ");
const FIRST_DAY = Temporal.PlainDate.from("2025-10-04");
const LOST_SHEETS = 0.04;

interface Member {
  name: string;
  depth: number;
  /** The chance of a random move, in the first round and in the last. */
  slips: [number, number];
}

/** Every third member improves over the season. */
function memberOf(name: string, index: number): Member {
  const slips = 0.04 + 0.04 * (index % 5);
  return { name, depth: 2 + index % 4, slips: index % 3 === 0 ? [slips + 0.25, slips / 2] : [slips, slips] };
}

/** The circle method: one member stays, and the others move on a place each round. Seats swap from round to round. */
function pairingsOf([fixed, ...others]: Member[], round: number): Member[][] {
  const circle = [fixed, ...others.map((_, place) => others[(place + round) % others.length])];
  const pairs = circle.slice(0, circle.length / 2).map((member, place) => [member, circle.at(-1 - place)!]);
  return round % 2 === 0 ? pairs : pairs.map((pair) => pair.toReversed());
}

/** `progress` runs from 0 to 1 over the season. */
function play(engine: Engine, pair: Member[], progress: number, random: Random): { moves: number[]; last: GameState } {
  const moves: number[] = [];
  let last = GameState.start();
  while (!last.gameOver) {
    const { depth, slips: [early, late] } = pair[last.player - 1];
    const slips = random.fraction() < early + (late - early) * progress;
    const player = slips ? "random" : `easy:depth=${depth}`;
    moves.push(engine.analyze(last, { player, seed: random.below(2 ** 31) }).best!);
    last = last.after(moves.at(-1)!);
  }
  return { moves, last };
}

/** The MPGN of a round robin among an even number of names. */
export async function sampleSeason(names: string[], rounds: number): Promise<string> {
  using engine = await openEngine({ table: 0, book: false, threads: 1 });
  const members = names.map(memberOf), random = new Random(1), games: Game[] = [];
  for (let round = 0; round < rounds; round++) {
    for (const pair of pairingsOf(members, round)) {
      const { moves, last } = play(engine, pair, round / (rounds - 1), random);
      const tags = {
        Event: "Sample season (engine games)",
        Date: `${FIRST_DAY.add({ weeks: round })}`,
        Round: `${round + 1}`,
        Player1: pair[0].name,
        Player2: pair[1].name,
        Result: last.score.join("-"),
      };
      games.push({ tags, start: GameState.start(), moves: random.fraction() < LOST_SHEETS ? [] : moves, comments: {} });
    }
  }
  return games.map((game) => formatGame(game)).join("");
}

if (import.meta.main) Deno.writeTextFileSync(Deno.args[0], await sampleSeason(BIRDS, 2 * (BIRDS.length - 1)));
