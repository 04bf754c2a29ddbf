import assert from "node:assert/strict";
import { crashReason } from "../../../pipelines/players/engine_process.ts";
import { declaredIn, readInfo, unmetBy } from "../../../pipelines/players/protocol/commands.ts";

Deno.test("a crash is told by its message, wherever the language puts that", () => {
  const crashes = {
    "KeyError: 7":
      `Traceback (most recent call last):\n  File "bot.py", line 9, in go\n    raise KeyError(7)\nKeyError: 7`,
    "Error: boom": `/bot.js:3\nthrow new Error("boom");\n^\nError: boom\n    at onError (/bot.js:3:7)\nNode.js v22.1.0`,
    'Exception in thread "main" java.lang.NullPointerException':
      `Exception in thread "main" java.lang.NullPointerException\n\tat Bot.go(Bot.java:4)\n\tat Bot.main(Bot.java:9)`,
    "thread 'main' panicked at src/main.rs:2:5: no such pit":
      `thread 'main' panicked at src/main.rs:2:5:\nno such pit\nnote: run with RUST_BACKTRACE=1 to display a backtrace`,
    "panic: no such pit": `panic: no such pit\ngoroutine 1 [running]:\nmain.onError(...)\n\t/bot.go:4\nexit status 2`,
    "terminate called after throwing an instance of 'std::out_of_range' what():  pit 14":
      `terminate called after throwing an instance of 'std::out_of_range'\n  what():  pit 14`,
    "giving up": "loading\ngiving up\n    at main (bot.js:1:1)",
  };
  for (const [reason, stderr] of Object.entries(crashes)) assert.equal(crashReason(stderr.split("\n")), reason);
  assert.equal(crashReason([]), "");
});

Deno.test("only the fields of info lines count, and free text does not", () => {
  const lines = [
    "info depth 1 seldepth 9 score cp 5 nodes 3 pv 1",
    "info  depth 2\tscore cp -140 nodes 18 pv 4 11 string nodes 77",
    "info depth 2 multipv 2 score cp -900 pv 0",
    "info string depth 40 nodes 99",
    "debug: nodes 98",
  ];
  assert.deepEqual(readInfo(lines), { depth: 2, value: -1.4, nodes: 18, pv: [4, 11] });
  assert.deepEqual([1_000_400, -1_000_200].map((cp) => readInfo([`info score cp ${cp}`]).value), [4, -2]);
});

Deno.test("an option's value is held to what the engine declared", () => {
  const declared = declaredIn([
    "option name Move Overhead type spin default 0 min -5 max 10",
    "option name Ponder type check default false",
    "option name Style type combo default Solid var Solid var Very Risky",
    "option name Path type string default min 3",
  ]);
  const faults = (name, values) => values.filter((value) => unmetBy(value, declared.get(name)));
  assert.deepEqual(faults("move overhead", ["-5", "10", "11", "-6", "1.5", "x", ""]), ["11", "-6", "1.5", "x", ""]);
  assert.deepEqual(faults("ponder", ["True", "false", "maybe"]), ["maybe"]);
  assert.deepEqual(faults("style", ["very risky", "Solid", "Very"]), ["Very"]);
  assert.deepEqual(faults("path", ["1"]), []);
});
