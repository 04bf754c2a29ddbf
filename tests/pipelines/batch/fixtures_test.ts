import assert from "node:assert/strict";
import { GameState } from "../../../engine/mod.ts";
import { fixtureOf } from "../../../pipelines/batch/fixtures/generate.ts";
import { checkFixtures } from "../../../pipelines/mod.ts";
import { ROOT } from "../../helpers.ts";

const shipped = () => JSON.parse(Deno.readTextFileSync(`${ROOT}data/fixtures.json`));
const stonesOf = ({ initial }) => GameState.fromJSON(initial).stonesInPlay;

/** As a program would write them that always passes the turn. */
function withOtherConventions(fixtures) {
  for (const { expected_state: state } of fixtures) {
    if (state.game_over) state.current_player = 1 - state.current_player;
  }
  return fixtures;
}

Deno.test("one bug is one cause, with its smallest case, and conventions are told apart from it", async () => {
  const fixtures = withOtherConventions(shipped());
  const laps = fixtures.filter(({ initial, move }) => initial.pits[move] >= 14);
  for (const { expected_state } of laps) expected_state.pits[6]++;
  const { failed, onlyConventions, causes, otherRules } = await checkFixtures(fixtures);
  const endings = fixtures.filter((fixture) => fixture.expected_state.game_over && !laps.includes(fixture));
  assert.deepEqual([failed, onlyConventions, otherRules], [laps.length + endings.length, endings.length, null]);
  assert.deepEqual(causes.map(({ cases, isConvention }) => [cases, isConvention]), [[laps.length, false], [
    endings.length,
    true,
  ]]);
  assert.match(causes[0].cause, /of this kind: laps$/);
  assert.equal(stonesOf(fixtures[causes[0].example.case - 1]), Math.min(...laps.map(stonesOf)));
});

Deno.test("stones that were left unswept are a convention, and stones swept to the wrong side are not", async () => {
  const ending = fixtureOf(GameState.from([0, 0, 0, 0, 0, 1, 20, 2, 0, 0, 0, 0, 1, 24], 1), 5);
  const isConvention = async (pits) =>
    (await checkFixtures([{ ...ending, expected_state: { ...ending.expected_state, pits } }])).causes.map((cause) =>
      cause.isConvention
    );
  assert.deepEqual(await isConvention([0, 0, 0, 0, 0, 0, 21, 2, 0, 0, 0, 0, 1, 24]), [true]);
  assert.deepEqual(await isConvention([0, 0, 0, 0, 0, 0, 21, 0, 0, 0, 0, 0, 0, 27]), [false]);
});

Deno.test("a file that follows another rule set is told so, whatever its conventions", async () => {
  for (const rules of ["kalah", "mangala:lone-capture=on", "mangala-last-mover"]) {
    const fixtures = shipped().map(({ initial, move }) => ({
      ...fixtureOf(GameState.fromJSON(initial, rules), move),
      rules: undefined,
    }));
    assert.deepEqual((await checkFixtures(withOtherConventions(fixtures))).otherRules, { rules, wrongBoards: 0 });
  }
});
