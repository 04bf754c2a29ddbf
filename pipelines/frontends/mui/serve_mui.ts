import { createInterface } from "node:readline";
import process from "node:process";
import { checkOptions, type OptionsFor } from "../../../engine/checks.ts";
import { print } from "../../system/terminal/output.ts";
import { MUI_OPTIONS, MuiSession } from "./session.ts";

/** A script may send `go` and `quit` together, so a search gets this long to finish first. */
const QUIT_GRACE_MILLISECONDS = 1500;

/** Speaks MUI on stdin and stdout. Commands wait their turn, except `stop`, and `isready` during a search. */
export async function serveMui(options: OptionsFor<typeof MUI_OPTIONS>): Promise<void> {
  const session = new MuiSession(checkOptions("serveMui", MUI_OPTIONS, options));
  const searches = new Map<AbortController, { infinite: boolean }>();
  const stopSearches = (onlyInfinite = false): void =>
    searches.forEach(({ infinite }, search) => (infinite || !onlyInfinite) && search.abort());
  let queue = Promise.resolve();
  for await (const line of createInterface({ input: process.stdin })) {
    const [first, ...words] = line.trim().split(/\s+/);
    const command = first.toLowerCase();
    if (command === "quit") {
      setTimeout(stopSearches, QUIT_GRACE_MILLISECONDS);
      break;
    }
    if (command === "stop") stopSearches();
    else if (command === "isready" && searches.size > 0) setTimeout(() => print("readyok"));
    else if (command !== "") {
      const search = new AbortController();
      if (command === "go") searches.set(search, { infinite: /\binfinite\b/i.test(line) });
      queue = queue.then(() => session.run([command, ...words], search.signal)).finally(() => searches.delete(search));
    }
  }
  stopSearches(true);
  await queue;
}
