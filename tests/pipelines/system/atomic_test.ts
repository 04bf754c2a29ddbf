import assert from "node:assert/strict";
import { writeAtomically } from "../../../pipelines/system/files/atomic.ts";
import { tempFolder } from "../../helpers.ts";

Deno.test("a file's contents reach the disk before it takes the old one's name", () => {
  using folder = tempFolder();
  const path = folder.write("games.mpgn", "old");
  const { syncSync } = Deno.FsFile.prototype;
  const atSync = [];
  Deno.FsFile.prototype.syncSync = function () {
    atSync.push([this.statSync().size, folder.read("games.mpgn")]);
    syncSync.call(this);
  };
  try {
    writeAtomically(path, "newer");
  } finally {
    Deno.FsFile.prototype.syncSync = syncSync;
  }
  assert.deepEqual([atSync, folder.read("games.mpgn")], [[[5, "old"]], "newer"]);
});

Deno.test("a link stays a link, and a private file private", { ignore: Deno.build.os === "windows" }, () => {
  using folder = tempFolder();
  const real = folder.write("elsewhere/games.mpgn", "old");
  Deno.chmodSync(real, 0o600);
  Deno.symlinkSync(real, folder.path("link"));
  writeAtomically(folder.path("link"), "new");
  assert(Deno.lstatSync(folder.path("link")).isSymlink);
  assert.deepEqual([folder.read("elsewhere/games.mpgn"), Deno.statSync(real).mode & 0o777], ["new", 0o600]);
});
