name: Guess the Number
limits: {time: 1s, memory: 256MiB}

interactor: interactor.py
validator: validator.py
handout: {interactor: true}

tests:
  - samples/*.in
  - generators.py secret n=1 x=1
  - generators.py secret n=1000 x=500

stress:
  - generators.py secret

solutions:
  halving.py: main
  counting.py: WA
