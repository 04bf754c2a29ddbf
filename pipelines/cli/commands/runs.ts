import { plain } from "../../../engine/text.ts";
import { loadRuns, noteRun, type RunRow } from "../../batch/history/load_runs.ts";
import { RUN_OPTIONS } from "../../jobs/run_jobs.ts";
import { count, table } from "../../system/terminal/format.ts";
import { endWithReader, note, print, printJson } from "../../system/terminal/output.ts";
import { defineCommand, type Flags } from "../define_command.ts";

const RUNS_OPTIONS = { note: RUN_OPTIONS.note };
const PLAYERS_SHOWN = 8;

function playersText({ kind, players, builds }: RunRow): string {
  const names = players.slice(0, PLAYERS_SHOWN).map((name) =>
    Object.hasOwn(builds, name) ? `${name} (build ${builds[name]})` : name
  );
  if (players.length > PLAYERS_SHOWN) names.push(`and ${count(players.length - PLAYERS_SHOWN)} more`);
  return names.join(kind === "selfplay" ? " vs " : ", ");
}

function runText(row: RunRow): string {
  const { folder, date, started, command, result, finished } = row;
  const time = started ? ` ${new Date(started).toTimeString().slice(0, 5)}` : "";
  const state = finished === null ? "may be unfinished" : finished ? "finished" : "unfinished";
  const details = [["Note", row.note], ["Players", playersText(row)], ["Result", result], ["Command", command]];
  const shown = details.flatMap(([label, text]) => text ? [[`  ${label}`, text]] : []);
  return `${plain(`${date}${time}  ${folder}  (${state})`)}\n${table(shown, "ll")}`;
}

function run(folder: string | undefined, { json, note: newNote }: Flags<typeof RUNS_OPTIONS>): void {
  if (newNote !== undefined) noteRun(folder, newNote);
  endWithReader();
  const rows = loadRuns(folder);
  if (rows.length === 0) note(`There are no runs under ${folder ?? "runs/. To look elsewhere, name a folder"}.`);
  else if (json) rows.forEach(printJson);
  else print(rows.map(runText).join("\n\n"));
}

export const runsCommand = defineCommand("runs", {
  summary: "List the runs under a folder, the newest first, with their notes and results",
  examples: ["", ". --json"],
  notes: "The default folder is runs/. To rate every build that played there, use `mangala elo runs`.",
  checks: RUNS_OPTIONS,
  flags: { "--note <text>": "give the run in this folder a note, or a new one" },
}).argument("[folder]").action(run);
