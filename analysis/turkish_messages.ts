// The readers' messages in Turkish.
import type { Wordings } from "../engine/messages/message.ts";
import { oneOf, quote } from "../engine/text.ts";

const count = (number: number): string => number.toLocaleString("tr");
const either = (choices: readonly (string | number)[]): string => oneOf(choices, "ya da");

const THINGS = { comment: "bir yorum", tag: "bir etiket", game: "bir oyun" };
const UNITS = { rows: "satır", values: "değer", bytes: "bayt" };
const ORDERS = { dmy: "gün", mdy: "ay", ymd: "yıl" };
const RESULTS = { stones: "taş sayısı", points: "puan", sets: "kazanılan setler ve her set bir oyun" };
const LACKS = { date: "okunabilir tarihi", round: "turu", event: "etkinliği" };

export const TURKISH: Wordings = {
  at: (place, cause) => `${place}: ${cause}`,
  sentences: (...sentences) => sentences.join(". "),
  line: (line, game) => `satır ${line}${game ? `, oyun ${game}` : ""}`,
  invalid: (name, _expected, given) => `${name} için ${given} geçerli değil`,

  cannotRead: (file, cause) => `${file} okunamadı: ${cause}`,
  empty: () => "boş",
  notText: (remedy) => `UTF-8, Windows-1254 ya da işaretli UTF-16 metni değil: ${remedy}`,
  notEncoding: (encoding, remedy) => `baştan sona ${encoding} metni değil: ${remedy}`,
  badGzip: () => "gzip verisi bozuk ya da eksik",
  badWorkbook: () => "çalışma kitabı değil, bozuk ya da parolalı",
  workbookTooLarge: (megabytes) => `açılınca ${megabytes} MB sınırını aşıyor: sayfalarını CSV olarak kaydedin`,
  sheetTooWide: () => "bir sayfa 20 milyon hücreyi aşıyor: tablonun dışındaki satır ve sütunları silin",
  jsonArray: () => "tek bir JSON dizisi: her satıra bir nesne yazın (pandas'ta lines=True)",
  badParquet: (why) => `bozuk ya da tanımadığımız türde bir Parquet dosyası: ${why}`,
  largeRowGroup: (most, unit) =>
    `bir satır grubu ${count(most)} ${UNITS[unit]} sınırını aşıyor: row_group_size değerini küçültün`,
  muchText: (megabytes, times) => `metni, ${megabytes} MB artı dosya boyunun ${times} katı olan sınırı aşıyor`,
  lineTooLong: (line, megabytes) => `${line}. satır ${megabytes} MB sınırını aşıyor`,
  noEndOfGame: (line, megabytes) => `${line}. satırdan sonraki ${megabytes} MB içinde hiçbir oyun bitmiyor`,
  nothingIn: (lines, last) => `${last}. satıra kadarki ${lines} satırda kullanılabilecek bir şey yok`,
  noGames: () => "içinde MPGN oyunu yok",
  noGamesInFolder: () => "içinde oyun yok",
  noMoves: () => "içinde hamle yok",

  move: (count, pit, side) => `${count}. hamle (${side ? `P${side} ` : ""}kuyu ${pit})`,
  afterEnd: (move) => `${move} oyun bittikten sonra geliyor`,
  outOfTurn: (move, side) => `${move} sırasız: sıra ${side}. oyuncuda`,
  notOwnPit: (move, side) => `${move} ${side}. oyuncunun kuyularından biri değil`,
  emptyPit: (move) => `${move} boş bir kuyudan`,
  noExtraTurn: (move) => `${move} ek hamle diye işaretli, ama ek hamle kazandırmıyor`,
  otherCapture: (move, marked, taken) => `${move} +${marked} diye işaretli, ama ${taken} taş alıyor`,
  pass: () => "Mangala'da pas geçilmez",
  chess: () => "bu bir Mangala oyunu değil, PGN biçiminde bir satranç oyunu",
  numberWithoutMove: () => "bir hamle numarasından sonra hamle yok",
  openVariation: () => "bir varyantın ayracı kapanmamış",
  openComment: (most) => `bir yorum kapanmamış ya da ${most} karakterden uzun`,
  badMove: (text, moves) =>
    `${moves > 0 ? `${moves}. hamleden sonraki` : "ilk hamleden önceki"} ${quote(text)} okunamadı`,
  touchesMoves: (text) => `hamlelere bitişik ${quote(text)} okunamadı`,
  variationAsComment: (cause) => `bir varyant yorum olarak saklandı: ${cause}`,
  moveAsComment: (text) => `${quote(text)} hamle değil, yorum olarak okundu`,
  keptLegal: (moves, cause) => `yalnızca ilk ${moves} hamle alındı: ${cause}. Yanlış bunların arasında olabilir`,

  legalWith: (setting) => `Şununla kurallara uyar: ${setting}`,
  legalButForSlip: (setting) => `Yanlış yoksa şununla kurallara uyar: ${setting}`,
  secondBegins: () => `2. oyuncunun başlaması ([Starter "P2"] etiketi)`,
  tag: (name, value) => `[${name} "${value}"] etiketi`,
  otherStones: (stones, setting) =>
    `Sonucunda ${stones} taş var: her kuyuda ${stones / 12} taşla başladıysa bunu ${setting} ile belirtin`,
  rivalRules: (line, rules, rival, usual) =>
    `${line}. satırdaki oyun yalnızca ${rules} kurallarına uyuyor; bu oyun da o kurallarla oynanmış olabilir: ` +
    `hangisi olduğunu ${rival} ya da ${usual} ile belirtin`,
  mixedDates: (date, setting) =>
    `dosyadaki tarihlerde gün ile ayın sırası tutarsız, ${quote(date)} ikisi de olabilir: ${setting} ile belirtin`,

  otherScore: (result, score) => `sonuç ${result}, ama hamlelere göre ${score}`,
  tooManyStones: (result, stones) => `sonuç ${result}, ama oyunda yalnızca ${stones} taş var`,
  otherTermination: (result, side) => `sonuç ${result}, ama Termination etiketine göre ${side}. oyuncu kazandı`,
  twoResults: (first, second) => `sonuç hem ${first} hem ${second}`,
  otherEnding: (tag, ending) => `Result etiketinde ${tag}, hamlelerin sonunda ise ${ending} yazıyor`,
  badResult: (text) => `${quote(text)} sonucu okunamadı`,
  loneResult: (result) => `${result} sonucundan önce hamle yok; ayrı bir oyun sayıldı`,
  skippedResult: (result) => `hamlesi de oyuncusu da olmayan ${result} sonucu atlandı`,
  resultBetween: (lineAbove) =>
    `iki oyunun arasındaki bu sonuç ${lineAbove ? `${lineAbove}. satırda başlayan` : "alttaki"} oyuna yazıldı`,
  nothingPlayed: () => "oyunda ne hamle ne sonuç var",
  onlyTags: () => "bu oyunda yalnızca etiket var; sonucuna göre sayıldı. Hamleleri kesilmiş olabilir mi?",
  badTag: (text) => `${quote(text)} etiketi okunamadı`,
  twoTags: (name) => `iki tane ${name} etiketi var`,
  tagsDisagree: (first, second) => `${first} ile ${second} birbirini tutmuyor`,
  unknownStarter: (name, side) => `${quote(name)} oyunculardan biri değil; ${side}. oyuncu başladı sayıldı`,
  badRepertoireTag: () => "Repertoire etiketi P1 ya da P2 olmalı",

  loneNumber: (number) => `tek başına duran ${number} sayısı atlandı. Tek hamlelik bir oyun * ile biter`,
  countingGames: () => "oyunların başındaki 1 ve 2 hamle sayıldı. Oyun numarasını 2) biçiminde yazın",
  linesRead: (last, asOne) =>
    `buradan ${last}. satıra kadarı ${asOne ? "tek oyun" : "ayrı oyunlar"} olarak okundu. ` +
    "Oyunların arasına boş satır koyun",
  gameNumber: (number) => `satırın başındaki ${number}, oyun numarası olarak okundu`,
  skippedText: (text) => `${quote(text)} başlık ya da not sayılıp atlandı; içinde hamle ya da sonuç olabilir`,
  samePlayers: () => "bu sete yukarıdaki oyuncular yazıldı. İlk hamle 2. oyuncununsa Starter: P2 satırını ekleyin",
  labelAsComment: (text) => `${quote(text)} hamle ya da sonuç değil, yorum sayıldı`,

  unmatchedQuote: () => "tırnak işaretleri eşleşmiyor",
  notJsonObject: () => "bir JSON nesnesi değil",
  tooDeep: (most) => `JSON ${most} kattan fazla iç içe`,
  tooManyKeys: (line, most) => `${line}. satıra kadar, ilk satırda olmayan anahtar sayısı ${most} sınırını aşıyor`,
  extraCells: () => "başlıktan çok hücre var: ayırıcı içeren hücreleri tırnak içine alın",
  noSuchColumn: (name, names) =>
    `${quote(name)} diye bir sütun yok: ${either(names.filter(Boolean).slice(0, 20).map(quote))} seçin`,
  twoColumns: (first, second, role, remedy) => `${first} de ${second} de ${role} olabilir: ${remedy}`,
  noHeader: (remedy) => `Moves ya da Player1 ve Player2 sütunlarını adlandıran bir başlık satırı yok: ${remedy}`,
  noRows: () => "başlık var, ama oyun yok",
  mayBeStandings: (first, second, remedy) =>
    `${first} ve ${second} puan durumuna benziyor, sonuç sütunu da yok. Bunlar sonuçsa ${remedy}`,
  mayBeResult: (column, remedy) =>
    `sonuç olduğu kesin bir sütun yok; ${column} puan durumu ya da numara olabilir. Sonuçsa ${remedy}`,
  playersLog: (first, second, remedy) =>
    `satırlar her oyuncunun kendi listesine benziyor. ${first} hep 1. oyuncu, ${second} hep 2. oyuncuysa ${remedy}`,
  skippedRow: (text) => `oyun olmayan ${quote(text)} atlandı`,
  numbersForPlayers: () => "oyuncular sayı; hamle ya da sonuç yok. Her satırda bütün bir oyun olmalı",
  movesAfterResult: () => "hamleler sonuçtan sonra da sürüyor",
  oneScore: () => "yalnızca bir oyuncunun puanı verilmiş",
  bareZero: () => `"0" sonucu okunamadı: 0-1 ya da ½-½ yazın`,
  dateForResult: (text) => `${quote(text)} sonucu tarihe ya da saate dönüşmüş: sütunu metin yapıp yeniden yazın`,
  setsAmongGames: (result, remedy) =>
    `${result} kazanılan setlere benziyor, ama dosyadaki sonuçların çoğu tek bir oyunun. Bunlar setse ${remedy}`,

  tooLong: (what, most) => `${THINGS[what]} ${most} karakterden uzun`,
  tooManyTags: (most) => `oyunda en çok ${most} etiket olabilir`,
  tooManySowings: (most) => `oyunda en çok ${most} hamle olabilir`,
  longVariations: () => "varyantlar çok uzun",
  deepVariations: (most) => `varyantlar ${most} kattan fazla iç içe`,

  position: (text) => `konum ${quote(text)}`,
  notWhole: (text) => `${quote(text)} tam sayı değil`,
  overfull: (stones, most) => `bir konumda en çok ${most} taş olabilir; burada ${stones} taş var`,
  badMover: (given) => `sıradaki oyuncu 1 ya da 2 olmalı; verilen: ${given}`,
  atMove: (count, cause) => `${count}. hamlede ${cause}`,
  unknownRules: (text, names) => `${quote(text)} adlı kurallar bilinmiyor: ${either(names)} seçin`,
  unknownSwitch: (name, names) => `kurallarda ${quote(name)} diye bir seçenek yok: ${either(names)} seçin`,
  badSwitch: (name, settings) => `${name} kuralı ${either(settings)} olmalı`,
  switchTwice: (name) => `${name} kuralı iki kez verilmiş`,

  notJson: () => "JSON değil ya da eksik",
  otherFormat: (format) => `bir ${format} dosyası değil`,
  notBook: () => "bir açılış kitabı değil",
  otherVersion: (found, expected) => `dosyanın sürümü ${expected} değil, ${found}`,
  laterVersion: (found, latest) => `dosyanın sürümü ${found}; bu program en çok ${latest}. sürümü okur`,
  missingField: (field) => `bozuk: ${field} eksik`,
  wrongField: (field) => `bozuk: ${field} yanlış`,
  badChecksum: () => "bozuk ya da elle değiştirilmiş",
  otherSwitches: () => "başka kurallarla kanıtlanmış",
  badBookEntry: (line, text) => `${line}. satır bir kitap kaydı değil: ${quote(text)}`,
  noPuzzles: () => "içinde bulmaca yok",
  puzzle: (number) => `${number}. bulmaca`,
  badSteps: () => "adımları konumuna uymuyor",

  roomFull: () => "Oda dolu.",
  serverFull: () => "Sunucuda boş oda kalmadı.",
  serverFailed: () => "Sunucuda bir hata oldu.",
  tooManyRequests: (_what, seconds) => `Çok fazla deneme oldu: ${seconds} saniye sonra yeniden deneyin.`,

  clauses: (...clauses) => clauses.join("; "),
  list: (...items) => items.join(", "),
  readAs: (kind, encoding) => `${kind} olarak okundu${encoding ? ` (${encoding})` : ""}`,
  moveText: () => "MPGN ya da hamle kâğıdı",
  table: (separator) => `hücreleri ${separator === "\t" ? "sekme" : quote(separator)} ile ayrılmış tablo`,
  sheet: () => "çalışma kitabı sayfası",
  header: (line) => line ? `başlık ${line}. satırda` : "başlık yok",
  column: (number, name) => `${number}. sütun${name ? ` ${quote(name)}` : ""}`,
  name: (name) => quote(name),
  role: (role, columns) => `${role} = ${columns}`,
  columns: (numbers) => `${numbers.length > 5 ? `${numbers[0]}-${numbers.at(-1)}` : oneOf(numbers, "ve")}. sütunlar`,
  asTags: (columns, more) =>
    `yalnızca etiket olarak saklananlar: ${columns}${more > 0 ? ` ve ${more} sütun daha` : ""}`,
  notKept: (columns) => `son ${count(columns)} sütun saklanmadı`,
  filledDown: (role) => `boş ${role} hücresi üstündekiyle aynı sayıldı`,
  setColumns: () => "her set bir oyun",
  resultKind: (kind) => `sonuçlar ${RESULTS[kind]}`,
  resultCodes: (meanings) => `sonuçlarda ${meanings.join(", ")} (varsayım)`,
  dateOrder: (order, isAssumed) => `tarihlerde önce ${ORDERS[order]} geliyor${isAssumed ? " (varsayım)" : ""}`,
  datesInDoubt: (setting) => `gün, ay ve yılın sırası belli değil: ${setting} ile belirtin`,
  numberedAs: (numberings, isAssumed) =>
    `kuyu numaraları ${either(numberings)}${isAssumed ? " (hamlelere göre varsayım)" : ""}`,
  playedUnder: (rules, isAssumed) => `kurallar ${oneOf(rules, "ve")}${isAssumed ? " (varsayım)" : ""}`,
  firstBegins: (isAssumed) => `ilk hamle 1. oyuncunun${isAssumed ? " (varsayım)" : ""}`,
  secondBeginsSome: () => "bazı oyunlarda ilk hamle 2. oyuncunun",
  allTagged: () => "kuyu numaraları, kurallar ve başlangıç oyunların etiketlerinde yazıyor",
  skipped: () => "atlandı",
  rejected: (game) => game ? `${game}. oyun reddedildi` : "reddedildi",
  andMore: (places, more) => `${places} ve ${count(more)} tane daha`,
  moreSkipped: (files) => `İçinde oyun olmayan ${count(files)} dosya daha atlandı`,
  backupsSkipped: (files, example) => `${count(files)} yedek dosyamız atlandı, örneğin ${example}`,
  lacksTag: (games, tag, places) => `${LACKS[tag]} olmayan ${count(games)} oyun alınmadı: ${places}`,
  duplicates: (games, places) => `${count(games)} yinelenen oyun alınmadı: ${places}`,
  examples: (tag, examples) =>
    `${tag === "round" ? "Turlardan" : "Etkinliklerden"} bazıları: ${examples.map(quote).join(", ")}`,
  noSuchPlayer: (name, examples) =>
    `hiçbir oyunda ${quote(name)} adlı oyuncu yok; adlardan bazıları: ${examples.map(quote).join(", ")}`,
  similarNames: () => "Bu adlar ayrı oyuncular sayıldı. Değillerse bu satırları bir dosyaya yazıp --aliases ile verin:",
  tally: (read, kept, rejected, leftOut, unreadable) =>
    `${count(read)} oyun okundu, ${count(kept)} alındı, ${count(rejected)} reddedildi` +
    (leftOut > 0 ? `, ${count(leftOut)} dışarıda bırakıldı` : "") +
    (unreadable > 0 ? `, ${count(unreadable)} dosya okunamadı` : ""),

  pitNumbersSetting: (numbering, hasTag) => `${hasTag ? "PitNumbers etiketi yerine " : ""}--pit-numbers ${numbering}`,
  rulesSetting: (rules, hasTag) => `${hasTag ? "Rules etiketi yerine " : ""}--rules ${rules}`,
  stonesSetting: (stones) => `--stones ${stones}`,
  dateSetting: () => "--date-order",
  chooseEncoding: () => "metinse kodlamasını --encoding ile belirtin",
  chooseColumn: (role, column) => `--column ${role}=${column ?? "AD"} ile belirtin`,
  choosePair: (role, first, second) => `--column ${role}1=${first} --column ${role}2=${second} ile belirtin`,
  chooseHeader: () => "sütunları orada ya da --column Player1=AD gibi seçeneklerle adlandırın",
  whichNumbering: (numberings) =>
    `kuyu numaraları ${either(numberings)} olabilir: --pit-numbers ya da PitNumbers etiketiyle belirtin`,
  otherRules: (rules, asked) => `oyunun kuralları ${asked} değil, ${rules}: --rules ${rules} kullanın`,
  earlierSlip: () => "Yanlış daha önceki bir hamlede olabilir: `games --repair` onu arar",
  notPosition: (example) => `"start", "4 11 5" gibi hamleler ya da ${example} gibi bir metin bekleniyor`,
  badCount: (slot, most, given) => `${slot}. yuvadaki taş sayısı 0 ile ${most} arasında olmalı; verilen: ${given}`,
  illegalPit: (pit, side, legal) =>
    `kuyu ${pit} oynanamaz: ${legal.length === 0 ? "oyun bitti" : `P${side} ${either(legal)} oynayabilir`}`,
  noRoom: () => "Bu kodla bir oda yok.",
  noRoomCode: () => "Bir oda kodu gerekli.",
  leftRoom: () => "Arkadaşınız ayrıldı.",
  unknownHost: (name) => `Sunucu ${quote(name)} adını kabul etmiyor: --allow-host ile başlatın.`,
};
