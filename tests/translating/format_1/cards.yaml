# Frozen: every release must print these translations.
format: 1
games:
  farm:
    title: The Farm
    languages: [en, de]
    rulebook: rulebook.md
    keywords: {Poison N: Lose N life.}
    decks:
      animals:
        front: front.svg
        cards:
          - {name_en: Hen, name_de: Henne, text: "2 {coin}"}
          - {name: Snake, text: "{Poison 2} at once."}
          - {name: Mango, text: Draw 1 card.}
          - {name: May 5, text: +1 egg}
          - {name: Ox, text: Rest., text_de: Raste.}
