name: Median
limits: {time: 1s, memory: 256MiB}
validator: validator.py

grader:
  python: grader.py

tests:
  - samples/*.in
  - generators.py values half={0,10}

stress:
  - generators.py values

solutions:
  by_sorting.py: main
  middle_item.py: WA
