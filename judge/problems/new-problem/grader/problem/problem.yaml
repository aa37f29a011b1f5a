name: Median
limits: {time: 1s, memory: 256MiB}
validator: validator.py

# Only these languages are allowed. A grader reads the test, calls the solution and prints the result.
# It knows the contestant's file as solution.py or class Solution, whatever that was called.
grader:
  c: [grader.c, median.h]
  cpp: [grader.cpp, median.h]
  python: grader.py
  java: Grader.java

tests:
  - samples/*.in
  - generators.py values half={0,1,10,49999}

stress:
  - generators.py values

# Files in this problem's folder under solutions/. A right one in each language tests its grader.
solutions:
  by_sorting.py: main
  by_sorting.c: AC
  by_selection.cpp: AC
  BySorting.java: AC
  middle_item.py: WA
