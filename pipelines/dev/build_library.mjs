// Builds `dist/`, the npm library. It is plain JavaScript, so that packing needs only Node.
//
// It runs as `postpack`, and then packs again. With a `prepack` or `prepare` script, npm 11 installs a git URL globally
// as a link to a clone that it then deletes.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import process from "node:process";

const TYPESCRIPT = "typescript@5.9.3";

/** `lib` is what Node 20 has, so the compiler refuses an engine that calls anything newer. */
const COMPILER_FLAGS = [
  "--target es2022 --lib es2023,esnext.disposable,dom --module esnext --moduleResolution bundler --strict",
  "--rewriteRelativeImportExtensions --declaration --stripInternal --skipLibCheck --typeRoots dist --outDir dist",
].join(" ").split(" ");

const DATA_FILES = [
  "engine/kernel/kernel.wasm",
  "data/mangala-packed.book",
  ...readdirSync("data/nets").map((name) => `data/nets/${name}`),
];

/** Runs the npm that started us, and with it the flags that it was given. Only the tarball's name may go to stdout. */
function npm(args, cwd) {
  execFileSync(process.execPath, [process.env.npm_execpath, ...args], { cwd, stdio: ["ignore", 2, 2] });
}

function compile() {
  npm(["exec", "--yes", "--dry-run=false", `--package=${TYPESCRIPT}`, "--", "tsc", ...COMPILER_FLAGS, "engine/mod.ts"]);
  // An engine has `Symbol.dispose`, which an app's own `lib` may lack.
  writeFileSync("dist/mod.d.ts", `/// <reference lib="esnext.disposable" />\n${readFileSync("dist/mod.d.ts")}`);
}

/** Each file becomes a module that is imported on first use. Every bundler follows those, and Node needs no `fetch`. */
function embedData() {
  mkdirSync("dist/data");
  const loaders = DATA_FILES.map((path) => {
    const module = `data/${basename(path)}.js`;
    writeFileSync(`dist/${module}`, `export default "${readFileSync(path, "base64")}";\n`);
    return `  "${path}": () => import("./${module}"),`;
  });
  writeFileSync(
    "dist/read_shipped.js",
    `const LOADERS = {
${loaders.join("\n")}
};

export async function readShipped(path) {
  const text = atob((await LOADERS[path]()).default);
  return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
}
`,
  );
}

rmSync("dist", { recursive: true, force: true });
compile();
embedData();
if (process.env.npm_command === "pack") npm(["pack", process.cwd(), "--ignore-scripts"], process.env.INIT_CWD);
