import { message } from "../../messages/message.ts";
import type { Tags } from "../game.ts";
import { dateIn, isHeading, playersIn, roundIn } from "./prose.ts";
import { pickTags, SHARED_TAGS } from "./tags.ts";
import { blankPage, type Scanned } from "./written.ts";

/** What a sheet's headings have said, for the games below them that have no tags of their own. */
export class Headings {
  #tags: Tags = {};
  /** Of the first one that is for a single game. */
  #line?: number;

  /** Takes the round from any line, but a date only from one that is plainly a heading. */
  read(text: string): void {
    const round = roundIn(text), date = isHeading(text) && dateIn(text);
    Object.assign(this.#tags, round && { Round: round }, date && { Date: date });
  }

  /** In a table, a line with another date, or a final, ends the round above it, however it is worded. */
  readBetweenRows(text: string): void {
    const date = dateIn(text);
    if (date || /final/i.test(text)) delete this.#tags.Round;
    this.read(text);
    if (date) this.#tags.Date = date;
  }

  /** As `read`, where the line may also name the next game's players. */
  readWithPlayers(text: string, line: number): Scanned[] {
    const closed = Object.entries(playersIn(text)).flatMap(([name, player]) => this.set(name, player, line));
    this.read(text);
    return closed;
  }

  /** A second name or result shows that the first had no moves to go with. */
  set(name: string, value: string, line: number): Scanned[] {
    const isNextEntry = name in this.#tags && (!SHARED_TAGS.includes(name) || "Result" in this.#tags);
    const closed = isNextEntry ? this.close() : [];
    if (!SHARED_TAGS.includes(name)) this.#line ??= line;
    this.#tags[name] = value;
    return closed;
  }

  /** The next game's tags. */
  take(): Tags {
    const tags = this.#tags;
    this.#tags = pickTags(tags, (name) => SHARED_TAGS.includes(name));
    this.#line = undefined;
    return tags;
  }

  /** Where no moves follow, players and a result are a game by themselves. */
  close(): Scanned[] {
    const line = this.#line!, tags = this.take();
    if (!tags.Result) return [];
    if (tags.Player1) return [{ ...blankPage(line), tags, ending: "*" }];
    return [{ line, cause: message("skippedResult", tags.Result) }];
  }
}
