// A room's code, and a link to it that works on a friend's machine.
import { button, fill, h, row, stack } from "../../dom.ts";
import { isLoopback } from "../../loopback.ts";
import { copyText, linkTo } from "../../parts/share.ts";
import { words } from "../../words/words.ts";
import { askServer } from "./room_server.ts";

let known: string[] | undefined;

/** The addresses that the server shares. It tells them only to a page on its own machine. */
export async function sharedHosts(): Promise<string[]> {
  known ??= await askServer("hosts").then(({ hosts }) => hosts, () => undefined);
  return (known ?? []).map((host) => host.includes(":") ? `[${host}]` : host).filter((host) => !isLoopback(host));
}

async function inviteLinks(room: string): Promise<URL[]> {
  const own = new URL(linkTo(`friends?room=${room}`));
  const hosts = isLoopback(own.hostname) ? await sharedHosts() : [];
  return hosts.length > 0 ? hosts.map((hostname) => Object.assign(new URL(own), { hostname })) : [own];
}

export function invitation(room: string): HTMLElement {
  const say = words(), links = stack();
  inviteLinks(room).then((urls) =>
    fill(
      links,
      urls.map(({ href }) => [row(button(say.copyInvite, () => copyText(href))), h("p", { class: "faint" }, href)]),
      urls.length > 1 && h("p", { class: "faint" }, say.severalAddresses),
      isLoopback(urls[0].hostname) && h("p", {}, say.onlyThisMachine),
    )
  );
  return stack(row(say.roomCode, h("b", { class: "code" }, room)), links);
}
