name: Total
limits: {time: 3s, memory: 128MiB, languages: {python: 5s}}
checker: checker.py
validator: validator.py
groups:
  samples: {tests: [samples/*.in]}
  small:
    points: 40
    scoring: each
    tests: ["generators.py values n={1..3} top=9 seed=7", "plain.py 4 {seed}"]
  large:
    points: 60
    needs: [samples]
    tests: ["generators.py values n=20 seed={1,2}"]
solutions:
  total.py: main
  drops_the_last.py: WA
  crashes.py: RE
