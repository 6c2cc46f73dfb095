  $id:
    title: $title
    players: 2-4
    settings:                    # your own values, for templates, the rulebook and the rules
      back_colour: "#24506b"     # a colour code needs its quotes
    decks:
      main:
        size: poker              # or bridge, tarot, mini-us, mini-euro, or "63 x 88 mm"
        front: front.svg         # templates/front.svg: open it, and make it yours
        back: back.svg           # a general back that comes with cardmill
        cards:
          # Every key but "count" and "each" is your own, and reaches the template.
          - name: Campfire
            cost: 1
            art: templates/icons/flame.svg
            text: Spend {wood} to **draw two** cards.
            colour: "#b3442e"
            count: 4
          - name: Treasure
            cost: 3
            art: templates/icons/gem.svg
            text: Worth nothing *until the end*.
            colour: "#6a4c93"
            each: {points: [2, 3, 5]}   # one card for each value
          - name: Lookout
            cost: 0
            art: templates/icons/shield.svg
            text: Gain {coin} when anyone plays a Campfire.
            colour: "#2f6f62"
            count: 1 per player
        checks:                  # "cardmill validate" tries these at every player count
          - {at_least: 2 per player, why: Each player is dealt two cards}
          - {field: cost, between: [0, 5]}
    pieces:
      coins: {size: 20 mm, shape: circle, each: {value: [1, 5]}, count: 4}
