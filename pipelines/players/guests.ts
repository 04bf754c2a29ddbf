// One thread's guests. A function may use its caller's variables, so it plays on their thread.
import { createContext, Script } from "node:vm";
import type { RulesName } from "../../engine/rules/rule_sets.ts";
import type { Bot } from "../../engine/search/bot.ts";
import { askBot, botContext } from "./bot_move.ts";
import {
  EngineFault,
  type Entrant,
  type Guest,
  type GuestMove,
  isGuest,
  type MoveRequest,
  timeoutFor,
} from "./entrants.ts";
import { ExternalPlayer } from "./external_player.ts";
import { limitsFor } from "./protocol/commands.ts";
import type { Resources } from "./resources.ts";

let caller: { script: Script; scope: { work?: () => unknown } } | undefined;

/** Nothing but a script's timeout can end a loop on this thread. Returns undefined if it had to. */
function interruptibly<T>(work: () => T, milliseconds: number): T | undefined {
  caller ??= { script: new Script("work()"), scope: createContext() };
  caller.scope.work = work;
  try {
    return caller.script.runInContext(caller.scope, { timeout: Math.ceil(milliseconds) });
  } catch (error) {
    if ((error as { code?: string }).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
  }
}

class FunctionPlayer implements Guest {
  constructor(private readonly bot: Bot) {}

  async newGame(): Promise<void> {}

  async move(request: MoveRequest): Promise<GuestMove> {
    const { state, limits, clocks, seed } = request;
    const context = botContext(limitsFor({}, { ...limits, movetime: limits.time, ...clocks }, state), seed, {});
    const timeout = timeoutFor(request);
    const tooLate = Promise.withResolvers<undefined>();
    const timer = setTimeout(tooLate.resolve, timeout);
    try {
      const asking = interruptibly(() => askBot(this.bot, state, context), timeout);
      const move = await Promise.race([asking, tooLate.promise]);
      if (!move) throw new EngineFault(`hung: no move within ${Math.round(timeout)} ms`);
      return move;
    } finally {
      clearTimeout(timer);
    }
  }

  async dismiss(): Promise<void> {}
}

/** One thread's guests, which keep running from game to game. */
export class Guests implements AsyncDisposable {
  readonly #running = new Map<string, Guest>();

  constructor(private readonly rules: RulesName, private readonly resources: Resources) {}

  #open(name: string): Guest {
    const bot = this.resources.bots.get(name);
    const spec = this.resources.engines.find((allowed) => allowed.name === name);
    if (bot) return new FunctionPlayer(bot);
    if (spec) return new ExternalPlayer(spec, this.rules);
    throw new Error(`the engine ${name} is not allowed here`);
  }

  /** Undefined for one of our own players. A guest that plays itself needs a second `copy`. */
  playing(entrant: Entrant, copy: number): Guest | undefined {
    if (!isGuest(entrant)) return undefined;
    return this.#running.getOrInsertComputed(`${entrant.engine} ${copy}`, () => this.#open(entrant.engine));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all([...this.#running.values()].map((guest) => guest.dismiss()));
  }
}
