// A table with a game or a match in each row. A row becomes written games, which are then played as any others are.
import { InputError } from "../../engine/errors.ts";
import type { Message } from "../../engine/messages/coded.ts";
import { message } from "../../engine/messages/message.ts";
import type { Tags } from "../../engine/notation/game.ts";
import type { Headings } from "../../engine/notation/mpgn/headings.ts";
import { isHeading, looksLikeMoves, mayHoldPlay, skippedText } from "../../engine/notation/mpgn/prose.ts";
import { Scanner } from "../../engine/notation/mpgn/scanner.ts";
import { meaningOf, TAG_NAME, usualSpelling } from "../../engine/notation/mpgn/tags.ts";
import { blankPage, LIMITS, type Scanned, spoil } from "../../engine/notation/mpgn/written.ts";
import { GameState } from "../../engine/rules/game_state.ts";
import { fold } from "../../engine/text.ts";
import type { Sheet } from "../decoding/lines.ts";
import { cellAt, type Columns, textIn } from "../tables/columns.ts";
import { distinctNames, type Row } from "../tables/table.ts";
import { isOwnTable, RESULT_ROLES, TAG_ROLES } from "./game_columns.ts";
import { type GameLayout, gameLayout } from "./game_layout.ts";
import {
  isMatchTotal,
  isPoints,
  isSets,
  type Pair,
  pairIn,
  resultsIn,
  resultText,
  setsIn,
  winnerIn,
} from "./row_results.ts";

/** The other tags are left for the columns that we know. */
const MOST_OTHER_COLUMNS = LIMITS.tags - 25;
const NAMED_COLUMNS = 5;
const FOOTER = /^(genel |grand )?(toplam|total|sum|ortalama|average):?$/;
const NO_MOVES = /^([-–?]|yok|none)$/i;

/** A title above the header, or a heading between the rows, which may give the round and the date. */
export function readHeading(headings: Headings, { line, cells }: Row): Scanned[] {
  const text = cells.filter(Boolean).join(", ");
  headings.read(text);
  return mayHoldPlay(text) ? [skippedText({ line, text })] : [];
}

export const skippedRow = ({ line, cells }: Row): Scanned => ({
  line,
  cause: message("skippedRow", cells.filter(Boolean).join(", ")),
});

/** A column with no role keeps its name as a tag's, unless that name would mean something there. */
function otherTags({ names, roles }: Columns): [name: string, at: number][] {
  const words = names.map((name) => usualSpelling(name).replace(/[^\p{L}\p{N}_-]/gu, "").slice(0, 80));
  const tags = distinctNames(words.map((word, at) => meaningOf(word) ? `${word}_${at + 1}` : word));
  return tags.flatMap((tag, at) => roles[at] ? [] : [[TAG_NAME.test(tag) ? tag : `column_${at + 1}`, at]]);
}

export class GameRows {
  readonly layout: GameLayout;
  /** Each tag, with its column. */
  readonly #tags: [string, number][];
  readonly #others: [string, number][];
  readonly #moves: number[];
  /** The columns of moves and of any kind of result. */
  readonly #play: number[];
  readonly #winner?: number;
  readonly #isOwn: boolean;
  readonly #above = new Map<number, string>();

  /** `ownRules` are for one of our own tables that has no column for them. */
  constructor(
    private readonly columns: Columns,
    private readonly headings: Headings,
    private readonly sheet?: Sheet,
    private readonly ownRules?: string,
  ) {
    this.layout = gameLayout(columns);
    this.#others = otherTags(columns).filter(([, at]) => columns.names[at] || columns.filled(at).length > 0);
    const known = columns.all(...TAG_ROLES).map((at): [string, number] => [columns.roles[at]!, at]);
    this.#tags = [...known, ...this.#others.slice(0, MOST_OTHER_COLUMNS)];
    this.#moves = columns.all("Moves");
    this.#play = columns.all(...RESULT_ROLES, "Score1", "Score2", "Moves");
    this.#winner = columns.one("Winner");
    this.#isOwn = isOwnTable(columns.names);
  }

  describe(): Message[] {
    const others = this.#others, labels = others.slice(0, NAMED_COLUMNS).map(([, at]) => this.columns.shortLabel(at));
    const kept = Math.min(others.length, MOST_OTHER_COLUMNS);
    return [
      ...kept > 0 ? [message("asTags", message("list", ...labels), kept - labels.length)] : [],
      ...others.length > kept ? [message("notKept", others.length - kept)] : [],
      ...this.layout.findings,
    ];
  }

  read(row: Row): Scanned[] {
    try {
      if (row.fault || row.bare) throw new InputError(row.fault ?? message("notJsonObject"));
      const own = this.#withOwnPlay(row);
      return own ? this.#read(own) : [skippedRow(row)];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return [{ ...blankPage(row.line), isTagged: true, faults: [{ line: row.line, cause: error.reason }] }];
    }
  }

  /** A result that is merged over several rows is their match's. It counts once, and only if they have none themselves. */
  #withOwnPlay(row: Row): Row | undefined {
    const topOf = (at: number): number | undefined => this.sheet?.mergedFrom(row.line, at);
    const shared = this.#play.filter((at) => row.cells[at] && topOf(at));
    if (shared.length === 0) return row;
    const cells = row.cells.map((cell, at) => shared.includes(at) ? "" : cell);
    if (this.#play.some((at) => cells[at])) return { ...row, cells };
    return shared.some((at) => topOf(at) === row.line) ? row : undefined;
  }

  #read(row: Row): Scanned[] {
    const { line, cells } = row, { names, roles } = this.columns, filled = cells.filter(Boolean);
    for (const at of this.layout.merged) if (cells[at]) this.#above.set(at, cellAt(row, at));
    // The moves may run on past the header's last cell.
    const beyond = cells.slice(names.length).filter(Boolean);
    const moveCells = [...this.#moves.map((at) => cellAt(row, at)), ...beyond];
    const moves = moveCells.filter((cell) => cell && !NO_MOVES.test(cell)).join(" ");
    if (filled.every(isHeading)) return readHeading(this.headings, row);
    if (beyond.length > 0 && roles.at(-1) !== "Moves") throw new InputError(message("extraCells"));

    const tags = this.#tagsOf(row);
    const isFooter = FOOTER.test(fold(filled[0]));
    if (isFooter || (moves === "" && !(tags.Player1 && tags.Player2))) {
      if (filled.length === 1) this.headings.readBetweenRows(filled[0]);
      return [skippedRow(row)];
    }
    const results = this.#resultsOf(row, tags, moves), sets = this.layout.sets.map((span) => textIn(row, span));
    if (moves === "" && results.length === 0 && looksLikeMoves(`${tags.Player1} ${tags.Player2}`)) {
      throw new InputError(message("numbersForPlayers"));
    }
    if (sets.some((cell) => /[^?*–-]/.test(cell))) return this.#writtenSets(line, tags, sets, results);
    const match = moves === "" && !this.#isOwn && results.find(isSets);
    return match ? this.#countedSets(line, tags, match, results) : written(line, tags, moves, results);
  }

  #tagsOf(row: Row): Tags {
    const tags = this.headings.take();
    for (const [name, at] of this.#tags) {
      const cell = (this.columns.roles[at] ? cellAt(row, at) : row.cells[at]) || this.#above.get(at) || "";
      if (cell.length > LIMITS.tagLength) {
        throw new InputError(message("at", this.columns.label(at), message("tooLong", "tag", LIMITS.tagLength)));
      }
      // A name that is left blank is unknown, which is not the same as a table with no names.
      if (cell !== "" || /^Player[12]$/.test(name)) tags[name] = cell;
    }
    return this.#isOwn ? this.#completed(tags) : tags;
  }

  /** Adds what goes without saying in our own tables: pits are slots, and the players did not choose the opening. */
  #completed({ opening = "", opening_plies, given, ...tags }: Tags): Tags {
    const isMatch = this.columns.names.includes("opening");
    const GivenMoves = isMatch
      ? `${opening.split(" ").filter(Boolean).length}`
      : opening_plies ?? (given !== "0" && given);
    const usual = {
      PitNumbers: "index",
      Position: `${GameState.start()}`,
      ...this.ownRules && { Rules: this.ownRules },
    };
    return { ...usual, ...tags, ...GivenMoves && { GivenMoves } };
  }

  #resultsOf(row: Row, tags: Tags, moves: string): Pair[] {
    const { results, codes } = this.layout, [first, second] = this.layout.scores.map((at) => cellAt(row, at));
    if (!first !== !second) throw new InputError(message("oneScore"));
    const winners = resultsIn(cellAt(row, this.#winner), tags, { 0: "draw" });
    // Our own scores are always treasuries, so 1-0 is no verdict there. Beside moves, 0-0 is no forfeit.
    const banked = Number(first) + Number(second),
      saysNothing = this.#isOwn ? banked <= 1 : moves !== "" && banked === 0;
    const scores = first && !saysNothing ? resultsIn(`${first}-${second}`, tags, codes) : [];
    return [...scores, ...results.flatMap((span) => resultsIn(textIn(row, span), tags, codes)), ...winners];
  }

  /** A result such as 2-1. */
  #countedSets(line: number, tags: Tags, match: Pair, results: Pair[]): Scanned[] {
    const Match = resultText(match),
      other = results.find((pair) => !isMatchTotal(pair) && winnerIn(pair) !== winnerIn(match));
    if (other) throw new InputError(message("twoResults", Match, resultText(other)));
    if (!this.layout.countsSets) {
      const [column] = this.layout.results[0] ?? [], [first, second] = this.layout.scores;
      const remedy = column === undefined
        ? message("choosePair", "Score", first + 1, second + 1)
        : message("chooseColumn", "Sets", column + 1);
      throw new InputError(message("setsAmongGames", Match, remedy));
    }
    return setsIn(match).flatMap((set, at) => written(line, { ...tags, Match, Set: `${at + 1}` }, "", [set]));
  }

  /** A column for each set, with its result or its moves. Any other result is the match's. */
  #writtenSets(line: number, tags: Tags, cells: string[], results: Pair[]): Scanned[] {
    const sets = cells.flatMap((cell, at) => {
      const own = { ...tags, ...results[0] && { Match: resultText(results[0]) }, Set: `${at + 1}` };
      const isMoves = !pairIn(cell.split("(")[0]) && cell.length > 8 && looksLikeMoves(cell);
      // X is a draw to some, and to others a set that was not needed.
      if (/^x$/i.test(cell)) throw new InputError(message("badResult", cell));
      const pairs = isMoves ? [] : resultsIn(cell, own, this.layout.codes);
      return isMoves || pairs.length > 0 ? [{ own, moves: isMoves ? cell : "", pairs }] : [];
    });
    const winners = sets.map(({ pairs }) => pairs[0] && winnerIn(pairs[0]));
    const won = [1, 2].map((side) => winners.filter((winner) => winner === side).length) as Pair;
    const withDraws = won.map((wins) => wins + winners.filter((winner) => winner === "draw").length / 2);
    const agrees = (pair: Pair): boolean =>
      isSets(pair)
        ? [`${won}`, `${withDraws}`].includes(`${pair}`)
        : isMatchTotal(pair) || winnerIn(pair) === winnerIn(won);
    const other = winners.every(Boolean) && results.find((pair) => !agrees(pair));
    if (other) throw new InputError(message("twoResults", resultText(won), resultText(other)));
    return sets.flatMap(({ own, moves, pairs }) => written(line, own, moves, pairs));
  }
}

/** One game. It may have a verdict and a score, but not two of either. */
function written(line: number, tags: Tags, moves: string, pairs: Pair[]): Scanned[] {
  const scanner = new Scanner(line, tags), found = [...scanner.feed(moves), ...scanner.feed(null)];
  const [game, another] = found.filter((item) => "entries" in item);
  if (another) spoil(game, line, message("movesAfterResult"));
  const ending = pairIn(game.ending ?? ""), all = [...pairs, ...ending ? [ending] : []];
  const distinct = (some: Pair[]): string[] => [...new Set(some.map(resultText))];
  const scores = distinct(all.filter((pair) => !isPoints(pair))), verdicts = distinct(all.filter(isPoints));
  const [first, second] = [scores, verdicts].find(({ length }) => length > 1) ?? [];
  if (second) spoil(game, line, message("twoResults", first, second));
  [game.tags.Result = "*", game.ending = "*"] = [...scores, ...verdicts];
  return [...found.filter((item) => "cause" in item), game];
}
