"""The shortcut `static-link`: a statically linked copy of a C or C++ program starts sooner.

A copy can behave otherwise, above all if the program reads uninitialised memory. So a program gets
one only after it has passed many times, and nothing but a pass is ever taken from the copy.
"""

import math
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TypeVar

from judge.core.execution.compilers.compiling import build
from judge.core.execution.compilers.linking import link_statically
from judge.core.execution.jobs import Build, Compile
from judge.core.execution.worker import Worker
from judge.errors import JudgeError
from judge.model import Program
from judge.store import key_of

R = TypeVar("R")

PASSES_TO_EARN_A_COPY = 64
"""To link a copy takes about as long as it saves in so many runs."""
_RETIRED = -math.inf
_MAX_COUNTED_PROGRAMS = 4096


def try_copies_first(
    worker: Worker,
    programs: Iterable[Program],
    attempt: Callable[[], R],
    describe_pass: Callable[[R], object],
) -> R:
    """Returns the result of `attempt`, which runs the programs.

    `describe_pass` returns what a copy must give too, or something false for a failure.
    """
    machine, passes = worker.machine, worker.machine.recent_passes
    if "static-link" not in machine.shortcuts:
        return attempt()
    by_key = {
        key_of("static copy", machine.key(Compile(program))): program
        for program in programs
        if program.language.keep == ("main",)
    }
    stored = {key: worker.store.recall(key, Build) for key in by_key if passes.get(key) != _RETIRED}
    copies = {key: copy for key, copy in stored.items() if copy and copy.is_static}

    def attempt_with(copies: dict[str, Build]) -> R | None:
        worker.static_copies = [(by_key[key], copy) for key, copy in copies.items()]
        try:
            result = attempt()
            return result if describe_pass(result) else None
        except JudgeError:
            return None
        finally:
            worker.static_copies = []

    if not copies or (result := attempt_with(copies)) is None:
        passes.update(dict.fromkeys(copies, _RETIRED))
        result = attempt()
    if not describe_pass(result):
        return result
    for key in stored:
        if not stored[key] and _has_earned_a_copy(passes, key):
            with suppress(JudgeError):  # the machine is too busy
                program = by_key[key]
                copy = link_statically(worker, program.language, build(worker, program))
                again = attempt_with({key: copy}) if copy else None
                is_alike = again is not None and describe_pass(again) == describe_pass(result)
                worker.store.record(key, copy if copy and is_alike else Build())
    return result


def _has_earned_a_copy(passes: dict[str, float], key: str) -> bool:
    """Counts one more pass."""
    if len(passes) >= _MAX_COUNTED_PROGRAMS:
        passes.clear()
    passes[key] = count = passes.get(key, 0) + 1
    return count % PASSES_TO_EARN_A_COPY == 0
