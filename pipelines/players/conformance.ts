// `mui --check`: how another engine departs from the protocol and the rules.
import { setTimeout as sleep } from "node:timers/promises";
import { featuresOf } from "../../analysis/move_features.ts";
import { InputError } from "../../engine/errors.ts";
import { replay } from "../../engine/notation/game.ts";
import { Random } from "../../engine/random.ts";
import { GameState } from "../../engine/rules/game_state.ts";
import { quote } from "../../engine/text.ts";
import { settlesWithin } from "../system/waiting.ts";
import { EngineProcess, QUIT_MILLISECONDS } from "./engine_process.ts";
import { DEFAULT_TIMEOUT, EngineFault, timeoutFor } from "./entrants.ts";
import { fenProbes } from "./external_player.ts";
import { positionCommand, readInfo } from "./protocol/commands.ts";

export interface Finding {
  check: string;
  /** True for the least that the arena needs. */
  required: boolean;
  /** Null if it passed. */
  problem: string | null;
}

const PATIENCE = 2000;
const GAMES = 25;
const START = GameState.start();

/** For P1 and for P2: too long and too poor for any book, and with too many stones in play for a quick proof. */
const OUT_OF_BOOK = [
  [2, 9, 1, 9, 2, 8, 0, 10, 0, 7, 1, 9, 1, 10],
  [3, 3, 9, 2, 7, 1, 8, 0, 9, 1, 8, 0, 9, 1],
];

function expect(condition: unknown, problem: string): void {
  if (!condition) throw new EngineFault(problem);
}

function randomGame(seed: number): number[] {
  const random = new Random(seed), moves: number[] = [];
  for (let state = START; !state.gameOver; state = state.after(moves.at(-1)!)) moves.push(random.pick(state.legal));
  return moves;
}

function setMoves(engine: EngineProcess, moves: number[]): GameState {
  engine.send(positionCommand({ start: START, moves }));
  return START.after(...moves);
}

/** Expects a legal move, or `none` in a finished game. */
async function expectMove(
  engine: EngineProcess,
  state: GameState,
  go: string,
  limit = DEFAULT_TIMEOUT,
): Promise<string[]> {
  const lines = await engine.ask(go, "bestmove", limit);
  const answer = lines.at(-1)!.split(/\s+/)[1] ?? "";
  const legal = state.gameOver ? ["none"] : state.legal.map(String);
  expect(legal.includes(answer), `answered ${quote(answer)} in ${state}, where the choices are ${legal.join(" ")}`);
  return lines;
}

async function followsGames(engine: EngineProcess): Promise<void> {
  const games = Array.from({ length: GAMES }, (_, seed) => randomGame(seed));
  // The shortest line that goes wrong says the most.
  for (let length = 1; games.some((moves) => moves.length > length); length++) {
    for (const moves of games.filter((game) => game.length > length).map((game) => game.slice(0, length))) {
      await expectMove(engine, setMoves(engine, moves), "go depth 1").catch((error) => {
        const last = featuresOf(START.after(...moves.slice(0, -1)), moves.at(-1)!).join("; ");
        throw new EngineFault(`after moves ${moves.join(" ")} (last: ${last}), ${error.message}`);
      });
    }
  }
}

async function knowsEnds(engine: EngineProcess): Promise<void> {
  for (let seed = 0; seed < GAMES; seed++) {
    await expectMove(engine, setMoves(engine, randomGame(seed)), "go depth 1", PATIENCE);
  }
}

/** `limit` is for the answer, and by default is the arena's. */
async function answersInTime(engine: EngineProcess, time: number, limit?: number): Promise<void> {
  for (const moves of OUT_OF_BOOK) {
    const state = setMoves(engine, moves);
    await expectMove(engine, state, `go movetime ${time}`, limit ?? timeoutFor({ state, limits: { time } }));
  }
}

async function reportsSearch(engine: EngineProcess): Promise<void> {
  const state = setMoves(engine, [4, 11]);
  const { depth, value, pv } = readInfo(await expectMove(engine, state, "go depth 4"));
  expect(depth !== undefined && value !== undefined && pv, `gave no "info depth D score cp S … pv …" line`);
  try {
    replay({ start: state, moves: pv! });
  } catch (error) {
    throw new EngineFault(`gave a pv in which ${(error as Error).message}`);
  }
}

/** The other side has far more time, which shows an engine that reads the wrong clock. */
async function keepsClocks(engine: EngineProcess): Promise<void> {
  for (const moves of OUT_OF_BOOK) {
    const state = setMoves(engine, moves);
    const [wtime, btime] = state.player === 1 ? [500, 600_000] : [600_000, 500];
    await expectMove(engine, state, `go wtime ${wtime} btime ${btime} winc 0 binc 0`, 500);
  }
}

/** After two different waits, so that a search of some fixed length cannot pass. */
async function stops(engine: EngineProcess): Promise<void> {
  for (const [index, wait] of [200, 1000].entries()) {
    const state = setMoves(engine, OUT_OF_BOOK[index]);
    engine.send("go infinite");
    await sleep(wait);
    expect(!engine.hasSaid("bestmove"), "moved without waiting for stop");
    await expectMove(engine, state, "stop", 500);
  }
}

type Checks = Record<string, (engine: EngineProcess, greeting: string[]) => unknown>;

/** All that the arena needs, besides `muiok`. */
const REQUIRED: Checks = {
  "isready gives readyok": (engine) => engine.sync(),
  "go movetime gives a legal move": (engine) => answersInTime(engine, 100),
  [`its moves are legal all through ${GAMES} games`]: followsGames,
};

const OPTIONAL: Checks = {
  "mui gives id name and id author": (_, greeting) => {
    for (const id of ["id name", "id author"]) expect(greeting.some((line) => line.startsWith(id)), `sent no ${id}`);
  },
  "uci ends in uciok": (engine) => engine.ask("uci", "uciok", PATIENCE),
  "go depth gives an info line": reportsSearch,
  "go movetime 100 answers within 300 ms": (engine) => answersInTime(engine, 100, 300),
  "a finished game gives bestmove none": knowsEnds,
  "eval gives a number": async (engine) => {
    const line = (await engine.ask("eval", "eval", PATIENCE)).at(-1)!;
    expect(/^eval [-+]?\d+(\.\d+)?$/.test(line), `answered ${quote(line)}`);
  },
  "quit exits": async (engine) => {
    engine.send("quit");
    expect(await settlesWithin(engine.exited, QUIT_MILLISECONDS), "went on running");
  },
  "a zero limit still gives a move": async (engine) => {
    for (const limit of ["depth", "movetime"]) await expectMove(engine, START, `go ${limit} 0`, PATIENCE);
  },
  "an illegal move is named in an info string": async (engine) => {
    engine.send("position startpos moves 4 4");
    const lines = await engine.ask("isready", "readyok", PATIENCE);
    expect(lines.some((line) => line.startsWith("info string")), "said nothing");
  },
  "position fen": async (engine) => {
    for (const state of fenProbes("mangala")) {
      engine.send(`position fen ${state}`);
      await expectMove(engine, state, "go depth 1");
    }
  },
  "go with clocks keeps within them": keepsClocks,
  "stop ends go infinite": stops,
};

/** Each check gets a new process, begun as the arena begins one, so that one fault does not cause the next. */
export async function* checkEngine(command: string[]): AsyncGenerator<Finding> {
  for (const [check, run] of Object.entries({ ...REQUIRED, ...OPTIONAL })) {
    const required = check in REQUIRED;
    let greeting, problem = null;
    try {
      await using engine = new EngineProcess(command);
      greeting = await engine.greet();
      engine.send("muinewgame");
      await engine.sync();
      await run(engine, greeting);
    } catch (error) {
      if (!(error instanceof EngineFault)) throw error;
      if (!greeting) throw new InputError(`${command.join(" ")} ${error.message}`);
      problem = error.message;
    }
    yield { check, required, problem };
    // Without readyok, every other check would wait for it and fail.
    if (problem && check === Object.keys(REQUIRED)[0]) return;
  }
}
