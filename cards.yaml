# The three bundled games. Change a number here, then run `cardmill validate`, `playtest` or `build`.
# docs/cards-yaml.md explains every key.
#
# PUBLISHED marks a fact of the original game. OURS marks what we designed for these unofficial kits.
format: 1
games:

  # ================================================================================================
  # Harvest Island, designed by Chih-Fan Chen and published by Big Fun Games
  # ================================================================================================
  harvest-island:
    title: Harvest Island
    about:                     # for the cover of `cardmill export pnp`
      author: Chih-Fan Chen
      version: 1.0             # of this kit
      credits:
        - An unofficial kit of the game that Big Fun Games publishes. If you enjoy it, buy the published one.
        - The art, the wording and the point values are the kit's own, and are model-made.
    players: 2-4
    rules: harvest-island
    rulebook: harvest-island/rulebook.md
    settings:
      # PUBLISHED
      hand_size: 4
      cards_a_turn: 2          # played when you cultivate
      supply_at_start: 2
      storage_at_start: 3
      storage_limit: 4         # this many in Storage replace the Supply
      catastrophe_at: 3        # weather cards of one kind
      medal_minimum: 3         # the lowest sum that claims a medal
      medal_points: 8
      fertiliser_for_medals: 2 # what one Fertiliser adds to that sum
      unharvested_points: 2    # for each card left in a field
      # OURS
      medal_maximum: 22        # the highest sum that counts; the published board stops at 7
      # OURS: how the kit looks. A card or season that is not listed gets a spare colour.
      # An "art" names a picture in templates/harvest-island/art: "mango" for mango.svg, or "kiwi.png".
      colours:
        Banana: "#f8d040"
        Tangerine: "#f7932e"
        Watermelon: "#27753f"
        Lychee: "#8c2443"
        Mango: "#0f7780"
        Dragon Fruit: "#c2257c"
        Grape: "#64409a"
        Peach: "#f9aea4"
        Wax Apple: "#2f63ad"
        Papaya: "#9c4f24"
        Pomelo: "#b5d353"
        Strawberry: "#cf2e2e"
        Blazing Sun: "#fbb03b"
        Pouring Rain: "#3a5f8a"
        Fertiliser: "#6d4a2f"
        Mountain: "#59607f"
        Hill: "#3d7a35"
        Plain: "#e6bb55"
      season_looks:
        spring: {colour: "#f5a9c0", art: spring}
        summer: {colour: "#3fae8c", art: summer}
        autumn: {colour: "#f2a136", art: autumn}
        winter: {colour: "#3b64a3", art: winter}
    decks:
      seasons:
        size: poker
        front: harvest-island/fruit.svg
        back: harvest-island/season-back.svg
        piles: season          # drawn in the order that they first appear below
        remove_at_random:      # PUBLISHED
          2 players: {summer: 6, autumn: 6, winter: 6}
          3 players: {autumn: 6, winter: 6}
          4 players: {winter: 6}
        defaults: {kind: fruit}
        # How many of each card is PUBLISHED. The points are OURS, tuned with `playtest --cards` so
        # that no fruit is a much better draw than another of its season.
        # Each number in a list of points is one card. Weather stands in the middle of its season:
        # beside another season's backs on the sheet, a printer's drift could mark it.
        cards:
          - {season: spring, name: Banana,       art: banana,       each: {points: [4, 5, 5, 6, 6]}}
          - {season: spring, name: Tangerine,    art: tangerine,    each: {points: [3, 3, 4, 4, 4, 5, 5]}}
          - {season: spring, name: Watermelon,   art: watermelon,   each: {points: [4, 4, 4, 5, 5, 6]}}
          - &sun {season: spring, name: Blazing Sun, art: blazing-sun, count: 3, kind: weather, front: harvest-island/weather.svg}
          - &rain {season: spring, name: Pouring Rain, art: pouring-rain, count: 2, kind: weather, front: harvest-island/weather.svg}
          - {season: spring, name: Lychee,       art: lychee,       each: {points: [3, 4, 4, 4, 5, 5]}}
          - {season: spring, name: Mango,        art: mango,        each: {points: [3, 3, 4, 4, 5, 5]}}

          - {season: summer, name: Banana,       art: banana,       each: {points: [4, 4, 5]}}
          - {season: summer, name: Watermelon,   art: watermelon,   each: {points: [4, 5, 6]}}
          - {season: summer, name: Lychee,       art: lychee,       each: {points: [4, 4, 5, 6]}}
          - {season: summer, name: Mango,        art: mango,        each: {points: [3, 4, 4, 5, 6]}}
          - {<<: *sun, season: summer, count: 1}
          - {<<: *rain, season: summer, count: 5}
          - {season: summer, name: Dragon Fruit, art: dragon-fruit, each: {points: [3, 4, 4, 5, 6]}}
          - {season: summer, name: Grape,        art: grape,        each: {points: [6, 6, 7]}}
          - {season: summer, name: Peach,        art: peach,        each: {points: [5, 6, 6, 7, 8]}}
          - {season: summer, name: Wax Apple,    art: wax-apple,    each: {points: [7, 8, 8, 9]}}

          - {season: autumn, name: Banana,       art: banana,       each: {points: [5, 5, 6, 6]}}
          - {season: autumn, name: Dragon Fruit, art: dragon-fruit, each: {points: [4, 4, 5, 5, 6]}}
          - {season: autumn, name: Grape,        art: grape,        each: {points: [4, 4, 5, 5]}}
          - {<<: *sun, season: autumn, count: 3}
          - {<<: *rain, season: autumn, count: 4}
          - {season: autumn, name: Papaya,       art: papaya,       each: {points: [5, 5, 6, 6, 7]}}
          - {season: autumn, name: Pomelo,       art: pomelo,       each: {points: [4, 5, 5, 5, 6, 6, 7]}}

          - {season: winter, name: Banana,       art: banana,       each: {points: [5, 5, 6]}}
          - {season: winter, name: Grape,        art: grape,        each: {points: [4, 5, 5, 6, 6]}}
          - {season: winter, name: Wax Apple,    art: wax-apple,    each: {points: [6, 7, 7, 8]}}
          - {<<: *sun, season: winter, count: 5}
          - {<<: *rain, season: winter, count: 2}
          - {season: winter, name: Papaya,       art: papaya,       each: {points: [4, 5, 5, 6, 6]}}
          - {season: winter, name: Strawberry,   art: strawberry,   each: {points: [8, 8, 9, 9, 9, 9]}}
        checks:                # the PUBLISHED counts
          - {count: 135, why: The published game has 135 season cards}
          - {where: {season: spring}, count: 35}
          - {where: {season: summer}, count: 38}
          - {where: {season: autumn}, count: 32}
          - {where: {season: winter}, count: 30}
          - {where: {name: Banana}, count: 15}
          - {where: {name: Tangerine}, count: 7}
          - {where: {name: Watermelon}, count: 9}
          - {where: {name: Lychee}, count: 10}
          - {where: {name: Mango}, count: 11}
          - {where: {name: Dragon Fruit}, count: 10}
          - {where: {name: Grape}, count: 12}
          - {where: {name: Peach}, count: 5}
          - {where: {name: Wax Apple}, count: 8}
          - {where: {name: Papaya}, count: 10}
          - {where: {name: Pomelo}, count: 7}
          - {where: {name: Strawberry}, count: 6}
          - {where: {name: Blazing Sun}, count: 12}
          - {where: {name: Pouring Rain}, count: 13}
          - {where: {kind: fruit}, field: points, between: [1, 9]}

      fertilisers:             # PUBLISHED
        size: poker
        front: harvest-island/fertiliser.svg
        back: harvest-island/fertiliser-back.svg
        cards:
          - {name: Fertiliser, count: 12}

      fields:                  # PUBLISHED
        size: poker
        front: harvest-island/field.svg
        back: harvest-island/field-back.svg
        cards:
          - {name: Mountain, holds: 3,   art: field-mountain, count: 1 per player}
          - {name: Hill,     holds: 5,   art: field-hill,     count: 1 per player}
          - {name: Plain,    holds: any, art: field-plain,    count: 1 per player}
        checks:
          - {per: name, count: 1 per player, why: Each player farms one field of each kind}

      aids:                    # OURS
        size: poker
        front: harvest-island/aid.svg
        back: harvest-island/aid-back.svg
        cards:
          - {name: Player Aid, count: 3}   # a fourth would need a sheet of its own

    pieces:
      medals:
        size: 35 mm
        shape: circle
        front: harvest-island/medal.svg
        each: &medals          # one for each fruit; the animals are OURS
          - {fruit: Banana,       animal: Macaque,         art: macaque}
          - {fruit: Tangerine,    animal: Leopard Cat,     art: leopard-cat}
          - {fruit: Watermelon,   animal: Green Turtle,    art: green-turtle}
          - {fruit: Lychee,       animal: Flying Fox,      art: flying-fox}
          - {fruit: Mango,        animal: Sika Deer,       art: sika-deer}
          - {fruit: Dragon Fruit, animal: Pangolin,        art: pangolin}
          - {fruit: Grape,        animal: Mikado Pheasant, art: mikado-pheasant}
          - {fruit: Peach,        animal: Black Bear,      art: black-bear}
          - {fruit: Wax Apple,    animal: Barbet,          art: barbet}
          - {fruit: Papaya,       animal: Blue Magpie,     art: blue-magpie}
          - {fruit: Pomelo,       animal: Wild Boar,       art: wild-boar}
          - {fruit: Strawberry,   animal: Tree Frog,       art: tree-frog}
      markers:
        size: 18 mm
        shape: circle
        front: harvest-island/marker.svg
        back: harvest-island/marker-back.svg
        each: *medals
      box: {shape: box, front: harvest-island/box.svg}

    boards:
      board:                   # the Season Board. Its words keep off the middle, where the seams cross
        size: 504 x 364 mm     # up to 510 x 370 mm prints on four sheets
        front: harvest-island/board.svg
        parts:                 # a wide slot is for cards that overlap
          seasons:    {at: [35.5, 54.1], slots: one for each pile, holds: seasons, size: 286 x 90.9 mm}
          weather:    {at: [331.5, 54.1], slots: 1, holds: seasons, space: 99.6 x 90.9 mm}
          fertiliser: {at: [33.9, 165], slots: 1, holds: fertilisers}
          storage:    {at: [109.4, 165], slots: 1, holds: seasons, space: 133.6 x 90.9 mm}
          supply:     {at: [261, 165], slots: 1, holds: seasons, space: 133.6 x 90.9 mm}
          discards:   {at: [404.6, 165], slots: 1, holds: seasons}
          # Each space of the pier takes two markers. The template shares them among the medal sums.
          pier:       {at: [81, 269.9], track: 1-22, path: line, holds: markers, size: 418 x 39 mm}
          medals:     {at: [8.1, 314.4], slots: one for each piece, holds: medals, space: 35 mm, size: 487.8 x 35 mm}

  # ================================================================================================
  # Hot Potato Harvest, a free printable game from shemake.itch.io/hot-potato-harvest
  # ================================================================================================
  hot-potato-harvest:
    title: Hot Potato Harvest
    about:                     # for the cover of `cardmill export pnp`
      author: shemake
      version: 1.0             # of this kit
      credits:
        - An unofficial kit of the free printable game from shemake.itch.io/hot-potato-harvest.
        - The art, the wording and the card lists are the kit's own, and are model-made.
    players: 2-6
    rules: hot-potato-harvest
    rulebook: hot-potato-harvest/rulebook.md
    settings:
      # PUBLISHED
      seasons: [spring, summer, fall]
      hand_size: 5
      planted_at_start: 6
      field_rows: 3
      field_columns: 3
      seeds_a_sowing: 2
      perfect_season_actions: 4
      harvest_size: 3
      harvest_points: 1
      one_colour_points: 1
      potato_points: 1
      all_potato_points: 5
      poison_colour: green
      # OURS: two variants, both off
      penalty_only_for_wrong_guess: false  # true: a Till that names no card costs nothing
      poison_fits_any_season: false        # true: a poison potato joins a harvest of any season
      # OURS: how the kit looks. A season or colour that is not listed here gets a spare look.
      season_looks:            # art is a drawing in templates/hot-potato-harvest/art
        spring: {art: spring, tint: "#f9cfdc"}
        summer: {art: summer, tint: "#b5e0f5"}
        fall:   {art: fall,   tint: "#f8cf9c"}
        winter: {art: winter, tint: "#dfe3f2"}   # ready, in case you add it to the seasons
      colour_looks:            # shapes: triangle, circle, square, star, heart, cross, moon, diamond
        green:  {shape: triangle, paint: "#1f8434"}
        red:    {shape: circle,   paint: "#cf3126"}
        yellow: {shape: square,   paint: "#fac82c"}
        purple: {shape: star,     paint: "#66308f"}
    decks:
      # No card list is published, so both decks are OURS.
      seeds:
        size: poker
        front: hot-potato-harvest/packet.svg
        back: hot-potato-harvest/packet-back.svg
        defaults: {kind: vegetable}
        cards:
          - {season: spring, name: Pea,      colour: green,  art: pea,      count: &vegetables {2 players: 3, 3 players: 4, 4 players: 6, 5 players: 7, 6 players: 9}}
          - {season: spring, name: Radish,   colour: red,    art: radish,   count: *vegetables}
          - {season: spring, name: Onion,    colour: yellow, art: onion,    count: *vegetables}
          - {season: spring, name: Turnip,   colour: purple, art: turnip,   count: *vegetables}
          - {season: summer, name: Cucumber, colour: green,  art: cucumber, count: *vegetables}
          - {season: summer, name: Tomato,   colour: red,    art: tomato,   count: *vegetables}
          - {season: summer, name: Corn,     colour: yellow, art: corn,     count: *vegetables}
          - {season: summer, name: Eggplant, colour: purple, art: eggplant, count: *vegetables}
          - {season: fall,   name: Broccoli, colour: green,  art: broccoli, count: *vegetables}
          - {season: fall,   name: Chilli,   colour: red,    art: chilli,   count: *vegetables}
          - {season: fall,   name: Squash,   colour: yellow, art: squash,   count: *vegetables}
          - {season: fall,   name: Cabbage,  colour: purple, art: cabbage,  count: *vegetables}
          - {name: Red Potato,    kind: potato,       colour: red,    art: red-potato,    each: {season: [spring, summer, fall]}, count: &potatoes {2 players: 1, 3-4 players: 2, 5-6 players: 3}}
          - {name: Gold Potato,   kind: potato,       colour: yellow, art: gold-potato,   each: {season: [spring, summer, fall]}, count: *potatoes}
          - {name: Purple Potato, kind: potato,       colour: purple, art: purple-potato, each: {season: [spring, summer, fall]}, count: *potatoes}
          - {name: Sweet Potato,  kind: sweet potato, colour: red,    art: sweet-potato,  each: {season: [spring, summer, fall]}, count: *potatoes}
        checks:
          - {at_least: 11 per player, why: Each player is dealt 11 seed packets}
          - {field: colour, one_of: [green, red, yellow, purple]}

      weather:                 # one card is one round; a [setting] in a text prints its value
        size: poker
        front: hot-potato-harvest/weather.svg
        back: hot-potato-harvest/weather-back.svg
        cards:
          - {name: Fair Day,       count: 1, art: fair-day,       text: Nothing special. Enjoy it.}
          - {name: Mixed Season,   count: 3, art: mixed-season,   effect: mixed_season,   text: You may reap this season **or the next**.}
          - {name: Perfect Season, count: 2, art: perfect-season, effect: perfect_season, text: "Take up to **[perfect_season_actions] actions**: each is one seed sown, or one Reap."}
          - {name: Long Season,    count: 1, art: long-season,    effect: hold_season,    text: The season **does not advance** this round.}
          - {name: Warm Spell,     count: 1, art: warm-spell,     effect: ripen,          text: "Now: everyone may **turn up one** of their cards, of any season."}
          - {name: Soft Rain,      count: 1, art: soft-rain,      effect: extra_seed,     text: "When you Sow, plant **one more** seed."}
          - {name: Drought,        count: 1, art: drought,        effect: no_sow,         text: Nobody may **Sow** this round.}
          - {name: Gale,           count: 1, art: gale,           effect: no_gossip,      text: "Too loud to talk. Nobody may **Gossip**, and nobody has to Till."}
          - {name: Frost,          count: 1, art: frost,          effect: no_till,        text: The ground is hard. Nobody may **Till** this round.}
          - {name: Hailstorm,      count: 1, art: hailstorm,      effect: lose_crop,      text: "Now: everyone **discards one** of their face-up cards."}

      aids:                    # OURS: a sixth would need a sheet of its own
        size: poker
        front: hot-potato-harvest/aid.svg
        back: hot-potato-harvest/aid-back.svg
        cards:
          - {name: Player aid, count: {2-5 players: 1 per player, 6 players: 5}}

    pieces:                    # the spinner draws itself from the seasons and the seeds above
      spinner: {size: 170 mm, shape: spinner, wedges: settings.seasons, spins: false,
                pointer: pointer, front: hot-potato-harvest/spinner.svg}
      pointer: {size: 84 x 26 mm, shape: hot-potato-harvest/pointer-outline.svg,
                front: hot-potato-harvest/pointer.svg, back: pointer-back.svg}
      token:   {size: 25 mm, shape: circle, front: hot-potato-harvest/token.svg, back: hot-potato-harvest/token.svg}
      box:     {shape: box, front: hot-potato-harvest/box.svg}

  # ================================================================================================
  # Palm Island, designed by Jon Mietling and published by Portal Dragon
  # ================================================================================================
  palm-island:
    title: Palm Island
    about:                     # for the cover of `cardmill export pnp`
      author: Jon Mietling
      version: 1.0             # of this kit
      minutes: 15-20
      credits:
        - An unofficial kit of the game that Portal Dragon publishes. If you enjoy it, buy the published one.
        - The art and the wording are the kit's own, and are model-made.
    players: 1-2
    rules: palm-island
    rulebook: palm-island/rulebook.md
    settings:
      # PUBLISHED
      resources: [wood, fish, stone]
      storage_limit: 4
      ratings:                 # the bands are PUBLISHED, the words are OURS
        - {from: 0,  name: Castaway}
        - {from: 20, name: Settler}
        - {from: 30, name: Village Elder}
        - {from: 40, name: Island Legend}
      # An achievement asks for `stars` in all, or for a `level` on every card (or every `card` of one name).
      achievements:            # all the names are OURS
        - {name: Thriving Village, stars: 30}                 # PUBLISHED
        - {name: No Hut Left Behind, level: 2}                # PUBLISHED
        - {name: Twin Wonders, card: Temple, level: 3}        # OURS
        - {name: Room for Everyone, card: Housing, level: 3}  # OURS
        - {name: Timber Baron, card: Logger, level: 3}        # OURS
      # The look is OURS, and changes nothing in play.
      icons:                   # from templates/icons/; a resource with no icon is printed as a word
        wood: wood
        fish: fish
        stone: stone
      bands:                   # across the middle of each deck; the patterns are zigzag, waves and dots
        red:  {colour: "#c5302a", pattern: zigzag}
        blue: {colour: "#1b4fb0", pattern: waves}
      palette: {canopy: "#0e4d4a", sky: "#fdf1cf", sea: "#8adbd5", sunset: "#ffc27d"}
    decks:
      island:
        size: poker
        front: palm-island/front.svg
        back: palm-island/back.svg
        piles: colour
        each:                  # one deck for each player
          - {colour: red}
          - {colour: blue, count: {1 player: 0, 2 players: 1}}
        # All PUBLISHED. A card has four halves:  front  a    back  c
        #                                                b          d
        # It starts on a. Rotate swaps a with b, and c with d. Flip swaps a with c, and b with d.
        # store, rotate and flip give the cost of that action. Leave one out, and the half lacks it.
        cards:
          - name: Canoe House
            count: 3
            art: canoe-house
            a: {level: 0, stars: 0, produces: 1 fish, store: free, rotate: 1 fish, flip: 1 fish}
            b: {level: 1, stars: 0, produces: 2 fish, store: free, flip: 1 wood + 1 fish}
            c: {level: 1, stars: 0, produces: 1 wood + 1 fish, store: free, rotate: 1 wood + 1 fish}
            d: {level: 2, stars: 0, produces: 1 wood + 2 fish, store: free}
          - name: Logger
            count: 3
            art: logger
            a: {level: 0, stars: 0, produces: 1 wood, store: free, rotate: 1 wood + 1 fish}
            b: {level: 1, stars: 1, produces: 1 wood, store: free, flip: 1 wood + 1 stone}
            c: {level: 3, stars: 5}
            d: {level: 2, stars: 2, produces: 2 wood, store: free, rotate: 2 wood + 2 stone}
          - name: Quarry
            count: 3
            art: quarry
            a: {level: 0, stars: 0, rotate: 2 wood, flip: 2 fish}
            b: {level: 1, stars: 0, produces: 1 stone, store: free, flip: 2 wood + 1 fish}
            c: {level: 1, stars: 0, produces: 1 stone, store: free, rotate: 1 wood + 2 fish}
            d: {level: 2, stars: 2, produces: 2 stone, store: free}
          - name: Market
            art: market
            a: {level: 0, stars: 0, produces: 1 stone, store: 1 wood or 1 fish, rotate: 2 wood, flip: 2 fish}
            b: {level: 1, stars: 0, produces: 1 fish + 1 stone, store: 1 wood, flip: 1 wood + 1 stone}
            c: {level: 1, stars: 0, produces: 1 wood + 1 stone, store: 1 fish, rotate: 1 fish + 1 stone}
            d: {level: 2, stars: 0, produces: 1 wood + 1 fish + 1 stone, store: 1 wood or 1 fish or 1 stone}
          - name: Trade House
            art: trade-house
            a: {level: 0, stars: 0, produces: 1 wood + 1 fish, store: 2 wood or 2 fish, rotate: 1 fish, flip: 1 wood}
            b: {level: 1, stars: 0, produces: 3 wood, store: 2 fish or 2 stone, flip: 1 wood + 1 fish}
            c: {level: 1, stars: 0, produces: 3 fish, store: 2 wood or 2 stone, rotate: 1 wood + 1 fish}
            d: {level: 2, stars: 0, produces: 3 stone, store: 2 wood or 2 fish, rotate: 1 stone, flip: 1 stone}
          - name: Tool Maker
            art: tool-maker
            a: {level: 0, stars: 0, rotate: 1 wood + 1 fish + 2 stone, flip: 1 wood + 1 fish}
            b: {level: 3, stars: 4}
            c: {level: 1, stars: 0, produces: 1 wood + 1 fish, store: free, rotate: 1 wood + 1 fish + 1 stone}
            d: {level: 2, stars: 0, produces: 1 wood + 1 fish + 1 stone, store: free, flip: 2 wood + 2 fish + 2 stone}
          - name: Housing
            count: 2
            art: housing
            a: {level: 0, stars: 0, rotate: 1 wood + 1 fish}
            b: {level: 1, stars: 1, flip: 1 wood + 1 fish + 1 stone}
            c: {level: 3, stars: 6}
            d: {level: 2, stars: 3, rotate: 2 wood + 2 fish + 2 stone}
          - name: Temple
            count: 2
            art: temple
            a: {level: 0, stars: 0, rotate: 1 wood + 1 fish + 2 stone}
            b: {level: 1, stars: 3, flip: 2 wood + 2 fish + 3 stone}
            c: {level: 3, stars: 10}
            d: {level: 2, stars: 6, rotate: 3 wood + 3 fish + 4 stone}
          - name: Round
            front: palm-island/round-front.svg
            back: palm-island/round-back.svg
            rounds: {a: [1, 5], b: [2, 6], d: [3, 7], c: [4, 8]}  # the rounds that each half shows
        checks:
          - {count: 17 per player, why: Each player has 16 buildings and a round card}

      aids:                    # OURS: a reminder of the rules, kept out of the deck
        size: poker
        front: palm-island/aid-front.svg
        back: palm-island/aid-back.svg
        cards:
          - {name: Player aid, count: 1 per player}

    pieces:
      box: {shape: box, front: palm-island/box.svg}
