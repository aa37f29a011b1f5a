"""A forked child has none of a judge's threads, and shares its sandboxes with the parent."""

import os

from judge.errors import UsageError


def require_same_process(owner: int) -> None:
    if os.getpid() != owner:
        raise UsageError(
            "this Judge belongs to the process that made it, and cannot be used after a fork",
            hint="make a new Judge in each process, as in a pool's initializer",
        )
