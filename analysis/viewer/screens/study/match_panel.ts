import { clamp } from "../../../../engine/numbers.ts";
import { signed } from "../../../figures.ts";
import { fitRatings } from "../../../ratings/fit.ts";
import { pairedMatch } from "../../../ratings/match.ts";
import { ResultTable } from "../../../ratings/result_table.ts";
import { type Child, dataTable, h } from "../../dom.ts";
import { desk } from "../../kept/desk.ts";
import { words } from "../../words/words.ts";

function intervalBar(low: number, high: number, least: number, most: number): HTMLElement {
  const bar = h("span");
  bar.style.marginLeft = `${100 * (low - least) / (most - least)}%`;
  bar.style.width = `${100 * (high - low) / (most - least)}%`;
  return h("span", { class: "interval", "aria-hidden": "true" }, bar);
}

function ratings(): Child {
  const say = words();
  const match = pairedMatch(desk.list.distinct);
  const figure = (value: number | null, digits = 0): string => value === null ? "…" : signed(value, digits);
  if (match) {
    const { names, wins, draws, losses, pairs, elo, eloLow, eloHigh, los, margin } = match;
    return [
      h("h2", {}, h("bdi", {}, names[0]), " – ", h("bdi", {}, names[1])),
      dataTable(["", names[0]], [
        [say.winsDrawsLosses, `${wins} / ${draws} / ${losses}`],
        [say.pairs, pairs.join(" / ")],
        ["Elo", h("b", {}, elo === null ? "–" : signed(elo, 1))],
        [say.interval, (eloLow ?? eloHigh) === null ? "–" : say.range(figure(eloLow, 1), figure(eloHigh, 1))],
        [say.superiority, los === null ? "–" : clamp(100 * los, 0.1, 99.9).toFixed(1)],
        [say.meanMargin, margin === null ? "–" : signed(margin, 2)],
      ]),
    ];
  }
  const results = new ResultTable();
  for (const game of desk.list.distinct) results.addGame(game);
  const { players } = fitRatings(results);
  const ends = players.flatMap(({ elo, eloError }) => [elo - (eloError ?? 0), elo + (eloError ?? 0)]);
  if (players.length === 0) return h("p", {}, say.noMatch);
  return [
    dataTable(
      [say.name, "Elo", say.interval, say.games],
      players.map(({ name, elo, eloError, games, unbounded, group }) => [
        h("bdi", {}, name, unbounded && "\u00a0*", players.at(-1)!.group > 1 && ` (${group})`),
        eloError === null ? signed(elo) : `${signed(elo)} ± ${Math.ceil(eloError)}`,
        eloError === null ? "–" : intervalBar(elo - eloError, elo + eloError, Math.min(...ends), Math.max(...ends)),
        games,
      ]),
    ),
    h("p", { class: "faint" }, say.ratingsHelp),
  ];
}

export function matchPanel(): Child {
  const { length } = desk.list.copies;
  return [ratings(), length > 0 && h("p", { class: "faint" }, words().copiesLeftOut(length))];
}
