"""What a stress test is asked to do."""

import os
from collections.abc import Sequence

from judge.selection import Count, Request, Seconds, Seed


class StressRequest(Request, frozen=True, kw_only=True):
    """Each field is a flag of `judge stress`."""

    names: Sequence[str] = ()
    """A problem and then solutions, or sources alone. With none, every problem is stressed."""
    gen: Sequence[str] = ()
    against: str | None = None
    checker: str | None = None
    validator: str | None = None
    statement: str | None = None
    language: str | None = None
    group: str | None = None
    bound: Sequence[str] = ()
    seconds: Seconds | None = None
    """By default the search takes 15, or as long as `runs` needs."""
    runs: Count | None = None
    shrink: Seconds = 60
    seed: Seed | None = None
    slowest: bool = False
    input: str | None = None
    out: str | None = None
    save: bool = False
    debug: bool = False


def choose_seed(given: int | None) -> int:
    """A random one is short, so that it is easy to type again."""
    return int.from_bytes(os.urandom(4)) % 1_000_000 if given is None else given
