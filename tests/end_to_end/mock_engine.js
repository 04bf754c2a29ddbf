// An engine that knows only MUI 1.0 and plays the first legal pit. Its first argument is its habit, such as a way to
// misbehave at its third move, and its second names a folder in which it leaves its process id.
import { createInterface } from "node:readline";
import process from "node:process";
import { setTimeout as sleep } from "node:timers/promises";
import { GameState } from "../../engine/rules/game_state.ts";

const [habit, pidFolder] = Deno.args;
if (pidFolder) Deno.writeTextFileSync(`${pidFolder}/${Deno.pid}`, "");
if (habit === "stillborn") Deno.exit(3);
const start = GameState.start(habit === "kalah" ? "kalah" : "mangala");
let state = start, searches = 0, plies = 0;

async function go(words) {
  if (++searches === 3) {
    if (habit === "crash") throw new Error("boom");
    if (habit === "illegal") return console.log("bestmove 6");
    if (habit === "slow") await sleep(400);
    while (habit === "flood") console.log("info string", "x".repeat(1000));
    while (habit === "hang");
  }
  // It answers from its book at once, and elsewhere knows neither clocks nor stop.
  if (habit === "booked" && plies > 8 && !/depth|movetime/.test(words)) await sleep(2500);
  const best = state.legal[0];
  if (habit !== "bare") console.log(`info depth 3 score cp -150 nodes 7 time 0 pv ${best}`);
  if (habit !== "bare") console.log("info string my book has depth 40 and nodes 99999");
  if (habit === "saves") console.error("thinking aloud");
  if (habit !== "bare" || best !== undefined) console.log(`bestmove ${best ?? "none"}`);
}

for await (const line of createInterface({ input: process.stdin })) {
  const [command, ...words] = line.split(" ");
  if (habit === "bare" && command === "mui") console.log("muiok");
  if (habit !== "bare" && (command === "mui" || command === "uci")) {
    if (habit === "saves") console.log("option name Hash type spin default 1 min 1 max 64");
    console.log(`id name mock\nid author tests\noption name Level type combo\n${command}ok`);
  }
  if (command === "isready") console.log("readyok");
  if (habit !== "bare" && command === "eval") console.log("eval 0.00");
  if (command === "position" && words[0] === "startpos") {
    plies = words.length - 2;
    state = words.slice(2).map(Number).reduce((now, pit) => now.legal.includes(pit) ? now.after(pit) : now, start);
  }
  if (command === "go") await go(words);
  if (command === "quit" && habit === "saves") {
    await sleep(100);
    Deno.writeTextFileSync(`saved-${Deno.pid}`, `${searches}`);
  }
  while (command === "quit" && habit === "stubborn");
  if (command === "quit") Deno.exit();
}
