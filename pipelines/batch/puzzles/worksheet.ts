// Puzzles to print in black and white on A4, six to a page, with the answers on pages of their own.
import { drawBoard } from "../../../analysis/charts/board.ts";
import type { Puzzle } from "../../../analysis/puzzles/puzzle.ts";
import { turnsOf } from "../../../analysis/review/turns.ts";
import type { Language } from "../../../analysis/review/words.ts";
import { parsePosition } from "../../../engine/notation/position.ts";
import type { GameState } from "../../../engine/rules/game_state.ts";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import { labelOf } from "../../../engine/rules/sowing.ts";
import { dayText, document, drawing, type Html, htmlPage, markup, styleAt, turnsMarkup } from "../html.ts";
import { WORKSHEET_WORDS } from "./worksheet_words.ts";

const STYLE = styleAt(new URL("./worksheet.css", import.meta.url));
const PER_PAGE = 6;

type Words = typeof WORKSHEET_WORDS.en & { language: Language };

const namesFor = ({ player }: GameState, say: Words): string[] =>
  player === 1 ? [say.you, say.opponent] : [say.opponent, say.you];

function originOf({ game, date, ply, player, opponent, played }: Puzzle, say: Words): Html {
  const day = date && ` · ${dayText(date, say.language, true)}`;
  return markup`<p class="origin"><bdi>${player}</bdi> – <bdi>${opponent}</bdi>${day}<br>${
    say.origin(game!, ply!, labelOf(played!))
  }`;
}

function question(puzzle: Puzzle, number: number, state: GameState, say: Words): Html {
  const options = { pitNumbers: "label", names: namesFor(state, say), near: state.player, monochrome: true } as const;
  return markup`<figure><figcaption><b>${number}. ${say.goals[puzzle.goal]}</b>
<span>${say.difficulties[puzzle.difficulty]}</span></figcaption>${drawing(drawBoard(document, state, options))}
<p class="blank">${say.pit}</p>${puzzle.played !== undefined && originOf(puzzle, say)}</figure>
`;
}

function answer({ steps, tempting, played }: Puzzle, start: GameState, say: Words): Html {
  const [{ pit, values, refutations }] = steps, { capture, extraTurn } = start.play(pit);
  const lineOf = (moves: number[]): Html | false =>
    moves.length > 1 && markup` ${say.line} ${turnsMarkup(turnsOf({ start, moves }), namesFor(start, say))}`;
  const solution = steps.flatMap((step) => [step.pit, ...step.replies]);
  return markup`<li><b>${say.answer(labelOf(pit))}</b> ${say.atOnce(capture, extraTurn)} ${say.ending(values[pit])}${
    lineOf(solution)
  }
<br>${say.wrong(labelOf(tempting), played !== undefined, values[tempting])}${
    lineOf([tempting, ...refutations[tempting]])
  }
`;
}

export function worksheetOf(puzzles: Puzzle[], rules: RulesName, language: Language): string {
  const say = { ...WORKSHEET_WORDS[language], language };
  if (puzzles.length === 0) return htmlPage(language, say.title, STYLE, markup`<p>${say.none}`);
  const states = puzzles.map(({ position }) => parsePosition(position, rules));
  const questions = puzzles.map((puzzle, index) => question(puzzle, index + 1, states[index], say));
  const pages = Array.from(
    { length: Math.ceil(puzzles.length / PER_PAGE) },
    (_, page) =>
      markup`<section class="questions">${questions.slice(page * PER_PAGE, (page + 1) * PER_PAGE)}</section>`,
  );
  const body = markup`<p class="blank name">${say.name}</p>
<p>${say.guide} ${rules !== "mangala" && markup`<b>${say.rules}: ${rules}</b>`}</p>${pages}
<section class="answers"><h2>${say.answers}</h2><p>${say.answersGuide}
<ol>${puzzles.map((puzzle, index) => answer(puzzle, states[index], say))}</ol></section>`;
  return htmlPage(language, say.title, STYLE, body);
}
