# Leaky Boat: a co-operative game. Everyone wins or loses together.
zones:
  horizon: hidden, starts with storm
  boat: open
  wake: open
  deck: hidden, starts with stores, refills from discard
  hand: each player, private
  discard: open
counters:
  water: 0
  repairs: each card, 0
columns:
  effect: steps
terms:
  opening hand: item (the number of players) of hand_sizes
steps:
  Mend with: |
    Choose a supply from your hand where material is among the materials in the boat as tool.
    Choose a trouble from the boat where material is tool's material.
    Add tool's strength to its repairs.
    If its repairs >= its strength, move it to the wake.
    Discard tool. Do its effect.
  Use: |
    Choose a help from your hand. Discard it. Do its effect.
    If the water < 0, set the water to 0.
  Rummage: Draw a card.
when:
  a card enters boat: Do its effect.
  end of turn: |
    Add the number of cards in the boat to the water.
    If water >= sinks_at, everyone loses.
play: |
  Deal opening hand cards to each player.
  Take turns until the horizon is empty:
    Move the top of the horizon to the boat.
    Draw a card.
    Repeat 2 times: choose to Mend with, Use or Rummage.
  Everyone wins.
score: sinks_at - water
