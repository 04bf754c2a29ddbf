// What people call the columns of a table of games.
import { headingKey, meaningOf } from "../../engine/notation/mpgn/tags.ts";
import type { Vocabulary } from "../tables/columns.ts";

const POINTS = "(score|skoru?|puani?|points|pts|stones|tas|hazine|treasury)";
const NAME = "(adi?(soyadi?)?|ismi|name)?";
const PERSON = "(oyuncu|sporcu|player)";
const SEATS = [
  `(${PERSON}[1a]|(1|birinci)${PERSON}|p1|(white|beyaz)${PERSON}?|home|evsahibi)`,
  `(${PERSON}[2b]|(2|ikinci)${PERSON}|p2|(black|siyah)${PERSON}?|away|deplasman)`,
];

/** Beside the names of tags. `Player` and `Points` do not say whose they are. */
const NAMES = Object.entries({
  Moves: String.raw`moves|movelist|movetext|notation|m?pgn|hamleler|hamlelistesi|notasyon|(move|hamle)\d+|\d+hamle`,
  Player1: SEATS[0] + NAME,
  Player2: SEATS[1] + NAME,
  Player: `(${PERSON}|rakip|opponent)${NAME}|name|isim|adi?soyadi?`,
  Score1: `${POINTS}1|${SEATS[0]}${POINTS}`,
  Score2: `${POINTS}2|${SEATS[1]}${POINTS}`,
  Points: "puan|points|pts",
  Winner: "winner|(kazanan|galip)(oyuncu)?",
  Set: String.raw`\d(st|nd|rd|th)?(set|game|oyun)|(set|game|oyun)\d`,
  Position: "start|initial|baslangic|konum|pozisyon",
}).map(([role, names]) => ({ role, pattern: new RegExp(`^(${names})$`) }));

/** Each gives its cell to the tag of its name. */
export const TAG_ROLES = (
  "Event Site Date Round Player1 Player2 Rules Position PitNumbers GivenMoves Starter FirstMove TimeControl Termination"
).split(" ");
/** `Sets` is a `Result` that is known to count sets. */
export const RESULT_ROLES = ["Result", "Sets", "Set", "Winner"];

export const GAME_VOCABULARY: Vocabulary = {
  roles: [...TAG_ROLES, ...RESULT_ROLES, "Score1", "Score2", "Moves"],

  roleOf(name: string): string | undefined {
    const key = headingKey(name);
    return NAMES.find(({ pattern }) => pattern.test(key))?.role ?? meaningOf(name);
  },

  isHeader(roles: (string | undefined)[], names: string[]): boolean {
    const has = (...some: string[]): boolean => some.some((role) => roles.includes(role));
    if (/^\W*(%|# ?\p{L}{3})/u.test(names[0])) return false;
    if (has("Moves")) return true;
    const hasPlayers = has("Player1") ? has("Player2") : roles.filter((role) => role === "Player").length === 2;
    // Columns called only P1 and P2 may be a score sheet's, with a turn in each row.
    return hasPlayers && (has(...RESULT_ROLES, "Score1", "Points") || !names.some((name) => headingKey(name) === "p1"));
  },

  // A player may be called White or Player, but not Name or Points.
  endsTable: (cells) => cells.some((cell) => /^(adi?soyadi?|isim|name|puan|points|pts)$/.test(headingKey(cell))),
};

/** Only the tables that our own commands write have these three. */
export const isOwnTable = (names: string[]): boolean =>
  ["plies", "score1", "winner"].every((one) => names.includes(one));
