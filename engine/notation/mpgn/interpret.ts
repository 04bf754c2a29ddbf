// Turns a written game into moves. Programs and people number the pits in several ways, so each is replayed against
// the sides, marks and result that were written. If different readings fit, the game is refused, never guessed.
import { InputError, oneOf, quote } from "../../errors.ts";
import { type GameState, stonesInGame } from "../../rules/game_state.ts";
import type { Game, Variation } from "../game.ts";
import { stonesOf, verdictFor, VERDICTS, winnerByStones, winnerByTermination } from "../results.ts";
import { accountOf, type ReadOptions, sideNamed, type TaggedAccount, trialsOf } from "./account.ts";
import { adviceOn } from "./advice.ts";
import { type PitNumbers, type Trial, tryNumbering } from "./numberings.ts";
import { addComment, type Remark, type WrittenGame, type WrittenLine, writtenText } from "./written.ts";

export interface Interpretation {
  game: Game;
  last: GameState;
  /** Every numbering that gives these moves. */
  numberings: PitNumbers[];
  remarks: Remark[];
}

export interface Rejection extends Remark {
  /** If it could be read, and its moves are at fault. */
  account?: TaggedAccount;
}

/** The legal moves of a trial, with what was written about them. A variation that is not legal becomes a comment. */
function annotated(written: WrittenLine, { start, moves, numbering }: Trial, remarks: Remark[]): Variation {
  const found: Variation = { moves, comments: written.comment === undefined ? {} : { 0: written.comment } };
  moves.forEach((_, index) => {
    const { glyphs, variations = [], line } = written.entries[index], ply = index + 1;
    const said = { comment: written.entries[index].comment };
    for (const variation of variations) {
      const from = { start: start.after(...moves.slice(0, index)), eitherMayBegin: false, results: [], line };
      const trial = tryNumbering({ ...from, entries: variation.entries }, numbering);
      if (trial.fault) remarks.push({ line, cause: `kept a variation as a comment, since its ${trial.fault.cause}` });
      if (trial.fault || trial.moves.length === 0) addComment(said, `(${writtenText(variation)})`);
      else ((found.variations ??= {})[ply] ??= []).push(annotated(variation, trial, remarks));
    }
    if (said.comment !== undefined) found.comments[ply] = said.comment;
    if (glyphs) (found.glyphs ??= {})[ply] = glyphs;
  });
  return found;
}

function interpretation(written: WrittenGame, { tags, results, line }: TaggedAccount, trials: Trial[]): Interpretation {
  const [trial] = trials, { start, moves, last } = trial;
  const remarks: Remark[] = [];
  const verdict = results.find((result) => VERDICTS.has(result));
  const score = results.find((result) => !VERDICTS.has(result));
  const isScoreEnough = moves.length === 0
    ? score && winnerByStones(stonesOf(score)!, stonesInGame(start))
    : last.gameOver && score === results[0];
  const Result = (isScoreEnough ? score : verdict ?? score) ?? (last.gameOver ? last.score.join("-") : "*");
  if (tags.Starter && !sideNamed(tags.Starter, tags)) {
    remarks.push({ line, cause: `${quote(tags.Starter)} is neither player, so P${start.player} was taken to begin` });
  }
  const named = winnerByTermination(tags);
  if (named && verdict && !last.gameOver && verdict !== verdictFor(named) && verdict !== last.score.join("-")) {
    remarks.push({ line, cause: `the result is ${verdict}, but the game goes to P${named}, as its Termination says` });
  }
  const game = { tags: { ...tags, Result }, start, ...annotated(written, trial, remarks) };
  return { game, last, numberings: trials.map(({ numbering }) => numbering), remarks };
}

/** Those of the trials that are left when the file's earlier games have broken any tie. */
function agreeing(trials: Trial[], earlier: ReadonlySet<PitNumbers>): Trial[] {
  const differ = (some: Trial[]): boolean => some.some(({ moves }) => `${moves}` !== `${some[0].moves}`);
  if (trials.length === 1 || !differ(trials)) return trials;
  const usual = trials.filter(({ numbering }) => earlier.has(numbering));
  if (usual.length > 0 && !differ(usual)) return usual;
  const choices = oneOf(trials.map(({ numbering }) => numbering));
  throw new InputError(`the pits could be numbered as ${choices}: say which with --pit-numbers or a PitNumbers tag`);
}

/** The game up to its fault. It keeps its recorded winner, and the rest of what was written goes into a comment. */
function legalPart(written: WrittenGame, account: TaggedAccount, trials: Trial[]): Interpretation {
  const [{ start, moves, last, fault }] = trials;
  // A game that is over has a winner of its own, who need not be the recorded one.
  const kept = moves.slice(0, last.gameOver ? -1 : undefined);
  const [winner] = account.results.map((result) =>
    VERDICTS.get(result) ?? winnerByStones(stonesOf(result)!, stonesInGame(start))
  ).filter((winner) => winner !== null);
  const shortened = trials.map((trial) => ({ ...trial, moves: kept, last: start.after(...kept) }));
  const found = interpretation(written, { ...account, results: winner ? [verdictFor(winner)] : [] }, shortened);
  const rest = [writtenText({ entries: written.entries.slice(kept.length) }), ...account.results].join(" ").trim();
  const { comments } = found.game, note = `Cut short, since ${fault!.cause}. The record goes on: ${rest}`;
  comments[kept.length] = kept.length in comments ? `${comments[kept.length]} ${note}` : note;
  const cause = `kept only the first ${kept.length} moves, since ${fault!.cause}. The slip may be among them`;
  return { ...found, remarks: [...found.remarks, { line: fault!.line, cause }] };
}

/** The same game without the moves that are in doubt, whose text becomes a comment. */
function withoutDoubts(written: WrittenGame): WrittenGame {
  const sure = { ...written, entries: [] as WrittenGame["entries"] };
  written.entries.forEach((entry, index) => {
    if (!entry.doubt) return sure.entries.push({ ...entry });
    const before = written.entries[index - 1];
    if (before?.doubt && before.line === entry.line) return;
    addComment(sure.entries.at(-1) ?? sure, entry.doubt.replace(/^;+\s*/, ""));
  });
  return sure;
}

export class Interpreter {
  /** The numberings of the file's earlier games, which break a tie. */
  readonly #earlier = new Set<PitNumbers>();

  constructor(readonly options: ReadOptions) {}

  /** How far each numbering gets with these moves, or none if the tags make no sense. */
  trials(written: WrittenGame): Trial[] {
    try {
      return trialsOf(accountOf(written, this.options));
    } catch (error) {
      if (error instanceof InputError) return [];
      throw error;
    }
  }

  /** A trial in which the game is legal, and if there is one such, finished. */
  fit(written: WrittenGame): Trial | undefined {
    const legal = written.faults.length > 0 ? [] : this.trials(written).filter(({ fault }) => !fault);
    return legal.find(({ last }) => last.gameOver) ?? legal[0];
  }

  #play(written: WrittenGame): Interpretation | Rejection {
    const account = accountOf(written, this.options);
    const trials = trialsOf(account);
    const fitting = trials.filter(({ fault }) => !fault);
    if (fitting.length > 0) return interpretation(written, account, agreeing(fitting, this.#earlier));

    const most = Math.max(...trials.map(({ moves }) => moves.length));
    const furthest = trials.filter(({ moves }) => moves.length === most);
    const { sentences, mayBeSlip } = adviceOn(account);
    if (this.options.keepLegal && mayBeSlip && most > 0) {
      return legalPart(written, account, agreeing(furthest, this.#earlier));
    }
    const { line, cause } = furthest[0].fault!;
    return { line, cause: [cause, ...sentences].join(". "), account };
  }

  /** Numbers that may be a comment or a page's number are moves only if the game needs them. */
  #playDespiteDoubts(written: WrittenGame): Interpretation | Rejection {
    const doubted = written.entries.find(({ doubt }) => doubt);
    if (!doubted) return this.#play(written);
    const sure = withoutDoubts(written);
    const [all, some] = [this.fit(written), this.fit(sure)];
    if (!some || all?.last.gameOver) return this.#play(written);
    const found = this.#play(sure);
    const cause = `read ${quote(doubted.doubt!)} as a comment, and not as a move`;
    return "game" in found ? { ...found, remarks: [{ line: doubted.line, cause }, ...found.remarks] } : found;
  }

  interpret(written: WrittenGame): Interpretation | Rejection {
    if (written.faults.length > 0) return written.faults[0];
    try {
      const found = this.#playDespiteDoubts(written);
      // A game that reads the same in every numbering says nothing about the file's.
      if ("game" in found && found.game.moves.length > 0) found.numberings.forEach((name) => this.#earlier.add(name));
      return found;
    } catch (error) {
      if (error instanceof InputError) return { line: written.line, cause: error.message };
      throw error;
    }
  }
}
