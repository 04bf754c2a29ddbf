// Friends: a game with someone at another screen.
import { replay } from "../../../../engine/notation/game.ts";
import { recordOf } from "../../../../engine/notation/results.ts";
import { GameState } from "../../../../engine/rules/game_state.ts";
import { TIME_CONTROLS, timesLeft } from "../../../../engine/search/clock.ts";
import { button, fill, h, latestOnly, row, type Screen, select } from "../../dom.ts";
import { moveList } from "../../parts/move_list.ts";
import { toast } from "../../parts/notices.ts";
import { mpgnButtons } from "../../parts/share.ts";
import { Stage } from "../../parts/stage.ts";
import { words } from "../../words/words.ts";
import { reviewInStudy } from "../study/study_state.ts";
import type { Link, RemoteGame } from "./link.ts";
import { peer, peerLink } from "./peer_link.ts";
import { createRoom, joinRoom, roomLink, seat } from "./room_link.ts";

const START = GameState.start();

/** `fetch` throws a TypeError when nothing answers. */
const tellFailure = (error: Error): void => toast(error instanceof TypeError ? words().noServer : error.message);

function lobby(onChoice: () => void): HTMLElement[] {
  const say = words();
  const limits = { maxlength: 6, size: 6, autocapitalize: "characters" };
  const code = h("input", { type: "text", class: "code", "aria-label": say.roomCode, ...limits });
  const then = (work: Promise<void>): Promise<void> => work.then(onChoice, tellFailure);
  const onsubmit = (event: Event): void => (event.preventDefault(), void then(joinRoom(code.value)));
  let timeControl = "casual";
  const create = row(
    select(say.clock, say.clocks as Record<string, string>, timeControl, (choice) => timeControl = choice),
    button(say.createRoom, () => then(createRoom(TIME_CONTROLS[timeControl])), { class: "primary" }),
  );
  const codeField = h("label", { class: "field" }, say.roomCode, code);
  const join = h("form", { class: "row", onsubmit }, codeField, h("button", {}, say.join));
  const connect = row(button(say.connectDirectly, () => (peer.save({ active: true }), onChoice())));
  const section = (title: string, help: string, ...controls: HTMLElement[]): HTMLElement =>
    h("section", { class: "stack card" }, h("h2", {}, title), h("p", {}, help), controls);
  return [section(say.inARoom, say.roomHelp, create, join), section(say.directly, say.directHelp, connect)];
}

function playRemotely(root: HTMLElement, signal: AbortSignal, onLeave: () => void): void {
  const say = words();
  const stage = new Stage(signal, sow);
  const controls = row();
  const details = h("div");
  const list = h("div");
  let latest: RemoteGame | undefined;
  let shown: Pick<RemoteGame, "round" | "side" | "moves"> | undefined;
  let drawn = "";
  let animating = false;
  const link: Link = seat.value.room ? roomLink(signal, receive, onLeave) : peerLink(signal, receive);
  const names = (): string[] =>
    [1, 2].map((side) => `${say.player(side)} (${side === latest!.side ? say.you : say.friend})`);
  const record = () => recordOf(START, latest?.moves ?? [], [say.player(1), say.player(2)], latest?.end);

  function sow(pit: number): void {
    stage.board.show(START.after(...latest!.moves));
    drawn = "";
    link.move(pit);
  }

  function draw({ side, moves, end, rematch, waiting }: RemoteGame): void {
    const state = START.after(...moves);
    const over = state.gameOver || end !== null;
    stage.board.show(state, { playable: !over && !waiting && state.player === side, lastPit: moves.at(-1) });
    stage.showPlayers(state, names(), end);
    if (waiting) stage.status.textContent = waiting;
    fill(details, link.details());
    fill(list, moveList(replay({ start: START, moves })));
    const asked = rematch.includes(side);
    const offer = asked ? say.rematchAsked : rematch.length > 0 ? say.acceptRematch : say.rematch;
    fill(
      controls,
      over && button(offer, link.rematch, { class: "primary", disabled: asked }),
      over
        ? button(say.reviewGame, () => reviewInStudy(record()))
        : button(say.resign, link.resign, { disabled: Boolean(waiting) }),
      button(say.leave, () => (link.leave(), onLeave())),
    );
  }

  /** Plays out the moves that are new, one after another, however fast they arrive. */
  async function receive(game: RemoteGame): Promise<void> {
    latest = game;
    if (animating) return;
    animating = true;
    while (shown?.round === latest.round && shown.moves.length < latest.moves.length && !signal.aborted) {
      const before = START.after(...shown.moves);
      const pit = latest.moves[shown.moves.length];
      shown = { ...shown, moves: [...shown.moves, pit] };
      await stage.board.animate(before, [pit]);
    }
    animating = false;
    if (shown?.side !== latest.side) stage.board.turnTo(latest.side);
    shown = latest;
    const gist = JSON.stringify({ ...latest, clock: null });
    if (gist !== drawn) draw(latest);
    drawn = gist;
  }

  const timer = setInterval(() => {
    if (latest?.clock) stage.showClocks(timesLeft(latest.clock, START.after(...latest.moves).player, Date.now()));
  }, 100);
  signal.addEventListener("abort", () => clearInterval(timer));
  stage.board.show(START);
  root.append(
    h("div", {}, stage.element, controls),
    h("aside", { class: "stack card" }, details, list, row(mpgnButtons(record))),
  );
}

export const friends: Screen = async (root, signal, query) => {
  const nextView = latestOnly(signal);
  const heading = root.firstChild;
  function draw(): void {
    const view = nextView();
    const playing = Boolean(seat.value.room) || peer.value.active;
    fill(root, heading, !playing && lobby(draw));
    root.classList.toggle("lobby", !playing);
    if (playing && !view.aborted) playRemotely(root, view, draw);
  }
  if (query.has("room")) {
    await joinRoom(query.get("room")!).catch(tellFailure);
    history.replaceState(null, "", "#friends");
  }
  draw();
};
