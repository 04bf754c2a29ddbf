import assert from "node:assert/strict";
import * as fc from "fast-check";
import { ALL_RULES, GameState, parsePosition, RULES_NAMES } from "../../../engine/mod.ts";
import { nearestNamedRules } from "../../../engine/rules/nearest_rules.ts";
import { fileStemOf, parseRules, switchesOf } from "../../../engine/rules/rule_sets.ts";
import { anyRules, anySwitches, check } from "../../helpers.ts";

/** Journals, and books of version 1, know their rules only by name. */
const RELEASED_SWITCHES = {
  "mangala": "leave-one=on,even-capture=on,lone-capture=off,sweep=empty-row",
  "mangala-last-mover": "leave-one=on,even-capture=on,lone-capture=off,sweep=last-mover",
  "kalah": "leave-one=off,even-capture=off,lone-capture=off,sweep=owner",
  "kalah-empty-capture": "leave-one=off,even-capture=off,lone-capture=on,sweep=owner",
};

Deno.test("every released name still stands for the same rules", () => {
  assert.deepEqual(RULES_NAMES, Object.keys(RELEASED_SWITCHES));
  for (const [name, switches] of Object.entries(RELEASED_SWITCHES)) assert.equal(switchesOf(name), switches);
});

Deno.test("there are 24 combinations, each with its own switches and a name that a file can have", () => {
  assert.equal(new Set(ALL_RULES.map(switchesOf)).size, 24);
  assert.equal(new Set(ALL_RULES.map(fileStemOf)).size, 24);
  for (const rules of ALL_RULES) assert.match(fileStemOf(rules), /^[\w-]+$/);
});

Deno.test("a combination has one name, from whatever base, in whatever order and letter case", () => {
  const spelled = anySwitches.chain((rules) =>
    fc.tuple(fc.constant(rules), anyRules, fc.shuffledSubarray(switchesOf(rules).split(","), { minLength: 4 }))
  );
  check(fc.property(spelled, ([rules, base, settings]) => {
    assert.equal(parseRules(`${base}:${settings}`), rules);
    assert.equal(GameState.start(` ${base} : ${settings.join(", ")} `.toUpperCase()).rules, rules);
  }));
  assert.equal(parseRules("mangala:sweep=last-mover"), "mangala-last-mover");
  assert.equal(parseRules("mangala:sweep=owner,even-capture=off"), "mangala:even-capture=off,sweep=owner");
  assert.equal(parseRules("mangala:leave-one=off,sweep=owner"), "kalah:even-capture=on");
});

Deno.test("each switch changes the rule that it names", () => {
  const play = (text, pit, switches) => parsePosition(text, `mangala:${switches}`).play(pit);
  assert.deepEqual(play("start", 0, "leave-one=off").path, [1, 2, 3, 4]);
  assert.equal(play("1,0,0,0,0,3/0/3,1,0,0,0,0/0/1", 5, "even-capture=off").capture, 0);
  assert.equal(play("1,0,0,0,0,1/0/1,0,0,0,0,0/0/1", 0, "lone-capture=on").capture, 1);
  assert.deepEqual(play("0,0,0,0,0,1/0/2,0,0,0,0,0/0/1", 5, "sweep=owner").state.score, [1, 2]);
});

Deno.test("wrong switches are refused with their cause", () => {
  const causes = {
    "sweep=owner": /unknown rules "sweep=owner": choose mangala, .* as in mangala:sweep=owner/,
    "mangala:": /no switch ""/,
    "mangala:even=off": /no switch "even": choose leave-one, even-capture, lone-capture or sweep/,
    "mangala:constructor=on": /no switch "constructor"/,
    "mangala:even-capture": /the rule even-capture must be on or off, not nothing/,
    "kalah:sweep=on": /the rule sweep must be empty-row, last-mover or owner, not "on"/,
    "kalah:sweep=owner,sweep=last-mover": /the rule sweep is set twice/,
  };
  for (const [text, cause] of Object.entries(causes)) assert.throws(() => parseRules(text), cause);
});

Deno.test("a named rule set has its own net, and any other borrows one that sows the same way", () => {
  assert.deepEqual(RULES_NAMES.map(nearestNamedRules), RULES_NAMES);
  const sowing = (rules) => switchesOf(rules).split(",")[0];
  for (const rules of ALL_RULES) assert.equal(sowing(nearestNamedRules(rules)), sowing(rules));
});
