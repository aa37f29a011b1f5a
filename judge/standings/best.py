"""Tells which of a contestant's results is the best: on a problem, and on each of its parts."""

from collections.abc import Mapping
from typing import Generic, TypeVar

from judge.model import Verdict

Rating = tuple[float, ...]
"""The better result has the greater one."""
Score = TypeVar("Score", float, Rating)
Attempt = TypeVar("Attempt")


def rate_result(score: float | None, full_score: float, verdict: str) -> Rating:
    """A score that the judge could not tell may be the best, so only a full one beats it.

    Of two equal scores, that of a program that has run is the better.
    """
    if score is None:
        return full_score, -1
    return score, verdict not in (Verdict.CE, Verdict.SKIP)


class BestParts(Generic[Score, Attempt]):
    """Keeps the best score on each part, and the first attempt that got it, by the part's name."""

    def __init__(self) -> None:
        self.scores: dict[str, Score] = {}
        self.attempts: dict[str, Attempt] = {}

    def add(self, attempt: Attempt, scores: Mapping[str, Score]) -> None:
        for name, score in scores.items():
            if name not in self.scores or score > self.scores[name]:
                self.scores[name] = score
                self.attempts[name] = attempt
