// Runs Deno's Jupyter kernel for as long as a file is locked. The kernel itself never notices that its client has gone.
import { rmSync } from "node:fs";

const lockPath = Deno.env.get("MANGALA_KERNEL_LOCK")!;
const lock = Deno.openSync(lockPath);
const kernel = new Deno.Command(Deno.execPath(), { args: Deno.args }).spawn();
// Jupyter interrupts the whole process group, and means only the kernel.
Deno.addSignalListener("SIGINT", () => {});
lock.lock().then(() => {
  kernel.kill("SIGKILL");
  rmSync(lockPath, { force: true });
});
Deno.exit((await kernel.status).code);
