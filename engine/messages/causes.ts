// Why something could not be read, in English. Nothing here names a flag or a slot: that is in `command_terms.ts`.
import { oneOf, quote } from "../text.ts";

const afterMove = (moves: number): string => moves > 0 ? `after move ${moves}` : "before the first move";

export const CAUSES = {
  sentences: (...sentences: string[]) => sentences.join(". "),

  // Files
  cannotRead: (file: string, cause: string) => `cannot read ${file}: ${cause}`,
  empty: () => "it is empty",
  notText: (remedy: string) => `it is not text in UTF-8, Windows-1254, or UTF-16 with its mark: ${remedy}`,
  notEncoding: (encoding: string, remedy: string) => `it is not ${encoding} text throughout: ${remedy}`,
  badGzip: () => "the gzip data is damaged or cut short",
  badWorkbook: () => "it is not a workbook, or it is damaged or has a password",
  workbookTooLarge: (megabytes: number) => `it unpacks to over ${megabytes} MB: save its sheets as CSV`,
  sheetTooWide: () =>
    "a sheet spans over 20 million cells, perhaps by a stray format: delete the rows and columns past its table",
  jsonArray: () => "it is one JSON array: write an object on each line, as pandas does with lines=True",
  badParquet: (why: string) => `it is damaged, or is Parquet of a kind that we do not know: ${why}`,
  largeRowGroup: (most: number, unit: "rows" | "values" | "bytes") =>
    `a row group is over the limit of ${most.toLocaleString("en")} ${unit}: write it with a smaller row_group_size`,
  muchText: (megabytes: number, times: number) =>
    `its text is over the limit of ${megabytes} MB plus ${times} times its size`,
  lineTooLong: (line: number, megabytes: number) => `line ${line} is over ${megabytes} MB`,
  noEndOfGame: (line: number, megabytes: number) => `no game ends in the ${megabytes} MB from line ${line}`,
  nothingIn: (lines: number, last: number) => `the ${lines} lines up to line ${last} hold nothing that can be used`,
  noGames: () => "it holds no MPGN games",
  noGamesInFolder: () => "it holds no games",
  noMoves: () => "it holds no moves",

  // Moves
  move: (count: number, pit: number, side?: number) => `move ${count} (${side ? `P${side} ` : ""}pit ${pit})`,
  afterEnd: (move: string) => `${move} comes after the end of the game`,
  outOfTurn: (move: string, side: number) => `${move} is out of turn: P${side} is to move`,
  notOwnPit: (move: string, side: number) => `${move} is not one of P${side}'s pits`,
  emptyPit: (move: string) => `${move} is empty`,
  noExtraTurn: (move: string) => `${move} is marked as an extra turn, but earns none`,
  otherCapture: (move: string, marked: number, taken: number) => `${move} is marked +${marked}, but captures ${taken}`,
  pass: () => "a pass is not a Mangala move",
  chess: () => "this is a chess game in PGN, not a Mangala game",
  numberWithoutMove: () => "a move number has no move after it",
  openVariation: () => "a variation's bracket is not closed",
  openComment: (most: number) => `a comment is not closed, or is over ${most} characters`,
  badMove: (text: string, moves: number) => `cannot read ${quote(text)} ${afterMove(moves)}`,
  touchesMoves: (text: string) => `cannot read ${quote(text)}, which touches the moves`,
  variationAsComment: (cause: string) => `kept a variation as a comment, since its ${cause}`,
  moveAsComment: (text: string) => `read ${quote(text)} as a comment, and not as a move`,
  keptLegal: (moves: number, cause: string) =>
    `kept only the first ${moves} moves, since ${cause}. The slip may be among them`,

  // Other readings
  legalWith: (setting: string) => `It is legal with ${setting}`,
  legalButForSlip: (setting: string) => `With no slip, it would be legal with ${setting}`,
  secondBegins: () => `P2 moving first: say so with the tag [Starter "P2"]`,
  tag: (name: string, value: string) => `the tag [${name} "${value}"]`,
  otherStones: (stones: number, setting: string) =>
    `Its result counts ${stones} stones: if it began with ${stones / 12} a pit, say so with ${setting}`,
  rivalRules: (line: number, rules: string, rival: string, usual: string) =>
    `the game on line ${line} is legal only under ${rules}, and this one may be under those rules too: ` +
    `say which with ${rival} or ${usual}`,
  mixedDates: (date: string, setting: string) =>
    `the file's dates disagree on the order of day and month, so ${
      quote(date)
    } could be either: say which with ${setting}`,

  // Results and tags
  otherScore: (result: string, score: string, isOver: boolean) =>
    `the result is ${result}, but the moves ${isOver ? "end" : "stop"} at ${score}`,
  tooManyStones: (result: string, stones: number) => `the result is ${result}, but the game has only ${stones} stones`,
  otherTermination: (result: string, side: number) =>
    `the result is ${result}, but the game goes to P${side}, as its Termination says`,
  twoResults: (first: string, second: string) => `the result is both ${first} and ${second}`,
  otherEnding: (tag: string, ending: string) => `the Result tag says ${tag}, but ${ending} follows the moves`,
  badResult: (text: string) => `cannot read the result ${quote(text)}`,
  loneResult: (result: string) => `the result ${result} follows no moves, so it counts as a game of its own`,
  skippedResult: (result: string) => `skipped the result ${result}, which has neither moves nor players`,
  resultBetween: (lineAbove?: number) =>
    "this result stands between two games, and was given to the game " +
    (lineAbove ? `above it, which begins on line ${lineAbove}` : "below it"),
  nothingPlayed: () => "the game has no moves and no result",
  onlyTags: () => "this game has only tags, so it counts by its Result. Were its moves cut off?",
  badTag: (text: string) => `cannot read the tag ${quote(text)}`,
  twoTags: (name: string) => `there are two ${name} tags`,
  tagsDisagree: (first: string, second: string) => `its ${first} and its ${second} disagree`,
  unknownStarter: (name: string, side: number) => `${quote(name)} is neither player, so P${side} was taken to begin`,
  badRepertoireTag: () => "its Repertoire tag must be P1 or P2",

  // Score sheets
  loneNumber: (number: number) => `skipped the lone number ${number}. A game of one move ends in *`,
  countingGames: () => "the games begin with 1, then 2, which were played as moves. To number games, write 2)",
  linesRead: (last: number, asOne: boolean) =>
    `read this line to line ${last} as ${asOne ? "one game" : "a game each"}. ` +
    "A blank line between games leaves no doubt",
  gameNumber: (number: number) => `read the ${number} that begins this line as the game's number`,
  skippedText: (text: string) => `skipped ${quote(text)} as a heading or a note, though it may hold moves or a result`,
  samePlayers: () =>
    "gave this set the players above it. If its first move is P2's bare label, add the line Starter: P2",
  labelAsComment: (text: string) => `kept ${quote(text)} as a comment, and not as moves or a result`,

  // Tables
  unmatchedQuote: () => "its quotes do not match",
  notJsonObject: () => "it is not a JSON object",
  tooDeep: (most: number) => `its JSON is nested over ${most} deep`,
  tooManyKeys: (line: number, most: number) => `by line ${line}, its lines have over ${most} keys that the first lacks`,
  extraCells: () => "it has more cells than the header: put quotes round any that holds the separator",
  noSuchColumn: (name: string, names: string[]) =>
    `it has no column ${quote(name)}: choose ${oneOf(names.filter(Boolean).slice(0, 20).map(quote))}`,
  twoColumns: (first: string, second: string, role: string, remedy: string) =>
    `${first} and ${second} could each be the ${role}: ${remedy}`,
  noHeader: (remedy: string) => `it has no header row that names Moves, or Player1 and Player2: ${remedy}`,
  noRows: () => "it has a header, but no games",
  mayBeStandings: (first: string, second: string, remedy: string) =>
    `${first} and ${second} look like standings, and no column has results. If they are results, ${remedy}`,
  mayBeResult: (column: string, remedy: string) =>
    `no column is surely the result, and ${column} may be a standing or a number. If it is the result, ${remedy}`,
  playersLog: (first: string, second: string, remedy: string) =>
    `its rows seem to be each player's own list, and not games by seat. If ${first} and ${second} are the seats, ${remedy}`,
  skippedRow: (text: string) => `skipped ${quote(text)}, which is no game`,
  numbersForPlayers: () => "its players are numbers, and it has no moves or result: a row must hold a whole game",
  movesAfterResult: () => "its moves go on after a result",
  oneScore: () => "only one player's score is given",
  bareZero: () => `cannot read the result "0": write 0-1 or ½-½`,
  dateForResult: (text: string) =>
    `the result ${quote(text)} has become a date or a time: format its column as text, and type it again`,
  setsAmongGames: (result: string, remedy: string) =>
    `${result} looks like sets won, but most of the file's results are single games'. If they are sets, ${remedy}`,

  // Limits
  tooLong: (what: "comment" | "tag" | "game", most: number) => `a ${what} is over ${most} characters`,
  tooManyTags: (most: number) => `the game has over ${most} tags`,
  tooManySowings: (most: number) => `the game has over ${most} sowings`,
  longVariations: () => "the game's variations are too long",
  deepVariations: (most: number) => `variations are over ${most} deep`,

  // Rooms
  roomFull: () => "the room is full",
  serverFull: () => "the server has no room free",
  serverFailed: () => "the server failed",
  tooManyRequests: (what: string, seconds: number) => `too many ${what}: try again in ${seconds} s`,
};
