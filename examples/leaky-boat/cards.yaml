format: 1
games:
  leaky-boat:
    title: Leaky Boat
    players: 1-4
    rules: rules.yaml
    rulebook: rulebook.md
    settings: {sinks_at: 25, hand_sizes: [6, 4, 3, 3]}
    decks:
      storm:
        front: front.svg
        back: storm-back.svg
        cards: cards.csv
        where: {kind: trouble}
        remove_at_random: 4
      stores:
        front: front.svg
        back: back.svg
        cards: cards.csv
        where: {kind: [supply, help]}
    pieces:
      token: {size: 16 mm, shape: circle, art: templates/icons/wood.svg, count: 15}
