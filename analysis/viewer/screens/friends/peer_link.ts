// A game over a direct connection. The players carry an invite and a reply to each other, by any means.
import { type Child, sleep } from "../../dom.ts";
import { CheckedGame } from "../../kept/checked_game.ts";
import { newId, Saved } from "../../kept/saved.ts";
import type { RemoteGame } from "../../kept/seats.ts";
import { agrees } from "../../parts/notices.ts";
import { words } from "../../words/words.ts";
import { HandshakeForm, type PeerNews } from "./handshake_form.ts";
import { type Holdup, keepRemote, type Link, resigned } from "./link.ts";
import { PeerConnection } from "./peer_connection.ts";
import { askRematch, firstGame, isBlank, mergePeer, type PeerGame, turnedRound } from "./peer_game.ts";

const CONNECTING_MILLISECONDS = 15_000;

/** An invite or a reply. It travels as one line of text, which is its JSON in Base64. */
interface PeerCode {
  /** The game's id, which stays the same through rematches and new connections. */
  id: string;
  description: RTCSessionDescriptionInit;
  /** The sender's view of the game, from which a friend who has lost theirs can carry on. */
  game: PeerGame;
  sender: string;
  /** The invite's id, which a reply repeats. */
  invite: string;
}

/** Returns undefined unless the code has all its fields, and its game is legal. */
function parseCode(text: string): PeerCode | undefined {
  try {
    const code: PeerCode = JSON.parse(atob(text.replace(/\s/g, "")));
    turnedRound(code.game);
    const hasIds = [code.id, code.sender, code.invite].every((id) => typeof id === "string");
    return hasIds && ["offer", "answer"].includes(code.description.type) ? code : undefined;
  } catch {
    return undefined;
  }
}

const NO_GAME = { active: false, id: "", game: firstGame(1), friendHasLeft: false };

/** The game outlives its connection, so a new invite and reply carry on from where it stopped. `own` signs our codes. */
export const peer = new Saved("peer", { ...NO_GAME, own: newId() }, {
  perTab: true,
  revive(stored: typeof NO_GAME & { own: string }) {
    // This throws at a damaged game.
    turnedRound(stored.game);
    return stored;
  },
});

export class PeerLink implements Link {
  readonly #form = new HandshakeForm(() => this.#invite(), (text) => this.#accept(text));
  #connection?: PeerConnection;
  /** The invite that the connection belongs to, and how far it has got. */
  #handshake?: { invite: string; stage: "invited" | "replied" | "answered" };
  /** Invites of ours that were dropped for the friend's. */
  readonly #crossed = new Set<string>();
  #wasOpen = false;

  constructor(private readonly onNews: () => void) {}

  get remote(): RemoteGame {
    const { id, game: { round, side, moves, resigned, rematch } } = peer.value;
    const end = resigned && { loser: resigned, cause: "resignation" as const };
    return { id: `${id} ${round}`, side, game: CheckedGame.bare(moves), end, clock: null, rematch };
  }

  get holdup(): Holdup | undefined {
    return peer.value.friendHasLeft ? "friendLeft" : this.#connection?.isOpen ? undefined : "notConnected";
  }

  get canAct(): boolean {
    return !this.holdup;
  }

  #update(game: PeerGame): void {
    peer.save({ game });
    keepRemote(this.remote);
    this.#connection?.send(JSON.stringify(game));
    this.onNews();
  }

  #onChange(): void {
    const { isOpen, isClosed } = this.#connection!;
    if (isOpen) this.#form.clear();
    else if (isClosed && !this.#wasOpen) this.#form.tell("noConnection");
    this.#wasOpen ||= isOpen;
    this.#update(peer.value.game);
  }

  #onMessage(text: string): void {
    try {
      const theirs = JSON.parse(text), game = mergePeer(peer.value.game, theirs);
      peer.save({ friendHasLeft: theirs.hasLeft === true });
      if (JSON.stringify(game) !== JSON.stringify(peer.value.game)) this.#update(game);
    } catch {
      this.#form.tell("gamesDiffer");
      this.#connection?.close();
    }
    this.onNews();
  }

  async #describe(invite: string, offer?: RTCSessionDescriptionInit): Promise<string> {
    this.#connection?.close();
    this.#connection = new PeerConnection(() => this.#onChange(), (text) => this.#onMessage(text));
    this.#handshake = { invite, stage: offer ? "replied" : "invited" };
    this.#wasOpen = false;
    const description = await this.#connection.describe(offer);
    const { id, own, game } = peer.value;
    return btoa(JSON.stringify({ id, description, game, sender: own, invite } satisfies PeerCode));
  }

  async #invite(): Promise<void> {
    peer.save({ id: peer.value.id || newId() });
    this.#form.showCode("sendInvite", await this.#describe(newId()));
  }

  /** Settles which game the two will play: ours, or else theirs. False if the person will not go on. */
  async #agreeOnGame({ id, game }: PeerCode): Promise<boolean> {
    const say = words();
    if (id === peer.value.id) return true;
    if (!isBlank(peer.value.game)) {
      // A friend whose tab was closed has lost the game, and takes it from our reply.
      if (isBlank(game) && !await agrees(say.blankInvite, say.newGame, say.keepOurs)) return true;
      if (!isBlank(game) && !await agrees(say.otherGame, say.playTheirs)) return false;
    }
    peer.save({ id, game: turnedRound(game) });
    return true;
  }

  async #reply(code: PeerCode): Promise<PeerNews | undefined> {
    const earlier = this.#handshake;
    if (earlier?.stage === "replied" && earlier.invite === code.invite) return "alreadyReplied";
    if (!await this.#agreeOnGame(code)) return;
    if (earlier?.stage === "invited") this.#crossed.add(earlier.invite);
    this.#form.showCode("sendReply", await this.#describe(code.invite, code.description));
    this.onNews();
  }

  async #takeReply(code: PeerCode): Promise<PeerNews> {
    const connection = this.#connection, { invite, stage } = this.#handshake ?? {};
    if (this.#crossed.has(code.invite)) return "crossedInvites";
    if (!connection || stage === "replied" || code.invite !== invite) return "staleReply";
    if (stage === "answered") return "usedReply";
    // The channel can open before the answer's promise settles, and the two games are compared at once.
    if (code.id !== peer.value.id) peer.save({ id: code.id, game: turnedRound(code.game) });
    await connection.takeAnswer(code.description);
    this.#handshake = { invite: code.invite, stage: "answered" };
    sleep(CONNECTING_MILLISECONDS).then(() =>
      connection === this.#connection && !this.#wasOpen && this.#form.tell("noConnection")
    );
    return "connecting";
  }

  async #accept(text: string): Promise<PeerNews | undefined> {
    const code = parseCode(text);
    if (!code) return "badCode";
    if (code.sender === peer.value.own) return "ownCode";
    return await (code.description.type === "offer" ? this.#reply(code) : this.#takeReply(code));
  }

  details(): Child {
    return this.holdup === "notConnected" && this.#form.draw();
  }

  move(pit: number): void {
    const { game } = peer.value;
    this.#update({ ...game, moves: [...this.remote.game.with([...game.moves, pit]).moves] });
  }

  resign(): void {
    this.#update({ ...peer.value.game, resigned: peer.value.game.side });
  }

  rematch(): void {
    this.#update(askRematch(peer.value.game, peer.value.game.side));
  }

  leave(): void {
    const { game } = peer.value;
    if (this.canAct) keepRemote(resigned(this.remote));
    this.#connection?.send(JSON.stringify({ ...game, resigned: game.resigned ?? game.side, hasLeft: true }));
    this.#connection?.close();
    peer.save(NO_GAME);
  }
}
