// Our engine's side of MUI. A search runs in slices, so that `stop` and `isready` are heard during it.
import { setImmediate } from "node:timers/promises";
import { signed } from "../../../analysis/figures.ts";
import { type Checked, wholeNumber } from "../../../engine/checks.ts";
import { InputError, oneOf, quote } from "../../../engine/errors.ts";
import { MAX_TABLE_STONES } from "../../../engine/kernel/memory_map.ts";
import { parsePosition } from "../../../engine/notation/position.ts";
import { SEED } from "../../../engine/random.ts";
import { GameState } from "../../../engine/rules/game_state.ts";
import { parseRules, RULES, RULES_NAMES } from "../../../engine/rules/rule_sets.ts";
import { parsePlayer, usesNet } from "../../../engine/search/players.ts";
import type { Analysis } from "../../../engine/search/thinking.ts";
import { type GrowingEngine, HASH, openGrowingEngine, TABLE } from "../../host/open_engine.ts";
import { Failure } from "../../system/failure.ts";
import { PATH } from "../../system/files/errors.ts";
import { VERSION } from "../../system/project.ts";
import { plain, print } from "../../system/terminal/output.ts";
import { parseGo, playerFor } from "./go.ts";

/** An arena runs several engines at once, so each takes less than other commands do. */
export const MUI_OPTIONS = {
  rules: RULES.or("mangala"),
  table: TABLE.or(20),
  hash: HASH.or(16),
  net: PATH,
  book: PATH,
  seed: SEED,
};

type MuiSettings = Checked<typeof MUI_OPTIONS>;

const LEVELS = ["easy", "medium", "hard", "expert"];
const MOST_HASH = 1024;
const SLICE_NODES = 5000;

const complain = (error: Error): void => print(`info string ${plain(error.message)}`);

function infoLine({ depth, value, nodes, seconds, pv }: Analysis, deepest = Infinity): string {
  const effort = `nodes ${nodes} time ${Math.round(1000 * seconds)}`;
  return `info depth ${Math.min(depth, deepest)} score cp ${Math.round(100 * value)} ${effort} pv ${pv.join(" ")}`;
}

/** Runs one command at a time. */
export class MuiSession {
  #level = "expert";
  #usesBook = true;
  #state: GameState;
  #opening?: Promise<GrowingEngine>;

  constructor(private settings: MuiSettings) {
    this.#state = GameState.start(settings.rules);
  }

  /** `stop` is for a `go`. */
  async run([command, ...words]: string[], stop: AbortSignal): Promise<void> {
    try {
      if (command === "mui" || command === "uci") this.#introduce(command);
      else if (command === "muinewgame" || command === "ucinewgame") this.#state = GameState.start(this.settings.rules);
      else if (command === "isready") await this.#open().finally(() => print("readyok"));
      else if (command === "setoption") await this.#setOption(words.join(" "));
      else if (command === "position") this.#setPosition(words);
      else if (command === "eval") {
        print(`eval ${signed((await this.#open()).engine.estimate(this.#state), 2).replace(/^0/, "+0")}`);
      } else if (command === "go") await this.#go(words, stop);
      else throw new InputError(`unknown command ${quote(command)}`);
    } catch (error) {
      if (!(error instanceof InputError || error instanceof Failure)) throw error;
      complain(error);
      if (command === "go") print(`bestmove ${this.#state.legal[0] ?? "none"}`);
    }
  }

  #open(): Promise<GrowingEngine> {
    const { seed: _, ...options } = this.settings;
    return this.#opening ??= openGrowingEngine(options);
  }

  #introduce(protocol: string): void {
    const { rules, hash, table } = this.settings;
    const choices = (names: readonly string[]): string => names.map((name) => `var ${name}`).join(" ");
    print(`id name mangala ${VERSION}
id author The mangala contributors
option name Level type combo default expert ${choices(LEVELS)}
option name Hash type spin default ${hash} min 1 max ${MOST_HASH}
option name Book type check default true
option name Rules type combo default ${rules} ${choices(RULES_NAMES)}
option name Table type spin default ${table} min 0 max ${MAX_TABLE_STONES}
${protocol}ok`);
    // The sooner it starts, the less of the first move's time it takes. Any error is reported when it is next needed.
    this.#open().catch(() => {});
  }

  async #setOption(text: string): Promise<void> {
    const [, name, value] = /^name (.+?) value (.+)$/.exec(text.toLowerCase()) ?? [];
    if (name === undefined) throw new InputError(`expected "setoption name NAME value VALUE", not ${quote(text)}`);
    if (name === "level") {
      if (!LEVELS.includes(value)) throw new InputError(`Level must be ${oneOf(LEVELS)}, not ${quote(value)}`);
      this.#level = value;
    } else if (name === "book") {
      if (!["true", "false", "on", "off"].includes(value)) {
        throw new InputError(`Book must be true or false, not ${quote(value)}`);
      }
      this.#usesBook = value === "true" || value === "on";
    } else if (name === "hash") await this.#reopen({ hash: wholeNumber("Hash", value, 1, MOST_HASH) });
    else if (name === "table") await this.#reopen({ table: TABLE.read("Table", value) });
    else if (name === "rules") await this.#reopen({ rules: parseRules(value) });
    else throw new InputError(`unknown option ${quote(/^name (.+?) value/i.exec(text)![1])}`);
  }

  async #reopen(changes: Partial<MuiSettings>): Promise<void> {
    const settings = { ...this.settings, ...changes };
    const opening = this.#opening;
    if (JSON.stringify(settings) === JSON.stringify(this.settings)) return;
    if (settings.rules !== this.settings.rules) this.#state = GameState.start(settings.rules);
    [this.settings, this.#opening] = [settings, undefined];
    await opening?.then((old) => old.engine.close(), () => {});
  }

  /** The position changes only if all of the command is good. */
  #setPosition([kind, ...words]: string[]): void {
    const split = words.includes("moves") ? words.indexOf("moves") : words.length;
    const text = words.slice(0, split).join(" ");
    if (kind === "startpos" ? text !== "" : kind !== "fen") {
      throw new InputError(
        `expected "position startpos" or "position fen TEXT", not ${quote([kind, ...words].join(" "))}`,
      );
    }
    this.#state = words.slice(split + 1).reduce((state, word, index) => {
      if (/^\d+$/.test(word) && state.legal.includes(Number(word))) return state.after(Number(word));
      throw new InputError(`illegal move ${word.slice(0, 20)} at move ${index + 1}; the position is unchanged`);
    }, parsePosition(kind === "fen" ? text : "start", this.settings.rules));
  }

  async #go(words: string[], stop: AbortSignal): Promise<void> {
    const limits = parseGo(words, complain);
    const state = this.#state;
    if (state.gameOver) return print("bestmove none");
    const stopped = new Promise((resolve) => stop.aborted ? resolve(null) : stop.addEventListener("abort", resolve));
    const player = playerFor({ ...parsePlayer(this.#level), book: this.#usesBook }, limits, state);
    const { engine, complete } = await this.#open();
    // On a clock, it plays with whatever table is ready. Without one it waits, so that the result repeats.
    if (usesNet(player) && player.time === undefined && !limits.infinite) await Promise.race([complete, stopped]);

    const onDepth = (analysis: Analysis): void => print(shown = infoLine(analysis));
    const options = { seed: this.settings.seed, slice: SLICE_NODES, stop: () => stop.aborted, onDepth };
    const task = engine.chooseMove(state, player, { ...options, withLine: true });
    let step, shown = "";
    while (!(step = task.next()).done) await setImmediate();
    const last = infoLine(step.value, player.depth);
    const gist = (line: string): string => line.replace(/ nodes.* pv/, "");
    if (gist(last) !== gist(shown)) print(last);
    if (limits.infinite) await stopped;
    print(`bestmove ${step.value.best}`);
  }
}
