// The toolkit's messages for the page, which has neither its flags nor its slots.
import type { COMMAND_TERMS } from "../../../engine/messages/command_terms.ts";
import type { SLOT_TERMS } from "../../../engine/messages/faults.ts";
import { ENGLISH, type Wordings } from "../../../engine/messages/message.ts";
import type { Language } from "../../review/words.ts";
import { TURKISH } from "../../turkish_messages.ts";
import { en } from "./en.ts";
import { tr } from "./tr.ts";

/** A page must word each of the commands' terms anew, and may word any other message so. */
type PageTerms = typeof COMMAND_TERMS & typeof SLOT_TERMS & Partial<Wordings>;

const numberings = (say: typeof en, names: string[]): string =>
  names.map((name) => `“${say.numberings[name as "index"]}”`).join(" / ");

const IN_ENGLISH: PageTerms = {
  pitNumbersSetting: (name, hasTag) =>
    hasTag ? ENGLISH.tag("PitNumbers", name) : `the pit numbers ${numberings(en, [name])}`,
  rulesSetting: (rules) => ENGLISH.tag("Rules", rules),
  stonesSetting: (stones) => `${stones} under “${en.untaggedStones}”`,
  dateSetting: () => "dates written as 2026-03-14",
  chooseEncoding: () => "if it is text, save it as UTF-8",
  chooseColumn: (role) => `name that column ${role}, and no other`,
  choosePair: (role) => role === "Score" ? "put them in one column called Result" : "call them Player 1 and Player 2",
  chooseHeader: () => "name the columns so",
  whichNumbering: (names) =>
    `the pits could be numbered as ${numberings(en, names)}: choose one under “${en.pitNumbers}”`,
  otherRules: (rules, asked) => `the game's rules are ${rules}, not ${asked}: choose again under “${en.untaggedRules}”`,
  earlierSlip: () => "The slip may be in an earlier move",
  notPosition: (example) => `expected text such as ${example}`,
  badCount: (slot, most) => `${en.slotName(slot)} must hold a whole number of stones, from 0 to ${most}`,
  illegalPit: () => "one of its moves is not legal",
  noRoom: () => "There is no room with that code.",
  noRoomCode: () => "There is no room with that code.",
  leftRoom: () => en.friendLeft,
  unknownHost: (name) => `The server does not answer to the name ${name}: use its numeric address.`,

  atMove: (count) => `move ${count} is not legal`,
  roomFull: () => "Sorry, the room is full.",
  badGzip: () => "the gzip data is damaged, cut short, or several files joined: unzip it first",
  rivalRules: (line, rules) =>
    `the game on line ${line} is legal only under ${rules}, and this one may be under those rules too: ` +
    `choose under “${en.untaggedRules}”`,
  numberedAs: (names, isAssumed) => ENGLISH.numberedAs([numberings(en, names)], isAssumed),
};

const IN_TURKISH: PageTerms = {
  pitNumbersSetting: (name, hasTag) =>
    hasTag ? TURKISH.tag("PitNumbers", name) : `kuyu numaraları ${numberings(tr, [name])}`,
  rulesSetting: (rules) => TURKISH.tag("Rules", rules),
  stonesSetting: (stones) => `“${tr.untaggedStones}” altında ${stones}`,
  dateSetting: () => "2026-03-14 biçiminde yazılmış tarihler",
  chooseEncoding: () => "metinse UTF-8 olarak kaydedin",
  chooseColumn: (role) => `yalnızca o sütunun adını ${role} yapın`,
  choosePair: (role) =>
    role === "Score" ? "onları Sonuç adlı tek bir sütuna yazın" : "onlara Oyuncu 1 ve Oyuncu 2 deyin",
  chooseHeader: () => "sütunları böyle adlandırın",
  whichNumbering: (names) =>
    `kuyu numaraları ${numberings(tr, names)} olabilir: “${tr.pitNumbers}” altında birini seçin`,
  otherRules: (rules, asked) =>
    `oyunun kuralları ${asked} değil, ${rules}: “${tr.untaggedRules}” altında yeniden seçin`,
  earlierSlip: () => "Yanlış daha önceki bir hamlede olabilir",
  notPosition: (example) => `${example} gibi bir metin bekleniyor`,
  badCount: (slot, most) => `${tr.slotName(slot)}: taş sayısı 0 ile ${most} arasında bir tam sayı olmalı`,
  illegalPit: () => "hamlelerden biri kurallara uymuyor",
  noRoom: TURKISH.noRoom,
  noRoomCode: TURKISH.noRoom,
  leftRoom: () => tr.friendLeft,
  unknownHost: (name) => `Sunucu ${name} adını kabul etmiyor: sayısal adresini kullanın.`,

  atMove: (count) => `${count}. hamle kurallara uymuyor`,
  badGzip: () => "gzip verisi bozuk, eksik ya da birleştirilmiş: önce dosyayı açın",
  rivalRules: (line, rules) =>
    `${line}. satırdaki oyun yalnızca ${rules} kurallarına uyuyor; bu oyun da o kurallarla oynanmış olabilir: ` +
    `“${tr.untaggedRules}” altında seçin`,
  numberedAs: (names, isAssumed) => TURKISH.numberedAs([numberings(tr, names)], isAssumed),
};

export const PAGE_WORDINGS: Record<Language, Wordings> = {
  en: { ...ENGLISH, ...IN_ENGLISH },
  tr: { ...TURKISH, ...IN_TURKISH },
};
