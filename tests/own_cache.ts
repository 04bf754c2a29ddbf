// Tests, and the commands that they start, never read or write the user's tablebase cache.
import { fileURLToPath } from "node:url";

Deno.env.set("MANGALA_CACHE", fileURLToPath(new URL("./.cache", import.meta.url)));
