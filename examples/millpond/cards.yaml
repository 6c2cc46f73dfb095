format: 1
games:
  millpond:
    title: Millpond
    players: 2
    rules: rules.yaml
    rulebook: rulebook.md
    settings: {starting_life: 15, hand_size: 3, most_energy: 6}
    decks:
      pond:
        front: front.svg
        back: back.svg
        cards: cards.csv
    pieces:
      token: {size: 16 mm, shape: circle, art: templates/icons/sword.svg, count: 20}
