import type { Book } from "../../engine/book.ts";
import type { Kernel } from "../../engine/kernel/kernel.ts";
import type { RulesName } from "../../engine/rules/rule_sets.ts";
import { Prover } from "../../engine/search/prover.ts";
import type { Mind } from "../../engine/search/thinking.ts";
import { readBook } from "../host/shipped.ts";
import type { EngineSpec } from "../players/engine_spec.ts";
import { ExternalPlayer } from "../players/external_player.ts";

/** One thread's engine, as jobs see it. Whatever they take from it starts with an empty hash. */
export class Workbench {
  readonly rules: RulesName;
  readonly #externals = new Map<string, ExternalPlayer>();
  #provers: Prover[] = [];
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
   * Minds that share the thread's hash out, so that neither side of a game learns from the other's proofs. The book is
   * read only for a job that uses it.
   */
  minds(count: number, usesBook: boolean): Mind[] {
    const { kernel } = this;
    const book = usesBook ? this.#book ??= readBook(this.rules) : undefined;
    const { address, bytes } = kernel.regions.proofHash;
    const share = Math.floor(bytes / count / 64) * 64;
    if (this.#provers.length !== count) {
      this.#provers = Array.from(
        { length: count },
        (_, i) => new Prover(kernel, { address: address + i * share, bytes: share }),
      );
    }
    return this.#provers.map((prover) => {
      prover.forget();
      return { kernel, prover, book };
    });
  }
}
