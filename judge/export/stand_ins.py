"""Programs that let export check the package of a problem that has no solutions."""

from collections.abc import Sequence

from judge.languages.programs import Programs
from judge.model import MIB, Case, Interactive, Problem, Program, Solution

_MAX_BYTES = 4 * MIB


def make_stand_ins(problem: Problem, cases: Sequence[Case], programs: Programs) -> list[Solution]:
    sources = {"a program that prints nothing": "pass\n"}
    if not isinstance(problem.task, Interactive):
        sources["a program that knows the answers"] = _recite(cases, programs)
        sources["a program that knows every other answer"] = _recite(cases[::2], programs)
    solutions = []
    for name, source in sources.items():
        files = (("main.py", programs.store.add(source.encode())),)
        program = Program(programs.languages["python"], files, "main.py")
        solutions.append(Solution(name, problem.path, program))
    return solutions


def _recite(cases: Sequence[Case], programs: Programs) -> str:
    """Returns a program that knows as many of the answers as fit in it, by their input's digest."""
    answers, room = {}, _MAX_BYTES
    for case in cases:
        if len(answer := programs.store.read(case.answer)) <= room:
            answers[case.input] = answer
            room -= len(answer)
    return (
        f"import hashlib, sys\nanswers = {answers!r}\n"
        "digest = hashlib.sha256(sys.stdin.buffer.read()).hexdigest()\n"
        "sys.stdout.buffer.write(answers.get(digest, b''))\n"
    )
