"""Combines a contestant's attempts as the IOI does: the best score on each subtask counts."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from judge.core.judging.scorecard import GroupIndex, Scorecard
from judge.model import JudgedSolution, Judgement, Outcome, Solution, TestResult, Verdict
from judge.scores import add_scores
from judge.standings.best import BestParts, Rating, rate_result


def combine_subtasks(attempts: Sequence[JudgedSolution], best: JudgedSolution) -> JudgedSolution:
    """Returns `best`, the best single attempt, unless others beat it on some group."""
    parts: BestParts[Rating, JudgedSolution] = BestParts()
    for attempt in (best, *reversed(attempts)):
        parts.add(attempt, _rate_parts(attempt))
    chosen = list(parts.attempts.values())
    if not best.problem.takes_outputs:
        combined = _combine_groups(chosen, best)
    elif unknown := [attempt for attempt in attempts if attempt.score is None]:
        combined = best if best.score == best.problem.full_score else unknown[0]
    else:
        combined = _combine_outputs(chosen, best)
    # A contest's jury may have given it more than its groups add up to.
    is_overruled = combined.score is not None and combined.score < (best.score or 0)
    return best if is_overruled else combined


def _rate_parts(attempt: JudgedSolution) -> dict[str, Rating]:
    """In an output-only task, each test is a subtask."""
    if attempt.problem.takes_outputs:
        return {test.name: (test.score,) for test in attempt.judgement.tests}
    return {
        group.name: (
            *rate_result(group.score, group.max_score, group.verdict),
            group.verdict == Verdict.AC,
        )
        for group in attempt.judgement.groups
    }


def _combine_groups(chosen: Sequence[JudgedSolution], best: JudgedSolution) -> JudgedSolution:
    """`chosen` has an attempt for each group."""
    groups = tuple(attempt.judgement.groups[number] for number, attempt in enumerate(chosen))
    scores = [group.score for group in groups if group.score is not None]
    if len(scores) < len(groups):  # the attempt that could not be judged says why
        return next(one for one, group in zip(chosen, groups, strict=True) if group.score is None)
    if best.score is not None and scores == [group.score for group in best.judgement.groups]:
        return best
    results = _combine_tests(chosen)
    tests = tuple(test for test, _ in results)
    failed = next((test for test in tests if test.verdict not in (Verdict.AC, Verdict.SKIP)), None)
    # A group may be skipped in every attempt, since each has failed one that it needs.
    verdict = Verdict.AC if all(group.verdict == Verdict.AC for group in groups) else Verdict.PA
    judgement = replace(
        best.judgement,
        verdict=failed.verdict if failed else verdict,
        score=add_scores(scores),
        message=f"{failed.name}: {failed.message}" if failed else "",
        failed_test=failed.name if failed else None,
        groups=groups,
        tests=tests,
    )
    taken_from = {
        group.name: attempt.solution
        for group, attempt in zip(groups, chosen, strict=True)
        if group.score
    }
    return _make_combined(best, judgement, taken_from, [attempt for _, attempt in results])


def _combine_outputs(chosen: Sequence[JudgedSolution], best: JudgedSolution) -> JudgedSolution:
    """`chosen` has an attempt for each test."""
    if not best.judgement.tests or all(attempt is best for attempt in chosen):
        return best
    tests = tuple(attempt.judgement.tests[number] for number, attempt in enumerate(chosen))
    card = Scorecard(GroupIndex(best.problem), (), all_tests=True)
    for test in tests:
        card.record(test.name, Outcome(test.verdict, test.message, test.score))
    name = card.first_failure()
    failed = card.outcome_of(name) if name else Outcome(Verdict.AC)
    judgement = replace(
        best.judgement,
        verdict=failed.verdict,
        score=card.score(),
        message=f"{name}: {failed.message}" if name else "",
        failed_test=name,
        groups=tuple(card.group_scores()),
        tests=tests,
    )
    pairs = zip(tests, chosen, strict=True)
    taken_from = {
        test.public_name: attempt.solution
        for test, attempt in pairs
        if test.score and not test.is_public
    }
    return _make_combined(best, judgement, taken_from, chosen)


def _make_combined(
    best: JudgedSolution,
    judgement: Judgement,
    taken_from: dict[str, Solution],
    origins: Sequence[JudgedSolution],
) -> JudgedSolution:
    """`origins` has, for each test, the attempt whose result the judgement holds."""
    judgement = replace(judgement, compiler_output="", notes=(), source=())
    name = " + ".join(dict.fromkeys(solution.name for solution in taken_from.values()))
    solution = replace(best.solution, name=name or best.solution.name, program=None)
    by_test = {test.name: one for test, one in zip(judgement.tests, origins, strict=True)}
    failed_by = {test.name: by_test[test.name].solution for test in judgement.failures}
    return JudgedSolution(
        best.problem, solution, judgement, taken_from=taken_from, failed_by=failed_by
    )


def _combine_tests(chosen: Sequence[JudgedSolution]) -> list[tuple[TestResult, JudgedSolution]]:
    """A test in several groups shows its worst result."""
    problem = chosen[0].problem
    results: dict[str, list[tuple[TestResult, JudgedSolution]]] = defaultdict(list)
    for group, attempt in zip(problem.groups, chosen, strict=True):
        own = {test.name: test for test in attempt.judgement.tests}
        for name in group.tests:
            results[name].append((own.get(name) or TestResult(name, Verdict.SKIP), attempt))
    return [min(results[test.name], key=lambda pair: _rank_test(pair[0])) for test in problem.tests]


def _rank_test(test: TestResult) -> tuple[bool, float]:
    return test.verdict == Verdict.SKIP, test.score
