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
    Judgement,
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

    def run(test: Test) -> TestResult:
        assert isinstance(test.input, str)
        outcome = run_unchecked(runner, problem, program, test.input)
        if outcome.verdict == Verdict.AC:
            outcome = replace(outcome, verdict=Verdict.SKIP, message=_NO_ANSWER, score=0)
        result = TestResult.of(Case(test, test.input, ""), outcome)
        return replace(result, answer=None, is_unanswered=True)

    runs = runner.map(run, problem.unanswered)
    hints = [test.hint for test in runs if test.hint]
    notes = tuple(dict.fromkeys((*judgement.notes, *hints)))
    judgement = replace(judgement, tests=(*judgement.tests, *runs), notes=notes)
    missed = judged.missed
    if judgement.verdict == Verdict.AC and judgement.failures:
        test, score = judgement.failures[0], None if judgement.has_judge_error else 0
        judgement = _with_verdict(judgement, test.verdict, f"{test.name}: {test.message}", score)
        judgement = replace(judgement, failed_test=test.name)
        expected = judged.solution.expected
        missed = tuple(describe_miss(rule, test.verdict, test.name) for rule in expected)
    elif judgement.verdict == Verdict.AC and not problem.tests:
        judgement = _with_verdict(judgement, Verdict.SKIP, _NO_ANSWER, None)
    problem = replace(problem, tests=(*problem.tests, *problem.unanswered))
    return replace(judged, problem=problem, judgement=judgement, missed=missed)


def run_unchecked(runner: Runner, problem: Problem, program: Program, input: Digest) -> Outcome:
    """AC means only that the program ended well."""
    limits = problem.limits_for(program.language)
    try:
        return runner.run(Solve(program, limits, problem.task.for_solving(), input))
    except JudgeError as error:
        return Outcome(Verdict.JE, describe_error(error), stderr=error.detail)


def _with_verdict(
    judgement: Judgement, verdict: Verdict, message: str, score: float | None
) -> Judgement:
    groups = tuple(replace(group, verdict=verdict, score=score) for group in judgement.groups)
    return replace(judgement, verdict=verdict, message=message, score=score, groups=groups)
