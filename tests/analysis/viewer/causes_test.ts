import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { readRecords } from "../../../analysis/records/read_records.ts";
import { causeIn } from "../../../analysis/viewer/words/causes.ts";
import { GameState, parsePosition } from "../../../engine/mod.ts";
import { Random } from "../../../engine/random.ts";
import { casePath } from "../../helpers.ts";

const ENGLISH = /\b(the|is|it|of|has|an?|with|and|or|be|move|read|pit|line)\b/i;
const unquoted = (text) => text.replace(/"(?:[^"\\]|\\.)*"/g, "");

function assertReworded(cause) {
  const [english, turkish] = ["en", "tr"].map((language) => unquoted(causeIn(language, cause)));
  assert.doesNotMatch(english + turkish, /--\w|slot/, cause);
  assert.doesNotMatch(turkish, ENGLISH, cause);
}

async function causesIn(text) {
  const causes = [], onRemark = ({ cause }) => causes.push(cause);
  try {
    for await (const { cause } of readRecords(ReadableStream.from([text]), { onRemark })) causes.push(cause);
  } catch ({ message }) {
    causes.push(message);
  }
  return causes.filter(Boolean);
}

Deno.test("whatever the reader says of damaged files is put into Turkish, and names no flag", async () => {
  const random = new Random(1), kinds = new Set();
  const slips = ["", "0", "5", "9", "12", " ", "\n", "\n\n", "(", "{", '"', ",", "1-0", "x", "P2 "];
  for (const folder of ["mpgn", "untidy"]) {
    for (const name of readdirSync(casePath(folder)).filter((name) => /(mpgn|txt|csv)$/.test(name)).sort()) {
      const text = Deno.readTextFileSync(casePath(`${folder}/${name}`)).replaceAll("\r", "").slice(0, 1500);
      for (let trial = 0; trial < 60; trial++) {
        const at = random.below(text.length);
        for (const cause of await causesIn(text.slice(0, at) + random.pick(slips) + text.slice(at + random.below(4)))) {
          assertReworded(cause);
          kinds.add(unquoted(cause).replace(/\d+/g, ""));
        }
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
  for (const fault of faults) assert.throws(fault, ({ message }) => (assertReworded(message), true));
  assert.throws(faults[0], ({ message }) => causeIn("en", message).startsWith("Player 2, pit 2 must hold"));
  assert.equal(causeIn("tr", `cannot read the tag "it is empty"`), `"it is empty" etiketi okunamadı`);
});
