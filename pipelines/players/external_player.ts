// A MUI engine or a module as a player. It is started when first needed, and again after any fault.
import { InputError } from "../../engine/errors.ts";
import { GameState } from "../../engine/rules/game_state.ts";
import { parseRules, type RulesName } from "../../engine/rules/rule_sets.ts";
import { quote } from "../../engine/text.ts";
import { attempt } from "../system/errors.ts";
import { textRedactor } from "../system/redaction.ts";
import { note, warn } from "../system/terminal/output.ts";
import { EngineProcess } from "./engine_process.ts";
import { argumentValues, type EngineSpec } from "./engine_spec.ts";
import { type DialogueLog, EngineFault, type Guest, type GuestMove, type MoveRequest, timeoutFor } from "./entrants.ts";
import { moduleCommand } from "./module_command.ts";
import { choicesIn, type DeclaredOptions, limitsFor, positionCommand, readInfo, unmetBy } from "./protocol/commands.ts";

function spells(choice: string, rules: RulesName): boolean {
  try {
    return parseRules(choice) === rules;
  } catch {
    return false;
  }
}

/** In the engine's own spelling. It would ignore a choice that it does not list, and play on by other rules. */
function rulesOption(rules: RulesName, spec: EngineSpec, declared: DeclaredOptions): { Rules?: string } {
  if (rules === "mangala") return {};
  if (!declared.has("rules")) throw new EngineFault(`has no Rules option, so cannot play ${rules}`);
  const choices = choicesIn(declared.get("rules")!);
  const isChosen = Object.keys(spec.options).some((name) => name.toLowerCase() === "rules");
  const Rules = choices.length === 0 || isChosen ? rules : choices.find((choice) => spells(choice, rules));
  if (Rules) return { Rules };
  throw new EngineFault(
    `does not list ${rules} among its Rules: if it has another name for them, give option.Rules=NAME`,
  );
}

export class ExternalPlayer implements Guest {
  #process?: EngineProcess;
  #redactor?: (text: string) => string;

  constructor(private readonly spec: EngineSpec, private readonly rules: RulesName) {}

  redact(text: string): string {
    this.#redactor ??= textRedactor([...Object.entries(this.spec.options), ...argumentValues(this.spec)]);
    return this.#redactor(text);
  }

  /** The process is there from `newGame` until `dismiss`. */
  get process(): EngineProcess {
    if (!this.#process) throw new EngineFault("was dismissed");
    return this.#process;
  }

  /** With no log to keep it, what a module prints is shown, since that is how people debug. */
  readonly #echo: DialogueLog = (direction, line) => {
    if (direction === "!" && this.spec.module) note(`${this.spec.name}: ${line}`);
  };

  async #start(log: DialogueLog): Promise<void> {
    const { spec, rules } = this;
    const process = this.#process = new EngineProcess(
      spec.module ? moduleCommand(spec, { rules }) : spec.command,
      spec.dir,
    );
    process.log = log;
    await process.greet();
    // A module has its rules and options from the start.
    if (spec.module) return;
    for (const [name, value] of Object.entries({ ...rulesOption(rules, spec, process.options), ...spec.options })) {
      process.send(`setoption name ${name} value ${value}`);
    }
  }

  async newGame(log = this.#echo): Promise<void> {
    const running = this.#process;
    if (running) running.log = log;
    else await this.#start(log);
    try {
      this.process.send("muinewgame");
      await this.process.sync();
    } catch (error) {
      // What it did after its last move of another game does not count against this one.
      if (!running || running !== this.#process) throw error;
      await this.dismiss();
      await this.newGame(log);
    }
  }

  #goCommand({ state, limits: { depth, nodes, time }, clocks, seed }: MoveRequest): string {
    const timing = clocks && this.process.extended
      ? clocks
      : { movetime: limitsFor({}, { movetime: time, ...clocks }, state).time };
    const words = Object.entries({ depth, nodes, ...timing, ...this.spec.module && { seed } });
    return ["go", ...words.filter(([, value]) => value !== undefined).flat()].join(" ");
  }

  async move(request: MoveRequest): Promise<GuestMove> {
    this.process.send(positionCommand(request.line));
    const timeout = timeoutFor(request, this.spec.timeout);
    const lines = await this.process.ask(this.#goCommand(request), "bestmove", timeout);
    const answer = lines.at(-1)!.split(/\s+/)[1] ?? "";
    if (!/^\d+$/.test(answer) || !request.state.legal.includes(Number(answer))) {
      throw new EngineFault(`played the illegal move ${quote(answer)}`);
    }
    return { ...readInfo(lines), pit: Number(answer) };
  }

  async dismiss(): Promise<void> {
    const process = this.#process;
    this.#process = undefined;
    await process?.[Symbol.asyncDispose]();
  }
}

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

/** Starts an engine once before any game, so that one that cannot play fails the run instead of losing it. */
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
