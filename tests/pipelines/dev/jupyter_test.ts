import assert from "node:assert/strict";
import { JSDOM } from "jsdom";
import which from "which";
import { faultsIn } from "../../../pipelines/dev/jupyter/execute.ts";
import { background, isRunning, linesIn, mangala, processField, ROOT, tempFolder, until } from "../../helpers.ts";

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
  assert.equal(names.length, 8);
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

const ignore = Deno.build.os === "windows" || !which.sync("jupyter-nbconvert", { nothrow: true });

Deno.test("a busy kernel, and Jupyter, end when the command is killed", { ignore }, async () => {
  using folder = tempFolder();
  const source = `Deno.writeTextFileSync("pid", Deno.pid + "\\n"); for (;;);`;
  const cells = [{ ...code(source), execution_count: null, metadata: {} }];
  const metadata = { kernelspec: { name: "deno", display_name: "Deno" } };
  const path = folder.write("endless.ipynb", JSON.stringify({ cells, metadata, nbformat: 4, nbformat_minor: 4 }));
  await using command = background(["notebook", "--update", path]);
  await until(() => linesIn(folder.path("pid")) === 1, "the cell to begin");
  const kernel = folder.read("pid").trim(), jupyter = processField("ppid", processField("ppid", kernel));
  assert.match(processField("args", jupyter), /nbconvert/);
  await command.stop();
  await until(() => !isRunning(kernel) && !isRunning(jupyter), "the kernel and Jupyter to end");
});

Deno.test("a figure is saved as the SVG that it shows, and over no other kind of file", async () => {
  using folder = tempFolder();
  const { board, chart, Plot, position, save, table } = await import("../../../notebooks/mangala.ts");
  const figures = {
    chart: chart({ title: "<Şah & mat>", marks: [Plot.dot([[1, 2]])] }),
    board: board(position()),
    state: position("4"),
  };
  for (const [name, figure] of Object.entries(figures)) {
    const path = folder.path(`figures/${name}.svg`);
    [1, 2].forEach(() => save(figure, path));
    const svg = Deno.readTextFileSync(path), bundle = figure[Symbol.for("Jupyter.display")]();
    assert(new JSDOM(svg, { contentType: "image/svg+xml" }).window.document.querySelector("svg text"));
    const [, embedded] = /base64,([^"]+)/.exec(bundle["text/html"]);
    assert.deepEqual([bundle["image/svg+xml"], new TextDecoder().decode(Uint8Array.fromBase64(embedded))], [svg, svg]);
  }
  assert.throws(() => save(table([{ a: 1 }]), folder.path("table.svg")), /needs a chart/);
  assert.throws(() => save(figures.chart, folder.path("chart.png")), /ends in \.svg/);
  assert.throws(() => save(figures.chart, folder.write("notes.svg", "my notes")), /does not hold an SVG/);
});

Deno.test("nbconvert's HTML keeps every picture of a notebook", { ignore }, () => {
  const path = `${ROOT}notebooks/1-tour.ipynb`;
  const { stdout } = new Deno.Command("jupyter-nbconvert", { args: ["--to", "html", "--stdout", path] }).outputSync();
  const kept = new TextDecoder().decode(stdout).match(/<img[^>]* src="data:image\/svg\+xml;base64,/g);
  assert.equal(kept.length, Deno.readTextFileSync(path).match(/"image\/svg\+xml":/g).length);
});
