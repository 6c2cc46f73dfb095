format: 1
games:
  pearl-diver:
    title: Pearl Diver
    players: 2-5
    rules: rules.yaml
    rulebook: rulebook.md
    settings: {goal: 30}
    decks:
      sea:
        front: front.svg
        back: back.svg
        cards: cards.csv
