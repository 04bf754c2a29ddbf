// The mock engine, which here stops dead at no cost in processor time: at its first move, or when told to quit.
const freeze = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
const { log } = console;
console.log = (line) => Deno.args[0] === "at-move" && line.startsWith("bestmove") ? freeze() : log(line);
Deno.exit = freeze;
await import("../../end_to_end/mock_engine.js");
