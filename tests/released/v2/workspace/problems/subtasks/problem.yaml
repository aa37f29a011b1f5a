name: Equal Pairs
limits: {time: 1s, memory: 256MiB}
validator: validator.py

groups:
  samples:
    tests: [samples/*.in]
  small:
    points: 30
    bounds: {n: 100}
    tests:
      - generators.py values n=100 top=5
  binary:
    points: 20
    bounds: {a: [0, 1]}
    tests:
      - generators.py values n={1,150} top=1
  full:
    points: 50
    needs: [small, binary]
    tests:
      - generators.py values n=150 top=5

stress:
  - generators.py values

solutions:
  counter.py: main
  zeros_and_ones.py: {small: WA, binary: AC}
