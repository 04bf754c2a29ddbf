// `deno task kernel` compiles the AssemblyScript kernel twice: as it ships, and with its assertions for the tests.
// With `--check` it only compares with the committed files.
import { readFileSync } from "node:fs";
import process from "node:process";
import asc from "assemblyscript/asc";
import { writeAtomically } from "../system/files/atomic.ts";
import { projectPath } from "../system/project.ts";

const FLAGS = `assembly/index.ts --outFile kernel.wasm -O3 --runtime stub --use abort= --enable simd,threads
  --importMemory --sharedMemory --noExportMemory --initialMemory 16 --maximumMemory 65536 --disableWarning 201`;

/** `--debug` keeps the names of functions, so that a failed assertion's stack says where it is. */
const BUILDS = { "engine/kernel/kernel.wasm": "--noAssert", "tests/engine/checked.wasm": "--debug" };

for (const [path, flag] of Object.entries(BUILDS)) {
  let compiled: Uint8Array = new Uint8Array();
  const { error } = await asc.main([...FLAGS.split(/\s+/), flag, "--baseDir", projectPath("engine/kernel")], {
    stderr: process.stderr,
    writeFile: (_name, contents) => void (compiled = contents as Uint8Array),
  });
  if (error) Deno.exit(1);
  if (!Deno.args.includes("--check")) {
    writeAtomically(projectPath(path), compiled);
  } else if (!readFileSync(projectPath(path)).equals(compiled)) {
    console.error(`${path} differs from its source: run \`deno task kernel\` and commit the result`);
    Deno.exit(1);
  }
  console.log(`${path} is up to date (${compiled.length} bytes)`);
}
