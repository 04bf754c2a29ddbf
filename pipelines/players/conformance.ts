// `mui --check`: how another engine departs from the protocol and the rules.
import { setTimeout as sleep } from "node:timers/promises";
import { featuresOf } from "../../analysis/move_features.ts";
import { InputError, quote } from "../../engine/errors.ts";
import { replay } from "../../engine/notation/game.ts";
import { Random } from "../../engine/random.ts";
import { GameState } from "../../engine/rules/game_state.ts";
import { EngineFault, EngineProcess } from "./engine_process.ts";

export interface Finding {
  check: string;
  /** False for our additions to MUI 1.0, which an engine may do without. */
  required: boolean;
  /** Null if it passed. */
  problem: string | null;
}

const PATIENCE = 5000;
const GAMES = 25;
const START = GameState.start();

function expect(condition: unknown, problem: string): void {
  if (!condition) throw new EngineFault(problem);
}

function randomGame(seed: number): number[] {
  const random = new Random(seed), moves: number[] = [];
  for (let state = START; !state.gameOver; state = state.after(moves.at(-1)!)) moves.push(random.pick(state.legal));
  return moves;
}

/** Expects a legal move, or `none` in a finished game. */
async function expectMove(engine: EngineProcess, state: GameState, go: string, limit = PATIENCE): Promise<string[]> {
  const lines = await engine.ask(go, "bestmove", limit);
  const answer = lines.at(-1)!.split(/\s+/)[1] ?? "";
  const legal = state.gameOver ? ["none"] : state.legal.map(String);
  expect(legal.includes(answer), `answered ${quote(answer)} in ${state}, where the choices are ${legal.join(" ")}`);
  return lines;
}

async function followsGames(engine: EngineProcess): Promise<void> {
  const games = Array.from({ length: GAMES }, (_, seed) => randomGame(seed));
  // The shortest line that goes wrong says the most.
  for (let length = 1; games.some((moves) => moves.length >= length); length++) {
    for (const moves of games.filter((game) => game.length >= length).map((game) => game.slice(0, length))) {
      engine.setMoves(moves);
      await expectMove(engine, START.after(...moves), "go depth 1").catch((error) => {
        const last = featuresOf(START.after(...moves.slice(0, -1)), moves.at(-1)!).join("; ");
        throw new EngineFault(`after moves ${moves.join(" ")} (last: ${last}), ${error.message}`);
      });
    }
  }
}

async function reportsSearch(engine: EngineProcess): Promise<void> {
  engine.setMoves([4, 11]);
  const state = START.after(4, 11);
  const info = (await expectMove(engine, state, "go depth 4")).findLast((line) => line.startsWith("info depth"));
  expect(info && /score cp -?\d+/.test(info) && / pv \d/.test(info), `gave no "info depth D score cp S … pv …" line`);
  try {
    replay({ start: state, moves: / pv ([\d ]+)/.exec(info!)![1].trim().split(/ +/).map(Number) });
  } catch (error) {
    throw new EngineFault(`gave a pv in which ${(error as Error).message}`);
  }
}

const CHECKS: [name: string, required: boolean, run: (engine: EngineProcess, greeting: string[]) => unknown][] = [
  ["mui gives id name and id author", true, (_, greeting) => {
    for (const id of ["id name", "id author"]) expect(greeting.some((line) => line.startsWith(id)), `sent no ${id}`);
  }],
  ["uci ends in uciok", true, (engine) => engine.ask("uci", "uciok", PATIENCE)],
  ["isready gives readyok", true, (engine) => engine.ask("isready", "readyok", PATIENCE)],
  ["go depth gives an info line and a legal move", true, reportsSearch],
  ["go movetime 100 answers within a second", true, (engine) => expectMove(engine, START, "go movetime 100", 1000)],
  [`its moves are legal all through ${GAMES} games, and none at their ends`, true, followsGames],
  ["eval gives a number", true, async (engine) => {
    const line = (await engine.ask("eval", "eval", PATIENCE)).at(-1)!;
    expect(/^eval [-+]?\d+(\.\d+)?$/.test(line), `answered ${quote(line)}`);
  }],
  ["quit exits", true, async (engine) => {
    engine.send("quit");
    expect(await Promise.race([engine.exited, sleep(PATIENCE)]), "went on running");
  }],
  ["a zero limit still gives a move", false, async (engine) => {
    for (const limit of ["depth", "movetime"]) await expectMove(engine, START, `go ${limit} 0`, 2000);
  }],
  ["an illegal move is named in an info string", false, async (engine) => {
    engine.setMoves([4, 4]);
    const lines = await engine.ask("isready", "readyok", PATIENCE);
    expect(lines.some((line) => line.startsWith("info string")), "said nothing");
  }],
  ["position fen", false, async (engine) => {
    const state = GameState.from([1, 1, 1, 1, 1, 1, 20, 0, 0, 2, 0, 0, 0, 20], 2);
    engine.send(`position fen ${state}`);
    await expectMove(engine, state, "go depth 1");
  }],
  ["go with clocks keeps within them", false, async (engine) => {
    await expectMove(engine, START, "go wtime 1000 btime 1000 winc 0 binc 0", 1000);
  }],
  ["stop ends go infinite", false, (engine) => {
    engine.send("go infinite");
    return expectMove(engine, START, "stop", 1000);
  }],
];

/** Each check gets a new process, so that one fault does not cause the next. */
export async function* checkEngine(command: string[]): AsyncGenerator<Finding> {
  for (const [check, required, run] of CHECKS) {
    let greeting;
    try {
      using engine = new EngineProcess(command);
      greeting = await engine.greet();
      await run(engine, greeting);
      yield { check, required, problem: null };
    } catch (error) {
      if (!(error instanceof EngineFault)) throw error;
      if (!greeting) throw new InputError(`${command.join(" ")} ${error.message}`);
      yield { check, required, problem: error.message };
    }
  }
}
