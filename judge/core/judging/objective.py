"""Scores the outputs of a problem with an objective, each by its ratio to the best known."""

import math
from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from judge.core.execution.jobs import Check
from judge.core.judging.cases import name_test_in_errors
from judge.core.judging.outcomes import compile_solution, judge_case
from judge.core.runner import Runner
from judge.errors import JudgeError
from judge.model import Case, Outcome, Problem, Program, Solution, Verdict

_ROUNDING = 1e-12
"""A sum of real numbers differs by this share when its terms come in another order."""


def find_jury_values(runner: Runner, problem: Problem, cases: Sequence[Case]) -> dict[str, float]:
    """Returns, for each test, the best of its answer's value and those of the jury's solutions."""
    if not problem.objective:
        return {}
    runner.progress.begin(f"{problem.id}: finding the jury's best", len(cases))
    programs = runner.map(lambda solution: _compile_reference(runner, solution), problem.references)

    def judge_jury(case: Case) -> float | None:
        with name_test_in_errors(case.test):
            outcomes = _check_answer(runner, problem, case)
            outcomes += [judge_case(runner, problem, one, case) for one in programs if one]
            for outcome in outcomes:
                if outcome.verdict == Verdict.JE:
                    raise JudgeError(outcome.message, detail=outcome.stderr)
        runner.progress.advance(note=case.test.name)
        return _find_best(problem, [outcome.value for outcome in outcomes])

    found = zip(cases, runner.map(judge_jury, cases), strict=True)
    return {case.test.name: best for case, best in found if best is not None}


def score_value(problem: Problem, outcome: Outcome, best: float | None) -> Outcome:
    """Returns a valid output's outcome with its score. One that beats `best` has full marks."""
    if (value := outcome.value) is None:
        return outcome
    if best is None or _is_as_good(value, best) or is_better(problem, value, best):
        return replace(outcome, verdict=Verdict.AC, score=1, message=f"its value is {value:.15g}")
    message = f"its value is {value:.15g}, and the best known is {best:.15g}"
    score = min(value, best) / max(value, best)
    return replace(outcome, verdict=Verdict.PA, score=score, message=message)


def is_better(problem: Problem, value: float, best: float) -> bool:
    return _find_best(problem, [value, best]) == value and not _is_as_good(value, best)


def score_together(
    problem: Problem, jury_values: Mapping[str, float], rivals: Sequence[dict[str, Outcome]]
) -> None:
    """Scores each rival's outcomes again, in place, against the best of all."""
    for name in set().union(*rivals):
        entrants = [outcomes for outcomes in rivals if name in outcomes]
        best = _find_best(problem, [jury_values.get(name), *(own[name].value for own in entrants)])
        for own in entrants:
            own[name] = score_value(problem, own[name], best)


def _compile_reference(runner: Runner, solution: Solution) -> Program | None:
    """Going on without one that we failed to run could raise everyone's score."""
    refusal, _ = compile_solution(runner, solution)
    if refusal and refusal.verdict != Verdict.CE:
        raise JudgeError(f"the best values need the jury's {solution.name}: {refusal.message}")
    return None if refusal else solution.program


def _check_answer(runner: Runner, problem: Problem, case: Case) -> list[Outcome]:
    task = problem.task
    if not (task.has_plain_output and task.checker and (case.test.answer or problem.main)):
        return []
    checked = runner.run(Check(task.checker, case.input, case.answer, case.answer))
    if checked.value is None:
        raise JudgeError(f"the checker rejects the jury's answer: {checked.message}")
    return [checked]


def _find_best(problem: Problem, values: Iterable[float | None]) -> float | None:
    choose = min if problem.objective == "minimize" else max
    return choose((value for value in values if value is not None), default=None)


def _is_as_good(value: float, best: float) -> bool:
    if value.is_integer() and best.is_integer():
        return value == best
    return math.isclose(value, best, rel_tol=_ROUNDING)
