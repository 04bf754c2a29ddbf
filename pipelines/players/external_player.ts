// Another engine as a player. It is started when first needed, and again after any fault.
import { InputError, quote } from "../../engine/errors.ts";
import type { GameState } from "../../engine/rules/game_state.ts";
import type { RulesName } from "../../engine/rules/rule_sets.ts";
import { allotTime } from "../../engine/search/clock.ts";
import { warn } from "../system/terminal/output.ts";
import { EngineFault, EngineProcess } from "./engine_process.ts";
import type { EngineSpec } from "./engine_spec.ts";

export interface MoveRequest {
  state: GameState;
  /** From the start. */
  moves: number[];
  limits: { depth?: number; nodes?: number; time?: number };
  /** Milliseconds left for P1 and P2. */
  clock?: { left: number[]; increment: number };
}

export type MoveReply = { pit: number; nodes: number };

/** How far past a limit for one move an engine may go. On a clock, the clock decides. */
const GRACE_MILLISECONDS = 2000;

function goCommand({ state, limits: { depth, nodes, time }, clock }: MoveRequest, extended: boolean): string {
  const limits: Record<string, number | undefined> = { depth, nodes };
  if (clock && extended) {
    [limits.wtime, limits.btime] = clock.left.map(Math.floor);
    limits.winc = clock.increment;
    limits.binc = clock.increment;
  } else limits.movetime = clock ? allotTime(state, clock.left[state.player - 1], clock.increment) : time;
  return ["go", ...Object.entries(limits).filter(([, value]) => value !== undefined).flat()].join(" ");
}

export class ExternalPlayer implements Disposable {
  #process?: EngineProcess;

  constructor(private readonly spec: EngineSpec, private readonly rules: RulesName) {}

  async newGame(onLine?: EngineProcess["onLine"]): Promise<EngineProcess> {
    const running = this.#process;
    const process = this.#process ??= new EngineProcess(this.spec.command);
    process.onLine = onLine;
    if (!running) {
      await process.greet();
      const rules = this.rules === "mangala" ? {} : { Rules: this.rules };
      if (rules.Rules && !process.options.includes("rules")) {
        throw new EngineFault(`has no Rules option, so cannot play ${this.rules}`);
      }
      for (const [name, value] of Object.entries({ ...rules, ...this.spec.options })) {
        process.send(`setoption name ${name} value ${value}`);
      }
    }
    process.send("muinewgame");
    try {
      await process.sync();
    } catch (error) {
      // What it did after its last move of another game does not count against this one.
      if (!running) throw error;
      this[Symbol.dispose]();
      return await this.newGame(onLine);
    }
    return process;
  }

  async move(request: MoveRequest): Promise<MoveReply> {
    const { state, moves, limits, clock } = request;
    const process = this.#process!;
    const offClock = limits.time ? 1.5 * limits.time + GRACE_MILLISECONDS : this.spec.timeout;
    const patience = clock ? clock.left[state.player - 1] + 1 : offClock;
    process.setMoves(moves);
    const lines = await process.ask(goCommand(request, process.extended), "bestmove", patience);
    const answer = lines.at(-1)!.split(/\s+/)[1] ?? "";
    if (!/^\d+$/.test(answer) || !state.legal.includes(Number(answer))) {
      throw new EngineFault(`played the illegal move ${quote(answer)}`);
    }
    const nodes = lines.map((line) => /\bnodes (\d{1,15})\b/.exec(line)?.[1]).findLast(Boolean);
    return { pit: Number(answer), nodes: Number(nodes ?? 0) };
  }

  [Symbol.dispose](): void {
    this.#process?.[Symbol.dispose]();
    this.#process = undefined;
  }
}

/** Starts an engine once before any game, so that one that cannot start fails the run instead of losing it. */
export async function tryEngine(spec: EngineSpec, rules: RulesName, limitsNodes = false): Promise<void> {
  using player = new ExternalPlayer(spec, rules);
  try {
    const { options, extended } = await player.newGame();
    const unlisted = Object.keys(spec.options).filter((name) => !options.includes(name.toLowerCase()));
    if (unlisted.length > 0) warn(`${spec.name} does not list the option ${unlisted.join(", ")}, and may ignore it`);
    if (limitsNodes && !extended) warn(`${spec.name} seems to know only MUI 1.0, which has no node limit`);
  } catch (error) {
    throw error instanceof EngineFault
      ? new InputError(`engine ${spec.name} (${spec.command.join(" ")}) ${error.message}`)
      : error;
  }
}
