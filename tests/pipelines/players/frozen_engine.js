// The mock engine, which here stops dead at no cost in processor time: at its first move, or when told to quit.
const freeze = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
const [habit] = Deno.args, { log } = console;
if (habit === "at-move") console.log = (line) => line.startsWith("bestmove") ? freeze() : log(line);
if (habit === "at-quit") Deno.exit = freeze;
await import("../../end_to_end/mock_engine.js");
