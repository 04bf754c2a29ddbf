// Builds the viewer: scripts bundled for the browser, beside the kernel and the data that they load.
import { createRequire, findPackageJSON } from "node:module";
import { basename, dirname } from "node:path";
import { pathToFileURL } from "node:url";
import type { BuildOptions, Plugin } from "esbuild";
import { ALL_RULES, RULES_NAMES } from "../../../engine/rules/rule_sets.ts";
import { Book, bookFileName } from "../../../engine/search/book.ts";
import { netPath, shippedBook, smallBookPath, statisticsPath } from "../../host/engine_files.ts";
import { Failure, messageOf } from "../../system/errors.ts";
import { readBytes } from "../../system/files/stored.ts";
import { sha256, shortHash } from "../../system/hashes.ts";
import { projectPath } from "../../system/project.ts";

/** File names and their contents. */
export type Site = Map<string, Uint8Array>;

export const SINGLE_FILE = "mangala.html";
export const SERVICE_WORKER = "service_worker.js";

const viewer = (path: string): string => projectPath(`analysis/viewer/${path}`);
const text = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);
const bytesOf = (contents: string): Uint8Array => new TextEncoder().encode(contents);
const named = (paths: string[]): Site => new Map(paths.map((path) => [basename(path), readBytes(path)]));

export const siteDataPaths = (): string[] => [
  projectPath("engine/kernel/kernel.wasm"),
  ...RULES_NAMES.map(netPath),
  smallBookPath("mangala"),
  statisticsPath("mangala"),
  projectPath("data/puzzles.json"),
  projectPath("data/sample.mpgn"),
];

const BARE_NAME = /^(@[\w.-]+\/)?[\w-][\w.-]*$/;

/** Packages are in Deno's cache, not in a `node_modules`. Given the folder, esbuild picks its files for browsers. */
const DENOS_PACKAGES: Plugin = {
  name: "Deno's packages",
  setup(build): void {
    build.onResolve({ filter: BARE_NAME }, ({ path: name, importer, kind, resolveDir }) => {
      const isOurs = importer.endsWith(".ts");
      const main = isOurs ? import.meta.resolve(name) : pathToFileURL(createRequire(importer).resolve(name));
      return build.resolve(dirname(findPackageJSON(main)!), { kind, resolveDir });
    });
  },
};

/** Bundles a script for the browser. `deno bundle` would download its own esbuild on first use, and so fail offline. */
async function bundle(entry: string, options: BuildOptions): Promise<Site> {
  const esbuild = await import("esbuild");
  try {
    const { outputFiles } = await esbuild.build({
      ...options,
      entryPoints: [entry],
      absWorkingDir: projectPath("."),
      outdir: ".",
      write: false,
      bundle: true,
      minify: true,
      logLevel: "silent",
      // Otherwise it obeys any tsconfig.json in a folder above ours.
      tsconfigRaw: {},
      plugins: [DENOS_PACKAGES],
    });
    return new Map(outputFiles.map(({ path, contents }) => [basename(path), contents]));
  } catch (error) {
    throw new Failure(`building the viewer failed: ${messageOf(error)}`);
  }
}

/** Builds the files that every site has. `finishSite` makes them ready for any static host, under any subpath. */
export async function buildSite(): Promise<Site> {
  return new Map([
    ...named(["index.html", "icon.svg", "manifest.webmanifest"].map(viewer)),
    ...await bundle(viewer("styles/style.css"), {}),
    ...await bundle(viewer("main.ts"), { format: "esm", splitting: true }),
    // A Worker's URL is not followed, so each script is bundled by itself.
    ...await bundle(viewer("background/worker.ts"), { format: "iife" }),
    ...named(siteDataPaths()),
    ...await bundle(viewer("service_worker.ts"), { format: "iife" }),
  ]);
}

function withSitesBook(own: Book, site: Site): Book {
  // The site has only part of the shipped book, but must contradict none of it.
  shippedBook(own.rules).checkOwn(own);
  const file = site.get(bookFileName(own.rules));
  const book = file ? Book.parse(text(file)) : new Book(own.rules);
  book.addAll(own);
  return book;
}

/** Adds what may differ from one site to the next. The user's book is added to any for the same rules. */
export function finishSite(built: Site, book?: Book): Site {
  const site = new Map(built);
  const script = site.get(SERVICE_WORKER)!;
  site.delete(SERVICE_WORKER);
  if (book) site.set(bookFileName(book.rules), bytesOf(`${withSitesBook(book, site)}`));
  const withBooks = ALL_RULES.filter((rules) => site.has(bookFileName(rules)));
  site.set("books.json", bytesOf(JSON.stringify(withBooks)));
  // The release's id is in the service worker, so that any change to the site makes browsers fetch it anew.
  const release = {
    id: shortHash([...site.values()].map(sha256).join()),
    files: [...site.keys()].map((name) => name.replace("index.html", "./")),
  };
  return site.set(SERVICE_WORKER, bytesOf(`const RELEASE = ${JSON.stringify(release)};\n${text(script)}`));
}

/** One page that embeds all that the site's page fetches, and works when opened from disk. */
export async function buildSingleFile(site: Site): Promise<Uint8Array> {
  const [script] = (await bundle(viewer("main.ts"), { format: "esm" })).values();
  const books = [...site.keys()].filter((name) => name.endsWith(".book"));
  const data = new Set(["worker.js", "books.json", ...siteDataPaths().map((path) => basename(path)), ...books]);
  const embedded = [...data].map((name) =>
    `<script type="application/base64" id="asset ${name}">${site.get(name)!.toBase64()}</script>\n`
  );
  const code = text(script).replace(/<(?=\/script|!--)/gi, "\\x3c");
  const page = text(readBytes(viewer("index.html")))
    .replace(/ *<link rel="manifest".*\n/, "")
    .replace("icon.svg", `data:image/svg+xml;base64,${readBytes(viewer("icon.svg")).toBase64()}`)
    .replace(/<link rel="stylesheet".*/, () => `<style>${text(site.get("style.css")!)}</style>`)
    .replace(/<script type="module".*/, "")
    .replace("</head>", () => `${embedded.join("")}<script type="module">${code}</script></head>`);
  return bytesOf(page);
}
