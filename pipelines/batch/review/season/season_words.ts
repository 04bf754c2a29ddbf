// The words of a season's site.

const en = {
  title: "Mangala season",
  standings: "Standings",
  points: "Points",
  elo: "Elo",
  group: "Group",
  worksheet: "Worksheet",
  download: "This table as CSV",
  viewer: "Play and study in the viewer",
  noPlayers: "These games name no players.",
  standingsGuide:
    "A win gives 1 point, and a draw a half. Elo measures strength: 0 is the average, and a lead of 100 " +
    "predicts a score of 64%. The true rating most likely (95%) lies within its ±.",
  unrated: "Byes, games that were not played and games against an unknown player give points, but are not rated.",
  unbounded: "* The player won or lost every game against the rest, so the true gap may be far wider.",
  groups: "The groups never met, so ratings compare only within a group.",
  moments: "Moments to learn from",
  game: (number: string) => `Game ${number}`,
  round: (round: string) => `Round ${round}`,
  otherGames: "Other games",
  result: "Result",
  outcomes: { win: "Won", draw: "Drew", loss: "Lost" },
  noMoves: "no moves",
};

const tr: typeof en = {
  title: "Mangala sezonu",
  standings: "Puan durumu",
  points: "Puan",
  elo: "Elo",
  group: "Grup",
  worksheet: "Çalışma kâğıdı",
  download: "Bu tablo (CSV)",
  viewer: "Görüntüleyicide oyna ve incele",
  noPlayers: "Bu oyunlarda oyuncu adı yok.",
  standingsGuide: "Galibiyet 1, beraberlik yarım puandır. Elo gücü ölçer: 0 ortalamadır; 100 puan önde olanın " +
    "puanların %64'ünü alması beklenir. Gerçek değer büyük olasılıkla (%95) ± aralığının içindedir.",
  unrated: "Bay geçilen turlar, oynanmayan oyunlar ve rakibi bilinmeyen oyunlar puan getirir, ama Elo'ya katılmaz.",
  unbounded: "* Oyuncu diğerlerine karşı bütün oyunları kazanmış ya da kaybetmiş; gerçek fark çok daha büyük olabilir.",
  groups: "Gruplar hiç karşılaşmadı; Elo puanları yalnızca aynı grup içinde karşılaştırılabilir.",
  moments: "Ders alınacak anlar",
  game: (number) => `Oyun ${number}`,
  round: (round) => `${round}. tur`,
  otherGames: "Diğer oyunlar",
  result: "Sonuç",
  outcomes: { win: "Kazandı", draw: "Berabere", loss: "Kaybetti" },
  noMoves: "hamle yok",
};

export const SEASON_WORDS = { en, tr };
