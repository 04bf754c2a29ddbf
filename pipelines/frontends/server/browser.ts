// Opens the viewer on this machine. The browser is the user's, and stays open when the server stops.
import process from "node:process";
import open, { apps, openApp } from "open";
import { note } from "../../system/terminal/output.ts";

export function openInBrowser(url: string): void {
  const giveUp = (): void => note(`No browser could be opened. Open ${url} in one yourself.`);
  open(url).then((opener) => opener.once("exit", (code) => code === 0 || giveUp()), giveUp);
}

export function openInWindow(url: string): void {
  const names = [apps.chrome, apps.edge, apps.brave, "Chromium", "vivaldi"].flat();
  // Chromium refuses to run as root inside its sandbox.
  const flags = [`--app=${url}`, "--window-size=1280,800", ...process.getuid?.() === 0 ? ["--no-sandbox"] : []];
  openApp(names, { arguments: flags, newInstance: true }).catch(() => {
    note("--app needs Chrome, Chromium, Edge, Brave or Vivaldi, and none was found. Trying the usual browser instead.");
    openInBrowser(url);
  });
}
