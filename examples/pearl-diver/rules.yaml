# Pearl Diver: push your luck.
zones:
  deck: hidden, starts with sea, refills from discard
  water: open
  discard: open
counters:
  points: each player, 0
columns:
  effect: steps
terms:
  catch: the total worth in the water
  perils: the number of dangers in the water
steps:
  Dive: |
    Move the top of the deck to the water. Do its effect.
    If perils is 2, count "lost dives"; end your turn.
  Surface: Add catch to your points. End your turn.
when:
  end of turn: Move the water to the discard.
play: |
  Take turns until any player has points >= goal, then finish the round:
    Do Dive.
    Repeat until perils is 2: choose to Dive or Surface.
score: points
