// The moves that `analyze` reports: a player's, or those in a column of the file.
import { valueText } from "../../../analysis/figures.ts";
import type { Checked } from "../../../engine/checks.ts";
import { Engine } from "../../../engine/engine.ts";
import { InputError } from "../../../engine/errors.ts";
import { finalState, type Line } from "../../../engine/notation/game.ts";
import { type PitNumbers, pitOf } from "../../../engine/notation/mpgn/numberings.ts";
import type { GameState } from "../../../engine/rules/game_state.ts";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import { finish } from "../../../engine/search/budget.ts";
import type { Player } from "../../../engine/search/players.ts";
import type { Analysis } from "../../../engine/search/thinking.ts";
import { commandMessage } from "../../archives/messages.ts";
import type { ListedPosition } from "../../archives/position_entry.ts";
import { openParts } from "../../host/open_engine.ts";
import { sizeFor, sizeForAnalysis } from "../../host/sizes.ts";
import { type BatchOptions, runJobs } from "../../jobs/run_jobs.ts";
import { WorkerPool } from "../../jobs/worker_pool.ts";
import { isGuest, type PlayerSource } from "../../players/entrants.ts";
import type { Misconduct } from "../../players/misconduct.ts";
import { PlayerList } from "../../players/player_list.ts";
import { showStatus } from "../../system/terminal/output.ts";
import { Progress } from "../../system/terminal/progress.ts";
import { jobLineOf, MOVE_JOB, NO_MOVE, type PlayerAnalysis } from "../engine_jobs.ts";
import { anyPositions } from "./questions.ts";
import type { POSITION_OPTIONS, PositionSource } from "./read_positions.ts";

export type AskSettings = Checked<typeof POSITION_OPTIONS> & Pick<BatchOptions, "signal" | "onProgress"> & {
  player: PlayerSource;
  engine: string[];
  seed: number;
  /** Whether more groups may come, of any positions. */
  isOpen: boolean;
};

/** `move` is the text of the row's cell. */
type RowWithMove = Line & Pick<ListedPosition, "place" | "line" | "move">;

/** So many rows at once show how a pipe numbers its pits. */
const FEWEST_TO_JUDGE = 20;

function legalSlot(state: GameState, move = "", numbering: PitNumbers = "index"): number | undefined {
  const slot = move.trim() === "" ? undefined : pitOf({ number: Number(move) }, numbering, state.player);
  return state.legal.find((pit) => pit === slot);
}

/** Each row with its move. One whose move is not legal is reported, and left out. */
export function fileMoves<Row extends RowWithMove>(
  rows: Row[],
  source: PositionSource,
  pitNumbers?: PitNumbers,
): [Row, PlayerAnalysis][] {
  const states = rows.map(finalState);
  const legalIn = (numbering: PitNumbers): number =>
    rows.filter(({ move }, at) => legalSlot(states[at], move, numbering) !== undefined).length;
  // A caller who sends one line at a time is told of each illegal move, and that must not end the call.
  const mayRefuse = !pitNumbers && (source.pipe?.state !== "paused" || rows.length >= FEWEST_TO_JUDGE);
  if (mayRefuse && legalIn("label") > legalIn("index")) throw new InputError(commandMessage("otherNumbering", "label"));
  return rows.flatMap((row, at): [Row, PlayerAnalysis][] => {
    const [state, { move = "" }] = [states[at], row];
    const position = `${state}`, best = legalSlot(state, move, pitNumbers);
    if (best !== undefined) return [[row, { position, ...NO_MOVE, best, pv: [best] }]];
    if (state.gameOver && move === "") return [[row, { position, ...NO_MOVE }]];
    source.reject(move === "" ? commandMessage("noMoveCell") : commandMessage("badMoveCell", move, state.player), row);
    return [];
  });
}

/** One of our own players takes the positions in turn, so that all threads can share a search, and shows its depth. */
async function* askOwn(
  player: Player,
  groups: Iterable<Line[]>,
  rules: RulesName,
  settings: AskSettings,
): AsyncGenerator<Analysis> {
  const { net = player.netFile, book, seed, isOpen } = settings;
  const onDepth = ({ depth, value, exact, pv }: Analysis): void =>
    showStatus(`depth ${depth}  ${valueText(value, exact)}  ${pv.join(" ")}`);
  using held = new DisposableStack();
  let engine: Engine | undefined;
  for (const lines of groups) {
    const states = lines.map(finalState);
    if (!engine) {
      const { table, hash, threads } = sizeForAnalysis(player, isOpen ? anyPositions(rules) : states, {
        ...settings,
        rules,
      });
      engine = held.use(new Engine(await openParts({ rules, net, book, table, hash, threads }, settings.threads)));
    }
    for (const state of states) yield finish(engine.chooseMove(state, player, { seed, onDepth, withLine: true }));
  }
}

/** The player's move at the end of each line. A guest is asked about several at once, on every thread. */
export async function* askPlayer(
  groups: Iterable<Line[]>,
  rules: RulesName,
  settings: AskSettings,
  misconduct: Misconduct,
): AsyncGenerator<PlayerAnalysis> {
  const resources = new PlayerList({ rules, engine: settings.engine });
  const player = resources.enter(settings.player);
  if (!isGuest(player)) return yield* askOwn(player, groups, rules, settings);

  const options = { ...settings, size: sizeFor("plainPlay", { rules }), resources };
  await using runner = await WorkerPool.open(MOVE_JOB, options);
  let isChecked = false;
  for (const lines of groups) {
    if (!isChecked) await resources.check({ lines });
    isChecked = true;
    using progress = new Progress("Asking", lines.length, "positions", settings.onProgress);
    const jobs = lines.map((line) => ({ lines: [jobLineOf(line)], player, seed: settings.seed, withLine: true }));
    for await (const { result: [analysis] } of runJobs(MOVE_JOB, jobs, { ...options, runner })) {
      if (analysis.forfeit) misconduct.noteForfeit(player, analysis.forfeit);
      misconduct.noteTime(player, 1000 * analysis.seconds);
      progress.advance(1);
      yield analysis;
    }
    if (settings.signal?.aborted) return;
  }
}
