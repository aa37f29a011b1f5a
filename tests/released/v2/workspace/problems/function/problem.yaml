name: Palindromes
limits: {time: 1s, memory: 256MiB}

function: is_palindrome

tests:
  - samples/*.in
  - tests/*.in
  - generators.py word length=20 is_mirrored={0,1}

stress:
  - generators.py word

solutions:
  by_reversing.py: main
  minds_case.py: WA
