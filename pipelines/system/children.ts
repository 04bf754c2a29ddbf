// No engine outlives the run. Each leads its own process group, so that what it started ends with it, and so that
// Ctrl-C does not reach it first and pass for a crash.

export const OWN_GROUP = Deno.build.os !== "windows";

/** The variable that holds Redis's password. On a command line, `deno task` would print it and other users could see it. */
export const QUEUE_PASSWORD = "MANGALA_QUEUE_PASSWORD";

/** An engine has no use for that password. */
export const CHILD_ENVIRONMENT = { [QUEUE_PASSWORD]: "" };

export function killChild(pid: number): void {
  try {
    Deno.kill(OWN_GROUP ? -pid : pid, "SIGKILL");
  } catch { /* it has gone already */ }
}

const living = new Set<number>();
addEventListener("unload", () => living.forEach(killChild));

/** A worker replaces `note`, to tell the main thread, since a worker can be stopped without a chance to clean up. */
export const children = {
  note(pid: number, alive: boolean): void {
    if (alive) living.add(pid);
    else living.delete(pid);
  },
};
