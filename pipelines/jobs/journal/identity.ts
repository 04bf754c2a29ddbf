// Which run a folder holds, and whether it is the one that is being asked for.
import { switchesOf } from "../../../engine/rules/rule_sets.ts";
import { USUAL_STONES_PER_PIT } from "../../../engine/rules/sowing.ts";
import { redactOptions, redactPath, redactPlayer } from "../../system/redaction.ts";
import type { EngineNeeds } from "../job.ts";
import type { Traits } from "./traits.ts";

export interface RunIdentity {
  command: string;
  /** What the user chose, as far as it decides the results. The amount of work stays out, so that a run can grow. */
  settings: Record<string, unknown>;
  needs: EngineNeeds;
  /** What the name of the rules stood for. */
  switches: string;
  traits: Traits;
  /** Hashes of the files of the kernel, net and book. They are for the record, and decide nothing. */
  files: Record<string, string>;
}

export interface WantedRun extends Pick<RunIdentity, "command" | "settings" | "needs"> {
  /**
   * Present if the table and hash decide results, such as which proofs are within reach. It holds those that the user
   * gave, and a run keeps the others as it began.
   */
  sizes?: { table?: number; hash?: number };
}

function redactSetting(name: string, value: unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => redactSetting(name, item));
  if (typeof value === "string") return redactPlayer(redactPath(value));
  if (name !== "engines" || value === undefined) return value;
  const engine = value as { options: Record<string, string> };
  return { ...engine, options: redactOptions(engine.options) };
}

/** With no secret or full path. Earlier releases stored both, so their identities go through this too. */
export function redactIdentity(identity: RunIdentity): RunIdentity {
  const settings = Object.entries(identity.settings).map(([name, value]) => [name, redactSetting(name, value)]);
  const traits = Object.entries(identity.traits).map((
    [name, value],
  ) => [redactPlayer(name.replace(/(?<=^the file ).*/s, redactPath)), value]);
  return { ...identity, settings: Object.fromEntries(settings), traits: Object.fromEntries(traits) };
}

/** Why the stored run is not the wanted one, if it is not. */
export function differenceOf(stored: RunIdentity, wanted: WantedRun): string | undefined {
  const given = (["table", "hash"] as const).filter((size) => wanted.sizes?.[size] !== undefined);
  const choicesOf = ({ command, needs, settings }: WantedRun): Record<string, unknown> => ({
    command,
    rules: needs.rules,
    ...settings,
    // These tell of the archive that a run began with, and an archive may change.
    inputs: undefined,
    sources: undefined,
    ...Object.fromEntries(given.map((size) => [size, needs[size]])),
  });
  const [was, is] = [stored, wanted].map(choicesOf);
  const show = (value: unknown): string => JSON.stringify(value) ?? "not set";
  const key = Object.keys({ ...is, ...was }).find((key) => show(was[key]) !== show(is[key]));
  if (key === "engines") return "its external engines have other names, options or clocks";
  if (key === "openings") return "its openings are others";
  if (key === "stones") {
    const [before, now] = [was, is].map(({ stones }) => stones ?? USUAL_STONES_PER_PIT);
    return `it starts with ${before} stones a pit, not ${now}`;
  }
  if (key === "functions") return "a function cannot be told from another, so its games join no others";
  if (key !== undefined) return `its ${key} is ${show(was[key])}, not ${show(is[key])}`;
  const { rules } = wanted.needs;
  if (stored.switches !== switchesOf(rules)) return `it was made when ${rules} meant ${stored.switches}`;
}
