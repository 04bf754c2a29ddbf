// One opening, played twice with the sides swapped.
import { deriveSeed } from "../../engine/random.ts";
import { GameState } from "../../engine/rules/game_state.ts";
import { finish } from "../../engine/search/budget.ts";
import type { Player } from "../../engine/search/players.ts";
import { type Mind, think } from "../../engine/search/thinking.ts";
import type { Workbench } from "../jobs/workbench.ts";

export interface PairJob {
  kind: "pair";
  opening: number[];
  /** The first plays P1 in the first game. */
  players: [Player, Player];
  seed: number;
}

/** Its pairs of numbers are for P1 and then P2. */
export interface PlayedGame {
  /** From the start, so the opening too. */
  moves: number[];
  score: [number, number];
  nodes: [number, number];
  seconds: [number, number];
}

export type PlayedPair = [PlayedGame, PlayedGame];

function playGame(start: GameState, opening: number[], players: Player[], minds: Mind[], seed: number): PlayedGame {
  const moves = [...opening], nodes: [number, number] = [0, 0], seconds = [0, 0];
  let state = start.after(...opening);
  while (!state.gameOver) {
    const seat = state.player - 1, { legal } = state;
    const thought = legal.length === 1
      ? { best: legal[0], nodes: 0, seconds: 0 }
      : finish(think(minds[seat], state, players[seat], { seed: deriveSeed(seed, moves.length) }, false));
    nodes[seat] += thought.nodes;
    seconds[seat] += thought.seconds;
    moves.push(thought.best!);
    state = state.after(thought.best!);
  }
  return { moves, score: state.score, nodes, seconds: [Number(seconds[0].toFixed(6)), Number(seconds[1].toFixed(6))] };
}

export function playPair({ opening, players, seed }: PairJob, bench: Workbench): PlayedPair {
  const start = GameState.start(bench.rules);
  return [
    playGame(start, opening, players, bench.minds(2), deriveSeed(seed, 0)),
    playGame(start, opening, players.toReversed(), bench.minds(2), deriveSeed(seed, 1)),
  ];
}
