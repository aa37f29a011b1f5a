"""`judge grade --challenge`: stress-tests the submissions that have passed."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from judge.core.runner import Runner
from judge.errors import Error
from judge.model import JudgedSolution, Problem, Solution, Verdict
from judge.selection import Request
from judge.stress.new_tests import TestSaver
from judge.stress.results import Challenge
from judge.stress.stressing import StressPlan, StressTest
from judge.units import counted

_SHARE_FOR_SEARCHING = 0.65
"""The rest of the time is for shrinking."""


def challenge_passed(
    runner: Runner, attempts: Sequence[JudgedSolution], seconds: float, seed: int
) -> list[Challenge]:
    """Returns those that were broken. The problems share the time equally."""
    passed: dict[str, list[JudgedSolution]] = defaultdict(list)
    for judged in attempts:
        if judged.verdict == Verdict.AC:
            passed[judged.problem.id].append(judged)
    ready = []
    for id, own in passed.items():
        if obstacle := _find_obstacle(own[0].problem):
            runner.progress.warn(f"{id} is not challenged: {obstacle}")
        else:
            ready.append((own[0].problem, [judged.solution for judged in own]))
    share = seconds / max(1, len(ready))
    plan = StressPlan(
        seed,
        seconds=_SHARE_FOR_SEARCHING * share,
        total_seconds=share,
        needs_answers=True,
        time_flag="seconds for --challenge",
    )
    broken = []
    for problem, solutions in ready:
        try:
            broken += _challenge(runner, problem, solutions, plan)
        except Error as error:  # the grades stand, whatever comes of this
            runner.progress.warn(f"{problem.id} is not challenged: {error.message}")
    return broken


def save_challenges(
    runner: Runner, broken: Sequence[Challenge], request: Request
) -> list[Challenge]:
    """Returns the challenges, each with the path of its new test.

    Nobody is to lose marks on an input that one of the jury's right solutions fails too.
    """
    saver, paths = TestSaver(runner, request), {}
    for one in broken:
        if not one.is_disputed and (key := (one.problem.id, one.case.input)) not in paths:
            saved = saver.save(one.problem, one.case, "breaks a submission that had passed")
            paths[key] = saved.path if saved else None
    for error in saver.errors:
        runner.progress.warn("; ".join(filter(None, [error.message, error.hint])))
    return [replace(one, saved=paths.get((one.problem.id, one.case.input))) for one in broken]


def _find_obstacle(problem: Problem) -> str:
    if problem.takes_outputs:
        return "its submissions are outputs"
    if not (problem.main and problem.main.program):
        return "it has no main solution to answer new inputs"
    if not (problem.stress or problem.validators):
        return "it has no validator or stress: line to generate inputs from"
    return ""


def _challenge(
    runner: Runner, problem: Problem, solutions: list[Solution], plan: StressPlan
) -> list[Challenge]:
    """Equal programs are tried once."""
    equals: dict[object, list[Solution]] = defaultdict(list)
    for solution in solutions:
        assert solution.program
        equals[solution.program.language.id, solution.program.files].append(solution)
    with_auto = replace(problem, wants_auto=bool(problem.validators), timing=None)
    stress = StressTest(runner, with_auto, [own[0] for own in equals.values()], plan)
    stress.run()
    stress.cross_check(problem.right_solutions)
    tried = f"{counted(len(solutions), 'submission')} on {counted(stress.search.runs, 'input')}"
    runner.progress.note(f"{problem.id}: challenged {tried}")
    for warning in stress.warnings:
        runner.progress.warn(f"{problem.id}: {warning}")
    return [
        Challenge(problem, solution, result.outcome, result.case, bool(result.disputed_by))
        for own, result in zip(equals.values(), stress.results, strict=True)
        if result.case
        for solution in own
    ]
