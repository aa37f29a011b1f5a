"""`judge grade --challenge`: stress-tests the submissions that have passed."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from judge.cli.context import Context
from judge.cli.new_tests import TestSaver
from judge.errors import Error
from judge.model import JudgedSolution, Problem, Solution, Verdict
from judge.model.findings import Challenge
from judge.reports.screen import Styled
from judge.stress.stressing import StressPlan, StressTest
from judge.units import counted

_SHARE_FOR_SEARCHING = 0.65
"""The rest of the time is for shrinking."""


def challenge_passed(context: Context, attempts: Sequence[JudgedSolution]) -> list[Challenge]:
    """Returns those that were broken. The problems share the time equally."""
    passed: dict[str, list[JudgedSolution]] = defaultdict(list)
    for judged in attempts:
        if judged.verdict == Verdict.AC:
            passed[judged.problem.id].append(judged)
    ready = [own for own in passed.values() if _can_challenge(context, own[0].problem)]
    seconds = (context.options.challenge or 0) / max(1, len(ready))
    plan = StressPlan(
        context.seed,
        seconds=_SHARE_FOR_SEARCHING * seconds,
        total_seconds=seconds,
        needs_answers=True,
        time_flag="seconds for --challenge",
    )
    broken = []
    for own in ready:
        try:
            broken += _challenge(context, own[0].problem, [one.solution for one in own], plan)
        except Error as error:  # the grades stand, whatever comes of this
            context.progress.warn(f"{own[0].problem.id} is not challenged: {error.message}")
    return broken


def save_tests(context: Context, broken: Sequence[Challenge]) -> list[Challenge]:
    """Returns the challenges, each with the path of its new test.

    Nobody is to lose marks on an input that one of the jury's right solutions fails too.
    """
    saver, paths = TestSaver(context), {}
    for one in broken:
        if not one.is_disputed and (key := (one.problem.id, one.case.input)) not in paths:
            saved = saver.save(one.problem, one.case, "breaks a submission that had passed")
            paths[key] = str(saved.path) if saved else None
    return [replace(one, saved=paths.get((one.problem.id, one.case.input))) for one in broken]


def _can_challenge(context: Context, problem: Problem) -> bool:
    obstacle = ""
    if problem.takes_outputs:
        obstacle = "its submissions are outputs"
    elif not (problem.main and problem.main.program):
        obstacle = "it has no main solution to answer new inputs"
    elif not (problem.stress or problem.validators):
        obstacle = "it has no validator or stress: line to draw inputs from"
    if obstacle:
        context.progress.warn(f"{problem.id} is not challenged: {obstacle}")
    return not obstacle


def _challenge(
    context: Context, problem: Problem, solutions: list[Solution], plan: StressPlan
) -> list[Challenge]:
    """Equal programs are tried once."""
    equals: dict[object, list[Solution]] = defaultdict(list)
    for solution in solutions:
        assert solution.program
        equals[solution.program.language.id, solution.program.files].append(solution)
    drawing = replace(problem, wants_auto=bool(problem.validators), timing=None)
    stress = StressTest(context.runner, drawing, [own[0] for own in equals.values()], plan)
    stress.run()
    stress.cross_check(problem.right_solutions)
    context.progress.end()
    tried = f"{counted(len(solutions), 'submission')} on {counted(stress.runs, 'input')}"
    context.screen.print_line(Styled(f"{problem.id}: challenged {tried}", "dim"))
    for warning in stress.warnings:
        context.progress.warn(f"{problem.id}: {warning}")
    return [
        Challenge(problem, solution, result.outcome, result.case, result.is_disputed)
        for own, result in zip(equals.values(), stress.results, strict=True)
        if result.case
        for solution in own
    ]
