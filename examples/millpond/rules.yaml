# Millpond: a creature duel, with damage on cards and lasting effects.
zones:
  deck: each player, hidden, starts with pond
  hand: each player, private
  bank: each player, open
  discard: each player, open
counters:
  life: each player, starting_life
  turns taken: each player, 0
  energy: 0
  damage: each card, 0
  ready: each card, false
columns:
  effect: steps
  each_turn: steps
terms:
  guards: your opponent's bank where guard
steps:
  Summon: |
    Choose a creature from your hand where cost <= energy.
    Pay its cost energy. Move it to your bank. Do its effect. Do Tidy up.
  Cast: |
    Choose a trick from your hand where cost <= energy.
    Pay its cost energy. Discard it. Do its effect. Do Tidy up.
  Raid with: |
    Only if no guards.
    Choose a card from your bank where ready. Set its ready to false.
    Subtract its attack from your opponent's life. Do Tidy up.
  Fight with: |
    Only if any cards in your opponent's bank.
    Choose a card from your bank where ready as attacker. Set its ready to false.
    Choose a card from guards, or else your opponent's bank as defender.
    Add attacker's attack to defender's damage.
    Add defender's attack to attacker's damage. Do Tidy up.
  Tidy up: |
    Each player: discard your bank where damage >= health.
    Knock out players where life <= 0.
    If only one player is left, end the game.
when:
  start of turn: |
    Add 1 to turns taken. Set energy to turns taken, at most most_energy.
    If your deck is empty, lose 3 life; do Tidy up.
    Draw a card.
    For each card in your bank: set its ready to true; do its each_turn.
    Do Tidy up.
play: |
  Each player: draw hand_size cards.
  The next player draws 2 cards and gains 3 life.  # to make up for going second
  Take turns:
    You may repeatedly do Summon, Cast, Raid with or Fight with.
score: life
winner: last player standing
