import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT } from "./helpers.ts";

const proseOf = (path) => Deno.readTextFileSync(path).replace(/^```[^]*?^```/gm, "");
const anchorsIn = (path) =>
  [...proseOf(path).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading.toLowerCase().replace(/[^\p{L}\d -]/gu, "").replaceAll(" ", "-")
  );
const filesIn = (folder, ending) =>
  readdirSync(ROOT + folder, { recursive: true }).filter((name) => ending.test(name)).map((name) =>
    join(ROOT, folder, name)
  );

Deno.test("every link in the docs and notebooks leads to a file and heading, and the README lists every page", () => {
  const pages = filesIn("docs", /\.md$/), readme = join(ROOT, "README.md"), listed = new Set(), broken = [];
  for (const page of [readme, ...pages, ...filesIn("notebooks", /^\d.*\.ipynb$/)]) {
    for (const [link, file, anchor] of proseOf(page).matchAll(/\]\((?!https?:)([\w./-]*)(?:#([^)]+))?\)/g)) {
      const target = file ? join(dirname(page), file) : page;
      if (!existsSync(target) || (anchor && !anchorsIn(target).includes(anchor))) broken.push(`${page}: ${link}`);
      if (page === readme) listed.add(target);
    }
  }
  assert.deepEqual([broken, pages.filter((page) => !listed.has(page))], [[], []]);
});
