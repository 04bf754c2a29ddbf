import assert from "node:assert/strict";
import { mangala, ROOT, tempFolder } from "../helpers.ts";

/** A checkout may have no history, so this git gives the project itself as the release. */
const GIT = `#!/bin/sh
if [ "$1" = clone ]; then ln -s "${ROOT}" "$5"; else echo "$5" > "$0.commit"; fi
`;

Deno.test("bench --release times the commit that git gives", { ignore: Deno.build.os === "windows" }, async () => {
  using folder = tempFolder();
  Deno.chmodSync(folder.write("git", GIT), 0o755);
  const env = { PATH: `${folder.root}:${Deno.env.get("PATH")}` };
  const { code, stdout, stderr } = await mangala("bench --release solve-middle", { env });
  assert.equal(code, 0, stderr);
  assert.match(stdout, / against \S+ nodes\n.* s against the release's .* of its time/);
  assert.match(folder.read("git.commit"), /^[\da-f]{7}\n$/);
});
