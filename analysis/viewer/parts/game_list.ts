import type { Game, Tags } from "../../../engine/notation/game.ts";
import { endingOf } from "../../review/ending.ts";
import { button, type Child, h } from "../dom.ts";
import { restoredGame } from "../kept/checked_game.ts";
import type { RecentGame } from "../kept/recent.ts";
import { language, words } from "../words/words.ts";
import { namesIn } from "./stage.ts";

/** The date, event and round, where they are known. */
export function detailsOf({ Date: date, Event: event, Round: round }: Tags): string[] {
  const isKnown = (text = ""): boolean => /[^?.\s-]/.test(text);
  return [date, event, isKnown(round) ? words().round(round) : ""].filter((text) => isKnown(text));
}

/** A line of a list of games: who played, the result, and smaller details under them. */
export function gameButton(
  game: Game,
  details: string[],
  onPick: () => void,
  { number = 0, isCurrent = false } = {},
): HTMLElement {
  const names = namesIn(game), ending = endingOf(game, { names, language: language() });
  const { Result: recorded = "*" } = game.tags;
  const below = ending && ending.cause !== "stones" ? [ending.text, ...details] : details;
  const parts = [
    h("bdi", {}, number > 0 && `${number}. `, names.join(" – ")),
    h("span", { class: "faint" }, ending?.result ?? (recorded === "*" ? words().unfinished : recorded)),
    h("small", { class: "faint" }, below.map((detail, at) => [at > 0 && " · ", h("bdi", {}, detail)])),
  ];
  return h("li", {}, button(parts, onPick, { "aria-current": isCurrent && "true" }));
}

export function recentList(games: RecentGame[], onPick: (picked: RecentGame) => void): Child {
  const say = words();
  const dates = new Intl.DateTimeFormat(language(), { dateStyle: "medium", timeStyle: "short" });
  const items = games.map((kept) => {
    const { game, from, time } = kept;
    const details = [
      from === "pasted" ? say.pasted : say.screens[from],
      dates.format(time),
      say.moveCount(game.moves.length),
    ];
    return gameButton(restoredGame(game), details, () => onPick(kept));
  });
  return games.length > 0 && [h("h2", {}, say.recentGames), h("ul", { class: "games recent scroll" }, items)];
}
