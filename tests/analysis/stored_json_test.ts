import assert from "node:assert/strict";
import { OpeningStatistics } from "../../analysis/openings/statistics.ts";
import { InputError, parseGames } from "../../engine/mod.ts";

const text = `${new OpeningStatistics("mangala", 2).add(parseGames("3 5 9 7")[0])}`;

Deno.test("a stored file reads back as it was written, with a byte order mark too", () => {
  assert.equal(`${OpeningStatistics.parse(`\ufeff${text}`)}`, text);
});

Deno.test("a stored file that is not right says where", () => {
  const edits = [
    [text.slice(0, 200), /^it is not JSON/],
    ["null", /^it is not a mangala-opening-statistics file$/],
    [text.replace("mangala-opening", "other"), /^it is not a mangala-opening-statistics file$/],
    [text.replace(`"version":1`, `"version":2`), /^it has version 2, not 1$/],
    [text.replace(`"line"`, `"lime"`), /^it is damaged: positions.0.line is missing$/],
    [text.replace(`"reached":[1`, `"reached":["1"`), /^it is damaged: positions.0.reached.0 /],
    [text.replace(`"reached":[1`, `"reached":[1.5`), /^it is damaged: positions.0.reached.0 /],
    [text.replace(`"reached":[1,`, `"reached":[`), /^it is damaged: positions.0.reached /],
  ];
  for (const [edited, message] of edits) {
    assert.throws(
      () => OpeningStatistics.parse(edited),
      (error) => error instanceof InputError && message.test(error.message),
      edited,
    );
  }
});
