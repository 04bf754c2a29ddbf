// The players of one run, and all that must be at hand for them to play.
import { InputError } from "../../engine/errors.ts";
import { isUsualStart, type Line, unusualStones } from "../../engine/notation/game.ts";
import type { GameState } from "../../engine/rules/game_state.ts";
import type { RulesName } from "../../engine/rules/rule_sets.ts";
import type { Bot } from "../../engine/search/bot.ts";
import {
  LEVEL_NAMES,
  levelNamed,
  parsePlayer,
  parseSettings,
  type Player,
  usesNet,
} from "../../engine/search/players.ts";
import { oneOf, quote } from "../../engine/text.ts";
import { OwnFiles } from "../host/engine_files.ts";
import { PATH } from "../system/errors.ts";
import { readBytes } from "../system/files/stored.ts";
import { redactPlayer } from "../system/redaction.ts";
import { ENGINES, type EngineSpec, parseEngineSpecs } from "./engine_spec.ts";
import { type Entrant, type GuestEntrant, isGuest, PLAYER, type PlayerSource } from "./entrants.ts";
import { tryEngine } from "./external_player.ts";
import { checkFiles, type Resources } from "./resources.ts";

/** What every pipeline takes that has players. */
export const PLAYER_LIST_OPTIONS = {
  /** Definitions of MUI engines and modules, such as `name=mine,cmd=./bot` or `name=mine,module=./bot.ts`. */
  engine: ENGINES,
  /** The path of an opening book to add to the shipped one. */
  book: PATH,
};

/** One object gives the same function in every match, and so counts as one build. */
const boundPlays = new WeakMap<object, Bot>();

export class PlayerList implements Resources {
  readonly entrants: Entrant[] = [];
  readonly bots = new Map<string, Bot>();
  readonly files = new Map<string, Uint8Array>();
  readonly rules: RulesName;
  readonly book?: string;
  readonly #defined: EngineSpec[];

  constructor({ rules, engine = [], book }: { rules: RulesName; engine?: string[]; book?: string }) {
    this.rules = rules;
    this.book = book;
    this.#defined = parseEngineSpecs(engine);
    this.#read(book);
  }

  get own(): Player[] {
    return this.entrants.filter((entrant): entrant is Player => !isGuest(entrant));
  }

  get usesShipped(): Resources["usesShipped"] {
    return {
      net: this.own.some((player) => usesNet(player) && !player.netFile),
      book: this.own.some((player) => player.book && !player.bookFile),
    };
  }

  /** The names of our levels, and of the engines that were defined. */
  get knownNames(): string[] {
    return [...LEVEL_NAMES, ...this.definedNames];
  }

  get definedNames(): string[] {
    return this.#defined.map(({ name }) => name);
  }

  /** The defined engines that play. */
  get engines(): EngineSpec[] {
    return this.#defined.filter(({ name }) => this.#entriesOf(name).length > 0);
  }

  /** The settings that tell these players from others of the same names. No two functions count as the same. */
  get settings(): Record<string, unknown> {
    const engines = this.engines.map(({ name, options, clock }) => ({ name, options, clock }));
    return {
      engines: engines.length > 0 ? engines : undefined,
      ownBook: this.book,
      functions: this.bots.size > 0 ? crypto.randomUUID() : undefined,
    };
  }

  #entriesOf(engine: string): Entrant[] {
    return this.entrants.filter((entrant) => isGuest(entrant) && entrant.engine === engine);
  }

  #read(path?: string): void {
    if (path !== undefined && !this.files.has(path)) this.files.set(path, readBytes(path));
  }

  enter(given: PlayerSource): Entrant {
    const source = PLAYER.read("a player", given);
    const entrant = typeof source === "string" ? this.#named(source) : this.#function(source);
    this.entrants.push(entrant);
    return entrant;
  }

  #named(text: string): Entrant {
    const [engine, settings] = text.trim().split(/:(.*)/s);
    const spec = this.#defined.find(({ name }) => name === engine);
    if (spec) {
      const limits = settings === undefined ? {} : parseSettings(engine, settings, ["depth", "nodes", "time"]);
      if (spec.clock && limits.time) throw new InputError(`${engine} has a tc=, so it cannot have a time too`);
      return { name: text.trim(), engine, ...limits, ...spec.clock && { clock: spec.clock } };
    }
    if (!levelNamed(engine)) {
      const hint = /\.[mc]?[jt]s$/.test(text) ? `, or define it with --engine name=NAME,module=${text}` : "";
      throw new InputError(`unknown player ${quote(engine)}: choose ${oneOf(this.knownNames)}${hint}`);
    }
    const player = { ...parsePlayer(text), name: redactPlayer(text.trim()) };
    this.#read(player.netFile);
    this.#read(player.bookFile);
    this.#read(player.repertoireFile);
    return player;
  }

  /** Functions often have one name or none, so they are numbered where they must be. */
  #function(source: Exclude<PlayerSource, string>): GuestEntrant {
    const bot = typeof source === "function"
      ? source
      : boundPlays.getOrInsertComputed(source, () => source.play.bind(source));
    const wanted = source.name.trim() || "function";
    const taken = this.knownNames;
    let name = wanted;
    for (let number = 2; taken.includes(name) || (this.bots.get(name) ?? bot) !== bot; number++) {
      name = `${wanted}-${number}`;
    }
    this.bots.set(name, bot);
    return { name, engine: name };
  }

  /** Refuses a player whose repertoire applies from none of these positions. `why` says so, and what to do. */
  checkRepertoires(starts: GameState[], why: string): void {
    const files = OwnFiles.holding(this.files);
    for (const { name, repertoireFile } of this.own) {
      const repertoire = repertoireFile && files.repertoire(repertoireFile, this.rules);
      if (repertoire && !starts.some((state) => repertoire.mayApplyFrom(state))) {
        throw new InputError(`${name} would not play its repertoire, since ${why}`);
      }
    }
  }

  /** Refuses, before any game, what would go wrong in all of them. On a queue, the workers try the engines. */
  async check({ queue, lines, stones }: { queue?: string; lines?: Line[]; stones?: number }): Promise<void> {
    if (queue && this.bots.size > 0) throw new InputError("a function cannot go through a queue: make it a module");
    await checkFiles(this.rules, this, this.own);
    const setsPositions = lines?.some(({ start }) => !isUsualStart(start)) ?? Boolean(unusualStones(stones));
    for (const spec of queue ? [] : this.engines) await tryEngine(spec, this.rules, { setsPositions });
  }
}
