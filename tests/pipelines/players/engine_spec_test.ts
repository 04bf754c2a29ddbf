import assert from "node:assert/strict";
import { commandWords } from "../../../pipelines/players/engine_spec.ts";

Deno.test("a command splits at spaces outside quotes, and a quote with no partner is a letter", () => {
  const commands = {
    [`python3  "my bot.py" --name='a "b"' ""`]: ["python3", "my bot.py", `--name=a "b"`, ""],
    [`node Ali'nin/bot.js --fast`]: ["node", "Ali'nin/bot.js", "--fast"],
    [`"C:\\Ali'nin botu\\bot.exe" 5" x`]: ["C:\\Ali'nin botu\\bot.exe", `5"`, "x"],
  };
  for (const [text, words] of Object.entries(commands)) assert.deepEqual(commandWords(text), words);
});
