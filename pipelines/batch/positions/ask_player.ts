// One player's move in each of some positions, all under the same rules.
import { valueText } from "../../../analysis/figures.ts";
import type { Checked } from "../../../engine/checks.ts";
import { Engine } from "../../../engine/engine.ts";
import { finalState, type Line } from "../../../engine/notation/game.ts";
import { SEED } from "../../../engine/random.ts";
import type { GameState } from "../../../engine/rules/game_state.ts";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import { finish } from "../../../engine/search/budget.ts";
import { type Player, usesNet } from "../../../engine/search/players.ts";
import type { Analysis } from "../../../engine/search/thinking.ts";
import { checkDefaultTable, tableSize } from "../../host/memory.ts";
import { type EngineOptions, openParts } from "../../host/open_engine.ts";
import { DEFAULT_TABLE } from "../../host/tablebase.ts";
import { Dispatcher } from "../../jobs/dispatcher.ts";
import { needsOf } from "../../jobs/job.ts";
import { RUN_OPTIONS } from "../../jobs/run_options.ts";
import { Cast, CAST_OPTIONS } from "../../players/cast.ts";
import { isGuest, type PlayerSource } from "../../players/entrants.ts";
import type { Misconduct } from "../../players/misconduct.ts";
import { showStatus } from "../../system/terminal/output.ts";
import { hashFor, mostStones, tableFor } from "./engine_size.ts";
import { GUEST_JOB, type PlayerAnalysis } from "./guest_job.ts";
import { POSITION_OPTIONS } from "./read_positions.ts";

export const ASKING_OPTIONS = {
  ...POSITION_OPTIONS,
  engine: CAST_OPTIONS.engine,
  seed: SEED,
  /** Stops a guest, and grading. */
  signal: RUN_OPTIONS.signal,
  onProgress: RUN_OPTIONS.onProgress,
};

export type AskingSettings = Checked<typeof ASKING_OPTIONS> & { player: PlayerSource };

function sizeFor(player: Player, states: GameState[], settings: AskingSettings): EngineOptions {
  if (!usesNet(player)) return { table: 0, hash: 1 };
  // A result that must repeat cannot depend on which other positions were asked about.
  const repeats = player.nodes !== undefined || player.depth !== undefined;
  const wanted = repeats ? Math.min(DEFAULT_TABLE, mostStones(states)) : tableFor(states);
  if (repeats) checkDefaultTable(settings, wanted);
  const table = tableSize(settings, wanted);
  const threads = !repeats && mostStones(states) - table > 16 ? settings.threads : 1;
  return { table, hash: Math.min(hashFor(states, table), 64), threads };
}

async function* askOwn(player: Player, lines: Line[], settings: AskingSettings): AsyncGenerator<Analysis> {
  const { net = player.netFile, book, threads, seed } = settings;
  const states = lines.map(finalState);
  const size = sizeFor(player, states, settings);
  using engine = new Engine(await openParts({ rules: states[0].rules, net, book, ...size }, threads));
  const onDepth = ({ depth, value, exact, pv }: Analysis): void =>
    showStatus(`depth ${depth}  ${valueText(value, exact)}  ${pv.join(" ")}`);
  for (const state of states) yield finish(engine.chooseMove(state, player, { seed, onDepth, withLine: true }));
}

/** A guest is asked about several positions at once, on every thread. */
export async function* askPlayer(
  lines: Line[],
  rules: RulesName,
  settings: AskingSettings,
  misconduct: Misconduct,
): AsyncGenerator<PlayerAnalysis> {
  const cast = new Cast({ rules, engine: settings.engine });
  const guest = cast.enter(settings.player);
  if (!isGuest(guest)) return yield* askOwn(guest, lines, settings);

  await cast.check({ lines });
  await using dispatcher = new Dispatcher(GUEST_JOB, needsOf([], { rules }), { ...settings, supplies: cast });
  using progress = dispatcher.progress("Asking", lines.length, "positions");
  const jobs = lines.map(({ start, moves }) => ({ start: `${start}`, moves, guest, seed: settings.seed }));
  for await (const { result } of dispatcher.results(jobs)) {
    if (result.forfeit) misconduct.noteForfeit(guest, result.forfeit);
    misconduct.noteTime(guest, 1000 * result.seconds);
    progress.advance(1);
    yield result;
  }
}
