format: 1
games:
  duel:
    about:
      author: [A name, Another name]
      version: 1.10
      minutes: 20-30
      age: 010
      credits:
        - Art by the authors.
        - "Tested by: bots."
      picture: art/cover.png
    decks:
      main:
        cards: [{name: Imp}]
