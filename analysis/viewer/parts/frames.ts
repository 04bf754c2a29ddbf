// A move as the board plays it out: stone by stone, and then what is captured and swept.
import type { GameState, Move } from "../../../engine/rules/game_state.ts";
import { labelOf, pitsOf, treasuryOf } from "../../../engine/rules/sowing.ts";
import { words } from "../words/words.ts";
import type { Sound } from "./sounds.ts";

export interface Frame {
  counts: readonly number[];
  /** The pit that is being sown, or was sown last. */
  lastPit?: number;
  /** The slots that have had a stone. */
  reached?: number[];
  /** The pits that are about to be emptied. */
  taken?: number[];
  sound?: Sound;
  banner?: string;
}

export function framesOf(before: GameState, move: Move): Frame[] {
  const say = words(), counts = [...before.pits], frames: Frame[] = [];
  const reached: number[] = [], events: string[] = [];

  function add(more: Partial<Frame> = {}): void {
    frames.push({ counts: [...counts], lastPit: move.pit, reached: [...reached], ...more });
  }

  function announce(event: string, sound: Sound, taken: number[] = []): void {
    events.push(event);
    add({ banner: events.join(" · "), sound, taken });
  }

  function gather(event: string, sound: Sound, taken: number[], treasury: number): void {
    announce(event, sound, taken);
    add({ taken });
    add({ taken });
    for (const pit of taken) {
      counts[treasury] += counts[pit];
      counts[pit] = 0;
    }
    add();
  }

  counts[move.pit] -= move.path.length;
  add();
  for (const slot of move.path) {
    counts[slot]++;
    reached.push(slot);
    add({ sound: "stone" });
  }
  if (move.extraTurn) announce(say.extraTurn, "extraTurn");
  if (move.capture > 0) gather(say.captured(move.capture), "capture", move.capturedPits, treasuryOf(move.player));
  if (move.sweep) {
    const left = [...pitsOf(1), ...pitsOf(2)].filter((pit) => counts[pit] > 0);
    gather(say.swept(move.sweep.stones), "end", left, treasuryOf(move.sweep.side));
  }
  return frames;
}

/** For those who cannot see the frames. */
export function spokenMove({ player, pit, extraTurn, capture, sweep }: Move): string[] {
  const say = words();
  const events = [extraTurn && say.extraTurn, capture > 0 && say.captured(capture), sweep && say.swept(sweep.stones)];
  return [say.sowed(player, labelOf(pit)), ...events.filter((event) => typeof event === "string")];
}
