"""Tries the candidates on the programs that tests should break: wrong solutions, and mutants."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from judge.core.execution.jobs import Compile
from judge.harden.candidates import Candidate, CandidatePool
from judge.languages.edits import LANGUAGES
from judge.languages.mutants import Mutant, list_mutants
from judge.model import Outcome, Program, Verdict
from judge.stress.learning.observing import with_quick_start

TIMES_TO_BREAK = 2
"""A solution with a similar fault may pass a single test."""

_AT_ONCE = {True: 12, False: 2}
"""So many are tried on one candidate, by whether that is small."""
_MAX_FRESH, _FRESH_TRIES = 8, 30
"""No mutant is added while so many have been tried on fewer candidates than that."""
_MAX_ALIVE = 60
_MAX_LOOPING_VOLUME = 100
_SLOWDOWN, _MIN_MUTANT_MS = 20, 150


@dataclass(eq=False)
class Target:
    name: str
    program: Program
    verdicts: set[Verdict]
    """Those that count as breaking a wrong solution. Any failure breaks a mutant."""
    diff: str = ""
    """Only a mutant has one."""
    old_breakers: int = 0
    """How many of the present tests break a wrong solution. They are not among `breakers`."""
    breakers: list[Candidate] = field(default_factory=list)
    tried: set[Candidate] = field(default_factory=set)
    """It includes those on which a run has begun."""
    judged: set[Candidate] = field(default_factory=set)
    seconds: dict[bool, float] = field(default_factory=lambda: {True: 0, False: 0})
    """What has been spent on it, by whether the candidate was small."""

    @property
    def wanted(self) -> int:
        return 1 if self.diff else TIMES_TO_BREAK - self.old_breakers

    @property
    def edit(self) -> str:
        old, new = (line[1:].strip() for line in self.diff.split("\n"))
        return f"`{new}`" if new else f"without `{old}`"

    @property
    def times_broken(self) -> int:
        return sum(not one.is_refused for one in self.breakers)

    def list_unjudged(self, tests: Sequence[Candidate]) -> list[Candidate]:
        """Returns those on which it has yet to be judged, unless enough of the others break it."""
        if len({*self.breakers} & {*tests}) >= self.wanted:
            return []
        return [test for test in tests if test not in self.judged]


class Hunt:
    def __init__(self, pool: CandidatePool, wrong: list[Target]) -> None:
        self.targets = wrong
        self.chosen: Sequence[Candidate] = ()
        """These are tried before the other candidates, since what they break needs no new test."""
        self._pool = pool
        self._lock = threading.Lock()
        self._unmade: dict[str, Iterator[Mutant]] = {
            name: list_mutants(pool.runner.store, name, with_quick_start(program))
            for name, program in pool.jury.quickest_first
            if program.language.base_id in LANGUAGES
        }
        self._compiling_seconds = dict.fromkeys(self._unmade, 0.0)
        self._builds = {
            pool.runner.run(Compile(program)).files for _, program in pool.jury.quickest_first
        }

    def add_mutant(self) -> bool:
        """Takes it from the solution on which the least time has been spent, and tells whether
        there was one to take."""
        with self._lock:
            alive = [target for target in self._list_open() if target.diff]
            fresh = sum(len(target.tried) < _FRESH_TRIES for target in alive)
            if not self._unmade or fresh >= _MAX_FRESH or len(alive) >= _MAX_ALIVE:
                return False
            name = min(self._unmade, key=self._compiling_seconds.__getitem__)
            if not (mutant := next(self._unmade[name], None)):
                del self._unmade[name]
                return True
        start = time.monotonic()
        build = self._pool.runner.run(Compile(mutant.program))
        with self._lock:
            self._compiling_seconds[name] += max(_MIN_MUTANT_MS / 1000, time.monotonic() - start)
            if not build.error and build.files not in self._builds:
                self._builds.add(build.files)
                self.targets.append(Target(mutant.name, mutant.program, set(), mutant.diff))
        return True

    def attack_mutants(self) -> bool:
        return self._attack([target for target in self._list_open() if target.diff])

    def attack_wrong(self) -> bool:
        return self._attack([target for target in self._list_open() if not target.diff])

    def carry_over(self, packed: Candidate, parts: list[Candidate]) -> None:
        """What a part breaks, the whole is likely to break too, but that has to be seen."""
        self._judge(
            packed, [one for one in self.targets if not set(parts).isdisjoint(one.breakers)]
        )

    def list_last_runs(self, tests: Sequence[Candidate]) -> Iterator[Callable[[], None]]:
        """None is said to pass the tests until it has run on them. Wrong solutions come first."""
        largest_first = sorted(tests, key=lambda test: -test.size)
        for target in sorted(self.targets, key=lambda one: (bool(one.diff), -len(one.judged))):
            for test in largest_first:
                if test in target.list_unjudged(tests):
                    yield partial(self._judge, test, [target])

    def _list_open(self) -> list[Target]:
        return [target for target in self.targets if target.times_broken < target.wanted]

    def _attack(self, targets: list[Target]) -> bool:
        """Each target gets as much time as any other, and as much on large inputs as on small."""
        everything = self._pool.list_candidates()
        present = [one for one in everything if one.is_present]
        rest = sorted(everything, key=lambda one: (not one.parts, not one.is_new))
        with self._lock:
            for target in sorted(targets, key=lambda one: sum(one.seconds.values())):
                untried = [one for one in present if one not in target.tried] or [
                    one for one in (*self.chosen, *rest) if one not in target.tried
                ]
                if untried:
                    break
            else:
                return False
            seconds = target.seconds
            wants_small = seconds[True] <= seconds[False] or len(target.tried) < _FRESH_TRIES
            candidate = next((one for one in untried if one.is_small == wants_small), untried[0])
            others = (
                other
                for other in targets
                if candidate not in other.tried
                and (candidate.is_present or other.tried.issuperset(present))
            )
            batch = list(dict.fromkeys([target, *others]))[: _AT_ONCE[candidate.is_small]]
            for one in batch:
                one.tried.add(candidate)
        self._judge(candidate, batch)
        return True

    def _judge(self, candidate: Candidate, targets: list[Target]) -> None:
        if not targets:
            return
        # An endless loop is a common fault of mutants, and is not worth the whole time limit.
        usual_ms = max(outcome.cpu_ms for outcome in candidate.outcomes.values())
        limit_ms = self._pool.jury.judged_problem.limits.time_ms
        short_ms = min(limit_ms, max(_MIN_MUTANT_MS, round(_SLOWDOWN * usual_ms)))
        programs = [(target.program, short_ms if target.diff else None) for target in targets]
        start = time.monotonic()
        outcomes = self._pool.judge(candidate, programs)
        for target, outcome in zip(targets, outcomes, strict=False):
            target.tried.add(candidate)
            if outcome.verdict != Verdict.JE and not outcome.doubtful:
                target.judged.add(candidate)
            target.seconds[candidate.is_small] += (time.monotonic() - start) / len(targets)
            if _is_broken(target, outcome, candidate):
                target.breakers.append(candidate)


def _is_broken(target: Target, outcome: Outcome, candidate: Candidate) -> bool:
    if outcome.verdict in (Verdict.AC, Verdict.JE) or outcome.doubtful:
        return False
    if not target.diff:
        return outcome.verdict in target.verdicts
    # On other inputs, a mutant's time may be that of the solution itself.
    return outcome.verdict != Verdict.TLE or candidate.observation.volume <= _MAX_LOOPING_VOLUME
