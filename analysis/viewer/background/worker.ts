// The engine's thread. It does one request at a time, in slices so that it can hear a cancellation, and builds its
// tablebase whenever it has nothing else to do.
import { Engine } from "../../../engine/engine.ts";
import { Kernel, shareKernel } from "../../../engine/kernel/kernel.ts";
import { importNet } from "../../../engine/kernel/net_file.ts";
import { nearestNamedRules } from "../../../engine/rules/nearest_rules.ts";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import { Book } from "../../../engine/search/book.ts";
import type { Task } from "../../../engine/search/budget.ts";
import type { Player } from "../../../engine/search/players.ts";

export type Question = { kind: "move"; player: Player; seed: number } | { kind: "values" } | {
  kind: "review";
  moves: number[];
};

export type Message =
  | { open: RulesName; wasm: Uint8Array<ArrayBuffer>; net: Uint8Array }
  | { book: string }
  | { cancel: number }
  | { id: number; position: string; question: Question };

export type Answer = { id: number; update?: unknown; result?: unknown; done?: true } | { error: string };

/** With the hashes and the build's scratch space, about 120 MB. */
const TABLE = 18;
const SLICE_NODES = 8000;

const post = (answer: Answer): void => (self as unknown as Worker).postMessage(answer);
const waiting = new Map<number, Task<unknown>>();
const turn = new MessageChannel();
let opening: Promise<Engine>;
let engine: Engine;
let building: Task<void> | undefined;
let scheduled = false;

async function open(rules: RulesName, wasm: Uint8Array<ArrayBuffer>, net: Uint8Array): Promise<Engine> {
  const plan = { rules, table: TABLE, threads: 1, hash: 16, sharedHash: true, growsInUse: true };
  const kernel = new Kernel(await shareKernel(plan, wasm));
  importNet(kernel, net, nearestNamedRules(rules));
  building = kernel.buildTable();
  return engine = new Engine({ kernel, keepsProofs: true });
}

function* taskFor(id: number, position: string, question: Question): Task<unknown> {
  const slice = SLICE_NODES;
  const send = (update: unknown): void => post({ id, update });
  if (question.kind === "move") {
    return yield* engine.chooseMove(position, question.player, { seed: question.seed, slice });
  }
  if (question.kind === "values") return yield* engine.valueMoves(position, { slice }, send);
  while (building) yield;
  const game = { start: position, moves: question.moves };
  return yield* engine.judgeMoves(game, { effort: "modest", slice, onMove: (ply) => send(game.moves.length - ply) });
}

function schedule(): void {
  if (!scheduled) turn.port2.postMessage(null);
  scheduled = true;
}

turn.port1.onmessage = () => {
  scheduled = false;
  const [id, task] = waiting.entries().next().value ?? [];
  const step = task?.next();
  if (step?.done) {
    waiting.delete(id!);
    post({ id: id!, result: step.value, done: true });
  }
  // A larger table shortens every proof, so building takes turns with them.
  if (building?.next().done) building = undefined;
  if (building || waiting.size > 0) schedule();
};

self.onmessage = async ({ data }: MessageEvent<Message>) => {
  try {
    await (opening = "open" in data ? open(data.open, data.wasm, data.net) : opening);
    if ("book" in data) engine.useBook(Book.parse(data.book));
    if ("cancel" in data) waiting.delete(data.cancel);
    if ("id" in data) waiting.set(data.id, taskFor(data.id, data.position, data.question));
    schedule();
  } catch (error) {
    post({ error: String(error) });
  }
};
