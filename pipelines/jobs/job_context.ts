import { Engine } from "../../engine/engine.ts";
import type { Kernel } from "../../engine/kernel/kernel.ts";
import type { RulesName } from "../../engine/rules/rule_sets.ts";
import type { Book } from "../../engine/search/book.ts";
import { readBook } from "../host/shipped.ts";
import type { EngineSpec } from "../players/engine_spec.ts";
import { ExternalPlayer } from "../players/external_player.ts";

/** One thread's engine, as jobs see it. Whatever they take from it starts with an empty hash. */
export class JobContext {
  readonly rules: RulesName;
  readonly #externals = new Map<string, ExternalPlayer>();
  #engines: Engine[] = [];
  #book?: Book;

  constructor(private readonly kernel: Kernel, private readonly engines: EngineSpec[]) {
    const { rules, table } = kernel.shared.plan;
    kernel.tableStones = table;
    this.rules = rules;
  }

  /** An external engine, which keeps running from job to job. One that plays itself needs a second `copy`. */
  external(name: string, copy: number): ExternalPlayer {
    const spec = this.engines.find((allowed) => allowed.name === name);
    const key = `${name} ${copy}`;
    if (!spec) throw new Error(`the engine ${name} is not allowed here`);
    if (!this.#externals.has(key)) this.#externals.set(key, new ExternalPlayer(spec, this.rules));
    return this.#externals.get(key)!;
  }

  /**
   * Engines that share the thread's hash out, so that neither side of a game learns from the other's proofs. The book
   * is read only for a job that uses it.
   */
  freshEngines(count: number, usesBook: boolean): Engine[] {
    const { kernel } = this;
    if (this.#engines.length !== count) {
      const { address, bytes: whole } = kernel.regions.proofHash;
      const bytes = Math.floor(whole / count / 64) * 64;
      const hashes = Array.from({ length: count }, (_, i) => ({ address: address + i * bytes, bytes }));
      this.#engines = hashes.map((hash) => new Engine({ kernel, hash, keepsProofs: true }));
    }
    for (const engine of this.#engines) {
      engine.forget();
      engine.useBook(usesBook ? this.#book ??= readBook(this.rules) : undefined);
    }
    return this.#engines;
  }
}
