"""Finds pairs of inputs that differ by 1 in one number, and lie on either side of a change in the
answer: a sum that is just reachable, or an n just below a square."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cache
from itertools import count, pairwise

from judge.generators.rng import Rng
from judge.harden.candidates import Candidate, CandidatePool
from judge.inputs.probe.damage import INTEGER, replace_token
from judge.stress.commands import rng_for

_MAX_ROW_TOKENS = 4
_FIRST_ROWS = 3
_MAX_REFUSALS = 12
"""After so many in a row, a number is taken for a count, which cannot change on its own."""
_TRIES = 5
_HUGE = 10**6
_CHANCE_OF_LARGE = 0.1
_ANY_NUMBER = {"1", "positive", "past 2^31", "past 2^53", "a fraction", "text"}


class FlipFinder:
    def __init__(self, pool: CandidatePool, seed: int) -> None:
        self._pool = pool
        self._seed = seed
        self._numbers = count()
        self._refusals: Counter[str] = Counter()

    def try_one(self) -> bool:
        """Returns False if it has found no number to change."""
        rng = rng_for(self._seed, "flips", next(self._numbers))
        wants_small = not rng.chance(_CHANCE_OF_LARGE)
        bases = [
            one
            for one in self._pool.list_candidates()
            if one.is_new and one.is_small == wants_small
        ]
        if not (bases and self._pool.allows_edits):
            return False
        base = rng.choice(bases)
        places = _find_lone_numbers(base.text)
        if not (names := [name for name in places if self._refusals[name] < _MAX_REFUSALS]):
            return False
        name = rng.choice(names)
        self._search(base, name, places[name], rng)
        return True

    def _search(self, base: Candidate, name: str, token: re.Match[bytes], rng: Rng) -> None:
        @cache
        def find_answer(value: int) -> bytes | None:
            text = replace_token(token, b"%d" % value)
            result = None if self._pool.find_objection(text) else self._pool.solve(text)
            return result.answer_start if result else None

        def find_kind(value: int) -> str | None:
            return None if (answer := find_answer(value)) is None else self._name_kind(answer)

        start = int(token[0])
        others = [0, 1, start // 2, 2 * start + 1, start - 2, start + 2, 10 ** rng.int(1, 18)]
        for other in rng.sample(others, _TRIES):
            if other == start:
                continue
            self._refusals[name] = 0 if find_answer(other) is not None else self._refusals[name] + 1
            if find_answer(other) in (None, find_answer(start)):
                continue
            changes_kind = find_kind(other) != find_kind(start)
            last, first = _bisect(find_kind if changes_kind else find_answer, start, other)
            # An answer that changes at every step has no place worth a test.
            if find_answer(first) is not None and (changes_kind or last != start):
                low, high = sorted((last, first))
                change = (
                    f"turns from {find_kind(low)} to {find_kind(high)}" if changes_kind else "steps"
                )
                scale = "" if base.is_small and abs(high) < _HUGE else ", on a large scale"
                for value, side in ((low, "before"), (high, "after")):
                    line = name.partition(" of ")[2]
                    flip = f"a number in {line} just {side} the answer {change}{scale}"
                    self._keep(
                        replace_token(token, b"%d" % value), f"{base.origin}, then edited", flip
                    )
                return

    def _name_kind(self, answer: bytes) -> str:
        kinds = self._pool.observer.classify(answer.partition(b"\n")[0])
        return next((kind for kind in kinds if kind not in _ANY_NUMBER), "a value")

    def _keep(self, text: bytes, origin: str, flip: str) -> None:
        """An input has no traits if it is outside the bounds that were inferred for a package."""
        if (candidate := self._pool.examine(text, origin)) and candidate.observation.traits:
            self._pool.add(candidate).flips.append(flip)


def _find_lone_numbers(text: bytes) -> dict[str, re.Match[bytes]]:
    """Returns those in the first few lines and the last, if these are short, by their places."""
    ends = [
        found.end() for _, found in zip(range(_FIRST_ROWS), re.finditer(b"\n", text), strict=False)
    ]
    spans = {f"line {row}": span for row, span in enumerate(pairwise([0, *ends]), 1)}
    if ends and ends[-1] < len(text):
        spans["the last line"] = text.rfind(b"\n", 0, -1) + 1, len(text)
    places: dict[str, re.Match[bytes]] = {}
    for line, (start, end) in spans.items():
        if len(text[start:end].split(None, _MAX_ROW_TOKENS)) <= _MAX_ROW_TOKENS:
            numbers = enumerate(INTEGER.finditer(text, start, end), 1)
            places |= {f"number {column} of {line}": found for column, found in numbers}
    return places


def _bisect(describe: Callable[[int], object], same: int, other: int) -> tuple[int, int]:
    """Returns neighbours, of which only the first is described as `same` is."""
    wanted = describe(same)
    while abs(other - same) > 1:
        middle = (same + other) // 2
        if describe(middle) == wanted:
            same = middle
        else:
            other = middle
    return same, other
