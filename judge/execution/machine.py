"""What the workers on one machine share: the store, the toolchains, the builds."""

import os
import threading
from collections import Counter
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import checkers
import judge
from judge.errors import JudgeError
from judge.execution.jobs import Job
from judge.execution.toolchains import Toolchain, find_toolchain
from judge.model import Language, Outcome
from judge.store import Store, key_of

T = TypeVar("T")


class Machine:
    def __init__(self, store: Store, level: str, hidden: tuple[str, ...]) -> None:
        self.store = store
        self.level = level
        self.hidden = hidden
        self._known: dict[str, Any] = {}
        self._toolchains: dict[str, Toolchain] = {}
        self._counts: Counter[str] = Counter()
        self._counts_lock = threading.Lock()

    def toolchain(self, language: Language) -> Toolchain:
        known = self._toolchains.get(language.id)
        if not known or known.language != language:
            known = self.once(key_of("toolchain", language), lambda: find_toolchain(language))
            self._toolchains[language.id] = known
        return known

    def key(self, job: Job[Any]) -> str:
        """Covers all that could change the job's result."""
        toolchains = [self.toolchain(program.language).fingerprint for program in job.programs()]
        timing = (hardware(), self.level) if job.gives is Outcome else ()
        return key_of(code_version(), type(job).__name__, job, toolchains, timing)

    def once(self, key: str, work: Callable[[], T]) -> T:
        """For this process only, so a failure is remembered too."""
        if key not in self._known:
            with self.store.lock(key):
                if key not in self._known:
                    try:
                        self._known[key] = work()
                    except JudgeError as error:
                        self._known[key] = error
        known: T = self._known[key]
        if isinstance(known, JudgeError):
            raise type(known)(*known.args)
        return known

    def count(self, key: str) -> int:
        """How many times this has been asked before."""
        with self._counts_lock:
            self._counts[key] += 1
            return self._counts[key] - 1


@cache
def code_version() -> str:
    """A digest of the code that results depend on, so that an upgrade serves no stale one."""
    package = Path(judge.__file__).parent
    files = [*Path(checkers.__file__).parent.glob("*.py"), *package.glob("*.py")]
    for name in ("execution", "generators", "model", "sandbox", "sandbox/server"):
        files += (package / name).glob("*.py")
    return key_of(sorted(file.read_bytes() for file in files))


@cache
def hardware() -> tuple[str, ...]:
    system = os.uname()
    cpu_info = Path("/proc/cpuinfo")
    lines = cpu_info.read_text().partition("\n\n")[0].splitlines() if cpu_info.exists() else []
    return (system.nodename, system.machine, *(line for line in lines if "model" in line))
