name: Two Trucks

output_only: true
objective: minimize
checker: checker.py
validator: validator.py

tests:
  - samples/*.in
  - tests/*.in

solutions:
  heaviest_first.py: main
  one_truck: PA
