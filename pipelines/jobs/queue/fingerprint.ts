import { type RulesName, switchesOf } from "../../../engine/rules/rule_sets.ts";
import { playMarks, SEARCH_NAMES } from "../../host/play_marks.ts";
import { engineFiles } from "../../host/shipped.ts";
import { shortHash } from "../../system/hashes.ts";
import { VERSION } from "../../system/project.ts";

/** What must be the same on every machine that works on a run. */
export async function workFingerprint(rules: RulesName): Promise<Record<string, string>> {
  const search = shortHash(JSON.stringify(await playMarks(rules, SEARCH_NAMES)));
  return { version: VERSION, ...engineFiles(rules), "rule set": switchesOf(rules), search };
}
