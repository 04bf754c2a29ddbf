// `deno task kernel` compiles the AssemblyScript kernel. With `--check` it only compares with the committed file.
import asc from "assemblyscript/asc";
import { readFileSync } from "node:fs";
import { writeAtomically } from "../system/files/atomic.ts";
import { projectPath } from "../system/project.ts";

const folder = projectPath("engine/kernel");
const target = projectPath("engine/kernel/kernel.wasm");

const FLAGS = `assembly/index.ts --outFile kernel.wasm -O3 --noAssert --runtime stub --use abort= --enable simd,threads
  --importMemory --sharedMemory --noExportMemory --initialMemory 16 --maximumMemory 65536 --disableWarning 201`.split(
  /\s+/,
);

let compiled: Uint8Array = new Uint8Array();
const { error, stderr } = await asc.main([...FLAGS, "--baseDir", folder], {
  writeFile: (_name, contents) => void (compiled = contents as Uint8Array),
});
if (error) {
  console.error(stderr.toString());
  Deno.exit(1);
}
if (!Deno.args.includes("--check")) {
  writeAtomically(target, compiled);
} else if (!readFileSync(target).equals(compiled)) {
  console.error("kernel.wasm differs from its source: run `deno task kernel` and commit the result");
  Deno.exit(1);
}
console.log(`kernel.wasm is up to date (${compiled.length} bytes)`);
