"""What the workers on one machine share: the store, the toolchains, and what is hidden."""

import itertools
import os
import resource
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from judge.core.execution.jobs import Job
from judge.core.execution.toolchains import Toolchain, find_toolchain
from judge.files.hiding import HiddenFolders
from judge.model import Language, Outcome
from judge.sandbox.messages import SYSTEM_PATHS, Run
from judge.shortcuts import list_shortcuts
from judge.store import Store, key_of


class Machine:
    """It remembers no failure, and nothing that grows with the number of submissions."""

    def __init__(self, store: Store, level: str, hidden: HiddenFolders) -> None:
        self.store = store
        self.level = level
        self.shortcuts = list_shortcuts()
        self.proofs: dict[str, Run] = {}
        """For each toolchain that has been shown to work, the run that showed it."""
        self.recent_checks: dict[str, Outcome] = {}
        """What checkers have said lately, by the key of each check."""
        self.recent_passes: dict[str, float] = {}
        """How often programs have passed lately, by the key of each one's static copy."""
        self._hidden = hidden
        self._toolchains: dict[tuple[str, str], Toolchain] = {}
        self._counters: dict[str, Iterator[int]] = defaultdict(itertools.count)

    def hidden_from(self, toolchain: Toolchain) -> tuple[str, ...]:
        """Returns the hidden folders that this toolchain's programs could otherwise read."""
        return _find_exposed(self._hidden.paths, toolchain.readable)

    def toolchain(self, language: Language) -> Toolchain:
        key = language.id, language.compile
        if (known := self._toolchains.get(key)) and known.language == language:
            return known
        self._toolchains[key] = found = find_toolchain(language, self._hidden.paths)
        return found

    def refresh(self, language_ids: Iterable[str] | None = None) -> bool:
        """Forgets those toolchains whose files have changed, and tells whether any had."""
        wanted = None if language_ids is None else set(language_ids)
        outdated = [
            key
            for key, toolchain in list(self._toolchains.items())
            if (wanted is None or key[0] in wanted) and not toolchain.is_current(self._hidden.paths)
        ]
        for key in outdated:
            self._toolchains.pop(key, None)
        return bool(outdated)

    def key(self, job: Job[Any]) -> str:
        """Returns a hash of all that could change the job's result."""
        toolchains = [self.toolchain(program.language).fingerprint for program in job.programs()]
        timing = (hardware(), self.level) if job.gives is Outcome else ()
        # Without isolation, a compiler or a generator can read any file.
        setting = (self.level == "none", inherited_limits(), self.shortcuts)
        return key_of(code_version(), type(job).__name__, job, toolchains, timing, setting)

    def count(self, key: str) -> int:
        """Returns how many times this has been called with the key before."""
        return next(self._counters[key])


@lru_cache
def _find_exposed(hidden: frozenset[str], readable: tuple[str, ...]) -> tuple[str, ...]:
    tops = tuple(f"{os.path.realpath(path)}/" for path in (*SYSTEM_PATHS, *readable))
    return tuple(sorted(folder for folder in hidden if f"{folder}/".startswith(tops)))


@cache
def code_version() -> str:
    """Returns a digest of the code that results depend on, so an upgrade serves no stale one."""
    package = Path(__file__).parents[2]
    sources = [
        *_read_sources(package.with_name("checkers")),
        *_read_sources(package, is_deep=False),
    ]
    for name in ("core/execution", "generators", "inputs", "languages", "model", "sandbox"):
        sources += _read_sources(package / name)
    return key_of(sorted(sources))


def _read_sources(folder: os.PathLike[str], is_deep: bool = True) -> Iterator[bytes]:
    for entry in list(os.scandir(folder)):
        if entry.name.endswith(".py"):
            with open(entry, "rb", 0) as source:
                yield source.read()
        elif is_deep and entry.name != "__pycache__" and entry.is_dir():
            yield from _read_sources(entry)


@cache
def inherited_limits() -> list[int]:
    """Returns the hard limits that a shell may have set: no result outlives those."""
    names = ("STACK", "AS", "DATA", "NPROC", "CPU", "FSIZE")
    return [resource.getrlimit(getattr(resource, f"RLIMIT_{name}"))[1] for name in names]


@cache
def hardware() -> tuple[str, ...]:
    system = os.uname()
    cpu_info = Path("/proc/cpuinfo")
    lines = cpu_info.read_text().partition("\n\n")[0].splitlines() if cpu_info.exists() else []
    return (system.nodename, system.machine, *(line for line in lines if "model" in line))
