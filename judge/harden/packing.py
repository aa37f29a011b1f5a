"""Packs small inputs into one, where the format has many test cases to a file."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise

from judge.harden.candidates import Candidate, CandidatePool

Join = Callable[[Sequence[bytes]], bytes]

_MAX_BYTES = 300_000
_MAX_PACKS = 6
_MIN_PACKS = 2
_TRIED_PAIRS = 4


def pack_candidates(
    pool: CandidatePool, chosen: Sequence[Candidate]
) -> list[tuple[Candidate, list[Candidate]]]:
    """Returns each new candidate with its parts. The chosen ones come first, and all others that
    fit come along, since a case more costs next to nothing."""
    others = sorted(pool.list_candidates(), key=lambda one: (not one.is_new, one.size))
    waiting = [
        one
        for one in dict.fromkeys([*chosen, *others])
        if one.is_small and not (one.is_present or one.parts)
    ]
    packs: list[tuple[Candidate, list[Candidate]]] = []
    smallest_first = sorted(waiting, key=lambda one: one.size)
    join = _choose_join(pool, smallest_first) if pool.allows_edits else None
    while join and len(waiting) > 1 and len(packs) < _MAX_PACKS:
        if len(packs) >= _MIN_PACKS and waiting[0] not in chosen:
            break
        parts = _take_fitting(pool, join, waiting)
        del waiting[: len(parts)]
        origin = f"{len(parts):,} small inputs, packed"
        if len(parts) > 1 and (packed := pool.examine(join([one.text for one in parts]), origin)):
            packed.parts = [part.observation for part in parts]
            packed.flips = [flip for part in parts for flip in part.flips]
            packs.append((pool.add(packed), parts))
    return packs


def _take_fitting(pool: CandidatePool, join: Join, waiting: list[Candidate]) -> list[Candidate]:
    """Returns the first, and as many of the next as the validator accepts with it."""
    most = sum(size <= _MAX_BYTES for size in accumulate(one.size for one in waiting))

    def is_refused(count: int) -> bool:
        return bool(pool.find_objection(join([one.text for one in waiting[:count]])))

    return waiting[: 1 + bisect_left(range(2, most + 1), True, key=is_refused)]


def _choose_join(pool: CandidatePool, smallest_first: list[Candidate]) -> Join | None:
    """Inputs are test cases of their own if, once joined, their answers follow each other."""
    step = max(1, len(smallest_first) // (4 * _TRIED_PAIRS))
    tried = [one for one in smallest_first[::step] if one.answer_lines][: _TRIED_PAIRS + 1]

    def adds_up(join: Join, pair: tuple[Candidate, Candidate]) -> bool | None:
        text = join([one.text for one in pair])
        if not text or pool.find_objection(text) or not (result := pool.solve(text)):
            return None
        return result.answer_lines == sum(one.answer_lines for one in pair)

    for join in (_join_counted, b"".join, _join_before_last_line):
        findings = [adds_up(join, pair) for pair in pairwise(tried)]
        if True in findings and False not in findings:
            return join
    return None


def _join_counted(texts: Sequence[bytes]) -> bytes:
    counts, _, bodies = zip(*(text.partition(b"\n") for text in texts), strict=True)
    if not all(count.isdigit() and len(count) < 10 for count in counts):
        return b""
    return b"%d\n%s" % (sum(map(int, counts)), b"".join(bodies))


def _join_before_last_line(texts: Sequence[bytes]) -> bytes:
    """That line marks the end of the input."""
    return b"".join(text[: text.rfind(b"\n", 0, -1) + 1] for text in texts[:-1]) + texts[-1]
