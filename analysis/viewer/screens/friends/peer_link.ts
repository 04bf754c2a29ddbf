// A game over a WebRTC data channel. The players carry an invite and a reply to each other, by any means.
import { button, type Child, fill, h, row, sleep, stack } from "../../dom.ts";
import { Saved } from "../../kept/saved.ts";
import { settings } from "../../kept/settings.ts";
import { toast } from "../../parts/notices.ts";
import { copyText } from "../../parts/share.ts";
import { words } from "../../words/words.ts";
import type { Link, OnGame } from "./link.ts";
import { askRematch, firstGame, mergePeer, type PeerGame } from "./peer_game.ts";

const GATHERING_MILLISECONDS = 4000;

/** The game outlives its connection, so a new invite and reply carry on from where it stopped. */
export const peer = new Saved("peer", { active: false, id: "", game: firstGame(1) }, { perTab: true });

/** The connection outlives a visit to another screen. */
let connection: RTCPeerConnection | undefined;
let channel: RTCDataChannel | undefined;
let onChange = (): void => {};

function update(game: PeerGame): void {
  peer.save({ game });
  if (channel?.readyState === "open") channel.send(JSON.stringify(game));
  onChange();
}

function connect(): RTCPeerConnection {
  connection?.close();
  const urls = settings.value.stun.split(/[\s,]+/).filter(Boolean).map((server) =>
    server.replace(/^(?!stuns?:)/, "stun:")
  );
  connection = new RTCPeerConnection({ iceServers: urls.length > 0 ? [{ urls }] : [] });
  connection.onconnectionstatechange = () => onChange();
  channel = connection.createDataChannel("mangala", { negotiated: true, id: 0 });
  channel.onopen = () => update(peer.value.game);
  channel.onclose = () => onChange();
  channel.onmessage = ({ data }) => {
    try {
      const game = mergePeer(peer.value.game, JSON.parse(data));
      if (JSON.stringify(game) !== JSON.stringify(peer.value.game)) update(game);
    } catch {
      toast(words().peerBrokeRules);
      connection?.close();
      onChange();
    }
  };
  return connection;
}

/** Our end of the connection as one line of text, once it knows its addresses. */
async function describe(own: RTCPeerConnection): Promise<string> {
  await own.setLocalDescription();
  for (let waited = 0; own.iceGatheringState !== "complete" && waited < GATHERING_MILLISECONDS; waited += 50) {
    await sleep(50);
  }
  return btoa(JSON.stringify({ version: 1, id: peer.value.id, description: own.localDescription }));
}

async function invite(): Promise<string> {
  if (!peer.value.id) peer.save({ id: Math.random().toString(36).slice(2), game: firstGame(1) });
  return await describe(connect());
}

/** Takes an invite and returns the reply, or takes a reply and returns nothing. */
async function accept(code: string): Promise<string> {
  const { id, description } = JSON.parse(atob(code.replace(/\s/g, "")));
  if (description.type === "answer") return await connection!.setRemoteDescription(description).then(() => "");
  const own = connect();
  await own.setRemoteDescription(description);
  if (id !== peer.value.id) peer.save({ id, game: firstGame(2) });
  return await describe(own);
}

function handshake(): HTMLElement {
  const say = words();
  const outgoing = stack();
  const incoming = h("textarea", { rows: 2, "aria-label": say.pasteCode, placeholder: say.pasteCode });
  const offer = (label: string) => (code: string): void => {
    const field = h("label", { class: "field" }, label, h("textarea", { rows: 2, readonly: true }, code));
    fill(outgoing, code && [field, row(button(say.copy, () => copyText(code)))]);
    incoming.value = "";
    onChange();
  };
  const stun = h("input", {
    type: "text",
    value: settings.value.stun,
    placeholder: "stun:host:3478",
    onchange: () => settings.save({ stun: stun.value }),
  });
  return stack(
    row(button(say.makeInvite, () => invite().then(offer(say.sendInvite), ({ message }) => toast(message)))),
    outgoing,
    incoming,
    row(button(say.useCode, () => accept(incoming.value).then(offer(say.sendReply), () => toast(say.badCode)))),
    h("details", {}, h("summary", {}, say.stunServers), h("label", { class: "field" }, say.stunHelp, stun)),
  );
}

export function peerLink(signal: AbortSignal, onGame: OnGame): Link {
  const say = words();
  const isOpen = (): boolean => channel?.readyState === "open" && connection?.connectionState === "connected";
  let form: Child = handshake();
  onChange = () => {
    const { round, side, moves, resigned, rematch } = peer.value.game;
    if (isOpen()) form = null;
    else form ??= handshake();
    const end = resigned && { loser: resigned, cause: "resignation" as const };
    if (!signal.aborted) {
      onGame({ round, side, moves, rematch, end, clock: null, waiting: isOpen() ? undefined : say.notConnected });
    }
  };
  queueMicrotask(onChange);
  return {
    details: () => form,
    move: (pit) => update({ ...peer.value.game, moves: [...peer.value.game.moves, pit] }),
    resign: () => update({ ...peer.value.game, resigned: peer.value.game.side }),
    rematch: () => update(askRematch(peer.value.game, peer.value.game.side)),
    leave() {
      connection?.close();
      peer.save({ active: false, id: "", game: firstGame(1) });
    },
  };
}
