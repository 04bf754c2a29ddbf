// The terminal game. Pits are numbered 1-6 on each side, like a physical board.
import { setTimeout as sleep } from "node:timers/promises";
import { styleText } from "node:util";
import { valueText } from "../../../analysis/figures.ts";
import { endingOf } from "../../../analysis/review/ending.ts";
import { errorPlies, needsLines, reviewOf } from "../../../analysis/review/review.ts";
import type { Language } from "../../../analysis/review/words.ts";
import type { Engine } from "../../../engine/engine.ts";
import { InputError } from "../../../engine/errors.ts";
import { today } from "../../../engine/notation/dates.ts";
import { finalState, type Game, type Line, replay } from "../../../engine/notation/game.ts";
import { formatGame } from "../../../engine/notation/mpgn/writer.ts";
import { recordOf } from "../../../engine/notation/results.ts";
import { deriveSeed } from "../../../engine/random.ts";
import type { GameState, Move } from "../../../engine/rules/game_state.ts";
import { firstPitOf, isTreasury, labelOf } from "../../../engine/rules/sowing.ts";
import { finish } from "../../../engine/search/budget.ts";
import { HINTER } from "../../../engine/search/players.ts";
import { oneOf, plain } from "../../../engine/text.ts";
import { errorText, gameText, TERMINAL_WORDS } from "../../batch/review/review_text.ts";
import { type Forfeit, forfeitTags, playGame } from "../../players/play_game.ts";
import { type Choice, Seat } from "../../players/seat.ts";
import { Failure, statOrNull } from "../../system/errors.ts";
import { writeAtomically } from "../../system/files/atomic.ts";
import { boardText, count, plural } from "../../system/terminal/format.ts";
import { print } from "../../system/terminal/output.ts";

/** Asks a question, and returns the answer, or null at the end of input. */
export type Ask = (question: string) => Promise<string | null>;

export interface TerminalSettings {
  /** The game begins where this ends. */
  opening: Line;
  /** For P1 and P2. Null is a person. */
  seats: (Seat | null)[];
  seed: number;
  /** Milliseconds between moves when no person is playing. */
  delay: number;
  /** Of the explanations in the review. */
  lang: Language;
  stop: () => boolean;
}

const HELP = "Type a pit from 1 to 6, or: h (hint), u (undo), r (review), s [FILE] (save), q (quit).";

function paint(style: Parameters<typeof styleText>[0], text: string): string {
  return Deno.noColor || !Deno.stdout.isTerminal() ? text : styleText(style, text, { validateStream: false });
}

function drawn(state: GameState, last?: Move): string {
  function colour(slot: number, text: string): string {
    if (last?.capturedPits.includes(slot)) return paint(["red", "inverse"], text);
    if (slot === last?.pit) return paint("inverse", text);
    if (state.legal.includes(slot)) return paint(["green", "bold"], text);
    return isTreasury(slot) ? paint(["yellow", "bold"], text) : text;
  }
  return boardText(state, { label: labelOf, paint: colour });
}

export class TerminalGame {
  /** The opening, and the moves that have been played since. */
  readonly #line: Line;
  readonly #names: string[];
  readonly #date = today();
  #forfeit?: Forfeit;
  #hasLeft = false;

  constructor(private readonly engine: Engine, private readonly settings: TerminalSettings, private readonly ask: Ask) {
    this.#line = { start: settings.opening.start, moves: [...settings.opening.moves] };
    this.#names = settings.seats.map((seat, index) => `P${index + 1}${seat ? ` (${plain(seat.entrant.name)})` : ""}`);
  }

  get #state(): GameState {
    return finalState(this.#line);
  }

  get #moves(): number[] {
    return this.#line.moves.slice(this.settings.opening.moves.length);
  }

  get #isOver(): boolean {
    return this.#state.gameOver || this.#forfeit !== undefined;
  }

  get #record(): Game {
    const { opening, seats } = this.settings;
    const names = seats.map((seat, index) => seat?.entrant.name ?? `Player ${index + 1}`);
    const game = recordOf({ start: finalState(opening), moves: this.#moves }, { names, date: this.#date });
    return { ...game, tags: { ...game.tags, ...this.#forfeit && forfeitTags(this.#state.score, this.#forfeit) } };
  }

  #choose(seat: Seat, opponent?: Seat): Promise<Choice> {
    const seed = deriveSeed(this.settings.seed, this.#moves.length);
    return seat.choose({ line: this.#line, state: this.#state, seed, opponent, withLine: true });
  }

  #show(): void {
    const last = replay(this.#record).at(-1);
    const events = last && [
      `${this.#names[last.player - 1]} sowed pit ${labelOf(last.pit)}`,
      last.extraTurn && paint("cyan", "moves again"),
      last.capture > 0 && paint("red", `captured ${plural(last.capture, "stone")}`),
      last.sweep && paint("yellow", `P${last.sweep.side} takes the last ${last.sweep.stones}`),
    ];
    print(`\n${events ? `${events.filter(Boolean).join("; ")}.\n\n` : ""}${drawn(this.#state, last)}\n`);
  }

  #analysisText({ best, value, exact, pv, nodes }: Choice): string {
    if (value === null) return `pit ${labelOf(best)}`;
    const worth = `${valueText(value, exact)} (${exact ? "proven" : "an estimate"})`;
    const line = pv.slice(0, 10).map(labelOf).join(" ");
    return `pit ${labelOf(best)}, worth ${worth}; line ${line}; ${count(nodes)} nodes`;
  }

  /** Goes back to the last position at which a person was to move. */
  #undo(): void {
    const ply = replay(this.#record).findLastIndex(({ player }) => !this.settings.seats[player - 1]);
    if (ply < 0) throw new InputError("there is no move of yours to take back");
    this.#line.moves.length = this.settings.opening.moves.length + ply;
    this.#forfeit = undefined;
  }

  #save(wanted?: string): void {
    let path = wanted ?? "game.mpgn";
    for (let copy = 2; !wanted && statOrNull(path); copy++) path = `game-${copy}.mpgn`;
    if (statOrNull(path)) throw new InputError(`${path} exists already, so choose another name`);
    writeAtomically(path, formatGame(this.#record));
    print(`Saved to ${plain(path)}.`);
  }

  #pitNamed(word: string): number {
    const state = this.#state;
    const pit = firstPitOf(state.player) + Number(word) - 1;
    if (this.#isOver) throw new InputError("the game is over");
    if (state.legal.includes(pit)) return pit;
    throw new InputError(`pit ${word} is empty: choose ${oneOf(state.legal.map(labelOf))}`);
  }

  /** Does what a person types, until they name a pit. It gives undefined if they take a move back, or leave. */
  async #listen(question: string): Promise<number | undefined> {
    for (;;) {
      const answer = await this.ask(question);
      const [, word, rest] = /^(\S*)\s*(.+)?$/s.exec((answer ?? "q").trim())!;
      const command = word.toLowerCase();
      this.#hasLeft = /^(q|quit|exit)$/.test(command);
      if (this.#hasLeft) return undefined;
      try {
        if (/^[1-6]$/.test(command) && !rest) return this.#pitNamed(command);
        if (/^u(ndo)?$/.test(command)) {
          this.#undo();
          return undefined;
        }
        if (/^h(int)?$/.test(command) && !this.#isOver) {
          print(`Hint: ${this.#analysisText(await this.#choose(new Seat(HINTER, { engine: this.engine })))}`);
        } else if (/^r(eview)?$/.test(command)) this.#review();
        else if (/^s(ave)?$/.test(command)) this.#save(rest);
        else print(HELP);
      } catch (error) {
        if (!(error instanceof InputError || error instanceof Failure)) throw error;
        print(`Sorry, ${plain(error.message)}.`);
      }
    }
  }

  async #nextMove(seat: Seat | null, opponent?: Seat): Promise<number | undefined> {
    const name = this.#names[this.#state.player - 1];
    this.#show();
    if (!seat) return await this.#listen(`${paint(["green", "bold"], name)}, your pit: `);
    const choice = await this.#choose(seat, opponent);
    const isWatched = !this.settings.seats.includes(null);
    if (isWatched) {
      print(`${name} chooses ${this.#analysisText(choice)}`);
      await sleep(Deno.stdout.isTerminal() ? this.settings.delay : 0);
    }
    return choice.best;
  }

  #announceResult(): void {
    const { text, score } = endingOf(this.#record, { names: this.#names })!;
    if (this.#forfeit) print(`${this.#names[this.#forfeit.side - 1]} ${plain(this.#forfeit.cause)}, and forfeits.`);
    print(paint("bold", `${text}, ${score.join("-")}.`));
  }

  #review(): void {
    const game = this.#record, { lang } = this.settings;
    if (game.moves.length === 0) throw new InputError("there is no move to review");
    const review = reviewOf(game, finish(this.engine.judgeMoves(game, { effort: "default", needsLines })), lang);
    print(gameText(review, TERMINAL_WORDS[lang].review, lang));
    for (const ply of errorPlies(review)) print(`\n${errorText(review, ply, lang)}`);
  }

  /** Plays until the person quits. An undo makes `playGame` return, and the loop starts it again from the shorter line. */
  async play(): Promise<void> {
    const { seats, stop } = this.settings;
    if (seats.includes(null)) print(HELP);
    while (!this.#hasLeft) {
      try {
        this.#forfeit = await playGame(this.#line, seats, (seat, { opponent }) => this.#nextMove(seat, opponent));
      } catch (error) {
        if (!stop()) throw error;
      }
      // A guest that was dismissed by Ctrl-C has done nothing wrong.
      if (stop()) return;
      if (!this.#isOver) continue;
      if (!this.#forfeit) this.#show();
      this.#announceResult();
      await this.#listen("\nType r for a review, s [FILE] to save, u to undo, or q to quit: ");
    }
  }
}
