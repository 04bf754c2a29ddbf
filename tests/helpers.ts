import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import * as fc from "fast-check";
import Papa from "papaparse";
import { ALL_RULES, formatGame, GameState, RULES_NAMES } from "../engine/mod.ts";
import { Random } from "../engine/random.ts";
import { marginFor } from "../engine/rules/game_state.ts";
import { RULE_SETS } from "../engine/rules/rule_sets.ts";
import { opponentOf, pitsOf, sow, treasuryOf } from "../engine/rules/sowing.ts";
import { formatJournalLine } from "../pipelines/jobs/journal_lines.ts";
import { sha256 } from "../pipelines/system/hashes.ts";
import "./own_cache.ts";

export const ROOT = fileURLToPath(new URL("../", import.meta.url));

/** A seeded property test. */
export const check = (property, numRuns = 200) => fc.assert(property, { seed: 2026, numRuns });

export const anyRules = fc.constantFrom(...RULES_NAMES);
export const anySwitches = fc.constantFrom(...ALL_RULES);

/** Unfinished positions with up to `most` stones in play. Some pile them up, so that sowings lap the board. */
export function states(most = 48, rules = anyRules) {
  const anyPit = fc.integer({ min: 0, max: 11 });
  return fc.record({
    spread: fc.array(anyPit, { minLength: 2, maxLength: most, size: "max" }),
    pile: fc.tuple(anyPit, fc.constantFrom(0, 0, 0.5, 0.8)),
    banked: fc.tuple(fc.nat(24), fc.nat(24)),
    player: fc.constantFrom(1, 2),
    rules,
  }).map(({ spread, pile, banked, player, rules }) => {
    const pits = Array(14).fill(0);
    spread.forEach((pit, i) => {
      const into = i < spread.length * pile[1] ? pile[0] : pit;
      pits[into < 6 ? into : into + 1]++;
    });
    const spare = Math.max(most, 48) - spread.length;
    pits[6] = Math.min(banked[0], spare);
    pits[13] = Math.min(banked[1], spare - pits[6]);
    return GameState.from(pits, player, rules);
  }).filter((state) => !state.gameOver);
}

export function randomMoves(start, seed, most = Infinity) {
  const random = new Random(seed), moves = [];
  for (let state = start; !state.gameOver && moves.length < most; state = state.after(moves.at(-1))) {
    moves.push(random.pick(state.legal));
  }
  return moves;
}

const knownGains = new Map();

/** What the mover adds to their lead with best play. `board` has empty treasuries, since no rule looks at them. */
function bestGain(board, player, rules, known) {
  const key = String.fromCharCode(player, ...board);
  let best = known.get(key);
  if (best !== undefined) return best;
  for (const pit of pitsOf(player).filter((pit) => board[pit] > 0)) {
    const next = [...board], { extraTurn, gameOver } = sow(next, pit, rules);
    let gain = next[treasuryOf(player)] - next[treasuryOf(opponentOf(player))];
    next[6] = next[13] = 0;
    if (extraTurn) gain += bestGain(next, player, rules, known);
    else if (!gameOver) gain -= bestGain(next, opponentOf(player), rules, known);
    best = Math.max(best ?? gain, gain);
  }
  known.set(key, best);
  return best;
}

/** The exact value by plain minimax over the readable rules, remembering positions that it has seen. */
export function minimax({ pits, player, rules, lead, gameOver }) {
  if (gameOver) return lead;
  const known = knownGains.getOrInsert(rules, new Map());
  return lead + bestGain(pits.with(6, 0).with(13, 0), player, RULE_SETS[rules], known);
}

export function moveValue(state, pit) {
  const next = state.after(pit);
  return marginFor(state, next, minimax(next));
}

export const mpgnOf = (games) => games.map((game) => formatGame(game)).join("");

export const casePath = (name) => `${ROOT}tests/cases/${name}`;
export const jsonLines = (text) => text.trim().split("\n").filter(Boolean).map((line) => JSON.parse(line));
export const readCases = (name) => jsonLines(Deno.readTextFileSync(casePath(name)));

/** With a table of 14 stones, its value takes half a million nodes, which is too many for one step of a long proof. */
export const hardCase = () =>
  readCases("positions.jsonl").find(({ position }) => position.startsWith("0,6,1,3,4,7/3/"));

/** MPGN without its days and the time that each move took, which is all that may differ between two runs. */
export const untimed = (text) => text.replace(/\d+\.\d{3}s\}/g, "}").replace(/^\[Date "\d{4}-\d\d-\d\d"\]/gm, "[Date]");

export function assertNear(actual, expected, tolerance, what = "") {
  assert(
    typeof actual === "number" && Math.abs(actual - expected) <= tolerance,
    `${what} ${actual} is not near ${expected}`,
  );
}

/** A folder that is removed at the end of its `using` block. */
export function tempFolder() {
  const root = Deno.makeTempDirSync({ prefix: "mangala-test-" });
  return {
    root,
    path: (name) => `${root}/${name}`,
    read: (name) => Deno.readTextFileSync(`${root}/${name}`),
    write(name, data) {
      Deno.mkdirSync(`${root}/${name}`.replace(/\/[^/]*$/, ""), { recursive: true });
      Deno.writeFileSync(`${root}/${name}`, typeof data === "string" ? new TextEncoder().encode(data) : data);
      return `${root}/${name}`;
    },
    [Symbol.dispose]: () => Deno.removeSync(root, { recursive: true }),
  };
}

/** The checksum of each file in a folder, by name. */
export function checksumsIn(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile());
  const named = names.map((name) => [name.replaceAll(sep, "/"), sha256(Deno.readFileSync(join(folder, name)))]);
  return Object.fromEntries(named.sort());
}

/** Cuts a run's journal back to its first jobs, as if it had been stopped there. */
export function keepJobs(folder, run, count) {
  const path = `${run}/journal.jsonl`;
  folder.write(path, folder.read(path).split(/(?<=\n)/).slice(0, 1 + count).join(""));
}

/** Changes a run's header, as another release would have written it. */
export function editHeader(folder, run, edit) {
  const path = `${run}/journal.jsonl`;
  const [first, ...rest] = folder.read(path).split(/(?<=\n)/);
  const { sum: _, ...header } = JSON.parse(first);
  edit(header);
  folder.write(path, formatJournalLine(header.id, header) + rest.join(""));
}

const { tasks } = JSON.parse(Deno.readTextFileSync(`${ROOT}deno.json`));

/** Starts the command with only the permissions that its task has. */
export function commandLine(name) {
  const permissions = /-P=\w+/.exec(tasks[name?.replace(/^--(mui|uci)$/, "mui")] ?? tasks.solve)[0];
  return [Deno.execPath(), "run", "-q", permissions, "--config", `${ROOT}deno.json`, `${ROOT}pipelines/cli/main.ts`];
}

export const PIPES = { stdin: "piped", stdout: "piped", stderr: "piped" };

const words = (args) => typeof args === "string" ? args.split(" ").filter(Boolean) : args;

/** Starts the command. A string of arguments is split at spaces. `preload` is code that runs first. */
export function spawn(args, { cwd, env, preload } = {}) {
  const [program, run, ...start] = commandLine(words(args)[0]);
  const first = preload ? ["--preload", `data:text/javascript,${encodeURIComponent(preload)}`] : [];
  const options = { args: [run, ...first, ...start, ...words(args)], cwd, env: { INIT_CWD: "", ...env } };
  return new Deno.Command(program, { ...options, ...PIPES }).spawn();
}

export async function outcome(child, input = "") {
  const [output] = await Promise.all([child.output(), new Blob([input]).stream().pipeTo(child.stdin).catch(() => {})]);
  const [stdout, stderr] = [output.stdout, output.stderr].map((bytes) => new TextDecoder().decode(bytes));
  return {
    code: output.code,
    stdout,
    stderr,
    get json() {
      return jsonLines(stdout);
    },
  };
}

export const mangala = (args, options = {}) => outcome(spawn(args, options), options.input);

/** Runs a command that must succeed, with --json, and returns its lines. */
export async function mangalaJson(args, options) {
  const result = await mangala([...words(args), "--json"], options);
  assert.equal(result.code, 0, result.stderr);
  return result.json;
}

/** A wrong call prints one line that matches, and nothing else, and exits with 2. */
export async function assertRefused(args, pattern, options) {
  const { code, stdout, stderr } = await mangala(args, options);
  assert.match(stderr, pattern);
  assert.deepEqual(
    { code, stdout, lines: stderr.trimEnd().split("\n").length },
    { code: 2, stdout: "", lines: 1 },
    stderr,
  );
}

/** Calls a function in this process, and gives its `result` with what it said on `stderr`. */
export async function withNotes(call) {
  let stderr = "";
  Deno.stderr.writeSync = (bytes) => {
    stderr += new TextDecoder().decode(bytes);
    return bytes.length;
  };
  try {
    const result = await call();
    return { result, stderr };
  } finally {
    delete Deno.stderr.writeSync;
  }
}

export async function until(condition, what = "a condition") {
  for (let tries = 0; !await condition(); tries++) {
    assert(tries < 6000, `gave up waiting for ${what}`);
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}

export function linesIn(path) {
  try {
    return Deno.readTextFileSync(path).split("\n").length - 1;
  } catch {
    return 0;
  }
}

export const mockCommand = (
  ...args
) => [Deno.execPath(), "run", "-q", "-A", "--no-config", `${ROOT}tests/end_to_end/mock_engine.js`, ...args];
export const quoted = (command) => command.map((word) => `"${word}"`).join(" ");

/** Collects a stream's text as it comes. */
export function listen(stream) {
  const heard = { text: "" };
  heard.ended = stream.pipeThrough(new TextDecoderStream()).pipeTo(
    new WritableStream({ write: (text) => void (heard.text += text) }),
  );
  return heard;
}

/** A command that runs beside a test, and is killed at the end of its `await using` block. */
export function background(args, options) {
  const child = Array.isArray(args) || typeof args === "string" ? spawn(args, options) : args;
  const [stdout, stderr] = [child.stdout, child.stderr].map(listen);
  const input = child.stdin.getWriter();
  const stop = async (signal = "SIGKILL") => {
    try {
      child.kill(signal);
    } catch { /* it has ended */ }
    let ended = false;
    Promise.allSettled([child.status, stdout.ended, stderr.ended, input.close()]).then(() => ended = true);
    await until(() => ended, "a stopped command, or a child that holds its output, to end");
  };
  return {
    child,
    stdout,
    stderr,
    stop,
    send: (text) => input.write(new TextEncoder().encode(text)),
    [Symbol.asyncDispose]: () => stop(),
  };
}

export function freePort() {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  return listener.addr.port;
}

export function processField(name, pid) {
  const { stdout } = new Deno.Command("ps", { args: ["-o", `${name}=`, "-p", `${pid}`] }).outputSync();
  return new TextDecoder().decode(stdout).trim();
}

/** A process that was killed, but that nobody has collected yet, does not count. */
export const isRunning = (pid) => /^[^Z]/.test(processField("stat", pid));

export const csvRecords = (text) => Papa.parse(text, { header: true, delimiter: ",", skipEmptyLines: true }).data;
