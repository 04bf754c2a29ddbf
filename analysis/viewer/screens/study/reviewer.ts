// Reviews a game twice: quickly, for something to show, and then with no limit, which gives what `review` gives.
import type { Judgement } from "../../../../engine/search/judging.ts";
import type { MoveClass } from "../../../review/review.ts";
import { judge } from "../../background/client.ts";
import { h, latestOnly } from "../../dom.ts";
import type { CheckedGame } from "../../kept/checked_game.ts";

interface Judged {
  judgements: Judgement[];
  isFinal: boolean;
  /** The panel fills these in, so that the list of moves need not load what it takes to work them out. */
  classes?: (MoveClass | undefined)[];
}

const known = new Map<string, Judged>();

const keyOf = ({ start, moves }: CheckedGame): string => `${start.rules} ${start} ${moves}`;

export const judgedSoFar = (game: CheckedGame): Judged | undefined => known.get(keyOf(game));

export class Reviewer {
  readonly progress: HTMLProgressElement = h("progress");
  readonly #nextGame: () => AbortSignal;
  #working?: string;

  /** `onNews` is called when there is more to show. */
  constructor(screen: AbortSignal, private readonly onNews: () => void) {
    this.#nextGame = latestOnly(screen);
  }

  /** Carries on with this game, or with none, rests. */
  async attend(game?: CheckedGame): Promise<void> {
    const key = game && keyOf(game);
    if (key === this.#working) return;
    this.#working = key;
    const signal = this.#nextGame();
    if (!game || !key || game.moves.length === 0 || known.get(key)?.isFinal) return;
    const advance = (ply: number): unknown => this.progress.value = 1 - ply / game.moves.length;
    const learn = (judgements: Judgement[], isFinal = false): void => {
      known.set(key, { judgements, isFinal });
      this.onNews();
    };
    this.progress.removeAttribute("value");
    if (!known.has(key)) learn(await judge(game, "modest", signal, ([ply]) => advance(ply)));
    const proven = await judge(game, "exact", signal, ([ply, judgement]) => {
      const { judgements } = known.get(key)!;
      if (judgements[ply].exact) return;
      advance(ply);
      learn(judgements.with(ply, judgement));
    });
    learn(proven, true);
  }
}
