import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { ROOT } from "./helpers.ts";

const MAY_IMPORT = {
  engine: ["engine"],
  analysis: ["engine", "analysis", "data"],
  pipelines: ["engine", "analysis", "pipelines"],
};

function sourcesOf(member) {
  return readdirSync(join(ROOT, member), { recursive: true }).filter((name) => name.endsWith(".ts")).map((name) => {
    const path = join(ROOT, member, name);
    const code = Deno.readTextFileSync(path).replace(/\/\*\*[^]*?\*\/|^\s*\/\/.*/gm, "");
    return {
      path,
      code,
      imports: [...code.matchAll(/(?:\bfrom |\bimport ?\(?)"([^"\s]+)"/g)].map((found) => found[1]),
    };
  });
}

Deno.test("imports run one way: engine, analysis, pipelines", () => {
  for (const [member, allowed] of Object.entries(MAY_IMPORT)) {
    const sources = sourcesOf(member);
    assert(sources.some(({ imports }) => imports.length > 0));
    for (const { path, imports } of sources) {
      for (const name of imports) {
        const target = name.startsWith(".") ? relative(ROOT, join(dirname(path), name)).split(sep)[0] : "a package";
        assert(allowed.includes(target) || (target === "a package" && member !== "engine"), `${path} imports ${name}`);
      }
    }
  }
});

Deno.test("engine and analysis use nothing that a browser lacks", () => {
  for (const { path, code } of [...sourcesOf("engine"), ...sourcesOf("analysis")]) {
    assert.doesNotMatch(code, /\bDeno\.|"node:|"jsdom"/, path);
  }
});
