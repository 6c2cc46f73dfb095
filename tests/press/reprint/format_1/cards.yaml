# Frozen: printed.json was written from this file by cardmill 0.1.0. Never edit either to pass a test.
format: 1
games:
  g:
    title: Frozen Kit
    players: 2-4
    rulebook: rules.md
    decks:
      d:
        front: card.svg
        back: back.svg
        cards:
          - {name: Hen, cost: 2, type: Bird, text: "**Lay** an *egg*, then draw 2 cards.", flavour: Cluck., points: 3, colour: darkred, speed: 4, count: 1 per player}
          - {name: A name that is much too long for one line, text: Plain words.}
      icons:
        front: card.svg
        cards:
          - {name: arrow, text: "Gain {arrow} now."}
          - {name: bolt, text: "Gain {bolt} now."}
          - {name: card, text: "Gain {card} now."}
          - {name: clock, text: "Gain {clock} now."}
          - {name: coin, text: "Gain {coin} now."}
          - {name: die, text: "Gain {die} now."}
          - {name: drop, text: "Gain {drop} now."}
          - {name: fish, text: "Gain {fish} now."}
          - {name: flame, text: "Gain {flame} now."}
          - {name: gem, text: "Gain {gem} now."}
          - {name: heart, text: "Gain {heart} now."}
          - {name: leaf, text: "Gain {leaf} now."}
          - {name: moon, text: "Gain {moon} now."}
          - {name: person, text: "Gain {person} now."}
          - {name: shield, text: "Gain {shield} now."}
          - {name: skull, text: "Gain {skull} now."}
          - {name: star, text: "Gain {star} now."}
          - {name: stone, text: "Gain {stone} now."}
          - {name: sun, text: "Gain {sun} now."}
          - {name: sword, text: "Gain {sword} now."}
          - {name: wheat, text: "Gain {wheat} now."}
          - {name: wood, text: "Gain {wood} now."}
    pieces:
      coin: {size: 20 mm, shape: circle, count: 3}
      tile: {size: 20 mm, back: token.svg, count: 2}
      box: {shape: box}
