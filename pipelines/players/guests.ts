import type { RulesName } from "../../engine/rules/rule_sets.ts";
import { type Entrant, isGuest } from "./entrants.ts";
import { ExternalPlayer } from "./external_player.ts";
import { FunctionPlayer } from "./function_player.ts";
import type { Guest } from "./guest.ts";
import type { Supplies } from "./supplies.ts";

/** One thread's guests, which keep running from game to game. */
export class Guests implements AsyncDisposable {
  readonly #running = new Map<string, Guest>();

  constructor(private readonly rules: RulesName, private readonly supplies: Supplies) {}

  #open(name: string): Guest {
    const bot = this.supplies.bots.get(name);
    const spec = this.supplies.engines.find((allowed) => allowed.name === name);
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
