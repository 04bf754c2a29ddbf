// An engine that knows only MUI 1.0 and plays the first legal pit. Its first argument makes it misbehave at its third
// move, and its second names a folder in which it leaves its process id.
import { createInterface } from "node:readline";
import process from "node:process";
import { GameState } from "../../engine/rules/game_state.ts";

const [habit, pidFolder] = Deno.args;
if (pidFolder) Deno.writeTextFileSync(`${pidFolder}/${Deno.pid}`, "");
if (habit === "stillborn") Deno.exit(3);
const start = GameState.start(habit === "kalah" ? "kalah" : "mangala");
let state = start, searches = 0;

function go() {
  if (++searches === 3) {
    if (habit === "crash") throw new Error("boom");
    if (habit === "illegal") return console.log("bestmove 6");
    while (habit === "flood") console.log("info string", "x".repeat(1000));
    while (habit === "hang");
  }
  const best = state.legal[0];
  console.log(`info depth 1 score cp 0 nodes 7 time 0 pv ${best}\nbestmove ${best ?? "none"}`);
}

for await (const line of createInterface({ input: process.stdin })) {
  const [command, ...words] = line.split(" ");
  if (command === "mui" || command === "uci") {
    console.log(`id name mock\nid author tests\noption name Level type combo\n${command}ok`);
  }
  if (command === "isready") console.log("readyok");
  if (command === "eval") console.log("eval 0.00");
  if (command === "position" && words[0] === "startpos") {
    state = words.slice(2).map(Number).reduce((now, pit) => now.legal.includes(pit) ? now.after(pit) : now, start);
  }
  if (command === "go") go();
  if (command === "quit") Deno.exit();
}
