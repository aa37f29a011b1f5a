"""From judged attempts to standings."""

import math
from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from judge.model import Standing, Submission, Verdict

RULES = {
    "best": "of several attempts the best counts, and of equally good ones the last",
    "last": "of several attempts the last counts: by Canvas's numbers, or else by name",
}


def standings(
    contestants: Sequence[str], attempts: Sequence[Submission], rule: str
) -> list[Standing]:
    """Best first. Equal totals share a rank, and keep the order of `contestants`."""
    sent: dict[str | None, dict[str, list[Submission]]] = defaultdict(lambda: defaultdict(list))
    for attempt in attempts:
        sent[attempt.solution.contestant][attempt.problem.id].append(attempt)
    rows = [_standing(contestant, sent[contestant], rule) for contestant in contestants]
    rows.sort(key=lambda row: math.inf if row.total is None else -row.total)
    ranks: dict[float | None, int | None] = {None: None}
    return [replace(row, rank=ranks.setdefault(row.total, at)) for at, row in enumerate(rows, 1)]


def _standing(contestant: str, sent: dict[str, list[Submission]], rule: str) -> Standing:
    counted = {
        id: attempts[-1] if rule == "last" else max(reversed(attempts), key=_merit)
        for id, attempts in sent.items()
    }
    others = tuple(each for id in sent for each in sent[id] if each is not counted[id])
    scores = [each.score for each in counted.values() if each.score is not None]
    total = round(sum(scores), 6) if len(scores) == len(counted) else None
    return Standing(contestant, None, total, counted, others)


def _merit(attempt: Submission) -> tuple[float, int]:
    """One that could not be judged may be the best, so only a full score beats it."""
    if attempt.score is None:
        return attempt.problem.full_score, -1
    return attempt.score, attempt.verdict != Verdict.CE
