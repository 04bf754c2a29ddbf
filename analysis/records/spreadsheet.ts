// A spreadsheet with a game in each row. A row becomes a written game, which is then read as any other is.
import { InputError, quote } from "../../engine/errors.ts";
import type { Tags } from "../../engine/notation/game.ts";
import { Headings } from "../../engine/notation/mpgn/headings.ts";
import { isHeading, looksLikeMoves, mayHoldPlay, skippedText } from "../../engine/notation/mpgn/prose.ts";
import { Scanner } from "../../engine/notation/mpgn/scanner.ts";
import { TAG_NAME, usualSpelling } from "../../engine/notation/mpgn/tags.ts";
import { usualResult } from "../../engine/notation/mpgn/tokens.ts";
import { blankPage, LIMITS, type Remark, type Scanned, spoil } from "../../engine/notation/mpgn/written.ts";
import { GameState } from "../../engine/rules/game_state.ts";
import { fold } from "../../engine/text.ts";
import { gameColumn, namesGames } from "./columns.ts";
import { RESULT_COLUMNS, resultsIn } from "./row_results.ts";
import { type TableRow, UNMATCHED_QUOTE } from "./table_rows.ts";

/** A column of players whose name does not say which of them began. */
const UNSEATED = /oyuncu|player|rakip|opponent/;

const rejected = (
  line: number,
  cause: string,
): Scanned[] => [{ ...blankPage(line), isTagged: true, faults: [{ line, cause }] }];

export class Spreadsheet {
  #names: string[] = [];
  #columns: (string | undefined)[] = [];
  readonly #headings = new Headings();
  /** Columns that have been remarked on. */
  readonly #doubted = new Set<number>();

  /** `rules` are for one of our own tables that has no column for them. */
  constructor(private readonly rules?: string) {}

  /** A title above the header, or a heading between the rows. */
  heading(text: string, line: number): Remark[] {
    this.#headings.read(text);
    return mayHoldPlay(text) ? [skippedText({ line, text })] : [];
  }

  /** The first row is the header. */
  read({ line, cells }: TableRow): Scanned[] {
    if (!cells) return rejected(line, UNMATCHED_QUOTE);
    const filled = cells.filter(Boolean);
    if (filled.length === 0) return [];
    if (this.#names.length === 0 || this.#isHeader(cells)) return this.#header(cells, line);
    const isLoneText = filled.length === 1 && this.#columns[cells.indexOf(filled[0])] !== "moves";
    if (isLoneText || filled.every(isHeading)) return this.heading(filled.join(", "), line);
    try {
      return this.#game(cells, line);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return rejected(line, error.message);
    }
  }

  /** Files may have been joined. Players called P1 and P2 do not make a header. */
  #isHeader(cells: string[]): boolean {
    return namesGames(cells) && cells.filter(gameColumn).length > 2 || `${cells}` === `${this.#names}`;
  }

  #header(names: string[], line: number): Scanned[] {
    this.#names = names;
    // After the moves' own column, one with a number for a name holds one more of them.
    const hasNumbered = names.filter((name) => /^\d+\.?$/.test(name)).length > 5;
    this.#columns = names.map((name) => hasNumbered && /^\d+\.?$/.test(name) ? "moves" : gameColumn(name));
    const single = this.#columns.filter((column) => column && column !== "moves" && column !== "Result");
    const twice = single.find((column, at) => single.indexOf(column) < at);
    if (twice) throw new InputError(`line ${line}: two columns are both for ${twice}`);
    this.#doubted.clear();
    return [];
  }

  /** Cells under no name belong to the named column on their left, if that is the moves or the result. */
  #columnAt(at: number): string | undefined {
    if (this.#names[at]) return this.#columns[at];
    const left = this.#names.findLastIndex((name, other) => name && other < at);
    return this.#columns[left] === "moves" ||
        (this.#columns[left] === "Result" && at === left + 1 && at < this.#names.length)
      ? this.#columns[left]
      : undefined;
  }

  #game(cells: string[], line: number): Scanned[] {
    const columns = cells.map((_, at) => this.#columnAt(at));
    if (cells.some((cell, at) => cell && at >= this.#names.length && !columns[at])) {
      throw new InputError("it has more cells than the header: put quotes round any that holds the separator");
    }
    const cellsOf = (column: string): string[] => cells.filter((cell, at) => cell && columns[at] === column);
    const tags = this.#tags(cells, columns);
    const [start] = cellsOf("start"),
      [opening] = cellsOf("opening"),
      moves = cellsOf("moves").filter((cell) => !/^([-–?]|yok|none)$/i.test(cell)).join(" ");
    if (start?.includes("/") && start.includes(",")) tags.Position = start;
    else if (start) tags.Starter ??= start;
    // Only our own tables have these three.
    const isOurs = ["plies", "score1", "winner"].every((name) => this.#names.includes(name));
    if (isOurs) this.#completeOwn(tags, opening);
    else if (opening) tags.Opening = opening;

    const results = resultsIn(cellsOf, tags);
    if (moves === "" && results.length === 0 && looksLikeMoves(`${tags.Player1} ${tags.Player2}`)) {
      throw new InputError("its players are numbers, and it has no moves or result: a row must hold a whole game");
    }
    const scanner = new Scanner(line, tags);
    const found = [...scanner.feed(moves), ...scanner.feed(null)];
    const [game, another] = found.filter((item) => "entries" in item);
    if (another) spoil(game, line, "its moves go on after a result");
    if (game.ending && game.ending !== "*" && !results.includes(game.ending)) results.push(game.ending);
    if (results.length > 2) spoil(game, line, `the result is all of ${results.join(", ")}`);
    [game.tags.Result = "*", game.ending = "*"] = results;
    return [...found.filter((item) => "cause" in item), ...this.#doubts(cells, columns, line), game];
  }

  /** Adds what goes without saying in our own tables: pits are slots, and the players did not choose the opening. */
  #completeOwn(tags: Tags, opening = ""): void {
    tags.PitNumbers ??= "index";
    tags.Position ??= `${GameState.start()}`;
    if (this.rules) tags.Rules ??= this.rules;
    if (this.#names.includes("opening")) tags.GivenMoves ??= `${opening.split(" ").filter(Boolean).length}`;
    else if (tags.opening_plies) tags.GivenMoves = tags.opening_plies;
    else if (tags.GivenMoves === "0") delete tags.GivenMoves;
    delete tags.opening_plies;
  }

  /** Every column that has a name, so that nothing is lost when the games are written as MPGN. */
  #tags(cells: string[], columns: (string | undefined)[]): Tags {
    const tags: Tags = this.#headings.take();
    cells.forEach((cell, at) => {
      const name = columns[at] ?? usualSpelling(this.#names[at] ?? "").replace(/[^\p{L}\p{N}_-]/gu, "");
      const isTag = columns[at] ? /^[A-Z]/.test(name) && name !== "Result" : TAG_NAME.test(name) && name.length <= 100;
      // A name that is left blank is unknown, which is not the same as a table with no names.
      if (!isTag || (cell === "" && !name.startsWith("Player"))) return;
      if (cell.length > LIMITS.tagLength) throw new InputError(`its ${name} is over ${LIMITS.tagLength} characters`);
      tags[name] = cell;
    });
    if (Object.keys(tags).length > LIMITS.tags - 10) throw new InputError(`it has over ${LIMITS.tags - 10} columns`);
    return tags;
  }

  /** Once for each column whose name we do not know, if it seems to hold the moves or the result that a row lacks. */
  #doubts(cells: string[], columns: (string | undefined)[], line: number): Remark[] {
    const lacks = (wanted: string[]): boolean => !cells.some((cell, at) => cell && wanted.includes(columns[at]!));
    const [lacksMoves, lacksResult] = [lacks(["moves"]), lacks(RESULT_COLUMNS)];
    return cells.flatMap((cell, at) => {
      if (columns[at] || cell === "" || this.#doubted.has(at)) return [];
      const name = fold(this.#names[at] ?? "");
      if (!columns.includes("Player1") && UNSEATED.test(name)) {
        this.#doubted.add(at);
        return [{ line, cause: `column ${at + 1} may hold players. If so, name it Player1 or Player2` }];
      }
      // With no column that we know for moves or results, any other might hold them.
      const mayBeAny = lacksMoves && !columns.some((column) => RESULT_COLUMNS.includes(column!)) &&
        (/^\d\d$/.test(cell) || mayHoldPlay(cell));
      const isResult = (usualResult(cell) ?? "*") !== "*" || (mayBeAny && cell.length < 9);
      const isMoves = !isResult && cell.length > 8 && !/^\d+[./-]\d+[./-]\d+$/.test(cell) && looksLikeMoves(cell);
      if (!(isResult && lacksResult) && !(isMoves && lacksMoves)) return [];
      this.#doubted.add(at);
      const [what, known] = isResult ? ["results", "Result"] : ["moves", "Moves"];
      return [{ line, cause: `column ${at + 1} may hold ${what}, such as ${quote(cell)}. If so, name it ${known}` }];
    });
  }
}
