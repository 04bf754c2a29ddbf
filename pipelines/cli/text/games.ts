// What `games` prints: a line for each game, and the edits that would mend a rejected one.
import { count, plural } from "../../../analysis/figures.ts";
import { scoreText } from "../../../analysis/review/ending.ts";
import type { Language } from "../../../analysis/review/words.ts";
import { playerName } from "../../../engine/notation/game.ts";
import { EDIT_WORDS, type Repair } from "../../../engine/notation/mpgn/repair.ts";
import type { RejectedGame } from "../../archives/archive.ts";
import type { ArchiveGame } from "../../archives/selection.ts";
import { percent, table } from "../../system/terminal/format.ts";

const REPAIRS_SHOWN = 10;

const en = {
  moves: (moves: number) => moves > 0 ? plural(moves, "move") : "no moves",
  noDate: "no date",
  game: (number: number) => `game ${number}`,
  line: (line: number) => `line ${line}`,
  mends: (edits: number) =>
    edits > 0 ? `${plural(edits, "edit")} would mend it` : "no single edit of its moves would mend it",
  endsAt: (score: string, finished: boolean) => `${finished ? "ends" : "stops"} at ${score}`,
  more: (edits: number) => `and ${count(edits)} more, which --json lists`,
  edits: EDIT_WORDS,
};

const tr: typeof en = {
  moves: (moves) => moves > 0 ? `${moves} hamle` : "hamle yok",
  noDate: "tarihsiz",
  game: (number) => `${number}. oyun`,
  line: (line) => `${line}. satır`,
  mends: (edits) => edits > 0 ? `${edits} olası düzeltme var` : "tek bir düzeltme yetmiyor",
  endsAt: (score, finished) => `${score} ${finished ? "biter" : "durumunda kalır"}`,
  more: (edits) => `${edits} tane daha var; --json hepsini listeler`,
  edits: {
    missing: (pit, move, side) =>
      `${move ? `${move}. hamleden önce` : "sonda"} ${side ? `P${side} ` : ""}kuyu ${pit} eksik`,
    changed: (move, pit, written) => `${move}. hamle kuyu ${written} değil, kuyu ${pit} olmalı`,
    doubled: (move, pit) => `${move}. hamle (kuyu ${pit}) iki kez yazılmış`,
    swapped: (move, pit, next) => `${move}. ve ${move + 1}. hamleler (kuyu ${pit} ve ${next}) yer değiştirmiş`,
  },
};

export const GAMES_WORDS = { en, tr };

export function gameListing({ game, last, file, line }: ArchiveGame, language: Language): string {
  const say = GAMES_WORDS[language];
  const { tags, moves } = game, players = `${playerName(game, 1)} vs ${playerName(game, 2)}`;
  const recorded = `${tags.Result}${tags.Termination ? ` (${tags.Termination})` : ""}`;
  const played = `${moves.length > 0 ? scoreText(game, last, language) : recorded}, ${say.moves(moves.length)}`;
  return `${file}:${line}  ${tags.Date ?? say.noDate}  ${players}  ${tags.Set ? `set ${tags.Set}: ` : ""}${played}`;
}

export function repairLines({ file, line, number }: RejectedGame, repairs: Repair[], language: Language): string[] {
  const say = GAMES_WORDS[language], more = repairs.length - REPAIRS_SHOWN;
  const heading = `${file}:${line}  ${say.game(number)}: ${say.mends(repairs.length)}`;
  if (repairs.length === 0) return [heading];
  const rows = repairs.slice(0, REPAIRS_SHOWN).map(({ likelihood, edit, line, score, finished }) => [
    `  ${likelihood < 0.005 ? "<" : ""}${percent(Math.max(likelihood, 0.01), 0, language)}`,
    `${say.line(line)}: ${edit}`,
    say.endsAt(score.join("-"), finished),
  ]);
  return [heading, ...table(rows, "rll").split("\n"), ...more > 0 ? [`  ${say.more(more)}`] : []];
}
