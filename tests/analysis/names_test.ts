import assert from "node:assert/strict";
import { isSameName, People, similarNames } from "../../analysis/names.ts";

Deno.test("letter case makes no other player, but an accent or a dot does", () => {
  const same = [["Işık Çelik", "IŞIK  ÇELİK"], ["Ali", "ALI"], ["Ivan", "ivan"], ["İlker", "İlker".toLowerCase()]];
  const others = [["Sıla", "Sila"], ["SILA", "SİLA"], ["Sıla", "SİLA"], ["Çan", "Can"]];
  for (const [first, second] of same) assert(isSameName(first, second), first);
  for (const [first, second] of others) assert(!isSameName(first, second), second);
});

Deno.test("a spelling in capitals does not join two people", () => {
  const meet = (names) => names.map(People.prototype.meet, new People());
  assert.deepEqual(meet(["Sila", "Sıla", "SILA", "SİLA"]), ["Sila", "Sıla", "Sıla", "Sila"]);
  assert.deepEqual(meet(["SILA", "Sıla", "Sila", "sıla"]), ["SILA", "SILA", "Sila", "SILA"]);
});

Deno.test("names that differ by accents or word order are alike", () => {
  const alike = ["Işık Çelik", "Isik Celik", "Çelik, Işık"];
  assert.deepEqual(similarNames([...alike, "Işık Çetin", "bot 1.2", "bot 2.1"]), [alike]);
});
