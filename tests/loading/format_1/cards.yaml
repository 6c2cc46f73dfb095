# A format 1 project that uses every key. Every later release must open it: never edit this folder.
format: 1
games:
  orchard:
    title: The Orchard
    players: 2-4
    rules: orchard_rules.py
    rulebook: rulebook.md
    settings: {hand_size: 4}
    decks:
      fruit:
        size: poker
        front: face.svg
        back: reverse.svg
        defaults: {points: 1}
        piles: season
        remove_at_random: {2 players: {summer: 1}}
        cards:
          - &mango {name: Mango, season: summer, points: 6, count: 3}
          - {name: Lychee, season: spring, each: {points: [2, 3, 04]}}
          - {name: Storm, season: summer, count: {2 players: 1, 3-4 players: 2}}
          - {name: Basket, season: spring, count: 1 per player, back: none}
          - {<<: *mango, name: No, count: 1, front: reverse.svg}
          - {name: Cut, season: spring, count: 0}
        checks:
          - {at_least: 2 per player, at_most: 20, why: Each player is dealt two}
          - {where: {name: Mango}, count: 3}
          - {per: season, at_least: 4}
          - {field: points, between: [1, 9]}
          - {field: season, one_of: [spring, summer]}
      tools:
        size: 2.5 x 3.5 in
        front: face.svg
        cards: tools.csv
        each: {points: [1, 2]}
      pests:
        size: 63.5 x 88.9 mm
        front: face.svg
        cards: pests.xlsx
        sheet: Pests
        checks:
          - unique: name
      helpers:
        front: face.svg
        cards: helpers.yaml
    pieces:
      board: {size: 380 x 260 mm, front: plain.svg}
      marker: {size: 20 mm, shape: circle, front: plain.svg, back: plain.svg, count: 2, each: {fruit: [Mango, Lychee]}}
      box: {shape: box, front: plain.svg, holds: [fruit, tools], stock: 0.4 mm}
