/**
 * All that a notebook needs, in one import. Pass anything that it returns to `show`, or end a cell with it.
 *
 * Long calls take a budget in `seconds`, show their progress, and keep finished work under `runs/`, so running a
 * cell again carries on from there.
 * @module
 */
import * as analysis from "../analysis/mod.ts";
import * as core from "../engine/mod.ts";
import * as pipelines from "../pipelines/mod.ts";
import { board, type Bundle, bundleOf, document, drawn, image, type Row, tableBundle } from "./helper/showing.ts";

export * as Plot from "@observablehq/plot";
export { estimateElo, estimateMean, summarizePlayers, winningChances } from "../analysis/mod.ts";
export { formatGame, GameState, randomPositions, replay } from "../engine/mod.ts";
export * from "../pipelines/mod.ts";
export * from "./helper/figures.ts";
export { board, chart, save, show, table } from "./helper/showing.ts";

// Positions and the engine

/** From position text, `start`, or pits played from the start, which has `stones` in each pit. */
export const position = (text = "start", rules?: core.RulesName, stones?: number): core.GameState =>
  core.parsePosition(text, rules, stones);

type GuestAnalysis = Awaited<ReturnType<typeof pipelines.analyzePositions>>["analyses"][number];

const stateOf = (given: core.Position, options?: pipelines.AnalysisOptions): core.GameState =>
  typeof given === "string" ? position(given, options?.rules, options?.stones) : given;
const engines = new Map<core.RulesName, Promise<core.Engine>>();

/** The notebook's own engine, which is opened on first use. */
export function engine(spelling: core.RulesName = "mangala"): Promise<core.Engine> {
  const { rules } = core.GameState.start(spelling);
  if (!engines.has(rules)) engines.set(rules, pipelines.openEngine({ rules }));
  return engines.get(rules)!;
}

/** A player's move and value. It draws as a board with that move marked. */
export async function analyze(given: core.Position, player?: string): Promise<core.Analysis>;
/** The same for a function, or with `engine` in the options, a module or a MUI engine. */
export async function analyze(
  given: core.Position,
  player: pipelines.PlayerSource,
  options?: pipelines.AnalysisOptions,
): Promise<GuestAnalysis>;
export async function analyze(
  given: core.Position,
  player: pipelines.PlayerSource = "expert",
  options?: pipelines.AnalysisOptions,
): Promise<GuestAnalysis> {
  const state = stateOf(given, options);
  const found: GuestAnalysis = typeof player === "string" && !options
    ? (await engine(state.rules)).analyze(state, { player })
    : (await pipelines.analyzePositions([state], { ...options, player })).analyses[0];
  if (found.forfeit) throw new core.InputError(`the player ${found.forfeit}`);
  const { best, value, exact } = found;
  const marks = best === null
    ? {}
    : { better: best, notes: { [best]: value === null ? "" : analysis.valueText(value, exact) } };
  return drawn(found, () => bundleOf(board(state, marks)));
}

/** Proves a position and all its moves. It draws as a board with their values. */
export async function solve(given: core.Position, { seconds = 60, book = true } = {}): Promise<core.Solution> {
  const state = stateOf(given);
  const found = (await engine(state.rules)).solve(state, { moves: true, time: 1000 * seconds, book });
  const notes = Object.fromEntries(
    state.legal.map((pit) => [pit, pit in found.moves ? analysis.valueText(found.moves[pit], true) : "?"]),
  );
  return drawn(found, () => bundleOf(board(state, { notes, better: found.pv[0] })));
}

// Batches

interface Budgeted {
  /** After this long, the call returns what has finished. The default is ten minutes. */
  seconds?: number;
}

async function budgeted<Options extends Budgeted, T>(
  { seconds, ...options }: Options,
  run: (options: Omit<Options, "seconds"> & pipelines.BatchOptions) => Promise<T>,
): Promise<T> {
  const signal = AbortSignal.timeout(1000 * (seconds ?? 600));
  const transient = { display_id: crypto.randomUUID() };
  let kind = "display_data";
  let due = performance.now() + 2000;
  let sent = Promise.resolve();
  const send = (data: Bundle): void => {
    const message = kind;
    sent = sent.then(() => Deno.jupyter.broadcast(message, { data, metadata: {}, transient }));
    [kind, due] = ["update_display_data", performance.now() + 500];
  };
  const result = await run({
    ...options,
    signal,
    onProgress: (line) => performance.now() > due && send({ "text/plain": line }),
  });
  if (signal.aborted) {
    const remedy = (result as { out?: string }).out === "" ? "Give it more seconds" : "Run the cell again to carry on";
    send({ "text/plain": `The budget ran out, so this is only a part. ${remedy}.` });
  } else if (kind !== "display_data") send({});
  await sent;
  return result;
}

export type Match = pipelines.MatchResult & { history: { games: number; llr: number | null }[] };

/** A match, rated for the first player. `history` has a row for each pair of games. */
export async function match(
  p1: pipelines.PlayerSource,
  p2: pipelines.PlayerSource,
  options: pipelines.MatchOptions & Budgeted = {},
): Promise<Match> {
  const history: Match["history"] = [];
  const result = await budgeted(
    options,
    (all) => pipelines.runMatch(p1, p2, { ...all, onPair: (row) => history.push(row) }),
  );
  const columns = ["p1", "p2", "games", "wins", "draws", "losses", "elo", "eloLow", "eloHigh", "margin"];
  // A bot that throws would otherwise pass for a weak one.
  const forfeits = result.forfeits.map(({ player, games, cause }) => `${player} in ${games} games: ${cause}`);
  const [grade] = result.grades ?? [];
  if (grade) columns.push("bestShare", "meanLoss", "meanLossLow", "meanLossHigh");
  if (forfeits.length > 0) columns.push("forfeits");
  return drawn({ ...result, history }, (self) => tableBundle([{ ...self, ...grade, forfeits }], columns));
}

function drawnGame(game: core.Game): core.Game {
  const names = [game.tags.Player1 ?? "P1", game.tags.Player2 ?? "P2"];
  return drawn(
    game,
    () => ({ ...bundleOf(board(game.start.after(...game.moves), { names })), "text/plain": core.formatGame(game) }),
  );
}

/** The games in a file or folder. Each draws as its last position. */
export async function loadGames(path: string, options?: core.ReadOptions): Promise<core.Game[]> {
  return await Array.fromAsync(pipelines.readGames(path, options), drawnGame);
}

/** A plain row for each game. */
export function gameRows(games: core.Game[]): Row[] {
  return games.map((game) => {
    const { Date: date, Player1: player1, Player2: player2 } = game.tags;
    const [score1, score2] = game.start.after(...game.moves).score;
    return { date, player1, player2, score1, score2, winner: core.winnerOf(game), plies: game.moves.length };
  });
}

/** Reviews a file, a folder, or games. Each review draws as its value graph. */
export async function review(
  games: string | core.Game[],
  options: Parameters<typeof pipelines.reviewGames>[1] & Budgeted = {},
): Promise<analysis.Review[]> {
  const reviews = await budgeted(options, (all) => pipelines.reviewGames(games, all));
  return reviews.map((one) =>
    drawn(one, () => image(analysis.drawValueGraph(document, one, { title: `The game's value, move by move` })))
  );
}

/** A plain row for each reviewed move, with its player's name and the position before it. */
export function moveRows(
  reviews: analysis.Review[],
): (analysis.ReviewedMove & { game: number; ply: number; name: string; before: core.GameState })[] {
  return reviews.flatMap(({ game, moves }, index) => {
    const states = [game.start, ...core.replay(game).map(({ state }) => state)];
    return moves.map((move, ply) => (
      {
        game: index + 1,
        ply: ply + 1,
        name: game.tags[`Player${move.player}`] ?? `P${move.player}`,
        before: states[ply],
        ...move,
      }
    ));
  });
}

export interface Corpus {
  folder: string;
  games: Row[];
  positions: Row[];
}

/** A corpus's two tables, as plain rows. */
export async function loadCorpus(folder: string): Promise<Corpus> {
  const [games, positions] = await Promise.all(
    (["games", "positions"] as const).map((name) => pipelines.readCorpus(folder, name)),
  );
  return drawn({ folder, games, positions }, () => tableBundle([{ games: games.length, positions: positions.length }]));
}

/** Plays a corpus and loads it. */
export async function corpus(options: pipelines.CorpusOptions & Budgeted): Promise<Corpus> {
  return await loadCorpus(await budgeted(options, pipelines.runCorpus));
}

/** The position in a row of a corpus's positions table. */
export function positionOf(row: Row, rules?: core.RulesName): core.GameState {
  const pits = Array.from(
    { length: 14 },
    (_, slot) => row[slot % 7 === 6 ? `treasury${(slot + 1) / 7}` : `pit${slot}`],
  );
  return core.GameState.from(pits as number[], row.side as core.Side, rules);
}

/** The proven book, beside the statistics of an archive or corpus folder, or else of the shipped engine games. */
export const openings = pipelines.readOpenings;
