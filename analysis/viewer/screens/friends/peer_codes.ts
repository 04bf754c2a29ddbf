// The invite and the reply that players carry to each other, each one line of text.
import { firstGame, type PeerGame, turnedRound } from "./peer_game.ts";

export interface PeerCode {
  version: 1;
  /** The game's, which stays the same through rematches and new connections. */
  id: string;
  description: RTCSessionDescriptionInit;
  /** The sender's view, from which a friend who has lost theirs can carry on. The first release sent none of these. */
  game: PeerGame;
  sender?: string;
  /** Tells one invite from another. A reply repeats it. */
  invite?: string;
}

export const codeText = (code: PeerCode): string => btoa(JSON.stringify(code));

/** Undefined unless it is whole, and its game is legal. */
export function parseCode(text: string): PeerCode | undefined {
  try {
    const code: PeerCode = JSON.parse(atob(text.replace(/\s/g, "")));
    const { type } = code.description, { game = firstGame(type === "offer" ? 1 : 2) } = code;
    turnedRound(game);
    return typeof code.id === "string" && (type === "offer" || type === "answer") ? { ...code, game } : undefined;
  } catch {
    return undefined;
  }
}
