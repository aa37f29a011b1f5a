"""Finds what would make a problem's grades wrong without any error."""

import re
from collections.abc import Iterator

from judge.core.judging.preparing import PreparedProblem
from judge.model import Batch, Comparison
from judge.store import Store

_SHORT_ANSWER_BYTES = 200
_NUMBER = re.compile(r"-?[0-9.]+")


def find_answer_warnings(store: Store, prepared: PreparedProblem) -> Iterator[str]:
    problem, task = prepared.problem, prepared.problem.task
    if not isinstance(task, Batch) or problem.objective:
        return
    digests = {case.answer for case in prepared.cases.values()}
    short = [one for one in digests if store.size(one) <= _SHORT_ANSWER_BYTES]
    answers = {tuple(store.read(digest).decode(errors="replace").split()) for digest in short}
    only_answer = answers if len(short) == len(digests) else None
    comparison = task.checker.name if isinstance(task.checker, Comparison) else ""
    is_computed = not all(test.answer for test in problem.tests)
    if only_answer == {()} and (comparison or is_computed):
        yield (
            "every answer is empty, so a program that prints nothing may earn full marks; "
            "if students are to write a function, name it in the spec with `function:`"
        )
    elif task.function and only_answer == {("null",)}:
        yield f"every answer is null: the main solution's {task.function} returns nothing"
    elif comparison == "ending":
        yield from _find_ambiguous_ending(answers)


def _find_ambiguous_ending(answers: set[tuple[str, ...]]) -> Iterator[str]:
    if () in answers:
        yield "an answer is empty, and under `checker: ending` every output passes that test"
    for answer in sorted(answers):
        for start in range(1, len(answer)):
            if answer[start - 1].isalpha() and answer[start:] in answers:
                yield (
                    f"under `checker: ending`, the output {' '.join(answer)!r} passes where the "
                    f"answer is {' '.join(answer[start:])!r}: change the wording of one of them"
                )
                return
    lists = [answer for answer in answers if all(map(_NUMBER.fullmatch, answer))]
    is_counted = all(answer[0] == str(len(answer) - 1) for answer in lists if answer)
    if len({len(answer) for answer in lists}) > 1 and not is_counted:
        yield (
            "the answers are lists of different lengths, and under `checker: ending` a list with "
            "wrong numbers before the right ones passes: have its length printed first"
        )
