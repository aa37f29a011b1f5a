"""Builds the chips: the small buttons that show a verdict, and open its submission."""

from collections.abc import Sequence

from msgspec import Struct

from judge.model import JudgedSolution, Verdict
from judge.reports import groups
from judge.scores import show_score


class Chip(Struct, frozen=True):
    number: int
    """Which of the page's submissions it opens."""
    verdict: Verdict
    text: str
    aside: str = ""
    """Quiet words under the text."""
    alert: str = ""
    """Words that make the whole chip stand out."""


class Chips:
    def __init__(self, submissions: Sequence[JudgedSolution]) -> None:
        self._numbers = {_identify(judged): number for number, judged in enumerate(submissions)}

    def find_number(self, judged: JudgedSolution) -> int:
        return self._numbers[_identify(judged)]

    def build(self, judged: JudgedSolution, text: str = "") -> Chip:
        """Without a text, the chip shows the score."""
        return Chip(
            self.find_number(judged),
            judged.shown_verdict,
            text or show_score(judged.score),
            aside=groups.show_as_sum(judged.judgement),
            alert="not as expected" if judged.missed else "",
        )


def _identify(judged: JudgedSolution) -> object:
    solution = judged.solution
    return judged.problem.id, solution.contestant, solution.path, judged.judgement.source
