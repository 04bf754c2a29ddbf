// Hands a file to the checker, which stands alone.
import { verdictOn } from "../../check_certificate.mjs";
import { PATH } from "../../system/files/errors.ts";
import { readText } from "../../system/files/text.ts";

/** The first three are what the certificate claims, and are null if it cannot be read that far. */
export interface Verdict {
  position: string | null;
  rules: string | null;
  value: number | null;
  valid: boolean;
  /** Why it is not valid. */
  reason: string | null;
  /** The pits played from the position to where a strategy breaks down, if one does. */
  line: number[] | null;
}

/** Room for two strategies of the greatest length. */
const MOST_CHARACTERS = 100e6;

/** Checks the certificate at a path, as `certificate check` does. */
export async function checkCertificate(path: string): Promise<Verdict> {
  return verdictOn(await readText(PATH.read("the certificate", path), MOST_CHARACTERS)) as Verdict;
}
