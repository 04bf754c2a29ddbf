// Builds `dist/`, the npm library, when the package is packed. It is plain JavaScript, so that packing needs only Node.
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

function compile() {
  // This npm inherits the flags of the one that is packing, and must install the compiler whatever they are.
  const npx = [
    process.env.npm_execpath,
    "exec",
    "--yes",
    "--dry-run=false",
    "--global=false",
    `--package=${TYPESCRIPT}`,
  ];
  // The tarball's name must be all that `npm pack` prints on stdout.
  execFileSync(process.execPath, [...npx, "--", "tsc", ...COMPILER_FLAGS, "engine/mod.ts"], {
    stdio: ["ignore", 2, 2],
  });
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
