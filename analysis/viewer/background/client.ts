// Asks the engine's thread. A question whose signal aborts is cancelled, and its promise never settles. If the engine
// cannot start, questions wait until it does.
import type { GameState } from "../../../engine/rules/game_state.ts";
import { nearestNamedRules } from "../../../engine/rules/nearest_rules.ts";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import type { Allowance, Judgement } from "../../../engine/search/judging.ts";
import type { MoveValues } from "../../../engine/search/move_values.ts";
import type { Player } from "../../../engine/search/players.ts";
import type { Analysis } from "../../../engine/search/thinking.ts";
import { asset, bookText, isSingleFile } from "../assets.ts";
import { button } from "../dom.ts";
import type { CheckedGame } from "../kept/checked_game.ts";
import { ownBook } from "../kept/own_files.ts";
import { showNotice, withdrawNotice } from "../parts/notices.ts";
import { words } from "../words/words.ts";
import type { Answer, Question, WorkerMessage } from "./worker.ts";

interface Thread {
  rules: RulesName;
  ownBook: string;
  worker?: Worker;
}

const pending = new Map<
  number,
  { message: WorkerMessage; listener: (answer: Extract<Answer, { id: number }>) => void }
>();
let current: Thread | undefined;
let lastId = 0;

/** Fires `failed`, and `book` when the opening book has arrived and what was estimated may now be known. */
export const engineEvents = new EventTarget();

function offerRestart(rules: RulesName, what: "engineFailed" | "bookFailed"): void {
  showNotice("engine", () => [words()[what], button(words().tryAgain, () => start(rules), { class: "primary" })]);
}

function fail(thread: Thread, cause: unknown): void {
  if (thread !== current) return;
  console.warn(cause);
  thread.worker?.terminate();
  current = undefined;
  offerRestart(thread.rules, "engineFailed");
  engineEvents.dispatchEvent(new Event("failed"));
}

/** The book is the largest file, and the engine can do without it for a while. */
async function sendBooks(thread: Thread): Promise<void> {
  const texts = [await bookText(thread.rules), thread.ownBook];
  thread.worker!.postMessage({ books: texts.filter((text) => text) as string[] } satisfies WorkerMessage);
  engineEvents.dispatchEvent(new Event("book"));
}

async function start(rules: RulesName): Promise<void> {
  current?.worker?.terminate();
  const thread: Thread = current = { rules, ownBook: ownBook.value.text };
  try {
    const [wasm, net] = await Promise.all([asset("kernel.wasm"), asset(`${nearestNamedRules(rules)}.net`)]);
    const script = isSingleFile()
      ? URL.createObjectURL(new Blob([await asset("worker.js")], { type: "text/javascript" }))
      : "worker.js";
    if (thread !== current) return;
    const worker = thread.worker = new Worker(script);
    worker.onerror = (error) => fail(thread, error);
    worker.onmessage = ({ data }: MessageEvent<Answer>) => {
      if ("error" in data) fail(thread, data.error);
      else pending.get(data.id)?.listener(data);
    };
    worker.postMessage({ open: rules, wasm, net } satisfies WorkerMessage);
    for (const { message } of pending.values()) worker.postMessage(message);
    withdrawNotice("engine");
    sendBooks(thread).catch(() => thread === current && offerRestart(rules, "bookFailed"));
  } catch (error) {
    fail(thread, error);
  }
}

/** All questions that are open at once must be under the same rules. */
function ask<Result, Update>(
  state: GameState,
  question: Question,
  signal: AbortSignal,
  onUpdate?: (update: Update) => void,
): Promise<Result> {
  return new Promise((resolve) => {
    if (signal.aborted) return;
    if (current?.rules !== state.rules || current.ownBook !== ownBook.value.text) start(state.rules);
    const id = ++lastId, message = { id, position: `${state}`, question };
    pending.set(id, {
      message,
      listener({ update, result, done }) {
        if (!done) return onUpdate?.(update as Update);
        pending.delete(id);
        resolve(result as Result);
      },
    });
    signal.addEventListener("abort", () => {
      if (pending.delete(id)) current?.worker?.postMessage({ cancel: id } satisfies WorkerMessage);
    });
    current?.worker?.postMessage(message satisfies WorkerMessage);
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

/** Calls back with each move's ply and judgement, from the last move to the first. */
export function judge(
  { start, moves }: CheckedGame,
  effort: Allowance,
  signal: AbortSignal,
  onMove: (judged: [number, Judgement]) => void,
): Promise<Judgement[]> {
  return ask(start, { kind: "review", moves: [...moves], effort }, signal, onMove);
}
