name: Palindromes
limits: {time: 1s, memory: 256MiB}

# Students write this function, in Python or JavaScript. A test is a JSON list of its arguments,
# and the answer is what the main solution's function returns.
function: is_palindrome

tests:
  - samples/*.in
  - tests/*.in
  - generators.py word length=1000 is_mirrored={0,1}

stress:
  - generators.py word

# Files in this problem's folder under solutions/, and the verdict that each must get.
solutions:
  by_reversing.py: main
  by_reversing.js: AC
  minds_case.py: WA
