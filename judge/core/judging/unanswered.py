"""Runs solutions on inputs that have no answer. Such a run can fail, but it cannot pass."""

from msgspec.structs import replace

from judge.core.execution.jobs import Solve
from judge.core.judging.expectations import describe_miss
from judge.core.judging.outcomes import describe_error
from judge.core.runner import Runner
from judge.errors import JudgeError
from judge.model import (
    Case,
    Digest,
    JudgedSolution,
    Outcome,
    Problem,
    Program,
    Test,
    TestResult,
    Verdict,
)

_NO_ANSWER = "there is no answer to compare its output with"


def add_unanswered_runs(runner: Runner, judged: JudgedSolution) -> JudgedSolution:
    """Returns the result with these runs after its tests. They add nothing to the score."""
    problem, program, judgement = judged.problem, judged.solution.program, judged.judgement
    was_built = bool(judgement.tests) or judgement.verdict == Verdict.AC
    if not (problem.unanswered and program and was_built):
        return judged
    runner.progress.begin(f"running {judged.solution.name}", None)

    def run(test: Test) -> Outcome:
        assert isinstance(test.input, str)
        return run_unchecked(runner, problem, program, test.input)

    outcomes = runner.map(run, problem.unanswered)
    runs = tuple(map(_describe_run, problem.unanswered, outcomes))
    hints = [outcome.hint for outcome in outcomes if outcome.hint]
    notes = tuple(dict.fromkeys((*judgement.notes, *hints)))
    judged = replace(
        judged,
        problem=replace(problem, tests=(*problem.tests, *problem.unanswered)),
        judgement=replace(judgement, tests=(*judgement.tests, *runs), notes=notes),
    )
    if judgement.verdict != Verdict.AC:
        return judged
    if failures := judged.judgement.failures:
        return _fail_on(judged, failures[0])
    if not problem.tests:
        return _with_verdict(judged, Verdict.SKIP, _NO_ANSWER, None)
    return judged


def run_unchecked(runner: Runner, problem: Problem, program: Program, input: Digest) -> Outcome:
    """AC means only that the program ended well."""
    limits = problem.limits_for(program.language)
    try:
        return runner.run(Solve(program, limits, problem.task.for_solving(), input))
    except JudgeError as error:
        return Outcome(Verdict.JE, describe_error(error), stderr=error.detail)


def _describe_run(test: Test, outcome: Outcome) -> TestResult:
    assert isinstance(test.input, str)
    if outcome.verdict == Verdict.AC:
        outcome = replace(outcome, verdict=Verdict.SKIP, message=_NO_ANSWER, score=0)
    result = TestResult.of(Case(test, test.input, ""), outcome)
    return replace(result, answer=None, is_unanswered=True)


def _fail_on(judged: JudgedSolution, test: TestResult) -> JudgedSolution:
    score = None if judged.judgement.has_judge_error else 0
    judged = _with_verdict(judged, test.verdict, f"{test.name}: {test.message}", score)
    expected = judged.solution.expected
    return replace(
        judged,
        judgement=replace(judged.judgement, failed_test=test.name),
        missed=tuple(describe_miss(rule, test.verdict, test.name) for rule in expected),
    )


def _with_verdict(
    judged: JudgedSolution, verdict: Verdict, message: str, score: float | None
) -> JudgedSolution:
    judgement = judged.judgement
    groups = tuple(replace(group, verdict=verdict, score=score) for group in judgement.groups)
    judgement = replace(judgement, verdict=verdict, message=message, score=score, groups=groups)
    return replace(judged, judgement=judgement)
