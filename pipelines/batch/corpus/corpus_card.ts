// What a corpus's card says of it.
import { count, percent, plural } from "../../system/terminal/format.ts";
import { type CardText, codeSpan } from "./card.ts";
import type { CorpusSettings } from "./corpus_options.ts";

export function corpusCardText(settings: CorpusSettings, games: number): CardText {
  const { players, labeller, opening, slips, lines, moves, unique, testShare } = settings;
  const names = [...new Set(players.map(({ name }) => codeSpan(name)))].join(", ");
  const start = lines ? `one of ${plural(lines.length, "given opening")}` : "the start";
  const chance = [
    opening > 0 && `Its first ${plural(opening, "sowing")} from there were made at random.`,
    slips > 0 && `Any later move had a ${percent(slips)} chance of being made at random.`,
  ];
  const split = testShare > 0
    ? "The split is by position: no twelve pits, as the mover sees them, are in both `train` and `test`. But a split " +
      "by position still shares games between its halves, so"
    : "There is no split. One by position, as `--test-share` makes, still shares games between its halves, so";
  return {
    title: "Mangala engine games",
    making: [
      [
        `They come from ${count(games)} engine games, with each side drawn from: ${names}. A game began from ${start}.`,
        ...chance,
      ].filter(Boolean).join(" "),
      `\`value\` is by ${codeSpan(labeller.name)}. It is a proof where \`exact\` is true, and otherwise an estimate.` +
      (moves ? " `best` and `value1` to `value6` are always proofs." : ""),
    ],
    cautions: [
      `${split} a test position is often one move from a training one, in a game with the same outcome. For a ` +
      "stricter test, hold out whole games by `game`, and drop from them the positions that the others have.",
      unique
        ? "Each of the mover's twelve-pit views is here once, from the first game that reached it. So games have gaps."
        : "Positions repeat, above all in the opening. `--unique` keeps each once.",
      `\`move\` is what was played, and is often a mistake. ${
        moves ? "Several moves may be best, and `best` is only the first." : "`--moves` adds every move's proven value."
      }`,
    ],
  };
}
