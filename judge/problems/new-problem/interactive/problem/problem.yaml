name: Guess the Number
limits: {time: 1s, memory: 256MiB}

# It reads the test, talks to the solution, and gives the verdict. Tests need no answers.
interactor: interactor.py
validator: validator.py
# This interactor hides nothing, so contestants may test with it. Without this line it is secret.
handout: {interactor: true}

tests:
  # The statement shows the main solution's dialogue on each sample.
  - samples/*.in
  - generators.py secret n=1 x=1
  - generators.py secret n=1000 x={1,500,999,1000}

stress:
  - generators.py secret

# Files in this problem's folder under solutions/, and the verdict that each must get.
solutions:
  halving.py: main
  counting.py: WA
