// Where invites and replies are made and pasted. What is in it lasts until the two browsers are connected.
import { button, fill, h, row, stack } from "../../dom.ts";
import { settings } from "../../kept/settings.ts";
import { copyText } from "../../parts/share.ts";
import { words } from "../../words/words.ts";

export type PeerNews = keyof ReturnType<typeof words>["peerNews"];

export class HandshakeForm {
  readonly #incoming = h("textarea", { rows: 2 });
  readonly #outgoing = stack();
  readonly #status = h("p", { role: "alert" });
  #code?: { label: "sendInvite" | "sendReply"; text: string };
  #news?: PeerNews;
  #isBusy = false;

  constructor(
    private readonly invite: () => Promise<void>,
    private readonly accept: (text: string) => Promise<PeerNews | undefined>,
  ) {}

  #update(): void {
    const say = words(), code = this.#code;
    fill(
      this.#outgoing,
      code && h("label", { class: "field" }, say[code.label], h("textarea", { rows: 2, readonly: true }, code.text)),
      code && row(button(say.copy, () => copyText(code.text))),
    );
    fill(this.#status, this.#news && say.peerNews[this.#news]);
    this.#status.classList.toggle("problem", this.#news !== "connecting");
  }

  tell(news?: PeerNews): void {
    this.#news = news;
    this.#update();
  }

  showCode(label: "sendInvite" | "sendReply", text: string): void {
    this.#code = { label, text };
    this.#incoming.value = "";
    this.#update();
  }

  clear(): void {
    this.#code = undefined;
    this.#incoming.value = "";
    this.tell();
  }

  async #attempt(work: () => Promise<PeerNews | void>): Promise<void> {
    if (this.#isBusy) return;
    this.#isBusy = true;
    this.tell(await work().catch(() => "refusedByBrowser" as const) ?? undefined);
    this.#isBusy = false;
  }

  draw(): HTMLElement {
    const say = words();
    const stun = h("input", {
      type: "text",
      value: settings.value.stun,
      placeholder: "stun:host:3478",
      onchange: () => settings.save({ stun: stun.value }),
    });
    Object.assign(this.#incoming, { ariaLabel: say.pasteCode, placeholder: say.pasteCode });
    this.#update();
    return stack(
      row(button(say.makeInvite, () => this.#attempt(this.invite))),
      this.#outgoing,
      this.#incoming,
      row(button(say.useCode, () => this.#attempt(() => this.accept(this.#incoming.value)))),
      this.#status,
      h("details", {}, h("summary", {}, say.stunServers), h("label", { class: "field" }, say.stunHelp, stun)),
    );
  }
}
