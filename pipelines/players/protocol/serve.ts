// An engine's side of MUI, on stdin and stdout.
import process from "node:process";
import { createInterface } from "node:readline";
import { signed } from "../../../analysis/figures.ts";
import { InputError } from "../../../engine/errors.ts";
import type { GameState } from "../../../engine/rules/game_state.ts";
import { plain, quote } from "../../../engine/text.ts";
import { Failure } from "../../system/errors.ts";
import { print } from "../../system/terminal/output.ts";
import { type GoLimits, parseGo, parsePositionCommand, parseSetOption } from "./commands.ts";

/** What one engine does otherwise than another. It gets one command at a time. */
export interface MuiPlayer {
  /** What `startpos` stands for, with its rules. */
  readonly start: GameState;
  /** Its `id` and `option` lines. */
  introduce(): string[];
  ready?(): Promise<unknown>;
  forgetGame?(): Promise<void>;
  setOption(name: string, value: string): void | Promise<void>;
  /** In stones, for the mover. */
  evaluate(state: GameState): Promise<number>;
  /** Prints its `info` lines, and returns its move, or null if it has none. */
  search(state: GameState, limits: GoLimits, stop: AbortSignal): Promise<number | null>;
}

/** A script may send `go` and `quit` together, so a search gets this long to finish first. */
const QUIT_GRACE_MILLISECONDS = 1500;

const complain = (error: Error): void => print(`info string ${plain(error.message)}`);

export const whenStopped = (stop: AbortSignal): Promise<unknown> =>
  new Promise((resolve) => stop.aborted ? resolve(null) : stop.addEventListener("abort", resolve));

class Session {
  /** None after a rejected `position`, so that no answer is for the one before it. */
  #state?: GameState;

  constructor(private readonly player: MuiPlayer) {
    this.#state = player.start;
  }

  /** `stop` is for a `go`. */
  async run([command, ...words]: string[], stop: AbortSignal): Promise<void> {
    const { player } = this;
    try {
      if (command === "mui" || command === "uci") print([...player.introduce(), `${command}ok`].join("\n"));
      else if (command === "muinewgame" || command === "ucinewgame") await this.#newGame();
      else if (command === "isready") await Promise.resolve(player.ready?.()).finally(() => print("readyok"));
      else if (command === "setoption") await this.#setOption(words);
      else if (command === "position") this.#setPosition(words);
      else if (command === "eval") await this.#evaluate();
      else if (command === "go") await this.#go(words, stop);
      else throw new InputError(`unknown command ${quote(command)}`);
    } catch (error) {
      if (!(error instanceof InputError || error instanceof Failure)) throw error;
      complain(error);
      if (command === "go") print(`bestmove ${this.#state?.legal[0] ?? "none"}`);
    }
  }

  get #position(): GameState {
    if (this.#state) return this.#state;
    throw new InputError("there is no position, since the last one was rejected");
  }

  #setPosition(words: string[]): void {
    this.#state = undefined;
    this.#state = parsePositionCommand(words, this.player.start);
  }

  async #newGame(): Promise<void> {
    this.#state = this.player.start;
    await this.player.forgetGame?.();
  }

  async #setOption(words: string[]): Promise<void> {
    const { name, value } = parseSetOption(words);
    const before = this.player.start;
    await this.player.setOption(name, value);
    const { start } = this.player;
    if (start.rules !== before.rules || `${start}` !== `${before}`) this.#state = start;
  }

  async #evaluate(): Promise<void> {
    print(`eval ${signed(await this.player.evaluate(this.#position), 2).replace(/^0/, "+0")}`);
  }

  async #go(words: string[], stop: AbortSignal): Promise<void> {
    const limits = parseGo(words, complain);
    if (this.#position.gameOver) return print("bestmove none");
    const best = await this.player.search(this.#position, limits, stop);
    if (limits.infinite) await whenStopped(stop);
    print(`bestmove ${best ?? "none"}`);
  }
}

/** Commands wait their turn, except `stop`, and `isready` during a search. */
export async function speakMui(player: MuiPlayer): Promise<void> {
  const session = new Session(player);
  const searches = new Map<AbortController, { infinite: boolean }>();
  const stopSearches = (onlyInfinite = false): void =>
    searches.forEach(({ infinite }, search) => (infinite || !onlyInfinite) && search.abort());
  let queue = Promise.resolve();
  for await (const line of createInterface({ input: process.stdin })) {
    const [first, ...words] = line.trim().split(/\s+/);
    const command = first.toLowerCase();
    if (command === "quit") {
      setTimeout(stopSearches, QUIT_GRACE_MILLISECONDS);
      break;
    }
    if (command === "stop") stopSearches();
    else if (command === "isready" && searches.size > 0) setTimeout(() => print("readyok"));
    else if (command !== "") {
      const search = new AbortController();
      if (command === "go") searches.set(search, { infinite: /\binfinite\b/i.test(line) });
      queue = queue.then(() => session.run([command, ...words], search.signal)).finally(() => searches.delete(search));
    }
  }
  stopSearches(true);
  await queue;
}
