import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { PAGE_WORDINGS } from "../../../analysis/viewer/words/messages.ts";
import { worded } from "../../../engine/messages/coded.ts";
import { message } from "../../../engine/messages/message.ts";
import { GameState, InputError, parsePosition } from "../../../engine/mod.ts";
import { Random } from "../../../engine/random.ts";
import { casePath } from "../../helpers.ts";
import { read } from "../records/records.ts";

const ENGLISH = /\b(the|is|it|of|has|an?|with|and|or|be|move|read|pit|line)\b/i;
const unquoted = (text) => text.replace(/"(?:[^"\\]|\\.)*"/g, "");
const kindOf = (said) => unquoted(said).replace(/\d+/g, "");

function assertReworded(english, turkish) {
  assert.doesNotMatch(unquoted(english + turkish), /--\w|slot/, english);
  assert.doesNotMatch(unquoted(turkish), ENGLISH, english);
}

async function messagesOn(text, wordings) {
  try {
    const { messages, layout } = await read(text, { wordings });
    return [...messages, layout];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return [worded(error.reason, wordings)];
  }
}

Deno.test("whatever the reader says of damaged files is put into Turkish, and names no flag", async () => {
  const random = new Random(1), kinds = new Set();
  const slips = ["", "0", "5", "9", "12", " ", "\n", "\n\n", "(", "{", '"', ",", "1-0", "x", "P2 "];
  for (const folder of ["mpgn", "untidy", "tables"]) {
    for (const name of readdirSync(casePath(folder)).filter((name) => /(mpgn|txt|csv)$/.test(name)).sort()) {
      const text = Deno.readTextFileSync(casePath(`${folder}/${name}`)).replaceAll("\r", "").slice(0, 1500);
      for (let trial = 0; trial < 30; trial++) {
        const at = random.below(text.length);
        const damaged = text.slice(0, at) + random.pick(slips) + text.slice(at + random.below(4));
        const english = await messagesOn(damaged, PAGE_WORDINGS.en);
        if (english.every((said) => kinds.has(kindOf(said)))) continue;
        const turkish = await messagesOn(damaged, PAGE_WORDINGS.tr);
        english.forEach((said, index) => {
          assertReworded(said, turkish[index]);
          kinds.add(kindOf(said));
        });
      }
    }
  }
  assert(kinds.size > 40, `${kinds.size}`);
});

Deno.test("faults in a position name pits as the board does, and people's own words stay as they are", () => {
  const faults = [
    () => GameState.from(GameState.start().pits.with(8, 1.5), 1),
    () => GameState.from(GameState.start().pits.with(6, 70), 1),
    ...["", "4 4", "4,4/0", "4,4,4,4,4,x/0/4,4,4,4,4,4/0/1", "4,4,4,4,4,4/0/4,4,4,4,4,4/0/3"].map((text) => () =>
      parsePosition(text)
    ),
    ...["chess", "kalah:x=1", "kalah:sweep=no"].map((rules) => () => GameState.start(rules)),
  ];
  const inBoth = (reason) => [PAGE_WORDINGS.en, PAGE_WORDINGS.tr].map((wordings) => worded(reason, wordings));
  for (const fault of faults) assert.throws(fault, ({ reason }) => (assertReworded(...inBoth(reason)), true));
  assert.throws(faults[0], ({ reason }) => inBoth(reason)[0].startsWith("Player 2, pit 2 must hold"));
  assert.equal(inBoth(message("badTag", "it is empty"))[1], `"it is empty" etiketi okunamadı`);
});
