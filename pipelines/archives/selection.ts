// Which of an archive's games a pipeline takes, and under what names.
import { type GameFilter, type Lacking, meetsFilter } from "../../analysis/game_filter.ts";
import { People, sidesOf, similarNames } from "../../analysis/names.ts";
import { Duplicates } from "../../analysis/records/duplicates.ts";
import { Check, type OptionsFor, refuse, SWITCH, TEXT } from "../../engine/checks.ts";
import type { Message } from "../../engine/messages/coded.ts";
import { message } from "../../engine/messages/message.ts";
import { parseDate } from "../../engine/notation/dates.ts";
import { type Game, playerName } from "../../engine/notation/game.ts";
import type { GameState } from "../../engine/rules/game_state.ts";
import { PATH } from "../system/errors.ts";
import { sha256 } from "../system/hashes.ts";
import { Aliases } from "./aliases.ts";

/** A game, with its last position and where it was found. */
export interface ArchiveGame {
  game: Game;
  last: GameState;
  /** The name is empty for a game in memory. */
  file: string;
  /** Within its file, from 1. */
  number: number;
  line: number;
}

const MOST_SHOWN = 10;

/** Where some games are, for a message about them all. */
export class Places {
  readonly #shown: string[] = [];
  size = 0;

  add({ file, line, number }: ArchiveGame): void {
    this.size++;
    if (this.#shown.length < MOST_SHOWN) this.#shown.push(file ? `${file}:${line}` : `game ${number}`);
  }

  get list(): Message | string {
    const more = this.size - this.#shown.length;
    const shown = this.#shown.join(", ");
    return more > 0 ? message("andMore", shown, more) : shown;
  }
}

const DATE = new Check((name, given) =>
  parseDate(TEXT.read(name, given)) ?? refuse(name, "a date such as 2026-03-14", given)
);

export const SELECTION_OPTIONS = {
  /** Only this player's games. */
  player: TEXT,
  /** Only games on or after this day. */
  from: DATE,
  to: DATE,
  event: TEXT,
  /** `3` takes in `3.1`. */
  round: new Check((name, given) => typeof given === "number" ? `${given}` : TEXT.read(name, given)),
  /** Drops a second record of a game. Whatever counts or judges games does so by default. */
  unique: SWITCH,
  /** The path of a file that gives each player's other spellings. */
  aliases: PATH,
};

const EXAMPLES = 8;

export class Selection {
  readonly #duplicates = new Duplicates((text) => BigInt(`0x${sha256(text).slice(0, 24)}`));
  readonly #people = new People();
  readonly #examples = { event: new Set<string>(), round: new Set<string>() };
  readonly #lacking = new Map<Lacking, Places>();
  readonly #dropped = new Places();
  #kept = 0;

  private constructor(
    private readonly filter: GameFilter,
    private readonly unique: boolean,
    readonly aliases?: Aliases,
  ) {}

  static async open(options: OptionsFor<typeof SELECTION_OPTIONS> & GameFilter): Promise<Selection> {
    const aliases = options.aliases === undefined ? undefined : await Aliases.read(options.aliases);
    const player = options.player && (aliases?.nameFor(options.player) ?? options.player);
    return new Selection({ ...options, player }, options.unique ?? false, aliases);
  }

  renamed(found: ArchiveGame): ArchiveGame {
    return this.aliases ? { ...found, game: this.aliases.rename(found.game) } : found;
  }

  keeps(found: ArchiveGame): boolean {
    const { game, last } = found, { event, round } = this.#examples;
    for (const side of [1, 2] as const) this.#people.meet(playerName(game, side));
    if (game.tags.Event && event.size < EXAMPLES) event.add(game.tags.Event);
    if (game.tags.Round && round.size < EXAMPLES) round.add(game.tags.Round);

    const meets = meetsFilter(game, last, this.filter);
    if (typeof meets === "string") this.#lacking.getOrInsertComputed(meets, () => new Places()).add(found);
    if (meets !== true) return false;
    const isRepeat = this.unique && this.#duplicates.isRepeat(found);
    if (isRepeat) this.#dropped.add(found);
    else this.#kept++;
    return !isRepeat;
  }

  keepsButForPlayer(found: ArchiveGame): boolean {
    const { player, ...others } = this.filter;
    if (sidesOf(found.game, player).length > 0 || meetsFilter(found.game, found.last, others) !== true) return false;
    return !(this.unique && this.#duplicates.isRepeat(found));
  }

  /** If the player that was asked for is in no game, says who is. */
  get missingPlayer(): Message | undefined {
    const { player } = this.filter;
    if (player === undefined || this.#people.names.length === 0 || this.#people.find(player)) return undefined;
    const [alike = []] = similarNames([player, ...this.#people.names]).filter(([first]) => first === player);
    const examples = [...new Set([...alike.slice(1), ...this.#people.names])].slice(0, EXAMPLES);
    return message("noSuchPlayer", player, examples);
  }

  /** What was left out for a reason that the user may not expect, and which names may be one player. */
  *report(): Generator<Message | string> {
    for (const [tag, { size, list }] of this.#lacking) yield message("lacksTag", size, tag, list);
    if (this.#dropped.size > 0) yield message("duplicates", this.#dropped.size, this.#dropped.list);
    for (const tag of ["event", "round"] as const) {
      const examples = [...this.#examples[tag]];
      if (this.#kept === 0 && this.filter[tag] !== undefined && examples.length > 0) {
        yield message("examples", tag, examples);
      }
    }
    const groups = similarNames(this.#people.names);
    if (groups.length > 0) yield message("similarNames");
    for (const group of groups) yield `  ${group.join(" = ")}`;
  }
}
