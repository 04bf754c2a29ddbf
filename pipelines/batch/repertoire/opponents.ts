// Whom a repertoire is built against: a player, who can be asked anything, or the games of an archive.
import { basename } from "node:path";
import type { Fork, Outlook } from "../../../analysis/openings/repertoire_tree.ts";
import { OpeningStatistics, seatOf } from "../../../analysis/openings/statistics.ts";
import { chancesIn } from "../../../analysis/review/chances.ts";
import type { Checked } from "../../../engine/checks.ts";
import { InputError } from "../../../engine/errors.ts";
import { pointsOfMargin } from "../../../engine/notation/results.ts";
import { total } from "../../../engine/numbers.ts";
import { deriveSeed } from "../../../engine/random.ts";
import type { GameState } from "../../../engine/rules/game_state.ts";
import { opponentOf, type Side, USUAL_STONES_PER_PIT } from "../../../engine/rules/sowing.ts";
import { levelNamed } from "../../../engine/search/players.ts";
import { oneOf, quote } from "../../../engine/text.ts";
import { Archive, type ARCHIVE_OPTIONS, type GameSource, type InputCounts } from "../../archives/archive.ts";
import type { Entrant, PlayerSource } from "../../players/entrants.ts";
import type { PlayerList } from "../../players/player_list.ts";
import { statOrNull, within } from "../../system/errors.ts";
import { startOf } from "../../system/files/output_guard.ts";
import { readStatistics, STATISTICS_FILE } from "../book/statistics_files.ts";
import type { RepertoireQuestion } from "./repertoire_job.ts";

/** Gives an answer for each, in order. */
export type AskAll = (label: string, questions: (RepertoireQuestion & { line: number[] })[]) => Promise<number[][]>;

export interface Opponent {
  name: string;
  /** For each fork, how often each pit was sown there. */
  replies(forks: Fork[]): Promise<Map<number, number>[]>;
  /** Of the moves that keep the result, those that may be the best against them. */
  shortlist(fork: Fork, keepers: number[]): number[];
  /** Where the lines end. An opponent whose shortlist is always one move needs none. */
  outlooks?(ends: Fork[]): Promise<Outlook[]>;
}

/** A match's seeds come from another series, so that it is no repeat of what the repertoire was fitted to. */
export const seedsFor = (series: "building" | "match", seed: number, count: number): number[] =>
  Array.from({ length: count }, (_, index) => deriveSeed(seed, Number(series === "match"), index));

interface Sparring {
  side: Side;
  /** Who plays on where the repertoire ends. */
  perfect: Entrant;
  samples: number;
  seed: number;
}

export function playerOpponent(opponent: Entrant, { side, perfect, samples, seed }: Sparring, ask: AskAll): Opponent {
  const seedsAt = (line: number[]): number[] => seedsFor("building", deriveSeed(seed, ...line), samples);
  return {
    name: opponent.name,

    async replies(forks) {
      const asked = await ask(
        "Asking",
        forks.map(({ line }) => ({ ask: "replies", line, opponent, seeds: seedsAt(line) })),
      );
      return asked.map((pits) => new Map([...Map.groupBy(pits, (pit) => pit)].map(([pit, all]) => [pit, all.length])));
    },

    // With perfect play to follow, every winning move scores the whole point.
    shortlist({ values }, keepers) {
      const best = Math.max(...values!.values());
      return keepers.filter((pit) => values!.get(pit) === best);
    },

    async outlooks(ends) {
      const players: [Entrant, Entrant] = [perfect, opponent];
      const questions = ends.map(({ line, reach }) => (
        { ask: "games" as const, line, side, players, seeds: seedsAt(line), ifWon: Math.ceil(samples * reach) }
      ));
      return (await ask("Playing out", questions)).map((margins) => (
        { score: total(margins.map(pointsOfMargin)) / margins.length, margin: total(margins) / margins.length }
      ));
    },
  };
}

/** A move's winning chances count as so many games, so that one lucky game does not decide. */
const PRIOR_GAMES = 2;

function archiveOpponent(name: string, statistics: OpeningStatistics): Opponent {
  /** Moves that were given tell nothing of a player, but they are better than no lines at all. */
  function repliesIn(state: GameState): Map<number, number> {
    const played = state.legal.map((pit) => [pit, statistics.played(state, pit).games] as const);
    const chosen = played.map(([pit, games]) => [pit, games - statistics.given(state, pit)] as const);
    return new Map((chosen.some(([, games]) => games > 0) ? chosen : played).filter(([, games]) => games > 0));
  }

  function scoreOf({ state, values }: Fork, pit: number): number {
    const next = state.after(pit), { wins, draws, losses } = statistics.reached(next);
    const points = (next.player === state.player ? wins : losses) + draws / 2;
    const chances = chancesIn(next, values!.get(pit)!, state.player);
    return (points + PRIOR_GAMES * chances) / (wins + draws + losses + PRIOR_GAMES);
  }

  return {
    name,
    replies: (forks) => Promise.resolve(forks.map(({ state }) => repliesIn(state))),
    shortlist: (
      fork,
      keepers,
    ) => [keepers.reduce((best, pit) => scoreOf(fork, pit) > scoreOf(fork, best) ? pit : best)],
  };
}

export type Opposition = PlayerSource | GameSource;

/** A level or a defined engine is never a path, so a folder that is called `easy` is given as `./easy`. */
export function asPlayer(against: Opposition, { knownNames }: PlayerList): PlayerSource | undefined {
  const given = Array.isArray(against) && against.length === 1 && typeof against[0] === "string" ? against[0] : against;
  if (typeof given === "function" || "play" in Object(given)) return given as PlayerSource;
  function isPlayer(text: unknown): boolean {
    const name = typeof text === "string" ? text.split(":")[0].trim() : "";
    return knownNames.includes(levelNamed(name) ?? name);
  }
  if (Array.isArray(given) && given.some(isPlayer)) throw new InputError("--against takes one player, or else files");
  if (typeof given !== "string") return undefined;
  if (isPlayer(given)) return given;
  if (given === "-" || statOrNull(given)) return undefined;
  throw new InputError(
    `--against ${quote(given)} is no file and no player: the players are ${oneOf(knownNames)}. ` +
      "For someone in an archive, give the archive, and their name as --player",
  );
}

type ArchiveSettings = Checked<typeof ARCHIVE_OPTIONS> & { side: Side; depth: number; out?: string };

function storedStatistics(
  path: string,
  { rules = "mangala", stones = USUAL_STONES_PER_PIT, side, player }: ArchiveSettings,
): OpeningStatistics {
  const statistics = readStatistics(rules, stones, path)!;
  within(path, () => {
    if (player !== undefined) throw new InputError("--player needs the games, and these are only their statistics");
    if (statistics.chooser?.side === side) throw new InputError(`it has no opponent's moves, only those of P${side}`);
  });
  return statistics;
}

/** The games, or the statistics that `book stats --out` saved of them. */
export async function readOpposition(
  source: GameSource,
  settings: ArchiveSettings,
): Promise<{ opponent: Opponent; input?: InputCounts & { kept: number } }> {
  const { rules = "mangala", stones, side, depth, player } = settings;
  const archive = new Archive(source, { ...settings, needsPlayer: true });
  const { paths } = archive, names = paths.map((path) => basename(path)).join(", ").slice(0, 200) || "the games";
  if (paths.length === 1 && STATISTICS_FILE.start.test(startOf(paths[0]))) {
    const statistics = storedStatistics(paths[0], settings);
    return { opponent: archiveOpponent(statistics.chooser?.player ?? names, statistics) };
  }
  const chooser = player === undefined ? undefined : { player: await archive.nameFor(player), side: opponentOf(side) };
  const statistics = new OpeningStatistics(rules, depth, stones);
  for await (const { game, last } of archive) if (!chooser || seatOf(game, chooser)) statistics.add(game, last);
  const kept = statistics.reached(statistics.start).games;
  if (kept === 0) {
    const whose = chooser ? ` with ${chooser.player} as P${chooser.side}` : "";
    throw new InputError(`no game${whose} begins at the start, so there are no replies to prepare for`);
  }
  return { opponent: archiveOpponent(chooser?.player ?? names, statistics), input: { ...archive.counts, kept } };
}
