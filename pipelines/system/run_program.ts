import { Failure } from "./failure.ts";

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
