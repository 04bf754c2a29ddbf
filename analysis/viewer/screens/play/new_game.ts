// Starting a game in place of the one in play, which is put aside and can be taken up again.
import { button, fill, h, row, select, stack } from "../../dom.ts";
import { keepRecent, recent, recentGame } from "../../kept/recent.ts";
import { recentList } from "../../parts/game_list.ts";
import { words } from "../../words/words.ts";
import {
  inPlay,
  newSitting,
  ownSide,
  recordOfSitting,
  restoredSitting,
  type Sitting,
  type StoredSitting,
  withClockStopped,
} from "./sitting.ts";

/** Returns the form, the way back to the last game, and the list of earlier ones. */
export function gameChoosers(
  signal: AbortSignal,
  onStart: () => void,
): Record<"form" | "wayBack" | "earlier", HTMLElement> {
  const say = words(), seats = [...inPlay.value.seats];
  const wayBack = h("div", { class: "row way-back" });
  const earlier = stack();
  let { timeControl } = inPlay.value;

  function replaceWith(next: Sitting): void {
    const last = withClockStopped(inPlay.value, Date.now());
    const isWorthKeeping = last.game.moves.length > 0 && last.id !== next.id;
    const sitting = { ...last, game: last.game.toJSON() };
    if (isWorthKeeping) keepRecent(last.id, "play", recordOfSitting(last), { sitting, side: ownSide(last) });
    if (last.id !== next.id) inPlay.save(next);
    onStart();
    drawEarlier();
    const goBack = button(say.goBack, () => takeUp(last.id));
    fill(wayBack, isWorthKeeping && [h("span", { class: "faint" }, say.putAside), goBack]);
  }

  /** As it is kept now, since another tab may have carried it on. */
  function takeUp(id: string): void {
    const kept = recentGame(id);
    if (kept) replaceWith({ ...restoredSitting(kept.sitting as StoredSitting), date: kept.game.tags.Date ?? "" });
  }

  function drawEarlier(): void {
    const games = recent.value.games.filter(({ id, sitting }) => sitting && id !== inPlay.value.id);
    fill(earlier, recentList(games, ({ id }) => takeUp(id)));
  }

  const players = seats.map((seat, i) => select(say.player(i + 1), say.seats, seat, (choice) => seats[i] = choice));
  const clocks = select(say.clock, say.clocks as Record<string, string>, timeControl, (choice) => timeControl = choice);
  const start = button(say.newGame, () => replaceWith(newSitting([...seats], timeControl)), { class: "primary" });
  drawEarlier();
  for (const part of [recent, inPlay]) part.follow(signal, drawEarlier);
  return { form: h("div", { class: "stack card" }, row(players), row(clocks, start)), wayBack, earlier };
}
