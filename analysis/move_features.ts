// Which of the rules a move exercises.
import { type GameState, type Move, stonesInGame } from "../engine/rules/game_state.ts";
import { RULE_SETS } from "../engine/rules/rule_sets.ts";
import { ownerOf, treasuryOf } from "../engine/rules/sowing.ts";

export function landingOf(state: GameState, { path, player, pit, capture }: Move): string {
  const last = path.at(-1)!;
  if (last === treasuryOf(player)) return "in the treasury";
  if (ownerOf(last) !== player) return capture > 0 ? "in an even capture" : "in an opposing pit, with no capture";
  if (capture > 0) return "in an empty-pit capture";
  return state.pits[last] === 0 && path.length < 13 && last !== pit
    ? "in an empty pit that faces nothing"
    : "in an own pit with stones";
}

function emptiedRow(state: GameState, { sweep, player }: Move): string {
  if (!sweep) return "both rows";
  const { sweep: kind } = RULE_SETS[state.rules];
  if (kind === "last-mover") return "one row";
  return (sweep.side === player) === (kind === "empty-row") ? "the mover's row" : "the opponent's row";
}

/** The rules that a move exercises, in words. */
export function featuresOf(state: GameState, pit: number): string[] {
  const move = state.play(pit);
  const landing = landingOf(state, move);
  const { winner, score } = move.state;
  const majority = Math.floor(stonesInGame(state) / 2) + 1;
  return [
    `P${move.player} sows, and ends ${landing}`,
    ...state.pits[pit] === 1 ? ["a lone stone moves"] : [],
    ...move.path.length >= 13 ? ["laps", `laps, and ends ${landing}`] : [],
    ...move.path.length >= 26 ? ["laps twice"] : [],
    ...!move.gameOver && Math.max(...score) >= majority ? [`play goes on past ${majority} stones`] : [],
    ...!move.gameOver ? [] : [
      "the game ends",
      `the game ends ${landing}, emptying ${emptiedRow(state, move)}`,
      winner === "draw" ? "the game ends in a tie" : `the game ends, and P${winner} wins on P${move.player}'s move`,
    ],
  ];
}
