"""Finds what would make a problem's grades wrong without any error."""

import os
import re
from collections.abc import Iterator, Sequence

from judge.engines.runner import JobRunner
from judge.errors import JudgeError
from judge.formats.sources.solutions import language_family
from judge.judging.outcomes import compile_solution, judge_case
from judge.judging.preparing import PreparedProblem
from judge.model import Batch, Comparison, JudgedSolution, Language, Verdict
from judge.store import Store

_SHORT_ANSWER_BYTES = 200
_NUMBER = re.compile(r"-?[0-9.]+")
_BROKEN = (Verdict.CE, Verdict.RE)


def find_answer_warnings(store: Store, prepared: PreparedProblem) -> Iterator[str]:
    problem, task = prepared.problem, prepared.problem.task
    if not isinstance(task, Batch) or problem.objective:
        return
    digests = {case.answer for case in prepared.cases.values()}
    short = [one for one in digests if os.path.getsize(store.path(one)) <= _SHORT_ANSWER_BYTES]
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


def check_graders(
    runner: JobRunner, prepared: PreparedProblem, judged: Sequence[JudgedSolution]
) -> Iterator[str]:
    """A broken grader looks like a contestant's CE or RE, so the jury's solution must work with it.

    Raises a judge error if it does not. Yields a warning where nothing can tell.
    """
    verdicts: dict[str, list[Verdict]] = {}
    for one in judged:
        if (program := one.solution.program) and program.submitted:
            verdicts.setdefault(language_family(program.language), []).append(one.verdict)
    for family, own in verdicts.items():
        is_suspect = all(verdict in _BROKEN for verdict in own)
        if is_suspect and not _prove_grader(runner, prepared, family):
            yield (
                f"every submission in {family} gets CE or RE, and the problem lists no right "
                f"solution in {family} to show that its grader works"
            )


def try_graders(
    runner: JobRunner, prepared: PreparedProblem, languages: Sequence[Language]
) -> Iterator[str]:
    """Does as `check_graders`, before there is any submission."""
    problem = prepared.problem
    for family in dict.fromkeys(map(language_family, languages)):
        if family in problem.graders and not _prove_grader(runner, prepared, family):
            yield (
                f"{problem.id} lists no right solution in {family} to show that its grader works; "
                "a fault in it would be the contestants' CE or RE"
            )


def _prove_grader(runner: JobRunner, prepared: PreparedProblem, family: str) -> bool:
    """Returns False if there is no right solution to try it with."""
    problem = prepared.problem
    if isinstance(problem.task, Batch) and problem.task.function:  # the grader is ours
        return True
    for solution in problem.right_solutions:
        if (program := solution.program) and language_family(program.language) == family:
            break
    else:
        return False
    refusal, build = compile_solution(runner, solution)
    outcome = refusal or judge_case(runner, problem, program, next(iter(prepared.cases.values())))
    if outcome.verdict in _BROKEN:
        raise JudgeError(
            f"the grader of {problem.id} for {family} is broken: "
            f"the jury's own {solution.name} gets {outcome.verdict} with it",
            hint=f"see `judge run {problem.id}`",
            detail=outcome.stderr or build.log,
        )
    return True
