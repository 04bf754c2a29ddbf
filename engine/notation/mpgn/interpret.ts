// Turns a written game into moves. Programs and people number the pits in several ways, so each is replayed against
// the sides, marks and result that were written. If different readings fit, the game is refused, never guessed.
import { InputError } from "../../errors.ts";
import { worded } from "../../messages/coded.ts";
import { message } from "../../messages/message.ts";
import { type GameState, stonesInGame } from "../../rules/game_state.ts";
import type { Game, Variation } from "../game.ts";
import { stonesOf, verdictFor, VERDICTS, winnerByStones, winnerByTermination } from "../results.ts";
import { accountOf, type AccountOptions, sideNamed, type TaggedAccount, trialsOf } from "./account.ts";
import { adviceOn } from "./advice.ts";
import { type Conventions, isTelling } from "./conventions.ts";
import { type Trial, tryNumbering } from "./numberings.ts";
import { addComment, type Remark, type WrittenGame, type WrittenLine, writtenText } from "./written.ts";

export interface Interpretation {
  game: Game;
  last: GameState;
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
      if (trial.fault) remarks.push({ line, cause: message("variationAsComment", trial.fault.cause) });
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
    remarks.push({ line, cause: message("unknownStarter", tags.Starter, start.player) });
  }
  const named = winnerByTermination(tags);
  if (named && verdict && !last.gameOver && verdict !== verdictFor(named) && verdict !== last.score.join("-")) {
    remarks.push({ line, cause: message("otherTermination", verdict, named) });
  }
  const game = { tags: { ...tags, Result }, start, ...annotated(written, trial, remarks) };
  return { game, last, remarks };
}

/** The trials, if they all give the same moves. */
function agreeing(trials: Trial[]): Trial[] {
  if (trials.every(({ moves }) => `${moves}` === `${trials[0].moves}`)) return trials;
  throw new InputError(message("whichNumbering", trials.map(({ numbering }) => numbering)));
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
  const { comments } = found.game, note = `Cut short, since ${worded(fault!.cause)}. The record goes on: ${rest}`;
  comments[kept.length] = kept.length in comments ? `${comments[kept.length]} ${note}` : note;
  const cause = message("keptLegal", kept.length, fault!.cause);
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

/** Hears of each game's trials, before anything is made of them. */
export type OnPlay = (account: TaggedAccount, trials: Trial[]) => void;

export class Interpreter {
  constructor(
    private readonly options: AccountOptions,
    private readonly conventions: Conventions,
    private readonly onPlay?: OnPlay,
  ) {}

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
    const { conventions, options } = this, account = accountOf(written, options), { tags } = account;
    const trials = trialsOf(account), legal = trials.filter(({ fault }) => !fault);
    this.onPlay?.(account, trials);
    if (tags.Date) tags.Date = conventions.dateOf(tags.Date);
    const inOwn = conventions.inOwnNumbering(trials);
    const fitting = inOwn.some(({ fault }) => !fault) ? inOwn.filter(({ fault }) => !fault) : legal.filter(isTelling);
    if (fitting.length > 0) {
      conventions.checkRules(account);
      return interpretation(written, account, agreeing(fitting));
    }

    const failed = legal.length > 0 ? inOwn : trials, most = Math.max(...failed.map(({ moves }) => moves.length));
    const furthest = conventions.inOwnNumbering(failed.filter(({ moves }) => moves.length === most));
    const tried = { ...account, numberings: failed.map(({ numbering }) => numbering) };
    const { sentences, mayBeSlip } = adviceOn(tried);
    if (options.keepLegal && mayBeSlip && most > 0) {
      conventions.checkRules(account);
      return legalPart(written, account, agreeing(furthest));
    }
    const { line, cause } = furthest[0].fault!;
    return { line, cause: message("sentences", cause, ...sentences), account: tried };
  }

  /** Numbers that may be a comment or a page's number are moves only if the game needs them. */
  #playDespiteDoubts(written: WrittenGame): Interpretation | Rejection {
    const doubted = written.entries.find(({ doubt }) => doubt);
    if (!doubted) return this.#play(written);
    const sure = withoutDoubts(written);
    const [all, some] = [this.fit(written), this.fit(sure)];
    if (!some || all?.last.gameOver) return this.#play(written);
    const found = this.#play(sure);
    const cause = message("moveAsComment", doubted.doubt!);
    return "game" in found ? { ...found, remarks: [{ line: doubted.line, cause }, ...found.remarks] } : found;
  }

  interpret(written: WrittenGame): Interpretation | Rejection {
    if (written.faults.length > 0) return written.faults[0];
    try {
      return this.#playDespiteDoubts(written);
    } catch (error) {
      if (error instanceof InputError) return { line: written.line, cause: error.reason };
      throw error;
    }
  }
}
