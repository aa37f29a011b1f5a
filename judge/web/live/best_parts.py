"""Under `scoring: subtasks`: an account's best score on each group, and which submission got it."""

from typing import NamedTuple

from judge.languages.outputs import name_outputs
from judge.quoting import printable
from judge.scores import show_score
from judge.standings.best import BestParts
from judge.web.data.models import Account
from judge.web.live.contest import LiveContest
from judge.web.live.problems import ServedProblem


class BestPart(NamedTuple):
    """A group, or in an output-only task a test, as its contestant reads it."""

    name: str
    result: str
    submission_id: int | None


def find_bests(
    contest: LiveContest, account_id: int, problem: ServedProblem
) -> BestParts[float, int]:
    """The attempts go by their submissions' ids. A part that has no score yet is left out."""
    bests: BestParts[float, int] = BestParts()
    for attempt in contest.board.get_own_attempts(account_id).get(problem.id, ()):
        bests.add(attempt.id, attempt.parts or {})
    return bests


def list_best_parts(
    contest: LiveContest, account: Account, problem: ServedProblem
) -> list[BestPart]:
    """Returns nothing where scores are not combined, or the one part is the whole score."""
    if contest.settings.scoring != "subtasks" or account.is_organiser:
        return []
    describe = _describe_outputs if problem.problem.takes_outputs else _describe_groups
    parts = describe(problem, find_bests(contest, account.id, problem))
    return parts if len(parts) > 1 else []


def _describe_groups(problem: ServedProblem, bests: BestParts[float, int]) -> list[BestPart]:
    parts = []
    for group in problem.problem.groups:
        if group.points:
            score = bests.scores.get(name := printable(group.name), 0)
            points = problem.subtasks.add_up({name: score})  # it may be worth less by now
            result = f"{show_score(points)} of {show_score(group.points)}"
            parts.append(BestPart(name, result, bests.attempts.get(name)))
    return parts


def _describe_outputs(problem: ServedProblem, bests: BestParts[float, int]) -> list[BestPart]:
    """A test has no points of its own, but a share of full marks."""
    parts, names = [], name_outputs(problem.problem)
    for test in problem.problem.tests:
        if not test.sample:
            share = bests.scores.get(part := printable(test.name), 0)
            name, result = printable(f"{names[test.name]}.out"), f"{show_score(100 * share)}%"
            parts.append(BestPart(name, result, bests.attempts.get(part)))
    return parts
