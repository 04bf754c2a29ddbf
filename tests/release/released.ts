import assert from "node:assert/strict";
import { cpSync, existsSync } from "node:fs";
import { sep } from "node:path";
import { ROOT, tempFolder } from "../helpers.ts";

export const releasePath = (release = "b555162") => `${ROOT}tests/release/${release}`;

export const frozen = (name, release) => JSON.parse(Deno.readTextFileSync(`${releasePath(release)}/${name}`));

/** A user's folder, as the release left it. */
export function releasedFolder(release) {
  const folder = tempFolder();
  cpSync(`${releasePath(release)}/files`, folder.root, { recursive: true });
  // Under its real name, git would ignore it.
  if (existsSync(folder.path("default-runs"))) Deno.renameSync(folder.path("default-runs"), folder.path("runs"));
  return folder;
}

/** Every released field is still there, with the same type. A figure that did not exist may have any. */
export function assertSameShape(now, released, place) {
  assert.notEqual(now, undefined, `${place} is missing`);
  if (now === null || released === null) return;
  assert.deepEqual([typeof now, Array.isArray(now)], [typeof released, Array.isArray(released)], place);
  if (typeof released !== "object") return;
  const fields = Object.keys(released).slice(0, Array.isArray(released) ? 1 : Infinity);
  for (const field of fields) assertSameShape(now[field], released[field], `${place}.${field}`);
}

/** Earlier releases gave these from fewer than five openings too. */
export const INTERVALS = ["eloError", "eloLow", "eloHigh", "los", "nElo", "nEloError", "marginError"];

/** Every released field still has its value, except those that are named. */
export function assertSameValues(now, released, place, except = []) {
  // A fit's last digits depend on the order of its sums.
  const isFitted = /\.(elo|eloError|firstMoveElo|firstMoveError|marginError)$/.test(place);
  if (isFitted && typeof now === "number" && typeof released === "number" && Math.abs(now - released) < 1e-9) return;
  if (typeof released !== "object" || released === null) {
    const portable = typeof now === "string" ? now.replaceAll(sep, "/") : now;
    return assert.equal(portable, released, place);
  }
  if (Array.isArray(released)) assert.equal(now?.length, released.length, `the length of ${place}`);
  for (const field of Object.keys(released).filter((field) => !except.includes(field))) {
    assertSameValues(now?.[field], released[field], `${place}.${field}`, except);
  }
}
