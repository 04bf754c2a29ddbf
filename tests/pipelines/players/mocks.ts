import { isRunning, mockCommand, quoted, ROOT, tempFolder, until } from "../../helpers.ts";

/** The mock engine as the player `bot`, with a folder in which each of its processes leaves its id. */
export function mockEngine(habit, more = "") {
  const folder = tempFolder(), command = mockCommand(habit, folder.root);
  const frozen = command.with(-3, `${ROOT}tests/pipelines/players/frozen_engine.js`);
  const pids = () => [...Deno.readDirSync(folder.root)].map(({ name }) => Number(name));
  return {
    engine: `name=bot,cmd=${quoted(habit.startsWith("at-") ? frozen : command)}${more}`,
    pids,
    allEnded: () => until(() => Deno.build.os === "windows" || !pids().some(isRunning), "the engines to end"),
    [Symbol.dispose]: folder[Symbol.dispose],
  };
}
