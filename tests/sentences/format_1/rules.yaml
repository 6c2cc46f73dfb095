format: 1
zones:
  market: open, starts with goods
  deck: hidden, refills from discard except its top
  discard: open
  hand: each player, private
  table: each player, open
counters:
  coins: each player, 4
  passed: each player, false
  damage: each card, 0
  trump: none
  leader: first player
columns:
  effect: steps
  worth: formula
terms:
  points: the total worth in your table
steps:
  Build: |
    Choose a card from your hand where cost <= coins.
    Pay its cost coins. Move it to your table. Do its effect.
  Rest: Gain 2 coins and set passed to true.
when:
  a card enters table: If it is a bird, gain 1 coin.
teams: 2
score: points
winner: highest score, then highest coins
play: |
  Each player: move the top 2 of the market to your hand.
  Move the top 20 of the market to the deck.
  Take turns until every player has passed:
    Choose to Build or Rest.
