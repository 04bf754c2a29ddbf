// Speaks MUI for our engine, or for a module. A search runs in slices, so that `stop` and `isready` are heard during it.
import { setImmediate } from "node:timers/promises";
import { type Checked, checkOptions, type OptionsFor, TEXT, wholeNumber } from "../../engine/checks.ts";
import { InputError } from "../../engine/errors.ts";
import { MAX_TABLE_STONES } from "../../engine/kernel/memory_map.ts";
import { SEED } from "../../engine/random.ts";
import { GameState, STONES } from "../../engine/rules/game_state.ts";
import { ALL_RULES, parseRules, RULES } from "../../engine/rules/rule_sets.ts";
import { MAX_STONES, USUAL_STONES_PER_PIT } from "../../engine/rules/sowing.ts";
import { parsePlayer, usesNet } from "../../engine/search/players.ts";
import type { Analysis } from "../../engine/search/thinking.ts";
import { oneOf, quote } from "../../engine/text.ts";
import { type GrowingEngine, openGrowingEngine } from "../host/open_engine.ts";
import { HASH, sizeFor, TABLE_FOR_PLAY } from "../host/sizes.ts";
import { parseEngineSpecs } from "../players/engine_spec.ts";
import { tryEngine } from "../players/external_player.ts";
import { serveModule } from "../players/module_command.ts";
import { comboLine, type GoLimits, infoLine, limitsFor } from "../players/protocol/commands.ts";
import { type MuiPlayer, speakMui, whenStopped } from "../players/protocol/serve.ts";
import { PATH } from "../system/errors.ts";
import { VERSION } from "../system/project.ts";
import { print } from "../system/terminal/output.ts";

const OWN_ENGINE_OPTIONS = {
  rules: RULES.or("mangala"),
  stones: STONES,
  table: TABLE_FOR_PLAY,
  hash: HASH,
  net: PATH,
  book: PATH,
  seed: SEED,
};

type MuiSettings = Checked<typeof OWN_ENGINE_OPTIONS>;

const LEVELS = ["easy", "medium", "hard", "expert"];
const MOST_HASH = 1024;
const SLICE_NODES = 5000;

const searchLine = (analysis: Analysis, deepest = Infinity): string =>
  infoLine({ ...analysis, depth: Math.min(analysis.depth, deepest) }, analysis.seconds);

class OwnEngine implements MuiPlayer {
  #level = "expert";
  #usesBook = true;
  #opening?: Promise<GrowingEngine>;
  #stones: number;

  constructor(private settings: MuiSettings) {
    const { table, hash } = sizeFor("interactive", settings);
    this.settings = { ...settings, table, hash };
    this.#stones = settings.stones ?? USUAL_STONES_PER_PIT;
  }

  get start(): GameState {
    return GameState.start(this.settings.rules, this.#stones);
  }

  ready(): Promise<GrowingEngine> {
    const { seed: _, ...options } = this.settings;
    return this.#opening ??= openGrowingEngine(options);
  }

  async forgetGame(): Promise<void> {
    (await this.#opening)?.engine.forget();
  }

  introduce(): string[] {
    const { rules, hash, table } = this.settings;
    // The sooner it starts, the less of the first move's time it takes. Any error is reported when it is next needed.
    setTimeout(() => this.ready().catch(() => {}));
    return [
      `id name mangala ${VERSION}`,
      "id author The mangala contributors",
      comboLine("Level", "expert", LEVELS),
      `option name Hash type spin default ${hash} min 1 max ${MOST_HASH}`,
      "option name Book type check default true",
      comboLine("Rules", rules, ALL_RULES),
      `option name Table type spin default ${table} min 0 max ${MAX_TABLE_STONES}`,
      `option name Stones type spin default ${this.#stones} min 1 max ${MAX_STONES / 12}`,
    ];
  }

  async setOption(givenName: string, givenValue: string): Promise<void> {
    const [name, value] = [givenName.toLowerCase(), givenValue.toLowerCase()];
    if (name === "level") {
      if (!LEVELS.includes(value)) throw new InputError(`Level must be ${oneOf(LEVELS)}, not ${quote(value)}`);
      this.#level = value;
    } else if (name === "book") {
      if (!["true", "false", "on", "off"].includes(value)) {
        throw new InputError(`Book must be true or false, not ${quote(value)}`);
      }
      this.#usesBook = value === "true" || value === "on";
    } else if (name === "hash") await this.#reopen({ hash: wholeNumber("Hash", value, 1, MOST_HASH) });
    else if (name === "table") await this.#reopen({ table: TABLE_FOR_PLAY.read("Table", value) });
    else if (name === "rules") await this.#reopen({ rules: parseRules(value) });
    else if (name === "stones") this.#stones = STONES.read("Stones", value);
    else throw new InputError(`unknown option ${quote(givenName)}`);
  }

  async #reopen(changes: Partial<MuiSettings>): Promise<void> {
    const settings = { ...this.settings, ...changes };
    const opening = this.#opening;
    if (JSON.stringify(settings) === JSON.stringify(this.settings)) return;
    [this.settings, this.#opening] = [settings, undefined];
    await opening?.then((old) => old.engine.close(), () => {});
  }

  async evaluate(state: GameState): Promise<number> {
    return (await this.ready()).engine.estimate(state);
  }

  async search(state: GameState, limits: GoLimits, stop: AbortSignal): Promise<number | null> {
    const level = parsePlayer(this.#level);
    const player = { ...level, book: this.#usesBook, ...limitsFor(level, limits, state) };
    const { engine, complete } = await this.ready();
    // On a clock, it plays with whatever table is ready. Without one it waits, so that the result repeats.
    if (usesNet(player) && player.time === undefined && !limits.infinite) {
      await Promise.race([complete, whenStopped(stop)]);
    }

    const onDepth = (analysis: Analysis): void => print(shown = searchLine(analysis));
    const options = { seed: limits.seed ?? this.settings.seed, slice: SLICE_NODES, stop: () => stop.aborted, onDepth };
    const task = engine.chooseMove(state, player, { ...options, withLine: true });
    let step, shown = "";
    while (!(step = task.next()).done) await setImmediate();
    const last = searchLine(step.value, player.depth);
    const gist = (line: string): string => line.replace(/ nodes.* pv/, "");
    if (gist(last) !== gist(shown)) print(last);
    return step.value.best;
  }
}

export const MUI_OPTIONS = {
  ...OWN_ENGINE_OPTIONS,
  /** The definition of a module, to speak for in place of our engine. */
  engine: TEXT,
};

/** Speaks MUI on stdin and stdout, and returns the exit code. */
export async function serveMui(options: OptionsFor<typeof MUI_OPTIONS>): Promise<number> {
  const { engine, ...settings } = checkOptions("serveMui", MUI_OPTIONS, options);
  if (engine === undefined) return await speakMui(new OwnEngine(settings)).then(() => 0);
  const [spec] = parseEngineSpecs([engine]);
  if (!spec.module) throw new InputError("mui --engine serves a module=FILE: a cmd= speaks MUI by itself");
  await tryEngine(spec, settings.rules);
  return await serveModule(spec, settings);
}
