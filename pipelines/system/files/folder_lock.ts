import { rmSync } from "node:fs";
import { join } from "node:path";
import { attempt, statOrNull } from "./errors.ts";

/**
 * Undefined if another process has it. It lasts until it is disposed, or the process dies. It has a file of its own,
 * since on Windows nobody else can read a file that is locked.
 */
export function lockFolder(folder: string): Disposable | undefined {
  const path = join(folder, ".mangala.lock");
  using untilLocked = new DisposableStack();
  const file = untilLocked.use(attempt("write to", folder, () => {
    Deno.mkdirSync(folder, { recursive: true });
    return Deno.openSync(path, { write: true, create: true });
  }));
  // Its last holder may have removed it since we opened it.
  if (!attempt("lock", path, () => file.tryLockSync(true)) || file.statSync().ino !== statOrNull(path)?.ino) return;
  untilLocked.defer(() => rmSync(path, { force: true }));
  return untilLocked.move();
}
