name: Equal Pairs
limits: {time: 1s, memory: 256MiB}
validator: validator.py

groups:
  samples:
    tests: [samples/*.in]
  small:
    points: 30
    # These tighten the bounds that validator.py names. A test that breaks them is an error.
    bounds: {n: 100}
    tests:
      - generators.py values n={1,100} top={1,5}
  binary:
    points: 20
    bounds: {a: [0, 1]}
    tests:
      - generators.py values n={1,100000} top=1
  full:
    points: 50
    needs: [small, binary]
    tests:
      - generators.py values n=100000 top={0,5,1000000000}

stress:
  - generators.py values

# Files in this problem's folder under solutions/, and the verdict that each must get.
solutions:
  counter.py: main
  all_pairs.py: {small: AC, binary: TLE}
  zeros_and_ones.py: {small: WA, binary: AC}
