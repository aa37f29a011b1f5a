"""A running program's processes: noticing the first one's end, and ending all the others."""

import os
import signal
import sys
from abc import ABC, abstractmethod
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from judge.sandbox.server.isolation import Isolation

_MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024


class Exit(NamedTuple):
    status: int
    cpu_ms: float
    peak_bytes: int


class Process(ABC):
    """The first process of a program."""

    reports: tuple[int, ...] = ()
    """Descriptors that become readable at its end, if SIGCHLD does not tell of that."""

    @abstractmethod
    def has_ended(self) -> bool: ...

    @abstractmethod
    def finish(self) -> Exit:
        """Ends all of the program's processes. Returns its status, and what they all have used."""


class Child(Process):
    """One that the server has started itself."""

    def __init__(self, isolation: Isolation, pid: int) -> None:
        self._isolation = isolation
        self._pid = pid
        self._ended: dict[int, Exit] = {}

    def has_ended(self) -> bool:
        return _reap(self._pid, os.WNOHANG, self._ended)

    def finish(self) -> Exit:
        exits = end_all(self._isolation, [self._pid], self._ended)
        return Exit(
            exits[self._pid].status,
            sum(exit.cpu_ms for exit in exits.values()),
            max(exit.peak_bytes for exit in exits.values()),
        )


def end_all(
    isolation: Isolation, leaders: Collection[int], ended: dict[int, Exit] | None = None
) -> dict[int, Exit]:
    """Kills these processes with their groups, and returns how each of our children has ended.

    Orphans become our children, so when we have none, nothing is left.
    """
    ended = dict(ended or {})
    isolation.kill_strays()
    for pid in leaders:
        if pid not in ended:
            os.kill(pid, signal.SIGKILL)  # it may not have its own group yet
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)
    with suppress(ChildProcessError):
        while True:
            if not _reap(-1, os.WNOHANG, ended):
                isolation.kill_strays()
                _reap(-1, 0, ended)
    return ended


def _reap(pid: int, options: int, ended: dict[int, Exit]) -> bool:
    pid, status, usage = os.wait4(pid, options)
    if pid:
        cpu_ms = (usage.ru_utime + usage.ru_stime) * 1000
        ended[pid] = Exit(os.waitstatus_to_exitcode(status), cpu_ms, usage.ru_maxrss * _MAXRSS_UNIT)
    return bool(pid)
