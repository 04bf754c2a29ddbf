// The paths of a site's pages. Each follows from its player or game alone, so a link that was handed out never comes
// to lead to someone else.
import type { Game } from "../../../../engine/notation/game.ts";
import { fold } from "../../../../engine/text.ts";
import { shortHash } from "../../../system/hashes.ts";
import { PAGE_FOLDERS } from "./site_folder.ts";

export const INDEX_PAGE = "index.html";
export const STANDINGS_TABLE = "standings.csv";

const LONGEST_NAME = 40;

/** Plain letters and digits suit every disk and host. The hash keeps apart names that differ in anything else. */
export function playerPath(name: string, kind: "page" | "worksheet"): string {
  const words = fold(name).match(/[a-z\d]+/g) ?? ["player"];
  return `${PAGE_FOLDERS.players}/${words.join("-").slice(0, LONGEST_NAME)}-${
    shortHash(name).slice(0, 8)
  }-${kind}.html`;
}

export function gamePath({ tags, start, moves }: Game): string {
  const { Player1, Player2, Date, Round, Result } = tags;
  const hash = shortHash(JSON.stringify([Player1, Player2, Date, Round, Result, `${start}`, moves]));
  return `${PAGE_FOLDERS.games}/game-${hash.slice(0, 12)}.html`;
}
