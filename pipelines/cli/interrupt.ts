import { note } from "../terminal/output.ts";

/** A signal that Ctrl-C raises, so that a run can stop and report what finished. A second Ctrl-C exits at once. */
export function interruptSignal(): AbortSignal {
  const controller = new AbortController();
  const signals: [Deno.Signal, number][] = [["SIGINT", 130]];
  if (Deno.build.os !== "windows") signals.push(["SIGTERM", 143]);
  for (const [name, exitCode] of signals) {
    let firstAt: number | undefined;
    Deno.addSignalListener(name, () => {
      // One key press can arrive twice: from the terminal, and passed on by a task runner or launcher.
      if (performance.now() - (firstAt ??= performance.now()) > 500) Deno.exit(exitCode);
      if (controller.signal.aborted) return;
      note("Stopped. Finished work is kept, and the same command resumes.");
      Deno.exitCode = exitCode;
      controller.abort();
    });
  }
  return controller.signal;
}
