// Starts an engine once before any game, so that one that cannot play fails the run instead of losing it.
import { InputError } from "../../engine/errors.ts";
import { GameState } from "../../engine/rules/game_state.ts";
import type { RulesName } from "../../engine/rules/rule_sets.ts";
import { quote } from "../../engine/text.ts";
import { attempt } from "../system/files/errors.ts";
import { warn } from "../system/terminal/output.ts";
import type { EngineProcess } from "./engine_process.ts";
import type { EngineSpec } from "./engine_spec.ts";
import { ExternalPlayer } from "./external_player.ts";
import { EngineFault } from "./guest.ts";
import { unmetBy } from "./protocol/options.ts";

export interface Demands {
  /** Whether some game begins from a position, and not with moves from the start. */
  setsPositions?: boolean;
}

/** Each has one legal move, so an engine that stays at the start cannot get them all right by luck. */
export const fenProbes = (rules: RulesName): GameState[] => [
  GameState.from([1, 1, 1, 1, 1, 1, 20, 0, 0, 2, 0, 0, 0, 20], 2, rules),
  GameState.from([0, 2, 0, 0, 0, 0, 20, 1, 1, 1, 1, 1, 1, 20], 1, rules),
];

function warnOfOptions({ name, options }: EngineSpec, { options: declared }: EngineProcess): void {
  for (const [option, value] of Object.entries(options)) {
    const declaration = declared.get(option.toLowerCase());
    const unmet = declaration && unmetBy(value, declaration);
    if (declaration === undefined) warn(`${name} does not list the option ${option}, and may ignore it`);
    if (unmet) warn(`${name}'s option ${option} must be ${unmet}, so it may ignore ${quote(value)}`);
  }
}

async function probePositions(player: ExternalPlayer, rules: RulesName): Promise<void> {
  for (const state of fenProbes(rules)) {
    await player.move({ line: { start: state, moves: [] }, state, limits: { depth: 1 }, seed: 0 }).catch((error) => {
      throw new EngineFault(
        `does not follow "position fen": it ${error.message}. Give it moves from the usual start, such as "4 11"`,
      );
    });
  }
}

export async function tryEngine(spec: EngineSpec, rules: RulesName, demands: Demands = {}): Promise<void> {
  const { name, module, command } = spec;
  const player = new ExternalPlayer(spec, rules);
  if (module) attempt("read", module, () => Deno.statSync(module));
  try {
    await player.newGame(() => {});
    if (module) return;
    warnOfOptions(spec, player.process);
    if (demands.setsPositions) await probePositions(player, rules);
  } catch (error) {
    if (!(error instanceof EngineFault)) throw error;
    throw new InputError(`engine ${name} (${module ?? command.join(" ")}) ${error.message}`);
  } finally {
    await player.dismiss();
  }
}
