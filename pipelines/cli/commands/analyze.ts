import { type Command, Option } from "commander";
import { valueText } from "../../../analysis/figures.ts";
import type { EngineParts } from "../../../engine/engine.ts";
import type { GameState } from "../../../engine/rules/game_state.ts";
import { parsePlayer, type Player, usesNet } from "../../../engine/search/players.ts";
import type { Analysis } from "../../../engine/search/thinking.ts";
import { openParts } from "../../host/open_engine.ts";
import { DEFAULT_TABLE } from "../../host/tablebase.ts";
import { count, duration, table } from "../../system/terminal/format.ts";
import { showStatus } from "../../system/terminal/output.ts";
import { type CommonFlags, defineCommand, type OwnFiles, PLAYERS_HELP, POSITIONS_HELP } from "../options.ts";
import { answerEach, fileOption, hashFor, mostStones, readPositions, tableFor } from "../positions.ts";

interface Flags extends CommonFlags, OwnFiles {
  file?: string;
  player: string;
}

function report(state: GameState, { best, value, exact, pv, depth, nodes, seconds }: Analysis): string {
  const searched = `${count(nodes)} nodes in ${duration(seconds)}`;
  return table([
    ["Best move", best === null ? "none: the game is over" : `pit ${best}`],
    ["Value", `${valueText(value, exact)} stones for P${state.player} (${exact ? "proven" : "an estimate"})`],
    ...best === null ? [] : [["Line", pv.join(" ")], ["Search", exact ? searched : `depth ${depth}, ${searched}`]],
  ], "ll");
}

function openFor(player: Player, states: GameState[], flags: Flags): Promise<EngineParts> {
  // A result that must repeat cannot depend on which other positions were asked about.
  const repeats = player.nodes !== undefined || player.depth !== undefined;
  const suitable = repeats ? Math.min(DEFAULT_TABLE, mostStones(states)) : tableFor(states);
  const table = usesNet(player) ? flags.table ?? suitable : 0;
  const threads = usesNet(player) && !repeats && mostStones(states) - table > 16 ? flags.threads : 1;
  const hash = usesNet(player) ? hashFor(states, table) : 1;
  return openParts({ ...flags, table, hash: Math.min(hash, 64), threads }, flags.threads);
}

async function run(texts: string[], flags: Flags, command: Command): Promise<void> {
  const player = parsePlayer(flags.player);
  const onDepth = ({ depth, value, exact, pv }: Analysis): void =>
    showStatus(`depth ${depth}  ${valueText(value, exact)}  ${pv.join(" ")}`);
  await answerEach(await readPositions(texts, command), flags, {
    open: (states, rules) => openFor(player, states, { ...flags, rules }),
    answer: (engine, state) => engine.analyze(state, { player: flags.player, seed: flags.seed, onDepth }),
    report,
  });
}

export const analyze = defineCommand("analyze", {
  summary: "Show a position with a player's best move, value and line",
  examples: [`"4 11 5"`, "start --player medium:depth=9"],
  notes: `${POSITIONS_HELP}\n\n${PLAYERS_HELP}`,
}, [
  fileOption(),
  new Option("--player <player>", "who analyses").default("expert"),
  "rules",
  "table",
  "net",
  "book",
  "threads",
  "seed",
  "json",
]).argument("[position...]").action(run);
