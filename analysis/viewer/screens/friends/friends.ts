// Friends: a game with someone at another screen.
import { button, fill, h, latestOnly, row, type Screen } from "../../dom.ts";
import { showProblem } from "../../intake/open_files.ts";
import { openInStudy } from "../../kept/desk.ts";
import type { RemoteGame } from "../../kept/seats.ts";
import { moveList } from "../../parts/move_list.ts";
import { agrees, withdrawNotice } from "../../parts/notices.ts";
import { mpgnButtons } from "../../parts/share.ts";
import { Stage } from "../../parts/stage.ts";
import { reasonOf, words } from "../../words/words.ts";
import { isForGood, isSettled, type Link, recordOfRemote } from "./link.ts";
import { enterRoom, lobby } from "./lobby.ts";
import { currentLink, leaveGame, leaveWarning, sessionEvents } from "./session.ts";

function playRemotely(root: HTMLElement, signal: AbortSignal, link: Link, onLeave: () => void): void {
  const say = words();
  const stage = new Stage(signal, (pit) => link.move(pit));
  const controls = row(),
    details = h("div"),
    moves = h("div", { class: "stack" }),
    unknown = h("p", { class: "status" });
  let shown: RemoteGame | null = null;

  async function resign(): Promise<void> {
    const { id } = link.remote!;
    if (await agrees(say.confirmResign, say.resign) && link.remote!.id === id && !isSettled(link.remote!)) {
      link.resign();
    }
  }

  async function leave(): Promise<void> {
    const question = `${say.confirmLeave} ${leaveWarning()}`;
    if (!isForGood(link.holdup) && !await agrees(question, say.leave)) return;
    leaveGame();
    onLeave();
  }

  function gameButtons(remote: RemoteGame): (HTMLElement | false)[] {
    const { side, rematch, game } = remote, { holdup, canAct } = link;
    const isGone = isForGood(holdup), asked = rematch.includes(side);
    const offer = asked ? say.rematchAsked : rematch.length > 0 ? say.acceptRematch : say.rematch;
    if (!isSettled(remote) && !isGone) return [button(say.resign, resign, { disabled: !canAct })];
    return [
      !isGone && button(offer, () => link.rematch(), { class: "primary", disabled: asked || Boolean(holdup) }),
      game.moves.length > 0 &&
      button(say.reviewGame, () => openInStudy(recordOfRemote(remote), "review", stage.board.near)),
    ];
  }

  function drawGame(remote: RemoteGame): void {
    const { game, side } = remote, { holdup, canAct } = link, record = recordOfRemote(remote);
    const names = [1, 2].map((seat) => `${say.player(seat)} (${seat === side ? say.you : say.friend})`);
    if (shown?.side !== side) stage.board.turnTo(side);
    const playable = canAct && !isSettled(remote) && game.stateAt().player === side;
    stage.show(record, names, { playable, animated: shown?.id === remote.id });
    const outcome = isSettled(remote) ? `${stage.status.textContent}. ` : "";
    if (holdup) stage.status.textContent = outcome + say[holdup];
    fill(moves, moveList(game), row(mpgnButtons(() => record)));
  }

  function drawAll(): void {
    const { remote, holdup } = link;
    // With no news of the game, any board would be a false one.
    stage.element.hidden = !remote;
    fill(unknown, !remote && holdup && say[holdup]);
    if (remote) drawGame(remote);
    shown = remote;
    fill(details, link.details());
    fill(controls, remote && gameButtons(remote), button(say.leave, leave));
  }

  const timer = setInterval(() => stage.showClocks(link.timesLeft?.(Date.now())), 100);
  signal.addEventListener("abort", () => clearInterval(timer));
  sessionEvents.addEventListener("news", drawAll, { signal });
  root.append(
    h("div", { class: "table" }, stage.element, unknown, controls),
    h("aside", { class: "stack card" }, details, moves),
  );
  drawAll();
}

export const friends: Screen = async (root, signal, query) => {
  const nextView = latestOnly(signal);
  const heading = root.firstChild;
  function draw(): void {
    const view = nextView(), link = currentLink();
    fill(root, heading, !link && lobby(view, () => (withdrawNotice("problem"), draw())));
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
