format: 1
games:
  clover-hollow:
    title: Clover Hollow
    about:
      version: 1.0
      minutes: 20
      age: 8
      credits: An example game that comes with cardmill. Its rules and words are model-made.
    players: 2-4
    rules: rules.yaml
    rulebook: rulebook.md
    settings: {hand_size: 2, starting_honey: 2, patch_points: 2, back_colour: "#35763c"}
    decks:
      flowers:
        size: mini
        back: back.svg
        unprinted: [range]
        defaults:
          cost: "{card.range}"   # shows the range in the corner, where a hand of cards is read
          text: "Range **{card.range}**. Pay 1 honey for each space further."
        cards:
          - {name: Clover, art: shamrock, colour: "#35763c", count: 4, each: {range: [1, 2, 3]}}
          - {name: Poppy, art: poppy, colour: "#b3442e", count: 3, each: {range: [1, 2, 3]}}
          - {name: Apple, art: shiny-apple, colour: "#7b4a8c", count: 3, each: {range: [1, 2]}}
    boards:
      map:
        size: 350 x 260 mm
        colour: "#35763c"
        layout: |
          meadow meadow meadow meadow meadow market
          meadow meadow meadow meadow meadow market
          meadow meadow meadow meadow meadow market
          rounds rounds rounds rounds rounds market
        parts:
          meadow:
            grid: hexagons
            space: 30 mm
            title: none
            holds: bee
            map: |
              . A P C A C P A .
              P C C P C P C C P
              C W P C H C P W C
              A C C C C C C C A
              P P C P W P C P P
              . . A C C C A . .
            legend:
              C: {name: Clover, icon: shamrock, colour: "#cfe6b0", honey: 1}
              P: {name: Poppy, icon: poppy, colour: "#f6b8a4", honey: 2}
              A: {name: Apple, icon: shiny-apple, colour: "#dcc3e6", honey: 3}
              W: {name: Pond, icon: waves, colour: "#9fd0e6"}
              H: {name: Hive, icon: beehive, colour: "#f2c14e"}
          market: {slots: 3, holds: flowers, columns: 1}
          rounds: {track: 1-8, holds: sun}
      mat:
        title: Your hive
        each: {colour: [Coral, Gold, Turquoise, Plum]}
        size: 180 x 120 mm
        layout: |
          store
          store
          turn
        parts:
          store: {track: 0-20, columns: 7, title: Honey, holds: drop}
          turn:
            title: On your turn
            text: |
              **1. Take** a card from the market, and fill its place.
              **2. Fly** to a free flower of a card that you play, and leave a bee. Pay 1 honey for each space past the card's range, then gain the flower's honey.
              Or **rest:** discard a card, and gain 1 honey.
      score-pad:
        title: Scores
        count: 4
        size: 120 x 85 mm
        colour: "#35763c"
        parts:
          scores: {table: {rows: [Honey, Patch, Waterside, Total], columns: [Coral, Gold, Turquoise, Plum]}, title: none}
    pieces:
      queen: {shape: standee, size: 22 x 32 mm, art: crown, name: "{piece.colour}", each: {colour: [Coral, Gold, Turquoise, Plum]}}
      bee: {size: 18 mm, count: 8, art: bee, name: "{piece.colour}", each: {colour: [Coral, Gold, Turquoise, Plum]}}
      drop: {size: 13 mm, count: 4, art: dripping-honey}
      sun: {size: 16 mm, shape: circle, art: sun, colour: "#fff3cf"}
      box: {shape: lidded box, colour: "#f2c14e", art: beehive, text: "Fly far for the sweetest flowers, or stay close and grow the largest patch."}
