// One end of a WebRTC data channel whose descriptions travel by hand, and may take minutes over it.
import { sleep } from "../../dom.ts";
import { settings } from "../../kept/settings.ts";

const GATHERING_MILLISECONDS = 4000;
/** Firefox gives up after 5 seconds with no new candidate. */
const REMINDER_MILLISECONDS = 2000;

export class PeerConnection {
  readonly #connection: RTCPeerConnection;
  readonly #channel: RTCDataChannel;

  constructor(onChange: () => void, onMessage: (text: string) => void) {
    const servers = settings.value.stun.split(/[\s,]+/).filter(Boolean);
    const urls = servers.map((server) => server.replace(/^(?!stuns?:)/, "stun:"));
    this.#connection = new RTCPeerConnection({ iceServers: urls.length > 0 ? [{ urls }] : [] });
    this.#channel = this.#connection.createDataChannel("mangala", { negotiated: true, id: 0 });
    this.#connection.onconnectionstatechange = this.#channel.onopen = this.#channel.onclose = onChange;
    this.#channel.onmessage = ({ data }) => onMessage(data);
  }

  get isOpen(): boolean {
    return this.#channel.readyState === "open" && this.#connection.connectionState === "connected";
  }

  /** Not the same as the state `failed`, from which Chromium recovers when a late reply is used. */
  get isClosed(): boolean {
    return this.#channel.readyState === "closed";
  }

  /** Our offer, or our answer to one, once it knows its addresses. */
  async describe(offer?: RTCSessionDescriptionInit): Promise<RTCSessionDescriptionInit> {
    const own = this.#connection;
    if (offer) await own.setRemoteDescription(offer);
    await own.setLocalDescription();
    for (let waited = 0; own.iceGatheringState !== "complete" && waited < GATHERING_MILLISECONDS; waited += 50) {
      await sleep(50);
    }
    if (offer) this.#keepTrying(own.localDescription!.sdp).catch(() => {});
    return own.localDescription!;
  }

  /** Until the reply is used, Firefox has no candidate of its friend's that it can resolve. Its own keep it waiting. */
  async #keepTrying(sdp: string): Promise<void> {
    const own = this.#connection, candidates = sdp.match(/(?<=^a=)candidate:.* typ host.*/gm) ?? [];
    for (;;) {
      await sleep(REMINDER_MILLISECONDS);
      if (own.signalingState === "closed" || this.#channel.readyState !== "connecting") return;
      for (const candidate of candidates) await own.addIceCandidate({ candidate, sdpMLineIndex: 0 });
    }
  }

  takeAnswer(answer: RTCSessionDescriptionInit): Promise<void> {
    return this.#connection.setRemoteDescription(answer);
  }

  send(text: string): void {
    if (this.#channel.readyState === "open") this.#channel.send(text);
  }

  /** What was sent last still arrives. */
  close(): void {
    this.#connection.onconnectionstatechange = this.#channel.onopen = this.#channel.onmessage = null;
    this.#channel.onclose = () => this.#connection.close();
    if (this.isOpen) this.#channel.close();
    else this.#connection.close();
  }
}
