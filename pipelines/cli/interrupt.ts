import { note } from "../system/terminal/output.ts";

const SIGNALS: [Deno.Signal, number][] = Deno.build.os === "windows"
  ? [["SIGINT", 130]]
  : [["SIGINT", 130], ["SIGTERM", 143], ["SIGHUP", 129]];

/** A signal that Ctrl-C raises, so that a command can stop in good order. A second Ctrl-C exits at once. */
export function interruptSignal(message?: string): AbortSignal {
  const controller = new AbortController();
  const onTerminal = Deno.stdout.isTerminal() || Deno.stderr.isTerminal();
  let firstAt: number | undefined;
  for (const [name, exitCode] of SIGNALS) {
    Deno.addSignalListener(name, () => {
      // A listener undoes `nohup`, so a run that writes to no terminal outlives it here.
      if (name === "SIGHUP" && !onTerminal) return;
      // One key press can arrive twice: from the terminal, and passed on by a task runner or launcher.
      if (performance.now() - (firstAt ??= performance.now()) > 500) Deno.exit(exitCode);
      if (controller.signal.aborted) return;
      Deno.exitCode = exitCode;
      controller.abort();
      if (message && name !== "SIGHUP") note(message);
    });
  }
  return controller.signal;
}

/** For a run, whose `out` is false if it has no folder. */
export const stopSignal = (out?: string | false): AbortSignal =>
  interruptSignal(out === false ? "Stopped." : "Stopped. Finished work is kept, and the same command resumes.");

/** Makes Ctrl-C an ordinary exit, which ends our child processes too. */
export function exitOnInterrupt(): void {
  interruptSignal().addEventListener("abort", () => Deno.exit());
}

/** The installed command's launcher can pass on every signal but `kill -9`, which must end us too. */
export function exitWithLauncher(): void {
  const launcher = Number(Deno.env.get("MANGALA_LAUNCHER"));
  if (!launcher) return;
  // Our own children, one of which may be another mangala, have no launcher.
  Deno.env.delete("MANGALA_LAUNCHER");
  // Windows ends Node's children with it. There `ppid` never changes, and reading it lists every process.
  if (Deno.build.os === "windows") return;
  Deno.unrefTimer(setInterval(() => {
    if (Deno.ppid === launcher) return;
    note("error: stopped, since the mangala command that started this has gone");
    Deno.exit(137);
  }, 100));
}
