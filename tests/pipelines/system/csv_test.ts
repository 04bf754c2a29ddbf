import assert from "node:assert/strict";
import { AtomicFile } from "../../../pipelines/system/files/atomic.ts";
import { formatCsv } from "../../../pipelines/system/files/csv.ts";
import { tempFolder } from "../../helpers.ts";

Deno.test("text never becomes a formula, and negative numbers stay numbers", () => {
  assert.equal(formatCsv([["=1+1", "-x", " @y", -8, null, 'a,"b"', true]]), `'=1+1,'-x,' @y,-8,,"a,""b""",true\n`);
});

Deno.test("text that spells a negative number is no formula", () => {
  assert.equal(formatCsv([["-0.50", "-1e-05", "-1+1", "-1e"]]), "-0.50,-1e-05,'-1+1,'-1e\n");
});

Deno.test("Turkish Excel gets semicolons and decimal commas", () => {
  assert.equal(formatCsv([["\t=1", "-x"]], "excel-tr", true), `\ufeff' =1;'-x\r\n`);
  assert.equal(formatCsv([["a;b", "v1.2", -0.5, "x\ny"]], "excel-tr"), `"a;b";v1.2;-0,5;"x\ny"\r\n`);
});

Deno.test("a file that is never committed leaves the old one, and no draft", () => {
  using folder = tempFolder();
  folder.write("a.txt", "old");
  {
    using file = new AtomicFile(folder.path("a.txt"));
    file.write(new Uint8Array(100));
  }
  assert.deepEqual([...Deno.readDirSync(folder.root)].map(({ name }) => name), ["a.txt"]);
  assert.equal(folder.read("a.txt"), "old");
});
