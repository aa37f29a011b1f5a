"""Which failures are drawn, and which picture belongs to each."""

from collections.abc import Sequence

from judge.model.judgement import TestResult
from judge.model.problem import Problem, Verdict
from judge.model.programs import Digest
from judge.model.results import JudgedSolution

MAX_PICTURES = 150
MAX_FOR_ONE_SOLUTION = 3


def list_wanted_pictures(
    judged: Sequence[JudgedSolution],
) -> dict[tuple[Digest, Digest], tuple[Problem, TestResult]]:
    """Everyone's first failure comes before a second. Only `MAX_PICTURES` of them are drawn."""
    wanted = {}
    drawable = [(one.problem, one.judgement.failures) for one in judged if one.problem.visualizer]
    for turn in range(MAX_FOR_ONE_SOLUTION):
        for problem, failures in drawable:
            if turn < len(failures) and is_drawable(problem, test := failures[turn]):
                wanted[find_picture_key(test)] = problem, test
    return wanted


def is_drawable(problem: Problem, test: TestResult) -> bool:
    return bool(problem.visualizer and test.input and test.output and test.answer)


def find_picture_key(test: TestResult) -> tuple[Digest, Digest]:
    """Returns the input and the output to draw.

    An output that was never checked is left out: however right or broken it looks, it is not why
    the run failed.
    """
    output = test.output if is_output_checked(test) else None
    return test.input or "", output or ""


def is_output_checked(test: TestResult) -> bool:
    return test.verdict in (Verdict.WA, Verdict.PA) and not test.is_output_missing
