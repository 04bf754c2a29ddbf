// The one loop that plays a game, for matches, corpora, repertoires and the terminal.
import { finalState, type Line } from "../../engine/notation/game.ts";
import { earlyEndTags } from "../../engine/notation/results.ts";
import { opponentOf, type Side, SIDES } from "../../engine/rules/sowing.ts";
import { plain } from "../../engine/text.ts";
import { type DialogueLog, EngineFault } from "./entrants.ts";
import { LOST_ON_TIME, type Seat, type Turn } from "./seat.ts";

/** Who lost without playing the game out, and what they did, such as "lost on time". */
export interface Forfeit {
  side: Side;
  cause: string;
}

/** Gives the pit that is sown next, or undefined to leave the game. `seat` is the mover's, or null for a person. */
type ChooseMove<Mover> = (seat: Mover, turn: Pick<Turn, "line" | "state" | "opponent">) => Promise<number | undefined>;

/** Plays on from the end of `line`, and adds each move to it. `seats` are for P1 and P2. Returns any forfeit. */
export async function playGame<Mover extends Seat | null>(
  line: Line,
  seats: Mover[],
  chooseMove: ChooseMove<Mover>,
  logFor?: (name: string) => DialogueLog,
): Promise<Forfeit | undefined> {
  let side: Side = 1;
  try {
    for (side of SIDES) {
      const seat = seats[side - 1];
      await seat?.begin(logFor?.(seat.entrant.name));
    }
    let state = finalState(line);
    while (!state.gameOver) {
      side = state.player;
      const opponent = seats[opponentOf(side) - 1] ?? undefined;
      const pit = await chooseMove(seats[side - 1], { line, state, opponent });
      if (pit === undefined) return;
      line.moves.push(pit);
      state = state.after(pit);
    }
  } catch (error) {
    if (!(error instanceof EngineFault)) throw error;
    return { side, cause: error.message };
  }
}

/** The tags of a game that was forfeited with these treasuries. `Termination` gives the cause after a colon. */
export function forfeitTags(score: number[], { side: loser, cause }: Forfeit): Record<string, string> {
  if (cause === LOST_ON_TIME) return earlyEndTags(score, { loser, cause: "time" });
  const tags = earlyEndTags(score, { loser, cause: "forfeit" });
  return { ...tags, Termination: `${tags.Termination}: ${plain(cause)}` };
}
