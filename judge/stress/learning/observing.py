"""Observes an input's traits, the branches that it takes, and the kind of its answer."""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from judge.core.execution.jobs import Compile, Observe, TryInputResult
from judge.core.runner import Runner
from judge.inputs.shapes import Trait
from judge.languages.branches import COUNTS_FILE, Probe, make_probe
from judge.languages.constants import find_constants, find_phrases, find_quoted_words
from judge.languages.edits import LANGUAGES
from judge.languages.mutants import read_own_source
from judge.model import Batch, Limits, Problem, Program, Tool

LARGE_BYTES = 20_000
"""A larger input is too costly to edit."""

_MAX_PROBES = 4
_MAX_BYTES_FOR_ALL_PROBES = 1000
_SLOWDOWN = 2
_NUMBER = re.compile(rb"(-?[0-9]{1,300})(\.[0-9]*)?")


class Observation(Struct, frozen=True):
    volume: int
    """How many numbers and letters the input has."""
    traits: tuple[Trait, ...]
    counts: tuple[tuple[int, ...], ...]
    """For each probe that has run, how often each of its conditions held, and how often not."""
    answer_kinds: frozenset[str]
    """Those of the first word of each line, such as `YES`, `-1` or `past 2^31`."""
    answer_number: float | None
    """The first one."""


class Observer:
    def __init__(
        self,
        runner: Runner,
        problem: Problem,
        format_tool: Tool | None,
        programs: Sequence[tuple[str, Program]],
    ) -> None:
        """It compiles probes of the first few of these programs, each of which has its name."""
        self._runner = runner
        self._problem = problem
        self._format_tool = format_tool
        self.bounds: set[str] = set()
        """The texts of all bounds that an input could reach, as far as they have been met."""
        sources = [
            (read_own_source(runner.store, one), one.language.base_id) for _, one in programs
        ]
        self.constants = [sorted(find_constants(*source)) for source in sources]
        self.phrases = sorted(set[str]().union(*(find_phrases(*source) for source in sources)))
        self._words = set[str]().union(*(find_quoted_words(*source) for source in sources))
        self.probes = self._make_probes(programs)

    def observe(self, text: bytes, result: TryInputResult) -> Observation:
        """`result` has the input's answer."""
        wanted = _MAX_PROBES if len(text) <= _MAX_BYTES_FOR_ALL_PROBES else 1
        probes = self.probes[:wanted] if result.is_answered else []
        contenders = tuple((probe.program, self._allow(probe.program)) for probe in probes)
        task = self._problem.task.for_solving()
        task = replace(task, io=replace(task.io, output=COUNTS_FILE, stdio=True))
        seen = self._runner.run(Observe(text, self._format_tool, contenders, task))
        self.bounds.update(seen.bounds)
        counts = tuple(map(Probe.parse_counts, probes, seen.outputs))
        number = next(filter(None, map(_NUMBER.fullmatch, result.answer_start.split())), None)
        return Observation(
            volume=seen.volume or len(text),
            traits=seen.traits,
            counts=counts,
            answer_kinds=self.classify(result.answer_start),
            answer_number=float(number[0]) if number else None,
        )

    def classify(self, answer: bytes) -> frozenset[str]:
        firsts = {words[0] for line in answer.splitlines() if (words := line.split(None, 1))}
        return frozenset(map(self._classify_word, firsts))

    def _classify_word(self, word: bytes) -> str:
        """A word that no source spells out was computed, and may differ for every input."""
        if not (number := _NUMBER.fullmatch(word)):
            text = word.decode("latin-1")
            return text if text.lower().strip(".,:!") in self._words else "text"
        whole = int(number[1])
        if abs(whole) >= 2**31:
            return "past 2^53" if abs(whole) > 2**53 else "past 2^31"
        if (number[2] or b"").strip(b".0"):
            return "a fraction"
        if -1 <= whole <= 1:
            return str(whole)
        return "positive" if whole > 0 else "negative"

    def _make_probes(self, programs: Sequence[tuple[str, Program]]) -> list[Probe]:
        runner, task = self._runner, self._problem.task
        if not isinstance(task, Batch) or task.function:  # no file comes back from such a run
            return []
        editable = [named for named in programs if named[1].language.base_id in LANGUAGES]
        made = (make_probe(runner.store, name, with_quick_start(one)) for name, one in editable)
        probes = [probe for probe in made if probe.conditions][:_MAX_PROBES]
        builds = runner.map(lambda probe: runner.run(Compile(probe.program)), probes)
        return [probe for probe, build in zip(probes, builds, strict=True) if not build.error]

    def _allow(self, probe: Program) -> Limits:
        limits = self._problem.limits_for(probe.language)
        return replace(limits, time_ms=_SLOWDOWN * limits.time_ms)


def with_quick_start(program: Program) -> Program:
    """PyPy needs far longer to start than a small input needs to be solved."""
    return (
        replace(program, language=program.fallback, fallback=None) if program.fallback else program
    )
