// The standard test suite, whose proofs spare a grade from making them again.
import type { SuitePosition } from "../../analysis/suite.ts";
import { readBytes } from "../system/files/stored.ts";
import { sha256 } from "../system/hashes.ts";
import { projectPath } from "../system/project.ts";

export const SUITE_PATH: string = projectPath("data/suite.jsonl");

/** The suite never changes, so a file with another checksum was edited or damaged, and proves nothing. */
const CHECKSUM = "af0b1e76ebf9571a55fa0eb23f3d90a1a45009c3aa9efba31dc72f4b26b78ccc";

export const parseSuite = (text: string): SuitePosition[] => text.trim().split("\n").map((line) => JSON.parse(line));

/** Every move's value under the usual rules, by the position's text. */
export function suiteProofs(path: string = SUITE_PATH): Map<string, SuitePosition["moves"]> {
  const bytes = readBytes(path);
  const suite = sha256(bytes) === CHECKSUM ? parseSuite(new TextDecoder().decode(bytes)) : [];
  return new Map(suite.map(({ position, moves }) => [position, moves]));
}
