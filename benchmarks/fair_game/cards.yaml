format: 1
games:
  fair-game:
    title: Fair Game
    players: 2-6
    rules: rules.py
    settings: {dice: 1, head_start: 0, ace_bonus: 0}
    decks:
      cards:
        size: poker
        front: card.svg
        cards:
          - {name: Card, each: {number: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]}}
