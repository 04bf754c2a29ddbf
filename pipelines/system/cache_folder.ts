import { join } from "node:path";

export function cacheFolder(): string {
  const setting = (name: string): string | undefined => Deno.env.get(name) || undefined;
  const home = setting("HOME") ?? setting("USERPROFILE") ?? ".";
  const caches = Deno.build.os === "windows"
    ? setting("LOCALAPPDATA") ?? home
    : Deno.build.os === "darwin"
    ? join(home, "Library", "Caches")
    : setting("XDG_CACHE_HOME") ?? join(home, ".cache");
  return setting("MANGALA_CACHE") ?? join(caches, "mangala");
}
