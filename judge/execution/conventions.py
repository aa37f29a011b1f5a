"""What the judge and a problem's program, inside the sandbox, agree on."""

INPUT, OUTPUT, ANSWER = "judge.in", "judge.out", "judge.ans"

BAD_ARGUMENTS = 64
"""A hosted generator's exit status when the fault is in the spec's line."""
