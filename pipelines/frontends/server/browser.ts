// Opens the viewer on this machine.
import { join } from "node:path";
import process from "node:process";
import { findProgram } from "../../system/find_program.ts";
import { note } from "../../system/terminal/output.ts";

const MAC_APPS = ["Google Chrome", "Chromium", "Microsoft Edge", "Brave Browser"];
const WINDOWS_APPS = [
  "Google/Chrome/Application/chrome.exe",
  "Microsoft/Edge/Application/msedge.exe",
  "BraveSoftware/Brave-Browser/Application/brave.exe",
];

export function findChromium(): string | undefined {
  const windowsFolders = ["PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"].flatMap((name) =>
    Deno.env.get(name) ?? []
  );
  return findProgram(
    ..."chromium chromium-browser google-chrome google-chrome-stable microsoft-edge brave-browser vivaldi".split(" "),
    ...MAC_APPS.map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`),
    ...windowsFolders.flatMap((folder) => WINDOWS_APPS.map((path) => join(folder, path))),
  );
}

/** The browser is the user's, and stays open when the server stops. */
function launch([program, ...args]: string[], url: string): void {
  const giveUp = (): void => note(`No browser could be opened. Open ${url} in one yourself.`);
  try {
    const child = new Deno.Command(program, { args, stdin: "null", stdout: "null", stderr: "null", detached: true })
      .spawn();
    child.unref();
    child.status.then(({ success }) => success || giveUp());
  } catch {
    giveUp();
  }
}

export function openInBrowser(url: string): void {
  const { os } = Deno.build;
  launch(
    os === "windows" ? ["rundll32", "url.dll,FileProtocolHandler", url] : [os === "darwin" ? "open" : "xdg-open", url],
    url,
  );
}

export function openInWindow(url: string): void {
  const chromium = findChromium();
  // Chromium refuses to run as root inside its sandbox.
  if (chromium) {
    return launch([
      chromium,
      `--app=${url}`,
      "--window-size=1280,800",
      ...process.getuid?.() === 0 ? ["--no-sandbox"] : [],
    ], url);
  }
  note("--app needs Chrome, Chromium, Edge, Brave or Vivaldi, and none was found. Trying the usual browser instead.");
  openInBrowser(url);
}
