name: Bull in a China Shop
limits: {time: 2s, memory: 256MiB, languages: {java: 4s, python: 4s}}
io: {input: bcs.in, output: bcs.out}
checker: checker.py
validator: validator.py

tests:
  - samples/*.in
  # The smallest tests, easy to follow by eye.
  - generators.py decoys family={off_grid,overlap} place={before,after} n=3 k=3
  - generators.py twice place={before,after} n=3 k=3
  - generators.py twins place=between n=3 k=3
  - generators.py far to=top_left lone=first n=3 k=3
  - generators.py far to=bottom_right lone=second n=3 k=4
  - generators.py specks place=after n=3 k=10
  - generators.py dense holes=0 chip=2 place=before n=3 k=10
  # Each bent rule, with its decoys before the true pair and after it.
  - generators.py decoys family={wrapped,turned,flipped} place={before,after} n=4 k=8
  - generators.py decoys family={off_grid,inexact,loose} place={before,after} n=5 k=9
  - generators.py decoys family={wrapped,overlap} place=between n=6 k=7
  - generators.py decoys family={turned,flipped} place={before,after,between} n=6 k=10
  - generators.py decoys family=off_grid place=between n=7 k=10
  # One piece used twice is wrong; two pieces that look alike are right.
  - generators.py twice place={before,after} n=6 k=5
  - generators.py twins place={before,anywhere} n=7 k=6
  # The longest shift, in each direction, for either piece of the pair.
  - generators.py far to={top_left,top_right,bottom_left,bottom_right} lone={first,second} n=8 k=7
  - generators.py specks place=before n=8 k=10
  # Each bent rule again at full size, where a grid fills a 64-bit mask. The three places also
  # make the answers 9 10, 1 2 and 1 10, which a loop over too few pairs misses.
  - generators.py decoys family={off_grid,wrapped,overlap,inexact} place={before,after,between} n=8 k=10
  - generators.py decoys family={corner,turned,flipped,loose} place={before,after,between} n=8 k=10
  - generators.py decoys family=wrapped place={before,after,between} n=8 k=9
  - generators.py twice place={before,after} n=8 k=3
  # The most cells. A small chip fits in many places, of which only one is right.
  - generators.py dense holes=2 chip={2,3} place=anywhere n=8 k=10
  - generators.py dense holes=0 chip={2,32} place={before,after} n=8 k=10

stress:
  - generators.py decoys
  # The three rules that are bent most often get lines of their own.
  - generators.py decoys family=off_grid
  - generators.py decoys family=wrapped
  - generators.py decoys family=overlap
  - generators.py twice
  - generators.py twins
  - generators.py far
  - generators.py dense

solutions:
  first_cell.py: main
  every_shift.cpp: AC
  Remainder.java: AC
  prints_answer.py: WA
  falls_off_grid.cpp: WA
  wrapping_mask.cpp: WA
  allows_overlap.py: WA
  same_piece_twice.py: WA
  short_shifts.py: WA
  empty_remainder.py: RE
  every_split.cpp: TLE
