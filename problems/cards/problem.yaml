name: Playing Around the Table
limits: {time: 2s, memory: 256MiB}
checker: checker.py
validator: validator.py

tests:
  - samples/*.in
  # Every card is n - 1 seats from home, so any schedule needs all n * n - n steps.
  - generators.py shifted n={2,3,4,5,8} by=-1
  # Ready from the start, or one value a hand: spreading the cards takes longest here.
  - generators.py shifted n={2,4,7} by=0
  - generators.py shifted n={3,6} by=1
  - generators.py permuted n={4,5,6,9}
  # Found by search: a player with no duplicate who passes the wrong card overruns the limit.
  - tests/first-ready.in
  - tests/two-mixed.in
  # Almost ready. Ready players must pass too, which sends greedy methods round in circles.
  - generators.py disturbed n={3,4,6,11} by=0 swaps={1,2}
  # Almost the longest way to go: hardly a step may be wasted.
  - generators.py disturbed n={3,5,10} by=-1 swaps=1
  # No duplicate to start from.
  - generators.py distinct n={3,8}
  # Duplicates only where a loop begins or ends, among players and among values.
  - generators.py one_trade n={3,6} player=1 value=-1
  - generators.py one_trade n={3,6} player=-1 value=1
  - generators.py one_trade n=5 player=0 value={0,2}
  # Duplicates that a sum, an xor or a sum of squares does not show.
  - tests/equal-squares.in
  - generators.py balanced n={4,5,12}
  - generators.py shuffled n={3,4,5,7,16,25}
  # The same at full size, from the longest output down.
  - generators.py shifted n=100 by={99,0}
  - generators.py shifted n=99 by=98
  - generators.py permuted n=100
  - generators.py disturbed n=100 by=0 swaps=3
  - generators.py shuffled n=100
  # Duplicates that a 64-bit mask does not show.
  - generators.py one_trade n=67 player=1 value=65
  - generators.py one_trade n=100 player=99 value=99

stress:
  - generators.py shuffled
  - generators.py shifted
  - generators.py permuted
  - generators.py disturbed
  # Almost ready is where greedy methods fail most, so it gets a line of its own.
  - generators.py disturbed by=0
  - generators.py distinct
  - generators.py one_trade
  - generators.py balanced

solutions:
  two_phase.py: main
  two_phase.cpp: AC
  too_many_steps.cpp: WA
  farthest_first.cpp: WA
  relays_arrivals.py: WA
  first_player_leads.py: WA
  trusts_the_sum.py: WA
  half_the_rows.cpp: RE
  keeps_every_table.cpp: MLE
  recounts_hands.py: TLE
