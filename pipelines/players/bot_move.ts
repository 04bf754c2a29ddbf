// Asks a bot for its move, and checks what comes back.
import { basename } from "node:path";
import { inspect } from "node:util";
import { Random } from "../../engine/random.ts";
import type { GameState } from "../../engine/rules/game_state.ts";
import type { Bot, BotContext, BotMove } from "../../engine/search/bot.ts";
import { EngineFault, type GuestMove } from "./entrants.ts";

const shown = (value: unknown): string => inspect(value, { breakLength: Infinity, depth: 1 }).slice(0, 60);

/** The error, and where in the bot's own code it came from. */
export function thrownText(error: unknown): string {
  if (!(error instanceof Error)) return shown(error);
  const ours = new URL("../../", import.meta.url).href;
  const places = [...error.stack?.matchAll(/^\s+at .*?(file:.+:\d+):\d+/gm) ?? []].map(([, place]) => place);
  const place = places.find((url) => !["engine/", "pipelines/"].some((folder) => url.startsWith(ours + folder)));
  const message = error.message.split("\n")[0].slice(0, 200);
  return `${error.name}: ${message}${place ? ` (${decodeURI(basename(place))})` : ""}`;
}

export function botContext(limits: BotContext["limits"], seed: number, options: BotContext["options"]): BotContext {
  const random = new Random(seed);
  const set = Object.entries(limits).filter(([, limit]) => limit !== undefined);
  return { limits: Object.fromEntries(set), random: () => random.fraction(), options: { ...options } };
}

function checked(answer: unknown, state: GameState): GuestMove {
  const { pit, value, depth, nodes } = (typeof answer === "number" ? { pit: answer } : answer ?? {}) as BotMove;
  if (typeof pit !== "number") throw new EngineFault(`returned ${shown(answer)}, and not a pit or { pit, value }`);
  if (!state.legal.includes(pit)) throw new EngineFault(`played the illegal move "${pit}"`);
  const count = (given?: number): number | undefined => Number.isSafeInteger(given) && given! >= 0 ? given : undefined;
  // In hundredths, as MUI carries it, so that a function and its module leave the same record.
  const stones = Number.isFinite(value) ? Math.round(100 * value!) / 100 : undefined;
  return { pit, value: stones, depth: count(depth), nodes: count(nodes), pv: [pit] };
}

/** A fault that comes of an error has it as its `cause`. */
export async function askBot(bot: Bot, state: GameState, context: BotContext): Promise<GuestMove> {
  try {
    return checked(await bot(state, context), state);
  } catch (error) {
    throw error instanceof EngineFault ? error : new EngineFault(`threw ${thrownText(error)}`, { cause: error });
  }
}
