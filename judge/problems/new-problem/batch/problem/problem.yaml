name: Two Terms
limits: {time: 1s, memory: 256MiB}

# Without this line, output is compared with the answer token by token.
checker: checker.py
validator: validator.py

tests:
  - samples/*.in
  # Braces expand to every combination.
  - generators.py number n={2,3,1000000000}
  - generators.py number seed={1..3}

stress:
  - generators.py number

# Files in this problem's folder under solutions/, and the verdict that each must get.
solutions:
  halves.py: main
  one_and_rest.py: AC
  rounds_down.py: WA
