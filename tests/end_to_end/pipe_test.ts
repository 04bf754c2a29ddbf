// `solve` and `analyze` for a caller who waits for each answer before it writes the next line.
import assert from "node:assert/strict";
import { parsePosition, randomPositions } from "../../engine/mod.ts";
import {
  background,
  commandLine,
  jsonLines,
  minimax,
  moveValue,
  outcome,
  PIPES,
  quoted,
  ROOT,
  spawn,
  tempFolder,
  until,
} from "../helpers.ts";

const ENDINGS = [...randomPositions(9).take(4)];

function client(words, options) {
  const command = background(spawn(`${words} --file - --json --threads 1`, options));
  let taken = 0;
  async function ask(...lines) {
    await command.send(lines.map((line) => `${line}\n`).join(""));
    await until(() => command.stdout.text.split("\n").length > taken + lines.length, `an answer to ${lines}`);
    return jsonLines(command.stdout.text).slice(taken, taken += lines.length);
  }
  return { ...command, ask };
}

Deno.test("solve answers each line as it arrives, good or bad, under any rules", async () => {
  await using solver = client("solve --moves --table 8");
  const [title, first] = await solver.ask("hello there", ENDINGS[0]);
  assert.deepEqual([title.line, typeof title.error, first.value], [1, "string", minimax(ENDINGS[0])]);
  for (const bad of ["4 4", "{broken", `{"other":1}`, "hello", "1,2/3"]) {
    assert.equal(typeof (await solver.ask(bad))[0].error, "string", bad);
  }

  const kalah = parsePosition(`${ENDINGS[1]}`, "kalah");
  const answers = await solver.ask(JSON.stringify({ position: `${kalah}`, rules: "kalah" }), "4 4", ENDINGS[1]);
  assert.deepEqual(answers.map(({ value, line }) => value ?? `line ${line}`), [
    minimax(kalah),
    "line 9",
    minimax(ENDINGS[1]),
  ]);

  // A whole game needs nothing but `after`.
  let [answer] = await solver.ask(ENDINGS[2]), state = ENDINGS[2];
  while (!state.gameOver) {
    assert.deepEqual(answer.after, Object.fromEntries(state.legal.map((pit) => [pit, `${state.after(pit)}`])));
    [answer] = await solver.ask(answer.after[state.legal[0]]);
    state = state.after(state.legal[0]);
  }
  assert.deepEqual([answer.after, answer.value], [{}, state.lead]);
  await solver.stop("SIGTERM");
});

Deno.test("input that cannot be read at all ends the pipe with an error line", async () => {
  await using solver = client("solve");
  assert.equal((await solver.ask(`[{"position":"start"}]`))[0].line, null);
  assert.equal((await solver.child.status).code, 2);
});

Deno.test("a line under other rules than --rules is one bad line, and the pipe goes on", async () => {
  await using solver = client("solve --rules kalah --table 8");
  assert.match(
    (await solver.ask(`{"position":"${ENDINGS[0]}","rules":"mangala"}`))[0].error,
    /is for mangala, not kalah/,
  );
  assert.equal((await solver.ask(ENDINGS[0]))[0].rules, "kalah");
});

Deno.test("analyze keeps a guest's process from line to line", async () => {
  using folder = tempFolder();
  folder.write("bot.js", "let calls = 0; export default (state) => ({ pit: state.legal[0], nodes: ++calls });");
  await using analyser = client("analyze --engine name=mine,module=bot.js --player mine", { cwd: folder.root });
  const calls = [];
  for (const state of ENDINGS) calls.push((await analyser.ask(state))[0].nodes);
  assert.deepEqual(calls.map((count) => count - calls[0]), [0, 1, 2, 3]);
});

Deno.test("analyze --grade grades a caller's moves one at a time, and ours", async () => {
  await using grader = client("analyze --grade --table 8");
  await using player = client("analyze --grade --table 8 --player greedy");
  for (const state of ENDINGS) {
    const [move] = state.legal, position = `${state}`;
    assert.equal(
      (await grader.ask(JSON.stringify({ position, move })))[0].loss,
      minimax(state) - moveValue(state, move),
    );
    assert.match((await grader.ask(JSON.stringify({ position, move: 6 })))[0].error, /not a legal move/);
    const [{ best, loss }] = await player.ask(position);
    assert.equal(loss, minimax(state) - moveValue(state, best));
  }
});

// The guide needs `python3`, which Windows calls otherwise.
Deno.test(
  "the code of the Python guide runs, and prints what the guide says",
  { ignore: Deno.build.os === "windows" },
  async () => {
    using folder = tempFolder();
    const guide = Deno.readTextFileSync(`${ROOT}docs/guides/use-it-from-python.md`);
    const blocks = (language) =>
      [...guide.matchAll(new RegExp(`\`\`\`${language}\\n([^]*?)\`\`\``, "g"))].map(([, code]) => code);
    blocks("python").forEach((code, index) =>
      folder.write(["solver.py", "agent.py", "grade.py", "bot.py"][index], code)
    );
    const tasks = Object.fromEntries(["solve", "selfplay"].map((name) => [name, quoted([...commandLine(name), name])]));
    folder.write("deno.json", JSON.stringify({ tasks }));
    const run = (line) => outcome(new Deno.Command("sh", { args: ["-c", line], cwd: folder.root, ...PIPES }).spawn());
    const [, grade, match] = blocks("sh");
    assert.equal((await run(grade)).stdout, blocks("text")[0]);
    const { json: [{ games, forfeits }] } = await run(`${match.trim()} --threads 1 --json`);
    assert.deepEqual([games, forfeits], [4, []]);
  },
);
