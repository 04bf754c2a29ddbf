// Machines with many cores, little memory or a full disk.
import assert from "node:assert/strict";
import { commandLine, mangala, outcome, PIPES, ROOT, tempFolder } from "../helpers.ts";

/** Runs a command as in a container with this limit, and notes how much it held at the end. */
function withMegabytes(megabytes, words, cwd) {
  const preload = `import process from "node:process"; process.constrainedMemory = () => ${megabytes}e6;
    addEventListener("unload", () => Deno.writeTextFileSync("resident", String(Deno.memoryUsage().rss)));`;
  return mangala(words, { cwd, preload });
}

Deno.test("a small container gets a smaller table only where that decides no result", async () => {
  using folder = tempFolder();
  const solved = await withMegabytes(300, "solve 1,6,1,1,2,0/13/0,1,2,2,1,1/17/1 --json", folder.root);
  assert.match(solved.stderr, /With 0.30 GB of memory, the default tablebase has 14 stones, not 18/);
  assert.equal(solved.json[0].value, 2);
  const sample = `${ROOT}data/sample.mpgn`;
  const deciding = [
    "corpus",
    "selfplay --no-out",
    `review ${sample}`,
    "analyze --player hard:depth=2",
    "book solve --nodes 1000",
  ];
  for (const command of deciding) {
    const { code, stderr } = await withMegabytes(1500, command, folder.root);
    assert.deepEqual([code, /decides these results.*give --table 22\n$/.test(stderr)], [2, true], command);
  }
  assert.deepEqual([...Deno.readDirSync(folder.root)].map(({ name }) => name), ["resident"]);
});

Deno.test("a small container gets fewer threads, and is refused a table that cannot fit", async () => {
  using folder = tempFolder();
  const match = "selfplay --games 2 --p1 expert:nodes=100 --p2 easy --threads 8 --json";
  const small = await withMegabytes(300, `${match} --table 14`, folder.root);
  assert.match(small.stderr, /1 of the 8 threads/);
  assert.equal(small.json[0].games, 2);
  const refused = await withMegabytes(300, `${match} --table 23`, folder.root);
  assert.deepEqual([refused.code, /needs [\d.]+ GB of memory, but this machine has 0.30 GB\n$/.test(refused.stderr)], [
    2,
    true,
  ]);
});

Deno.test(
  "a match's tablebase is given back before its grading takes another",
  { ignore: Deno.build.os !== "linux" },
  async () => {
    using folder = tempFolder();
    const match = "selfplay --stones 2 --games 2 --p1 expert:nodes=100 --p2 easy --table 20 --grade";
    const { code, stderr } = await withMegabytes(512, match, folder.root);
    assert.equal(code, 0, stderr);
    assert(Number(folder.read("resident")) < 512e6, folder.read("resident"));
  },
);

Deno.test("a full disk under stdout gets one line, and a run still writes its files", {
  ignore: Deno.build.os !== "linux",
}, async () => {
  using folder = tempFolder();
  for (
    const words of ["--help", "perft 3", "solve 4 --table 8", "selfplay --games 2 --p1 easy --p2 greedy --out match"]
  ) {
    const args = ["-c", '"$@" > /dev/full', "sh", ...commandLine(words.split(" ")[0]), ...words.split(" ")];
    const options = { args, cwd: folder.root, env: { INIT_CWD: "" }, ...PIPES };
    const { code, stderr } = await outcome(new Deno.Command("sh", options).spawn());
    assert.deepEqual([code, stderr], [1, "error: cannot write to stdout: no space left on device\n"], words);
  }
  assert.equal(JSON.parse(folder.read("match/summary.json")).games, 2);
});
