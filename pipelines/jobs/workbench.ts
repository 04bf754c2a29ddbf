import type { Book } from "../../engine/book.ts";
import type { Kernel } from "../../engine/kernel/kernel.ts";
import type { RulesName } from "../../engine/rules/rule_sets.ts";
import { Prover } from "../../engine/search/prover.ts";
import type { Mind } from "../../engine/search/thinking.ts";
import { readBook } from "../files/data.ts";

/** One thread's engine, as jobs see it. Whatever they take from it starts with an empty hash. */
export class Workbench {
  readonly rules: RulesName;
  readonly #book?: Book;
  #provers: Prover[] = [];

  constructor(private readonly kernel: Kernel) {
    const { rules, table } = kernel.shared.plan;
    kernel.tableStones = table;
    this.rules = rules;
    this.#book = readBook(rules);
  }

  /** Minds that share the thread's hash out, so that neither side of a game learns from the other's proofs. */
  minds(count: number): Mind[] {
    const { kernel } = this, { address, bytes } = kernel.regions.proofHash, share = Math.floor(bytes / count / 64) * 64;
    if (this.#provers.length !== count) {
      this.#provers = Array.from(
        { length: count },
        (_, i) => new Prover(kernel, { address: address + i * share, bytes: share }),
      );
    }
    return this.#provers.map((prover) => {
      prover.forget();
      return { kernel, prover, book: this.#book };
    });
  }
}
