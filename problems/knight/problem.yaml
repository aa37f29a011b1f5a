name: A Knight's Shortest Path
limits: {time: 2s, memory: 256MiB}
checker: checker.py
validator: validator.py

tests:
  - samples/*.in
  # On 3×3 the rim is a ring of eight moves, and the centre is cut off.
  - generators.py placed n=3 ends=1:1/{0:0,2:1}
  - generators.py placed n=3 ends=0:0/{0:1,0:2,1:2,2:1,2:2}
  # The long way round the ring: through the corners, cell (0, 0) among them.
  - generators.py placed n=3 ends=1:2/2:1 forbid=0:0
  - generators.py placed n=3 ends=0:2/2:0 forbid={0:1,1:2}
  - generators.py placed n=3 ends=0:1/1:2 forbid=2:0
  - generators.py placed n=3 ends=0:1/1:0 forbid=2:2
  # The ring broken on both sides.
  - generators.py placed n=3 ends=0:2/2:0 forbid=0:0/2:2
  # Nothing is free: the path is one move, or there is none.
  - generators.py placed n=5 ends=2:2/{0:1,1:0,3:0,4:1,2:3,4:4} fill=+
  # A move apart only for a knight that wraps around an edge.
  - generators.py placed n=6 ends={0:0/5:2,0:2/4:3,2:0/3:5,2:0/3:4,1:5/4:0,1:5/3:1}
  # Corners, where the usual distance formula fails.
  - generators.py placed n=4 ends=0:0/{0:3,1:1}
  - generators.py placed n=8 ends={0:0/1:1,7:7/6:6,0:7/7:0}
  # Walls to jump, to go round, and to give up at.
  - generators.py fence n=7 thickness={1,2} gates=0 upright={false,true}
  - generators.py fence n=20 thickness=2 gates={1,2} upright={false,true}
  # Many routes of nearly the same length, which mislead greedy and depth-first searches.
  - generators.py scattered n={5,6,9,14,30} percent={20,45} far=true
  - generators.py scattered n={12,40,70} percent={35,60} far=false
  # Rare boards on which A* goes wrong if its estimate is a little high, or if it never
  # improves a cell that it has queued.
  - generators.py scattered n=10 percent=50 far=true seed={221,268}
  - generators.py scattered n=20 percent=35 far=true seed={75,126}
  - generators.py scattered n=25 percent=55 far=true seed={58,249}
  # Paths that lead away from the goal, with and without shortcuts.
  - generators.py maze n={4,5,8,13,25} holes={0,4}
  - generators.py corridor n={8,13} cut={false,true} upright=false
  # Longer than a byte can count, or Python can recurse.
  - generators.py corridor n=63 cut=false upright=true
  - generators.py maze n=100 holes={0,4}
  - generators.py scattered n={130,260} percent=65 far=true

  # Paths of 398,599 and of over 320,000 cells. Then a search half as deep that finds nothing.
  - generators.py corridor n=1000 cut=false upright=false
  - generators.py corridor n=901 cut=false upright=true
  - generators.py corridor n=1000 cut=true upright=true
  # The fullest queues, whether the search starts at the first * or the second: a fan queues
  # over 90,000 cells at once, and an open board about 7,000.
  - generators.py fan n=1000 end={8:8,248:248,760:760,984:984}
  - generators.py placed n=1000 ends=500:500/{0:0,999:999}
  # Every cell is searched, for the longest open path and for a corner that is shut in.
  - generators.py placed n=1000 ends=0:999/999:0
  - generators.py placed n=1000 ends=0:0/999:999 forbid={1:2/2:1,998:997/997:998}
  # Large and irregular.
  - generators.py fence n=600 thickness=2 gates=1 upright=true
  - generators.py scattered n=1000 percent=60 far=false

stress:
  - generators.py scattered
  # On a nearly open board, greedy searches have the most room to stray.
  - generators.py scattered percent={0,0,5,15} far=false
  - generators.py maze
  - generators.py fence
  - generators.py corridor

solutions:
  breadth_first.py: main
  distance_table.cpp: AC
  depth_first.cpp: WA
  blocked_jumps.py: WA
  negative_index.py: WA
  flat_board.cpp: WA
  nearest_first.cpp: WA
  short_distances.cpp: WA
  recursive_trace.py: RE
  rescan_board.cpp: TLE
  path_per_cell.cpp: MLE
