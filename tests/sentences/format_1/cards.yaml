games:
  fair:
    players: 4
    rules: rules.yaml
    settings: {goal: 8, prizes: [5, 2]}
    decks:
      goods: {cards: cards.csv}
