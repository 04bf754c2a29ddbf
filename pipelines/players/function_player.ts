// A function as a player. It may use its caller's variables, so it runs on their thread.
import { createContext, Script } from "node:vm";
import type { Bot } from "../../engine/search/bot.ts";
import { askBot, botContext } from "./bot_move.ts";
import { EngineFault, type Guest, type GuestMove, type MoveRequest, patienceFor } from "./guest.ts";
import { limitsFor } from "./protocol/go.ts";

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

export class FunctionPlayer implements Guest {
  constructor(private readonly bot: Bot) {}

  async newGame(): Promise<void> {}

  async move(request: MoveRequest): Promise<GuestMove> {
    const { state, limits, clocks, seed } = request;
    const context = botContext(limitsFor({}, { ...limits, movetime: limits.time, ...clocks }, state), seed, {});
    const patience = patienceFor(request);
    const tooLate = Promise.withResolvers<undefined>();
    const timer = setTimeout(tooLate.resolve, patience);
    try {
      const asking = interruptibly(() => askBot(this.bot, state, context), patience);
      const move = await Promise.race([asking, tooLate.promise]);
      if (!move) throw new EngineFault(`hung: no move within ${Math.round(patience)} ms`);
      return move;
    } finally {
      clearTimeout(timer);
    }
  }

  async dismiss(): Promise<void> {}
}
