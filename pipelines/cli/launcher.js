#!/usr/bin/env node
// The installed `mangala` command. Node runs this, and this runs Deno with the permissions and flags of the command's task.
import { spawn, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { constants } from "node:os";
import process from "node:process";
import { fileURLToPath } from "node:url";

const pathOf = (name) => fileURLToPath(new URL(`../../${name}`, import.meta.url));

/** The binary itself: a wrapper, such as the `deno` package's, passes no signal on and would be Deno's parent. */
function findDeno() {
  const { platform, arch } = process;
  try {
    const fromDeno = createRequire(createRequire(import.meta.url).resolve("deno/package.json"));
    return fromDeno.resolve(
      `@deno/${platform}-${arch}${platform === "linux" ? "-glibc" : ""}/deno${platform === "win32" ? ".exe" : ""}`,
    );
  } catch {
    // Windows starts npm's `deno.cmd` only through a shell.
    const asking = spawnSync(`deno eval --no-config "console.log(Deno.execPath())"`, { shell: true, encoding: "utf8" });
    return asking.stdout?.trim() || "deno";
  }
}

const args = process.argv.slice(2);
const { tasks } = JSON.parse(readFileSync(pathOf("deno.json"), "utf8"));
const command = args.length === 0 ? "serve" : args[0].replace(/^--(mui|uci)$/, "mui");
const settings = /-P=\w+( --v8-flags=\S+)?/.exec(tasks[command])?.[0].split(" ") ?? ["-P=cli"];
const deno = spawn(findDeno(), [
  "run",
  "--quiet",
  "--frozen",
  ...settings,
  "--config",
  pathOf("deno.json"),
  pathOf("pipelines/cli/main.ts"),
  ...args,
], {
  stdio: "inherit",
  env: { ...process.env, INIT_CWD: "", MANGALA_LAUNCHER: String(process.pid), DENO_NO_UPDATE_CHECK: "1" },
});

// On Windows the console tells Deno of Ctrl-C itself, and a signal from here would end it abruptly.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  process.on(signal, () => (process.platform !== "win32" || signal !== "SIGINT") && deno.kill(signal));
}
deno.on("error", (error) => {
  console.error(
    `error: cannot start Deno (${error.code}). Install mangala with its optional dependencies, or put deno on the PATH.`,
  );
  process.exit(1);
});
deno.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
