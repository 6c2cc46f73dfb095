format: 1
games:
  duel:
    keywords:
      Poison N: Loses N life each turn.
    decks:
      ember:
        cards: cards.csv
        link: https://docs.google.com/spreadsheets/d/ID/edit#gid=7
        where: {faction: Ember}
      tide:
        cards: cards.csv
        where: {faction: [Tide]}
        shape: hexagon
        size: 60 mm
