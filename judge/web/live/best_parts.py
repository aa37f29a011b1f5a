"""Under `scoring: subtasks`: an account's best score on each group, and which submission got it."""

from typing import NamedTuple

from judge.languages.outputs import name_outputs
from judge.quoting import printable
from judge.scores import show_score
from judge.web.data.models import Account
from judge.web.live.contest import LiveContest
from judge.web.live.problems import ServedProblem


class Best(NamedTuple):
    score: float = 0
    submission_id: int | None = None
    """The first that got it."""


class BestPart(NamedTuple):
    """A group, or in an output-only task a test, as its contestant reads it."""

    name: str
    result: str
    submission_id: int | None


def find_bests(contest: LiveContest, account_id: int, problem: ServedProblem) -> dict[str, Best]:
    """Returns them by the names of the parts. A part that has no score yet is left out."""
    bests: dict[str, Best] = {}
    for attempt in contest.board.get_own_attempts(account_id).get(problem.id, ()):
        for name, score in (attempt.parts or {}).items():
            if score > bests.get(name, Best()).score:
                bests[name] = Best(score, attempt.id)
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


def _describe_groups(problem: ServedProblem, bests: dict[str, Best]) -> list[BestPart]:
    parts = []
    for group in problem.problem.groups:
        if group.points:
            best = bests.get(name := printable(group.name), Best())
            points = problem.subtasks.add_up({name: best.score})  # it may be worth less by now
            result = f"{show_score(points)} of {show_score(group.points)}"
            parts.append(BestPart(name, result, best.submission_id))
    return parts


def _describe_outputs(problem: ServedProblem, bests: dict[str, Best]) -> list[BestPart]:
    """A test has no points of its own, but a share of full marks."""
    parts, names = [], name_outputs(problem.problem)
    for test in problem.problem.tests:
        if not test.sample:
            best = bests.get(printable(test.name), Best())
            name, result = printable(f"{names[test.name]}.out"), f"{show_score(100 * best.score)}%"
            parts.append(BestPart(name, result, best.submission_id))
    return parts
