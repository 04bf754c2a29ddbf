import assert from "node:assert/strict";
import { JSDOM } from "jsdom";
import { faultsIn } from "../../../pipelines/dev/jupyter/execute.ts";
import { mangala, ROOT, tempFolder } from "../../helpers.ts";

const code = (source, ...outputs) => ({ cell_type: "code", source, outputs });
const shown = { output_type: "display_data", data: { "text/plain": "1" } };

Deno.test("an error and a lost output are faults", () => {
  const cells = [
    code("await show(1)", shown),
    code(["await show(1);\n", "await show(2);"], shown),
    code("oops()", { output_type: "error", ename: "ReferenceError", evalue: "oops is not defined" }),
    { cell_type: "markdown", source: "Call show(x)." },
  ];
  assert.deepEqual(faultsIn({ cells }), [
    "cell 2 is missing an output",
    "cell 3 failed: ReferenceError: oops is not defined",
  ]);
});

Deno.test("the committed notebooks have their outputs, well-formed images, and no local path", () => {
  const names = [...Deno.readDirSync(`${ROOT}notebooks`)].map(({ name }) => name).filter((name) => /^\d-/.test(name));
  assert.equal(names.length, 6);
  for (const name of names) {
    const text = Deno.readTextFileSync(`${ROOT}notebooks/${name}`);
    const { cells } = JSON.parse(text);
    assert.deepEqual(faultsIn({ cells }), [], name);
    const images = cells.flatMap(({ outputs = [] }) => outputs).flatMap(({ data }) => data?.["image/svg+xml"] ?? []);
    // An XML parser throws where a browser may forgive.
    assert(
      new JSDOM(`<all>${images.join("")}</all>`, { contentType: "text/xml" }).window.document.querySelector("svg"),
    );
    assert.doesNotMatch(text, /file:\/\/|[ "]\/(home|Users|root|tmp)\//, name);
  }
});

Deno.test("with no Jupyter, notebook names the command that installs it", async () => {
  using folder = tempFolder();
  const { code, stderr } = await mangala("notebook", { env: { PATH: folder.root } });
  assert.deepEqual([code, /pip install jupyterlab\n$/.test(stderr)], [1, true]);
});
