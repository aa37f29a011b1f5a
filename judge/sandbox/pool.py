"""Keeps idle sandboxes for the next run, since starting one costs as much as several runs."""

import threading
from collections import defaultdict

from judge.sandbox.client import Sandbox
from judge.sandbox.levels import open_sandbox


class SandboxPool:
    """A sandbox keeps nothing of one run for the next, so judges may share a pool in turn."""

    def __init__(self) -> None:
        self._idle: dict[tuple[str, str], list[Sandbox]] = defaultdict(list)
        self._levels: dict[str, str] = {}
        self._lock = threading.RLock()

    def find_level(self, wanted: str) -> str:
        """Returns the level that `wanted` stands for here, which has passed its trial."""
        with self._lock:
            if wanted not in self._levels:
                sandbox = open_sandbox(wanted)
                self._levels[wanted] = sandbox.level
                self.give_back(sandbox)
            return self._levels[wanted]

    def add_spare(self, level: str) -> None:
        """Starts a second sandbox, unless there is one, and does not wait for it to be ready."""
        with self._lock:
            if len(idle := self._idle[level, ""]) < 2:
                idle.insert(0, Sandbox(level))  # one that is ready is taken first

    def take(self, level: str, hosted: str = "") -> Sandbox:
        return self.take_idle(level, hosted) or Sandbox(level, hosted)

    def take_idle(self, level: str, kind: str) -> Sandbox | None:
        with self._lock:
            idle = self._idle[level, kind]
            while idle:
                sandbox = idle.pop()
                if not sandbox.needs_replacing():
                    sandbox.resume()
                    return sandbox
                sandbox.close()
        return None

    def give_back(self, sandbox: Sandbox) -> None:
        with self._lock:
            self._idle[sandbox.level, sandbox.kind].append(sandbox)

    def close(self) -> None:
        with self._lock:
            sandboxes = [sandbox for idle in self._idle.values() for sandbox in idle]
            self._idle.clear()
        for sandbox in sandboxes:  # so that they all clean up at the same time
            sandbox.interrupt()
        for sandbox in sandboxes:
            sandbox.close()
