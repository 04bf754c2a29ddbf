// Journals of version 1 knew a run by the bytes of its kernel, net and book. This gives them the traits that those
// bytes had. None of it may ever be updated: it is a record of the release that wrote them.
import { RELEASED_SWITCHES } from "../../../engine/rules/rule_sets.ts";
import { parsePlayerWith } from "../../../engine/search/players.ts";
import { shortHash } from "../../system/hashes.ts";
import type { RunIdentity } from "./identity.ts";
import { engineTrait, nameTraits, type Traits } from "./traits.ts";
import released from "./version_1.json" with { type: "json" };

export interface HeaderV1 {
  version: 1;
  id: string;
  date: string;
  identity: {
    command: string;
    rules: keyof typeof released.rules;
    table: number;
    hash: number;
    kernel: string;
    net: string;
    book: string;
    engines?: { name: string; options: Record<string, string>; program: string }[];
    /** Of a corpus's tables. */
    format?: string;
    p1?: string;
    p2?: string;
    players?: string[];
    label?: string;
  };
}

/** Its id is a hash of its identity, and so serves as a checksum. */
export function isWholeV1({ id, identity }: HeaderV1): boolean {
  return identity?.rules in released.rules && id === shortHash(JSON.stringify(identity));
}

function ownPlayerTraits({ p1, p2, players = [], label, engines = [] }: HeaderV1["identity"]): Traits {
  const names = [p1, p2, ...players, label].filter((name) => name !== undefined);
  const own = names.filter((name) => !engines.some((engine) => engine.name === name.split(":")[0]));
  const asReleased = own.map((name) => parsePlayerWith(name, (level) => released.levels[level]));
  return nameTraits(asReleased);
}

/** What came from a file that was not the release's own is unknown, and so counts as changed. */
function engineTraits({ rules, kernel, net, book }: HeaderV1["identity"]): Traits {
  const { files, plain, withNet, withBook } = released.rules[rules];
  const knownIf = (known: boolean, traits: Traits): Traits =>
    known ? traits : Object.fromEntries(Object.keys(traits).map((name) => [name, "unknown"]));
  return {
    ...knownIf(kernel === files.kernel, plain),
    ...knownIf(kernel === files.kernel && net === files.net, withNet),
    ...knownIf(book === files.book, withBook),
  };
}

export function identityOfV1({ identity }: HeaderV1): RunIdentity {
  const { command, rules, table, hash, kernel, net, book, engines, format: _, ...settings } = identity;
  return {
    command,
    settings: { ...settings, engines: engines?.map(({ name, options }) => ({ name, options })) },
    needs: { rules, table, hash },
    switches: RELEASED_SWITCHES[rules],
    files: { kernel, net, book },
    traits: {
      ...released.efforts,
      ...engineTraits(identity),
      ...ownPlayerTraits(identity),
      ...Object.fromEntries(engines?.map(({ name, program }) => [engineTrait(name), program]) ?? []),
    },
  };
}
