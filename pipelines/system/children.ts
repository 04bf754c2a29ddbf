// Child processes. No engine outlives the run: each leads its own process group, so that what it started ends with it,
// and so that Ctrl-C does not reach it first and pass for a crash.
import { Failure } from "./errors.ts";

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

export interface ProgramOutput {
  stdout: string;
  stderr: string;
}

interface ProgramOptions extends Pick<Deno.CommandOptions, "cwd" | "env" | "stderr"> {
  input?: string;
  /** In the message, if it fails. The default is the command. */
  name?: string;
}

/** Runs a program to its end, and fails with what it said if it does not succeed. */
export async function runProgram(command: string[], options: ProgramOptions = {}): Promise<ProgramOutput> {
  const { input = "", name = command.join(" "), cwd, env, stderr = "piped" } = options;
  const [program, ...args] = command;
  const child = new Deno.Command(program, { args, cwd, env, stdin: "piped", stdout: "piped", stderr }).spawn();
  const [output] = await Promise.all([child.output(), new Blob([input]).stream().pipeTo(child.stdin)]);
  const said = stderr === "piped" ? new TextDecoder().decode(output.stderr).trim() : "see above";
  if (!output.success) throw new Failure(`${name} failed: ${said}`);
  return { stdout: new TextDecoder().decode(output.stdout), stderr: said };
}

/** Declare it with `using`. */
export function scratchFolder(): { path: string } & Disposable {
  const path = Deno.makeTempDirSync({ prefix: "mangala-" });
  return { path, [Symbol.dispose]: () => Deno.removeSync(path, { recursive: true }) };
}
