// Puzzles to print in black and white on A4, six to a page, with the answers on pages of their own.
import type { Exercise } from "../../../analysis/puzzles/exercise.ts";
import { turnsOf } from "../../../analysis/review/turns.ts";
import type { Language } from "../../../analysis/review/words.ts";
import { studyRoute } from "../../../analysis/study_route.ts";
import { parsePosition } from "../../../engine/notation/position.ts";
import type { GameState } from "../../../engine/rules/game_state.ts";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import { labelOf } from "../../../engine/rules/sowing.ts";
import { boardMarkup, dayText, type Html, htmlPage, markup, styleAt, turnsMarkup } from "../html.ts";
import { WORKSHEET_WORDS } from "./worksheet_words.ts";

const STYLE = styleAt(new URL("./worksheet.css", import.meta.url));
const PER_PAGE = 6;

type Words = typeof WORKSHEET_WORDS.en & { language: Language };

interface WorksheetOptions {
  rules: RulesName;
  language: Language;
  /** Whose it is. Without one, it has a blank for the name. */
  player?: string;
  /** The viewer's address, for a link beside each answer. */
  viewer?: string;
}

const namesFor = ({ player }: GameState, say: Words): string[] =>
  player === 1 ? [say.you, say.opponent] : [say.opponent, say.you];

function originLine({ game, date, ply, player, opponent }: Exercise, say: Words): Html {
  const day = date && ` · ${dayText(date, say.language, true)}`;
  return markup`<p class="origin"><bdi>${player}</bdi> – <bdi>${opponent}</bdi>${day} · ${say.origin(game!, ply!)}`;
}

function question(exercise: Exercise, number: number, state: GameState, say: Words): Html {
  const options = { pitNumbers: "label", names: namesFor(state, say), near: state.player, monochrome: true } as const;
  return markup`<figure><figcaption><b>${number}. ${say.goals[exercise.best.value > 0 ? "win" : "draw"]}</b>
<span>${say.difficulties[exercise.difficulty]}</span></figcaption>${boardMarkup(state, options)}
<p class="blank">${say.pit}</p>${exercise.ply !== undefined && originLine(exercise, say)}</figure>
`;
}

function answer({ rightPits, best, wrong, ply }: Exercise, start: GameState, say: Words, viewer?: string): Html {
  const [pit] = best.moves, { capture, extraTurn } = start.play(pit);
  const lineOf = (moves: number[]): Html | false =>
    moves.length > 1 && markup`${say.line} ${turnsMarkup(turnsOf({ start, moves }), namesFor(start, say))}`;
  const link = viewer && markup`<a href="${viewer}#${studyRoute(start, [], start.player)}">${say.openInViewer}</a>`;
  return markup`<li><b>${say.answer(rightPits.map(labelOf))}</b> ${rightPits.length > 1 && say.best(labelOf(pit))}
${say.atOnce(capture, extraTurn)} ${say.ending(best.value)} ${lineOf(best.moves)}
<br>${say.wrong(labelOf(wrong.moves[0]), ply !== undefined, wrong.value)} ${lineOf(wrong.moves)} ${link}
`;
}

export function worksheetOf(exercises: Exercise[], { rules, language, player, viewer }: WorksheetOptions): string {
  const say = { ...WORKSHEET_WORDS[language], language };
  const title = player === undefined ? say.title : `${say.title}: ${player}`;
  if (exercises.length === 0) return htmlPage(language, title, STYLE, markup`<p>${say.none}`);
  const states = exercises.map(({ position }) => parsePosition(position, rules));
  const questions = exercises.map((exercise, index) => question(exercise, index + 1, states[index], say));
  const answers = exercises.map((exercise, index) => answer(exercise, states[index], say, viewer));
  const pages = Array.from(
    { length: Math.ceil(exercises.length / PER_PAGE) },
    (_, page) =>
      markup`<section class="questions">${questions.slice(page * PER_PAGE, (page + 1) * PER_PAGE)}</section>`,
  );
  const task = exercises.some(({ rightPits }) => rightPits.length > 1) ? say.anyRightPit : say.onlyRightPit;
  const body = markup`${player === undefined && markup`<p class="blank name">${say.name}</p>`}
<p>${say.guide} ${task} ${rules !== "mangala" && markup`<b>${say.rules}: ${rules}</b>`}</p>${pages}
<section class="answers"><h2>${say.answers}</h2><p>${say.answersGuide}<ol>${answers}</ol></section>`;
  return htmlPage(language, title, STYLE, body);
}
