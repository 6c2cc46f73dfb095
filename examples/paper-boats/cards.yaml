format: 1
games:
  paper-boats:
    title: Paper Boats
    about:
      version: 1.0
      minutes: 15
      age: 7
      credits:
        - An example game that comes with cardmill. Its rules and words are model-made.
        - The German edition is model-translated.
    languages: [en, de]   # the German words are in languages/de.csv and templates/rulebook.de.md
    players: 2-4
    rules: rules.yaml
    rulebook: rulebook.md
    settings: {most_spins: 3, bucket: 4, setback: 3, finish_points: 5}
    decks:
      flotsam:
        size: mini
        back: back.svg
        cards:
          - {name: Duckling, art: duck, colour: "#f2c14e", count: 7, points: 3, flavour: Keep it aboard.}
          - {name: Sponge, art: drop, colour: "#35763c", count: 4, text: Lose 3 water.}
          - {name: Paddle, art: paddles, colour: "#b3442e", count: 4, text: Advance your boat 3 spaces.}
          - {name: Splash, art: big-wave, count: 3, text: Each other player gains 1 water.}
    boards:
      map:
        size: 350 x 260 mm
        colour: "#2f6f8f"
        layout: |
          stream stream stream stream stream piles
          stream stream stream stream stream piles
        parts:
          stream:
            track: 0-47
            path: snake
            columns: 8
            title: none
            holds: boat
            spaces:
              0: {name: Start, icon: anchor, colour: "#f2c14e"}
              "5, 18, 29, 38": {name: Current, icon: vortex, colour: "#9fd0e6", effect: Advance your boat 2 spaces.}
              "8, 16, 24, 33, 42, 45": {name: Reeds, icon: reed, colour: "#cfe6b0", effect: Move your boat back 2 spaces.}
              "3, 10, 21, 27, 36": {name: Eddy, icon: duck, colour: "#f6b8a4", effect: Draw a card.}
              "12, 25, 35": {name: Sunshine, icon: sun, colour: "#fff3cf", effect: Lose 2 water.}
              47: {name: Finish, icon: checkered-flag, colour: "#f2c14e"}
          piles: {slots: [Draw, Discard], holds: flotsam, columns: 1, title: Flotsam}
      mat:
        title: Your boat
        each: {colour: [Coral, Gold, Turquoise, Plum]}
        size: 180 x 120 mm
        layout: |
          hold  turn
          hold  turn
          bilge bilge
        parts:
          hold: {slots: 2, holds: flotsam}
          turn:
            title: On your turn
            text: |
              **Sail:** spin up to {settings.most_spins} times. Take each wedge's steps and water. Then do what your space says.
              Or **bail:** lose {settings.bucket} water, and draw a card.
              **Swamped** after a spin? Empty your hold, go back {settings.setback}, and end your turn.
          bilge: {track: 0-6, title: Water, holds: drop, spaces: {6: {name: Swamped, colour: "#9fd0e6"}}}
      score-pad:
        title: Scores
        count: 4
        size: 120 x 85 mm
        colour: "#2f6f8f"
        parts:
          scores: {table: {rows: [Space, Finish, Ducklings, Total], columns: [Coral, Gold, Turquoise, Plum]}, title: none}
    pieces:
      wind:
        shape: spinner
        size: 130 mm
        colour: "#2f6f8f"
        wedges:
          - {name: Breeze, weight: 4, icon: windy-stripes, colour: "#cfe6b0", steps: 2, water: 0}
          - {name: Squall, weight: 2, icon: bolt, colour: "#f6b8a4", steps: 4, water: 2}
          - {name: Calm, weight: 2, icon: sun, colour: "#fff3cf", steps: 1, water: 0}
          - {name: Gust, weight: 3, icon: whirlwind, colour: "#dcc3e6", steps: 3, water: 1}
          - {name: Wave, weight: 1, icon: big-wave, colour: "#9fd0e6", steps: 0, water: 3}
      boat: {shape: standee, size: 24 x 26 mm, art: paper-boat, name: "{piece.colour}", each: {colour: [Coral, Gold, Turquoise, Plum]}}
      drop: {size: 13 mm, count: 4, art: drop, colour: "#e3f2f9"}
      box: {shape: lidded box, colour: "#9fd0e6", art: paper-boat, text: "Catch the wind, rescue the ducklings, and know when to stop and bail."}
