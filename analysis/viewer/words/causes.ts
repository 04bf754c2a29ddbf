// The toolkit words its errors in English, for people who have its flags and slots. This rewords them for the page.
import { GameState } from "../../../engine/rules/game_state.ts";
import { isTreasury, labelOf, ownerOf } from "../../../engine/rules/sowing.ts";
import type { Language } from "../../review/words.ts";
import { en } from "./en.ts";
import { tr } from "./tr.ts";

type Wording = string | ((...found: string[]) => string);

const numberings = (say: typeof en, names: string): string =>
  names.split(/, | or /).map((name) => `“${say.numberings[name as "index"]}”`).join(" / ");

const slotName = (say: typeof en, slot: number): string =>
  isTreasury(slot) ? say.treasuryName(ownerOf(slot)) : say.pitName(ownerOf(slot), labelOf(slot));

/** Each phrase in Turkish, and in English too if it must change. They are tried in order. */
const PHRASES: [RegExp, Wording, Wording?][] = [
  // Advice
  [
    /the pits could be numbered as (.+): say which with --pit-numbers or a PitNumbers tag/,
    (_, names) => `kuyu numaraları ${numberings(tr, names)} olabilir: “${tr.pitNumbers}” altında birini seçin`,
    (_, names) => `the pits could be numbered as ${numberings(en, names)}: choose one under “${en.pitNumbers}”`,
  ],
  [/--pit-numbers (\S+), in place of its PitNumbers tag/, '[PitNumbers "$1"] etiketi', 'the tag [PitNumbers "$1"]'],
  [
    /--pit-numbers (\S+)/,
    (_, name) => `kuyu numaraları ${numberings(tr, name)}`,
    (_, name) => `the pit numbers ${numberings(en, name)}`,
  ],
  [/--rules (\S+?)(, in place of its Rules tag)?$/, '[Rules "$1"] etiketi', 'the tag [Rules "$1"]'],
  [/--stones (\d+)/, "her kuyuda $1 taş", "$1 stones in each pit"],
  [
    /Its result counts (\d+) stones: if it began with (\d+) a pit, say so with --stones/,
    `Sonucunda $1 taş var: her kuyuda $2 taşla başladıysa “${tr.untaggedStones}” altında bunu seçin`,
    `Its result counts $1 stones: if it began with $2 a pit, choose that under “${en.untaggedStones}”`,
  ],
  [
    /The slip may be in an earlier move: .*? looks for it/,
    "Yanlış daha önceki bir hamlede olabilir",
    "The slip may be in an earlier move",
  ],
  [/P2 moving first: say so with the tag (.+)/, "2. oyuncunun başlaması ($1 etiketi)"],
  [/With no slip, it would be legal with/, "Yanlış yoksa şununla kurallara uyar:"],
  [/It is legal with/, "Şununla kurallara uyar:"],

  // Moves
  [/kept a variation as a comment, since its/, "bir varyant yorum olarak saklandı:"],
  [/move (\d+) \((P\d )?pit (\d+)\)/, "$1. hamle ($2kuyu $3)"],
  [/comes after the end of the game/, "oyun bittikten sonra geliyor"],
  [/is out of turn: P(\d) is to move/, "sırasız: sıra $1. oyuncuda"],
  [/is not one of P(\d)'s pits/, "$1. oyuncunun kuyularından biri değil"],
  [/\) is empty/, ") boş bir kuyudan"],
  [/is marked as an extra turn, but earns none/, "ek hamle diye işaretli, ama ek hamle kazandırmıyor"],
  [/is marked \+(\d+), but captures (\d+)/, "+$1 diye işaretli, ama $2 taş alıyor"],
  [/a pass is not a Mangala move/, "Mangala'da pas geçilmez"],
  [/this is a chess game in PGN, not a Mangala game/, "bu bir Mangala oyunu değil, PGN biçiminde bir satranç oyunu"],
  [/a move number has no move after it/, "bir hamle numarasından sonra hamle yok"],
  [/a variation's bracket is not closed/, "bir varyantın ayracı kapanmamış"],
  [/cannot read (\S+) after move (\d+)/, "$2. hamleden sonraki $1 okunamadı"],
  [/cannot read (\S+) before the first move/, "ilk hamleden önceki $1 okunamadı"],
  [/cannot read (\S+), which touches the moves/, "hamlelere bitişik $1 okunamadı"],
  [/read (\S+) as a comment, and not as a move/, "$1 hamle değil, yorum olarak okundu"],

  // Results and tags
  [/the result is (\S+), but the moves (?:end|stop) at (\S+?)(?=\. |$)/, "sonuç $1, ama hamlelere göre $2"],
  [/the result is (\S+), but the game has only (\d+) stones/, "sonuç $1, ama oyunda yalnızca $2 taş var"],
  [
    /the result is (\S+), but the game goes to P(\d), as its Termination says/,
    "sonuç $1, ama Termination etiketine göre $2. oyuncu kazandı",
  ],
  [/the result is both (\S+) and /, "sonuç hem $1 hem "],
  [/the result is all of/, "birden çok sonuç var:"],
  [/the Result tag says (\S+), but (\S+) follows the moves/, "Result etiketinde $1, hamlelerin sonunda ise $2 yazıyor"],
  [
    /the result (\S+) follows no moves, so it counts as a game of its own/,
    "$1 sonucundan önce hamle yok; ayrı bir oyun sayıldı",
  ],
  [/skipped the result (\S+), which has neither moves nor players/, "hamlesi de oyuncusu da olmayan $1 sonucu atlandı"],
  [/cannot read the result ([^\s:]+)/, "$1 sonucu okunamadı"],
  [/: write 0-1 or ½-½/, ": 0-1 ya da ½-½ yazın"],
  [/the game has no moves and no result/, "oyunda ne hamle ne sonuç var"],
  [
    /this game has only tags, so it counts by its Result. Were its moves cut off\?/,
    "bu oyunda yalnızca etiket var; sonucuna göre sayıldı. Hamleleri kesilmiş olabilir mi?",
  ],
  [/cannot read the tag (\S+)/, "$1 etiketi okunamadı"],
  [/there are two (\S+) tags/, "iki tane $1 etiketi var"],
  [/(\S+) is neither player, so P(\d) was taken to begin/, "$1 oyunculardan biri değil; $2. oyuncu başladı sayıldı"],

  // Score sheets and spreadsheets
  [
    /skipped the lone number (\d+). A game of one move ends in \*/,
    "tek başına duran $1 sayısı atlandı. Tek hamlelik bir oyun * ile biter",
  ],
  [
    /the games begin with 1, then 2, which were played as moves. To number games, write 2\)/,
    "oyunların başındaki 1 ve 2 hamle sayıldı. Oyun numarasını 2) biçiminde yazın",
  ],
  [
    /read this line to line (\d+) as (a game each|one game). A blank line between games leaves no doubt/,
    (_, line, how) =>
      `buradan ${line}. satıra kadarı ${
        how === "one game" ? "tek oyun" : "ayrı oyunlar"
      } olarak okundu. Oyunların arasına boş satır koyun`,
  ],
  [/read the (\d+) that begins this line as the game's number/, "satırın başındaki $1, oyun numarası olarak okundu"],
  [
    /skipped (\S+) as a heading or a note, though it may hold moves or a result/,
    "$1 başlık ya da not sayılıp atlandı; içinde hamle ya da sonuç olabilir",
  ],
  [
    /gave this set the players above it. .*/,
    "bu sete yukarıdaki oyuncular yazıldı. İlk hamle 2. oyuncununsa Starter: P2 satırını ekleyin",
  ],
  [
    /this result stands between two games, and was given to the game (?:below it|above it, which begins on line (\d+))/,
    (_, line) => `iki oyunun arasındaki bu sonuç ${line ? `${line}. satırda başlayan` : "alttaki"} oyuna yazıldı`,
  ],
  [/kept (\S+) as a comment, and not as moves or a result/, "$1 hamle ya da sonuç değil, yorum sayıldı"],
  [/its quotes do not match/, "tırnak işaretleri eşleşmiyor"],
  [/only one player's score is given/, "yalnızca bir oyuncunun puanı verilmiş"],
  [/two columns are both for (\S+)/, "$1 için iki sütun var"],
  [/it has more cells than the header: .*/, "başlıktan çok hücre var: ayırıcı içeren hücreleri tırnak içine alın"],
  [
    /its players are numbers, and it has no moves or result: .*/,
    "oyuncular sayı; hamle ya da sonuç yok. Her satırda bütün bir oyun olmalı",
  ],
  [/its moves go on after a result/, "hamleler sonuçtan sonra da sürüyor"],
  [
    /column (\d+) may hold players. If so, name it Player1 or Player2/,
    "$1. sütunda oyuncular olabilir. Öyleyse adını Player1 ya da Player2 yapın",
  ],
  [
    /column (\d+) may hold (results|moves), such as (\S+). If so, name it (\w+)/,
    (_, column, what, cell, name) =>
      `${column}. sütunda ${cell} gibi ${
        what === "moves" ? "hamleler" : "sonuçlar"
      } olabilir. Öyleyse adını ${name} yapın`,
  ],
  [/it has no header row that names .*/, "Moves ya da Player1 ve Player2 sütunlarını adlandıran bir başlık satırı yok"],
  [/it has a header, but no games/, "başlık var, ama oyun yok"],

  // Limits
  [/a comment is not closed, or is over (\d+) characters/, "bir yorum kapanmamış ya da $1 karakterden uzun"],
  [
    /(?:a comment|a tag|a row|the game|its \S+) is (?:over|longer than) (\d+) characters/,
    "$1 karakterlik sınır aşıldı",
  ],
  [/(?:the game|it) has over (\d+) (?:tags|columns)/, "en çok $1 etiket ya da sütun olabilir"],
  [/the game has over (\d+) sowings/, "oyunda en çok $1 hamle olabilir"],
  [/the game's variations are too long|variations are over \d+ deep/, "varyantlar çok uzun ya da çok iç içe"],

  // Files
  [/it holds no MPGN games/, "içinde MPGN oyunu yok"],
  [/it holds no (moves|puzzles)/, (_, what) => `içinde ${what === "moves" ? "hamle" : "bulmaca"} yok`],
  [/it is empty/, "boş"],
  [/it is a binary file, not text/, "metin dosyası değil"],
  [/the gzip data is damaged or cut short/, "gzip verisi bozuk ya da eksik"],
  [/it is not JSON: .*/s, "JSON değil ya da eksik"],
  [/it is not (?:a (\S+) file|an opening book)/, "beklenen türde bir dosya değil"],
  [/it has version (\S+?),.*/, "dosyanın sürümü $1; bu sayfa onu okuyamıyor"],
  [/it is damaged: (\S+) is .*/, "bozuk: $1 eksik ya da yanlış"],
  [/it is damaged or was edited: .*|it was edited: .*/, "bozuk ya da elle değiştirilmiş"],
  [/it was proven when .*/, "başka kurallarla kanıtlanmış"],
  [/line (\d+) is not a book entry/, "$1. satır bir kitap kaydı değil"],
  [/its Repertoire tag must be P1 or P2/, "Repertoire etiketi P1 ya da P2 olmalı"],
  [/puzzle (\d+): /, "$1. bulmaca: "],
  [/its steps do not follow from its position/, "adımları konumuna uymuyor"],
  [/^line (\d+): /, "satır $1: "],

  // Positions and rules
  [/^position (\S+): /, "konum $1: "],
  [
    /expected \S+, pits played from it .*/,
    `${GameState.start()} gibi bir metin bekleniyor`,
    `expected text such as ${GameState.start()}`,
  ],
  [/at move (\d+), pit \S+ is not a legal move: .*/, "$1. hamle kurallara uymuyor", "move $1 is not legal"],
  [/pit \S+ is not a legal move: .*/, "hamlelerden biri kurallara uymuyor", "one of its moves is not legal"],
  [
    /the count in slot (\d+) must be a whole number from 0 to (\d+), not .*/,
    (_, slot, most) => `${slotName(tr, Number(slot))}: taş sayısı 0 ile ${most} arasında bir tam sayı olmalı`,
    (_, slot, most) => `${slotName(en, Number(slot))} must hold a whole number of stones, from 0 to ${most}`,
  ],
  [/a position holds at most (\d+) stones, not (\d+)/, "bir konumda en çok $1 taş olabilir; burada $2 taş var"],
  [/(\S+) is not a whole number/, "$1 tam sayı değil"],
  [/the player to move must be 1 or 2, not/, "sıradaki oyuncu 1 ya da 2 olmalı; verilen:"],
  [/unknown rules (\S+): .*/, "$1 adlı kurallar bilinmiyor"],
  [/rules have no switch (\S+): .*/, "kurallarda $1 diye bir seçenek yok"],
  [/the rule (\S+) is set twice/, "$1 kuralı iki kez verilmiş"],
  [
    /(?:the rule )?(\S+) must be .*, not (\S+)$/,
    (_, name, given) => `${name} için ${given === "nothing" ? "boş değer" : given} geçerli değil`,
  ],

  // Rooms
  [/room not found|a room's code is required .*/, "Bu kodla bir oda yok.", "There is no room with that code."],
  [/the room is full/, "Oda dolu.", "Sorry, the room is full."],
  [/the host has left the room|a player has left the room/, tr.friendLeft, en.friendLeft],
  [/too many .*: try again in (\d+) s/, "Çok fazla deneme oldu: $1 saniye sonra yeniden deneyin."],
  [/the server has no room free/, "Sunucuda boş oda kalmadı."],
  [/the server failed/, "Sunucuda bir hata oldu."],
  [
    /the host (\S+) is not allowed: .*/,
    "Sunucu $1 adını kabul etmiyor: sayısal adresini kullanın.",
    "The server does not answer to the name $1: use its numeric address.",
  ],
];

/** People's own text is in quotes, and is set aside meanwhile so that no phrase is found in it. */
export function causeIn(language: Language, cause: string): string {
  const quoted: string[] = [];
  let text = cause.replace(/"(?:[^"\\]|\\.)*"/g, (found) => `\ue000${quoted.push(found) - 1}\ue001`);
  for (const [phrase, turkish, english] of PHRASES) {
    const wording = language === "tr" ? turkish : english;
    if (wording) text = text.replace(phrase, wording as string);
  }
  return text.replace(/\ue000(\d+)\ue001/g, (_, at) => quoted[at]);
}
