// The words of a player's page.

const en = {
  progress: "Over time",
  rating: "Rating",
  dates: "Dates",
  gameNumbers: "Game numbers",
  accuracyTrend: {
    up: "Accuracy is higher in the more recent games, by more than luck explains.",
    down: "Accuracy is lower in the more recent games, by more than luck explains.",
    level: "Accuracy shows no clear change: the ups and downs could be luck.",
    unknown: "There are too few games to tell whether accuracy is changing.",
  },
  ratingTrend: {
    up: "The rating has clearly risen.",
    down: "The rating has clearly fallen.",
    level: "The rating shows no clear change.",
    unknown: "There are too few rated games to tell whether the rating is changing.",
  },
  atLeast: (rating: string) => `${rating} or more`,
  atMost: (rating: string) => `${rating} or less`,
  progressGuide: "The true level most likely (95%) lies within each line, and within the brackets. " +
    "A rating of 0 is the archive's average player. Accuracy also depends on the opponent; the rating allows for that.",
  inFileOrder: "The games are in the archive's order, since their dates do not tell it.",
  undated: (games: string) => `Games left out for having no date: ${games}.`,

  reasons: "Why moves went wrong",
  reason: "Reason",
  times: "Times",
  ownRate: "In 100 moves",
  averageRate: "Archive average",
  standings: { above: "▲ more often", below: "▽ less often", level: "" },
  averaged: (games: string, of: string | false) =>
    `The average comes from ${of ? `${games} of the archive's ${of} games` : "all the archive's games"}. ` +
    "Only a difference that is more than luck is marked.",
  practise: "What to practise:",
  advice: {
    "capture-allowed": "Before you sow, count where the opponent's last stone could land, and what it could capture.",
    "capture-missed": "On every turn, count where the last stone of each of your pits lands. Does one capture?",
    "extra-turns-given": "Before you sow, check which of the opponent's pits will end in their treasury afterwards.",
    "extra-turns-missed": "Look for pits that end in your treasury, and try them in different orders to make a chain.",
    "stones-fed": "When you sow into the opponent's row, count what those stones let them do next.",
    "race": "When few stones are left, count who will empty their row first, and who then takes the rest.",
  },

  relapses: "The same position, misplayed again",
  noRelapses: "No position was misplayed twice.",
  misplayed: (times: string, met: string) => `Misplayed ${times} times out of ${met}`,
  inGames: (games: string) => `(games ${games})`,
  moreRelapses: (all: string) => `These are the commonest of ${all} such positions.`,

  openingsAs: ["Openings as the first player (P1)", "Openings as the second player (P2)"],
  opening: "Opening",
  opponent: "Opponent",
  leaves: "Where they most often first leave best play",
  departure: (move: number, pit: number, best: number) => `Move ${move}: pit ${pit}, where pit ${best} is better`,
  inSoMany: (games: string, of: string) => `(${games} of ${of})`,
  before: "After",
  neverLeft: "No proven error",
  rarer: (games: string) => `Games with other openings: ${games}.`,
  noOpenings: "No game on this side was reviewed from an opening that the player chose.",
};

const tr: typeof en = {
  progress: "Zaman içinde",
  rating: "Elo puanı",
  dates: "Tarihler",
  gameNumbers: "Oyun numaraları",
  accuracyTrend: {
    up: "Son dönemdeki oyunlarda isabet, şansla açıklanamayacak kadar yükselmiş.",
    down: "Son dönemdeki oyunlarda isabet, şansla açıklanamayacak kadar düşmüş.",
    level: "İsabette belirgin bir değişim yok: iniş çıkışlar şans eseri olabilir.",
    unknown: "İsabetin değişip değişmediğini söylemek için oyun sayısı çok az.",
  },
  ratingTrend: {
    up: "Elo puanı belirgin biçimde yükselmiş.",
    down: "Elo puanı belirgin biçimde düşmüş.",
    level: "Elo puanında belirgin bir değişim yok.",
    unknown: "Elo puanının değişip değişmediğini söylemek için puanlı oyun sayısı çok az.",
  },
  atLeast: (rating) => `en az ${rating}`,
  atMost: (rating) => `en çok ${rating}`,
  progressGuide: "Gerçek düzey büyük olasılıkla (%95) çizginin ve ayraçtaki aralığın içindedir. " +
    "0 puan, arşivin ortalama oyuncusudur. İsabet rakibe de bağlıdır; Elo puanı bunu hesaba katar.",
  inFileOrder: "Tarihler sırayı göstermediği için oyunlar arşivdeki sırayla alındı.",
  undated: (games) => `Tarihi olmadığı için dışarıda kalan oyun sayısı: ${games}.`,

  reasons: "Hataların nedenleri",
  reason: "Neden",
  times: "Kaç kez",
  ownRate: "100 hamlede",
  averageRate: "Arşiv ortalaması",
  standings: { above: "▲ daha sık", below: "▽ daha seyrek", level: "" },
  averaged: (games, of) =>
    `Ortalama, ${of ? `${of} oyunu temsil eden ` : ""}${games} oyundan hesaplandı. ` +
    "Yalnızca şansla açıklanamayan farklar işaretlidir.",
  practise: "Ne çalışmalı:",
  advice: {
    "capture-allowed": "Oynamadan önce rakibin son taşının nereye düşebileceğini ve neyi alabileceğini sayın.",
    "capture-missed":
      "Sıra size her geldiğinde, her kuyunuzun son taşının nereye düştüğünü sayın. Taş alan bir hamle var mı?",
    "extra-turns-given": "Oynamadan önce, hamlenizden sonra rakibin hangi kuyularının hazinesinde biteceğine bakın.",
    "extra-turns-missed": "Son taşı hazinenize düşen kuyuları arayın; zincir kurmak için farklı sıralarla deneyin.",
    "stones-fed": "Rakibin kuyularına taş bırakırken, o taşlarla ne yapabileceğini sayın.",
    "race": "Az taş kaldığında kimin kuyularını önce boşaltacağını ve kalan taşları kimin alacağını sayın.",
  },

  relapses: "Aynı konumda yinelenen hatalar",
  noRelapses: "Hiçbir konumda iki kez hata yapılmamış.",
  misplayed: (times, met) => `Bu konum ${met} kez geldi, ${times} kez yanlış oynandı`,
  inGames: (games) => `(oyunlar: ${games})`,
  moreRelapses: (all) => `Böyle ${all} konum var; en sık olanlar gösterildi.`,

  openingsAs: ["1. oyuncu olarak açılışlar", "2. oyuncu olarak açılışlar"],
  opening: "Açılış",
  opponent: "Rakip",
  leaves: "En iyi oyundan ilk ayrıldığı yer (en sık)",
  departure: (move, pit, best) => `Hamle ${move}: ${pit}. kuyuyu oynuyor, oysa ${best}. kuyu daha iyi`,
  inSoMany: (games, of) => `(${of} oyunda ${games} kez)`,
  before: "Öncesi:",
  neverLeft: "Kanıtlı bir hatası yok",
  rarer: (games) => `Başka açılışlarla oynanan oyun sayısı: ${games}.`,
  noOpenings: "Bu tarafta, oyuncunun kendi seçtiği açılıştan başlayarak incelenen bir oyun yok.",
};

export const PAGE_WORDS = { en, tr };
