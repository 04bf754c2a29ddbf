// Opening games, and the list of them.
import type { Game } from "../../../../engine/notation/game.ts";
import { ALL_RULES, type RulesName } from "../../../../engine/rules/rule_sets.ts";
import { START_SIZES } from "../../../../engine/rules/sowing.ts";
import { fold } from "../../../../engine/text.ts";
import { asset } from "../../assets.ts";
import { button, type Child, fill, h, row, select } from "../../dom.ts";
import { openFiles, openText, problemText, readAgain, reading, showProblem } from "../../intake/open_files.ts";
import type { Problem } from "../../intake/read_games.ts";
import { filePicker } from "../../intake/sources.ts";
import { CheckedGame } from "../../kept/checked_game.ts";
import { desk, studyView } from "../../kept/desk.ts";
import { recent, type RecentGame } from "../../kept/recent.ts";
import { newId } from "../../kept/saved.ts";
import { detailsOf, gameButton, recentList } from "../../parts/game_list.ts";
import { words } from "../../words/words.ts";
import type { Study } from "./panel.ts";

const PAGE = 200;

/** How a list is being looked through. */
const browsing = new WeakMap<Game[], { search: string; listed: number; texts?: string[] }>();

function searchable(game: Game): string {
  const { Player1, Player2, Site, Date: date = "" } = game.tags;
  const yearFirst = date.split(/[-.]/);
  const dates = [yearFirst, yearFirst.toReversed()].flatMap((parts) => [...".-/"].map((mark) => parts.join(mark)));
  return fold([Player1, Player2, Site, ...dates, ...detailsOf(game.tags)].join("\n"));
}

/** A phrase that some games have finds only those, so that "round 2" does not also find the year. */
function indicesFor(search: string, texts: string[]): number[] {
  const having = (parts: string[]): number[] =>
    [...texts.keys()].filter((index) => parts.every((part) => texts[index].includes(part)));
  const phrase = fold(search), exact = having([phrase]);
  return exact.length > 0 ? exact : having(phrase.split(" "));
}

function gameList(pick: (id: string, game: () => CheckedGame) => void): Child {
  const say = words();
  const { list } = desk, { games } = list;
  const view = browsing.get(games) ?? { search: "", listed: PAGE };
  const found = h("div");
  browsing.set(games, view);

  function item(index: number): HTMLElement {
    const game = games[index], id = list.idOf(index);
    const place = { number: index + 1, isCurrent: id === desk.place.id };
    return gameButton(game, detailsOf(game.tags), () => pick(id, () => CheckedGame.of(game)), place);
  }

  function draw(): void {
    const matching = view.search ? indicesFor(view.search, view.texts ??= games.map(searchable)) : [...games.keys()];
    const unlisted = matching.length - view.listed;
    const more = unlisted > 0 &&
      h("li", {}, button(say.showMore(unlisted), () => (view.listed += PAGE, draw()), { class: "more" }));
    fill(
      found,
      h("p", { class: "faint" }, say.listed(matching.length, games.length)),
      h("ul", { class: "games scroll" }, matching.slice(0, view.listed).map(item), more),
    );
  }

  const filter = h("input", { type: "search", value: view.search, "aria-label": say.search, placeholder: say.search });
  filter.oninput = () => {
    Object.assign(view, { search: filter.value, listed: PAGE });
    draw();
  };
  draw();
  return [filter, found];
}

async function openSample(): Promise<void> {
  const name = "sample.mpgn";
  await asset(name).then(
    (bytes) => openFiles([{ file: new File([bytes], name) }]),
    () => showProblem({ file: name, cause: words().unreadable }),
  );
}

export async function gamesPanel({ refresh, signal }: Study): Promise<Child> {
  const say = words();
  const { problems, problemCount, layouts, draft, pitNumbers, rules, stones } = reading.value;
  const paragraphs = async (said: Problem[]) =>
    (await Promise.all(said.map(problemText))).map((text) => h("p", {}, text));
  const [listed, howRead] = await Promise.all([problems, layouts].map(paragraphs));
  const ruleSets = {
    auto: say.notGiven,
    ...Object.fromEntries(ALL_RULES.map((name) => [name, name])),
  } as Record<RulesName | "auto", string>;
  const pasted = h("textarea", { rows: 3, "aria-label": say.pasteHere, placeholder: say.pasteHere }, draft);
  const sizes = Object.fromEntries(START_SIZES.map((size) => [size, `${size}`]));
  pasted.oninput = () => reading.save({ draft: pasted.value });

  function pick(id: string, game: () => CheckedGame): void {
    desk.pick(id, game);
    studyView.save({ panel: "moves" });
    refresh();
  }

  function pickRecent({ id, from, game, side }: RecentGame): void {
    if (side) studyView.save({ near: side });
    // Work on a game is kept apart from the game as it was played or pasted.
    pick(from === "study" ? id : newId(), () => CheckedGame.fromJSON(game));
  }

  const earlier = h("div", { class: "stack" }, recentList(recent.value.games, pickRecent));
  recent.follow(signal, () => fill(earlier, recentList(recent.value.games, pickRecent)));
  return [
    row(
      filePicker(say.openFiles, openFiles, { primary: true }),
      filePicker(say.openFolder, openFiles, { folder: true }),
      button(say.sample, openSample),
    ),
    problemCount > 0 &&
    h(
      "div",
      { class: "problems scroll", role: "alert", tabindex: 0 },
      h("b", {}, say.problems(problemCount, listed.length)),
      listed,
    ),
    howRead.length > 0 &&
    h("div", { class: "layouts faint scroll", role: "note", "aria-label": say.howRead, tabindex: 0 }, howRead),
    desk.list.games.length > 0 && gameList(pick),
    pasted,
    row(button(say.openPasted, () => openText(pasted.value))),
    select(say.pitNumbers, say.numberings, pitNumbers, (pitNumbers) => readAgain({ pitNumbers })),
    select(say.untaggedRules, ruleSets, rules, (rules) => readAgain({ rules })),
    select(say.untaggedStones, sizes, `${stones}`, (size) => readAgain({ stones: Number(size) })),
    earlier,
  ];
}
