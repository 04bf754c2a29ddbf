// The engine's thread. It does one request at a time, in slices so that it can hear a cancellation, and builds its
// tablebase whenever it has nothing else to do.
import { Engine } from "../../../engine/engine.ts";
import { importNet } from "../../../engine/kernel/net_file.ts";
import { SOLO_SIZES, soloKernel } from "../../../engine/kernel/solo_kernel.ts";
import { nearestNamedRules } from "../../../engine/rules/nearest_rules.ts";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import { Book } from "../../../engine/search/book.ts";
import type { Task } from "../../../engine/search/budget.ts";
import type { Allowance } from "../../../engine/search/judging.ts";
import type { Player } from "../../../engine/search/players.ts";

export type Question =
  | { kind: "move"; player: Player; seed: number }
  | { kind: "values" }
  | { kind: "review"; moves: number[]; effort: Allowance };

interface Request {
  id: number;
  position: string;
  question: Question;
}

export type WorkerMessage =
  | { open: RulesName; wasm: Uint8Array<ArrayBuffer>; net: Uint8Array }
  | { books: string[] }
  | { cancel: number }
  | Request;

export type Answer = { id: number; update?: unknown; result?: unknown; done?: true } | { error: string };

const SLICE_NODES = 8000;

const post = (answer: Answer): void => (self as unknown as Worker).postMessage(answer);
const waiting = new Map<number, Request>();
const turn = new MessageChannel();
let opening: Promise<Engine>;
let engine: Engine;
let building: Task<void> | undefined;
let running: { request: Request; task: Task<unknown> } | undefined;
let hasBooks = false;
let scheduled = false;

async function open(rules: RulesName, wasm: Uint8Array<ArrayBuffer>, net: Uint8Array): Promise<Engine> {
  const kernel = await soloKernel({ rules, ...SOLO_SIZES }, wasm);
  importNet(kernel, net, nearestNamedRules(rules));
  building = kernel.buildTable();
  return engine = new Engine({ kernel, keepsProofs: true });
}

function* taskFor({ id, position, question }: Request): Task<unknown> {
  const slice = SLICE_NODES;
  const send = (update: unknown): void => post({ id, update });
  if (question.kind === "move") {
    return yield* engine.chooseMove(position, question.player, { seed: question.seed, slice });
  }
  if (question.kind === "values") return yield* engine.valueMoves(position, { slice }, send);
  const { moves, effort } = question;
  return yield* engine.judgeMoves({ start: position, moves }, { effort, slice, onMove: (...judged) => send(judged) });
}

/** A review may be long, so it gives way to all else, and waits for the table and the book that shorten it. */
function nextRequest(): Request | undefined {
  const requests = [...waiting.values()];
  return requests.find(({ question }) => question.kind !== "review") ??
    (hasBooks && !building ? requests[0] : undefined);
}

function schedule(): void {
  if (!scheduled) turn.port2.postMessage(null);
  scheduled = true;
}

turn.port1.onmessage = () => {
  scheduled = false;
  const request = nextRequest();
  // The kernel holds one search, so a task that gave way begins again. Its proofs are still in the hash.
  if (request !== running?.request) running = request && { request, task: taskFor(request) };
  const step = running?.task.next();
  if (step?.done) {
    waiting.delete(request!.id);
    post({ id: request!.id, result: step.value, done: true });
  }
  // A larger table shortens every proof, so building takes turns with them.
  if (building?.next().done) building = undefined;
  if (building || nextRequest()) schedule();
};

function useBooks(texts: string[]): void {
  const [book, ...others] = texts.map(Book.parse).filter(({ rules }) => rules === engine.rules);
  for (const other of others) book.addAll(other);
  engine.useBook(book);
  hasBooks = true;
}

self.onmessage = async ({ data }: MessageEvent<WorkerMessage>) => {
  try {
    await (opening = "open" in data ? open(data.open, data.wasm, data.net) : opening);
    if ("books" in data) useBooks(data.books);
    if ("cancel" in data) waiting.delete(data.cancel);
    if ("id" in data) waiting.set(data.id, data);
    schedule();
  } catch (error) {
    post({ error: String(error) });
  }
};
