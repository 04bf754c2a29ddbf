import envPaths from "env-paths";

export const cacheFolder = (): string => Deno.env.get("MANGALA_CACHE") || envPaths("mangala", { suffix: "" }).cache;
