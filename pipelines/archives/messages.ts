// The messages of the readers that only the commands have: lists of positions, aliases, and what is left unrated.
import type { Unrated } from "../../analysis/ratings/unrated.ts";
import type { Language } from "../../analysis/review/words.ts";
import { TURKISH as READERS_IN_TURKISH } from "../../analysis/turkish_messages.ts";
import { type Message, messageMaker, worded } from "../../engine/messages/coded.ts";
import { quote } from "../../engine/text.ts";
import { count, plural } from "../system/terminal/format.ts";

const unratedGames = (games: number): Record<Unrated, string> => ({
  "bye": plural(games, "bye"),
  "unplayed": plural(games, "unplayed game"),
  "unknown player": `${plural(games, "game")} with an unknown player`,
  "same player": `${plural(games, "game")} with one player on both sides`,
  "no winner": `${plural(games, "unfinished game")} with no known winner`,
});

const ENGLISH = {
  tooManyLines: (most: number) => `it is over ${count(most)} lines`,
  unrated: (games: number, reason: Unrated, places: string) => `${unratedGames(games)[reason]} left out: ${places}`,

  // Aliases
  aliasesNotText: () => "aliases must be text or a workbook",
  loneAlias: () => "expected a name and its other spellings, parted as in the other lines: Işık Çelik = Isik Celik",
  aliasTaken: (spelling: string, name: string, line: number) =>
    `${quote(spelling)} is already ${quote(name)}, on line ${line}`,

  // Lists of positions
  game: (number: number) => `game ${number}`,
  noPositions: (file: string) => `${file} holds no positions`,
  noPositionColumn: () => "it has no column of positions: name one with --column Position=NAME",
  noPositionCell: (column: string) => `its ${quote(column)} is empty or missing`,
  unknownHeader: (line: number) =>
    `line ${line} seems to be a header: part its names with commas, semicolons or tabs, and call one position, ` +
    "or give --column Position=NAME",
  mayBeStart: (column: number, otherwise: string) =>
    `column ${column} holds positions. If the moves begin there, give --column Start=${column}, ` +
    `and if not, --column ${otherwise}`,
  otherNumbering: (numbering: string) =>
    `more of its moves are legal as ${numbering} than as slots: give --pit-numbers ${numbering}, or index for slots`,
  positionRules: (rules: string, asked: string) => `this position is for ${rules}, not ${asked}: use --rules ${rules}`,
  countingIds: () => "the lines' first numbers count up, so they were read as ids, and not as moves",
  mayBeId: (text: string) => `${quote(text)} may begin with an id: give the file a header, such as id,position`,
  skippedTitle: (text: string) => `skipped ${quote(text)} as a title`,
  skippedComment: (text: string) => `skipped ${quote(text)} as a comment`,
  skippedLine: () => "skipped a line with no position",
  badLines: (lines: number) => `${plural(lines, "line")} rejected`,
  noParts: (folder: string) => `${folder} is a folder, and holds neither a dataset nor Parquet files`,
  otherThanParts: (files: number, example: string) =>
    `Skipped ${plural(files, "file")} other than Parquet, such as ${example}`,
  namesNoRules: (file: string) => `${file} names no rules, so it is read as mangala. For any others, give --rules.`,
  noMoveCell: () => "it has no move",
  badMoveCell: (move: string, side: number) => `${quote(move)} is not a legal move for P${side} there`,
};

const UNRATED_IN_TURKISH: Record<Unrated, string> = {
  "bye": "Rakibi olmayan",
  "unplayed": "Oynanmamış",
  "unknown player": "Oyuncusu belli olmayan",
  "same player": "İki tarafında aynı oyuncu olan",
  "no winner": "Bitmemiş ve kazananı belli olmayan",
};

const TURKISH: typeof ENGLISH = {
  tooManyLines: (most) => `${most.toLocaleString("tr")} satır sınırını aşıyor`,
  unrated: (games, reason, places) =>
    `${UNRATED_IN_TURKISH[reason]} ${games.toLocaleString("tr")} oyun alınmadı: ${places}`,

  aliasesNotText: () => "ad listesi metin ya da çalışma kitabı olmalı",
  loneAlias: () => "bir ad ve öteki yazılışları, öteki satırlardaki gibi ayrılmalı: Işık Çelik = Isik Celik",
  aliasTaken: (spelling, name, line) => `${quote(spelling)}, ${line}. satıra göre zaten ${quote(name)}`,

  game: (number) => `${number}. oyun`,
  noPositions: (file) => `${file} içinde konum yok`,
  noPositionColumn: () => "konum sütunu yok: --column Position=AD ile belirtin",
  noPositionCell: (column) => `${quote(column)} boş ya da eksik`,
  unknownHeader: (line) =>
    `${line}. satır başlığa benziyor: adları virgül, noktalı virgül ya da sekmeyle ayırıp birine konum deyin ` +
    "ya da --column Position=AD verin",
  mayBeStart: (column, otherwise) =>
    `${column}. sütunda konumlar var. Hamleler oradan başlıyorsa --column Start=${column}, ` +
    `başlamıyorsa --column ${otherwise} verin`,
  otherNumbering: (numbering) =>
    `${numbering} numaralarıyla daha çok hamle kurallara uyuyor: --pit-numbers ${numbering} ya da index verin`,
  positionRules: (rules, asked) => `bu konumun kuralları ${asked} değil, ${rules}: --rules ${rules} kullanın`,
  countingIds: () => "satırların ilk sayıları artarak gidiyor; hamle değil, sıra numarası olarak okundu",
  mayBeId: (text) => `${quote(text)} sıra numarasıyla başlıyor olabilir: dosyaya id,konum gibi bir başlık ekleyin`,
  skippedTitle: (text) => `${quote(text)} başlık sayılıp atlandı`,
  skippedComment: (text) => `${quote(text)} yorum sayılıp atlandı`,
  skippedLine: () => "konumu olmayan bir satır atlandı",
  badLines: (lines) => `${lines.toLocaleString("tr")} satır reddedildi`,
  noParts: (folder) => `${folder} bir klasör; içinde ne veri kümesi ne Parquet dosyası var`,
  otherThanParts: (files, example) => `Parquet olmayan ${files} dosya atlandı, örneğin ${example}`,
  namesNoRules: (file) => `${file} kuralları belirtmiyor; mangala sayıldı. Başka kurallar için --rules verin.`,
  noMoveCell: () => "hamlesi yok",
  badMoveCell: (move, side) => `${quote(move)} o konumda ${side}. oyuncunun oynayabileceği bir hamle değil`,
};

export const commandMessage = messageMaker(ENGLISH);

const ALL_IN_TURKISH = { ...READERS_IN_TURKISH, ...TURKISH };

/** Words any reader's message. */
export const inLanguage = (said: Message | string, language?: Language): string =>
  worded(said, language === "tr" ? ALL_IN_TURKISH : undefined);
