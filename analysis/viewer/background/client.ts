// Asks the engine's thread. A question whose signal aborts is cancelled, and its promise never settles.
import type { Game } from "../../../engine/notation/game.ts";
import type { GameState } from "../../../engine/rules/game_state.ts";
import { nearestNamedRules } from "../../../engine/rules/nearest_rules.ts";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import type { Judgement } from "../../../engine/search/judging.ts";
import type { MoveValues } from "../../../engine/search/move_values.ts";
import type { Player } from "../../../engine/search/players.ts";
import type { Analysis } from "../../../engine/search/thinking.ts";
import { asset, bookText, isSingleFile } from "../assets.ts";
import { toast } from "../parts/notices.ts";
import { words } from "../words/words.ts";
import type { Answer, Message, Question } from "./worker.ts";

const listeners = new Map<number, (answer: Extract<Answer, { id: number }>) => void>();
let current: { rules: RulesName; worker: Promise<Worker> } | undefined;
let lastId = 0;

/** Fires when the opening book has arrived, and what was estimated may now be known. */
export const bookArrival = new EventTarget();

function fail(cause: unknown): void {
  current = undefined;
  toast(words().engineFailed(String(cause)));
}

async function start(rules: RulesName): Promise<Worker> {
  const script = isSingleFile()
    ? URL.createObjectURL(new Blob([await asset("worker.js")], { type: "text/javascript" }))
    : "worker.js";
  const worker = new Worker(script);
  const [wasm, net] = await Promise.all([asset("kernel.wasm"), asset(`${nearestNamedRules(rules)}.net`)]);
  const send = (message: Message): void => worker.postMessage(message);
  worker.onerror = ({ message }) => fail(message);
  worker.onmessage = ({ data }: MessageEvent<Answer>) =>
    "error" in data ? fail(data.error) : listeners.get(data.id)?.(data);
  send({ open: rules, wasm, net });
  // The book is the largest file, and the engine can do without it for a while.
  bookText(rules).then((book) => {
    if (!book) return;
    send({ book });
    bookArrival.dispatchEvent(new Event("arrived"));
  }, () => {});
  return worker;
}

function ask<Result, Update>(
  state: GameState,
  question: Question,
  signal: AbortSignal,
  onUpdate?: (update: Update) => void,
): Promise<Result> {
  if (current?.rules !== state.rules) {
    current?.worker.then((worker) => worker.terminate());
    current = { rules: state.rules, worker: start(state.rules) };
  }
  const id = ++lastId;
  return new Promise((resolve) => {
    current!.worker.then((worker) => {
      if (signal.aborted) return;
      signal.addEventListener("abort", () => {
        if (listeners.delete(id)) worker.postMessage({ cancel: id } satisfies Message);
      });
      listeners.set(id, ({ update, result, done }) => {
        if (!done) return onUpdate?.(update as Update);
        listeners.delete(id);
        resolve(result as Result);
      });
      worker.postMessage({ id, position: `${state}`, question } satisfies Message);
    }, fail);
  });
}

export async function chooseMove(state: GameState, player: Player, signal: AbortSignal): Promise<number> {
  const seed = Math.floor(Math.random() * 2 ** 32);
  return (await ask<Analysis, never>(state, { kind: "move", player, seed }, signal)).best!;
}

/** Calls back with better and better values. */
export function watchValues(state: GameState, signal: AbortSignal, onValues: (values: MoveValues) => void): void {
  ask(state, { kind: "values" }, signal, onValues);
}

export function judge(game: Game, signal: AbortSignal, onMove: (judged: number) => void): Promise<Judgement[]> {
  return ask(game.start, { kind: "review", moves: game.moves }, signal, onMove);
}
