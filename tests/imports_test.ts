// The shape of the code: which way imports run, and what may happen in only one place.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { posix } from "node:path";
import { ROOT } from "./helpers.ts";

const MAY_IMPORT = {
  engine: ["engine"],
  analysis: ["engine", "analysis", "data", "a package"],
  pipelines: ["engine", "analysis", "pipelines", "a package"],
};

/** Each may import only those before it. */
const LAYERS = ["system", "host", "players", "jobs", "archives", "batch", "frontends", "dev", "cli"];

function sourceAt(path) {
  const code = Deno.readTextFileSync(ROOT + path).replace(/\/\*\*[^]*?\*\/|^\s*\/\/.*/gm, "");
  const named = [...code.matchAll(/(?:\bfrom |\bimport ?\(?)"([^"\s]+)"/g)].map((found) => found[1]);
  const imports = named.map((name) => name.startsWith(".") ? posix.join(posix.dirname(path), name) : "a package");
  return { path, code, imports };
}

const sources = Object.keys(MAY_IMPORT)
  .flatMap((member) => readdirSync(ROOT + member, { recursive: true }).map((name) => `${member}/${name}`))
  .filter((path) => path.endsWith(".ts")).map((path) => sourceAt(path.replaceAll("\\", "/")));
const imports = sources.flatMap(({ path, imports }) => imports.map((target) => [path, target]));
const typeScript = sources.filter(({ path }) => !path.includes("/assembly/"));
const filesWith = (pattern) => typeScript.filter(({ code }) => pattern.test(code)).map(({ path }) => path).sort();

/** An import joins the two files or folders at which its paths part. Returns a circle of those, if there is one. */
function circleIn(imports) {
  const uses = new Map();
  for (const paths of imports) {
    const [from, to] = paths.map((path) => path.replace(/\.ts$/, "").split("/"));
    const depth = from.findIndex((part, i) => part !== to[i]) + 1;
    const [user, used] = [from, to].map((parts) => parts.slice(0, depth).join("/"));
    uses.set(user, (uses.get(user) ?? new Set()).add(used));
  }
  const cleared = new Set();
  function search(trail) {
    for (const next of uses.get(trail.at(-1)) ?? []) {
      if (trail.includes(next)) return [...trail.slice(trail.indexOf(next)), next];
      const circle = !cleared.has(next) && search([...trail, next]);
      if (circle) return circle;
    }
    cleared.add(trail.at(-1));
  }
  return uses.keys().map((start) => search([start])).find(Boolean);
}

Deno.test("imports run one way: engine, analysis, pipelines", () => {
  assert(imports.length > 1000);
  for (const [path, target] of imports) {
    assert(MAY_IMPORT[path.split("/")[0]].includes(target.split("/")[0]), `${path} imports ${target}`);
  }
});

Deno.test("each layer of the pipelines imports only those before it", () => {
  const layerOf = (path) => LAYERS.indexOf(/^pipelines\/(\w+)\//.exec(path)?.[1]);
  for (const [path, target] of imports.filter(([path]) => /^pipelines\/.*\//.test(path))) {
    assert(layerOf(path) >= 0, `${path} is in no layer`);
    assert(layerOf(target) <= layerOf(path) && target !== "pipelines/mod.ts", `${path} imports ${target}`);
  }
});

Deno.test("no sibling files or folders import each other in a circle, even for types", () => {
  assert.equal(circleIn(imports)?.join(" > "), undefined);
  const backwards = ["engine/rules/sowing.ts", "engine/search/value.ts"];
  assert.match(circleIn([...imports, backwards]).join(" > "), /engine\/rules > engine\/search/);
});

Deno.test("nothing imports the viewer", () => {
  const inViewer = (path) => path.startsWith("analysis/viewer/");
  assert.deepEqual(imports.filter(([path, target]) => inViewer(target) && !inViewer(path)), []);
});

Deno.test("engine and analysis use nothing that a browser lacks", () => {
  assert.deepEqual(filesWith(/\bDeno\.|"node:|"jsdom"/).filter((path) => !path.startsWith("pipelines/")), []);
});

Deno.test("only the engine calls the kernel's exports, its prover or its search", () => {
  const users = filesWith(/\.exports\b|\b(Prover|Search|Budget|think)\(/);
  assert.deepEqual(users.filter((path) => !path.startsWith("engine/")), []);
});

Deno.test("a value becomes exact in one place", () => {
  assert.deepEqual(filesWith(/\bexact(: | = )(true|low ===)/), ["engine/search/value.ts"]);
  assert.deepEqual(filesWith(/\b(valueWithin|exactly)\(/).filter((path) => !path.startsWith("engine/search/")), []);
});

Deno.test("no two exports share a name, and no two folders", () => {
  const exported = typeScript.flatMap(({ code }) =>
    [...code.matchAll(/^export (?:async )?(?:function\*?|const|class|interface|type) (\w+)/gm)].map(([, name]) => name)
  );
  const repeated = (names) => names.filter((name, index) => names.indexOf(name) < index);
  assert(exported.length > 500);
  assert.deepEqual(repeated(exported), []);
  const folders = new Set(["data", ...sources.map(({ path }) => posix.dirname(path))]);
  const names = [...folders].map((folder) => posix.basename(folder));
  // A pipeline may be named after the part of the analysis that it runs.
  assert.deepEqual(repeated(names).sort(), ["puzzles", "review"]);
});

Deno.test("the notebooks import only their helper, and it only the public API", () => {
  const names = readdirSync(`${ROOT}notebooks`);
  const helper = ["mangala.ts", ...readdirSync(`${ROOT}notebooks/helper`).map((name) => `helper/${name}`)];
  for (const target of helper.flatMap((name) => sourceAt(`notebooks/${name}`).imports)) {
    assert.match(target, /^(a package|notebooks\/helper\/\w+\.ts|\w+\/mod\.ts)$/);
  }
  for (const name of names.filter((name) => /^\d-.*\.ipynb$/.test(name))) {
    const { cells } = JSON.parse(Deno.readTextFileSync(`${ROOT}notebooks/${name}`));
    const code = cells.filter(({ cell_type }) => cell_type === "code").flatMap(({ source }) => source).join("");
    assert.deepEqual(code.match(/(?<=\bfrom |\bimport\()"[^"]+"/g), [`"./mangala.ts"`], name);
  }
});
