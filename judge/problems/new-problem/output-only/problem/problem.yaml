name: Two Trucks

# Contestants get every input, and send a folder or zip of NAME.out.
output_only: true
# The checker returns an output's value, and a test scores its ratio to the best known.
# Without this line, the checker accepts or rejects as in any other problem.
objective: minimize
checker: checker.py
validator: validator.py

tests:
  - samples/*.in
  - tests/*.in

# In this problem's folder under solutions/. The jury's may be programs, or folders of outputs.
solutions:
  heaviest_first.py: main
  alternating.py: PA
  one_truck: PA
