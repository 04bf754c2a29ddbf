// Friends: a game with someone at another screen.
import { timesLeft } from "../../../../engine/search/clock.ts";
import { button, fill, h, latestOnly, row, type Screen } from "../../dom.ts";
import { showProblem } from "../../intake/open_files.ts";
import { beginsWith } from "../../kept/checked_game.ts";
import { openInStudy } from "../../kept/desk.ts";
import type { RemoteGame } from "../../kept/seats.ts";
import { moveList } from "../../parts/move_list.ts";
import { withdrawNotice } from "../../parts/notices.ts";
import { agrees } from "../../parts/question.ts";
import { mpgnButtons } from "../../parts/share.ts";
import { Stage } from "../../parts/stage.ts";
import { reasonOf, words } from "../../words/words.ts";
import { isForGood, type Link } from "./link.ts";
import { enterRoom, lobby } from "./lobby.ts";
import { currentLink, isSettled, leaveGame, recordOfRemote, sessionEvents } from "./session.ts";

function playRemotely(root: HTMLElement, signal: AbortSignal, link: Link, onLeave: () => void): void {
  const say = words();
  const stage = new Stage(signal, (pit) => link.move(pit));
  const controls = row(),
    details = h("div"),
    moves = h("div", { class: "stack" }),
    unknown = h("p", { class: "status" });
  let shown: RemoteGame | null = null;
  let isAnimating = false;

  async function resign(): Promise<void> {
    const { id } = link.remote!;
    if (await agrees(say.confirmResign, say.resign) && link.remote!.id === id && !isSettled(link.remote!)) {
      link.resign();
    }
  }

  async function leave(): Promise<void> {
    const { remote, holdup } = link;
    const isPlaying = remote && !isSettled(remote) && (!holdup || holdup === "sending");
    if (!isForGood(holdup) && !await agrees(isPlaying ? say.confirmLeaveGame : say.confirmLeave, say.leave)) return;
    leaveGame();
    onLeave();
  }

  function gameButtons(remote: RemoteGame): (HTMLElement | false)[] {
    const { side, rematch, game } = remote, { holdup } = link;
    const isGone = isForGood(holdup), asked = rematch.includes(side);
    const offer = asked ? say.rematchAsked : rematch.length > 0 ? say.acceptRematch : say.rematch;
    if (!isSettled(remote) && !isGone) return [button(say.resign, resign, { disabled: Boolean(holdup) })];
    return [
      !isGone && button(offer, () => link.rematch(), { class: "primary", disabled: asked || Boolean(holdup) }),
      game.moves.length > 0 && button(say.reviewGame, () => openInStudy(recordOfRemote(remote), "review")),
    ];
  }

  function drawGame(remote: RemoteGame): void {
    const { game, side } = remote, { holdup } = link, state = game.stateAt(), record = recordOfRemote(remote);
    const names = [1, 2].map((seat) => `${say.player(seat)} (${seat === side ? say.you : say.friend})`);
    if (shown?.side !== side) stage.board.turnTo(side);
    stage.board.show(state, {
      playable: !isSettled(remote) && !holdup && state.player === side,
      lastPit: game.moves.at(-1),
    });
    stage.showPlayers(state, names, record);
    const outcome = isSettled(remote) ? `${stage.status.textContent}. ` : "";
    if (holdup && holdup !== "sending") stage.status.textContent = outcome + say[holdup];
    fill(moves, moveList(game), row(mpgnButtons(() => record)));
  }

  /** Plays out the moves that are new, one after another, however fast they arrive. */
  async function catchUp(): Promise<void> {
    if (isAnimating) return;
    const { remote, holdup } = link, before = shown;
    const added = remote && before?.id === remote.id && beginsWith(remote.game.moves, before.game.moves)
      ? remote.game.moves.slice(before.game.moves.length)
      : [];
    if (added.length > 0) {
      [shown, isAnimating] = [remote, true];
      await stage.board.animate(before!.game.stateAt(), added);
      isAnimating = false;
      return signal.aborted ? undefined : catchUp();
    }
    // With no news of the game, any board would be a false one.
    stage.element.hidden = !remote;
    fill(unknown, !remote && holdup && say[holdup]);
    if (remote) drawGame(remote);
    shown = remote;
    fill(details, link.details());
    fill(controls, remote && gameButtons(remote), button(say.leave, leave));
  }

  const timer = setInterval(() => {
    const { clock, game } = link.remote ?? {};
    if (clock) stage.showClocks(timesLeft(clock, game!.stateAt().player, Date.now()));
  }, 100);
  signal.addEventListener("abort", () => clearInterval(timer));
  sessionEvents.addEventListener("news", catchUp, { signal });
  root.append(
    h("div", { class: "table" }, stage.element, unknown, controls),
    h("aside", { class: "stack card" }, details, moves),
  );
  catchUp();
}

export const friends: Screen = async (root, signal, query) => {
  const nextView = latestOnly(signal);
  const heading = root.firstChild;
  function draw(): void {
    const view = nextView(), link = currentLink();
    fill(root, heading, !link && lobby(() => (withdrawNotice("problem"), draw())));
    root.classList.toggle("lobby", !link);
    if (link && !view.aborted) playRemotely(root, view, link, draw);
  }
  const room = query.get("room");
  if (room !== null) {
    history.replaceState(null, "", "#friends");
    await enterRoom(room).catch((error) => showProblem({ file: words().badLink, cause: reasonOf(error) }));
  }
  draw();
};
