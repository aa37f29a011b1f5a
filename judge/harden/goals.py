"""Says what each candidate is good for. A goal's weight tells how much a test set needs it."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from judge.harden.candidates import Candidate
from judge.harden.targets import Target
from judge.languages.branches import Probe
from judge.stress.learning.observing import Observation

WORTH_A_TEST = 5
"""Lighter goals choose among inputs, and count only together."""

_SHARE_OF_LARGEST = 0.25
_MAX_SMALL_VOLUME = 60
_MAX_FIXED_VOLUME = 10
"""Where no input has more items than this, none is small or large."""
_NEAR_THE_RECORD = 0.75
_MIN_MS, _MIN_KIB, _MIN_RECORD_COUNT = 30, 16 * 1024, 1000
_MAX_PAIRED = 12
_PLACE_IN_SOURCE = re.compile(r":[0-9]")


class Goal(NamedTuple):
    signal: str
    text: str
    weight: float
    times: int = 1
    """How many tests should meet it."""

    @property
    def label(self) -> str:
        """A few words for a test's name. Code would make a poor one."""
        if _PLACE_IN_SOURCE.search(self.text):
            return self.signal
        return re.sub(r", (?:in|to) a (\w+) input$", r" \1", self.text)


def list_goals(
    candidates: Sequence[Candidate], probes: Sequence[Probe], targets: Sequence[Target]
) -> dict[Candidate, set[Goal]]:
    largest = max((one.observation.volume for one in candidates), default=0)
    finder = _GoalFinder(probes, largest)
    goals = {candidate: finder.find(candidate) for candidate in candidates}
    for goal, measures in finder.measure_records(candidates).items():
        record = max(measures.values(), default=0)
        for candidate, measure in measures.items():
            if measure >= _NEAR_THE_RECORD * record:
                goals[candidate].add(goal)
    for target in targets:
        for candidate in target.breakers:
            goals.get(candidate, set()).add(describe_target(target))
    return goals


def describe_target(target: Target) -> Goal:
    if not target.diff:
        return Goal("wrong solutions", f"breaks {target.name}", 100, target.wanted)
    return Goal("mutants", f"kills the mutant {target.name}, {target.edit}", 10)


@lru_cache(maxsize=65_536)
def _make_branch_goal(place: str, holds: bool, how_often: str, weight: float) -> Goal:
    return Goal("branches", f"{place} is {'true' if holds else 'false'}{how_often}", weight)


class _GoalFinder:
    def __init__(self, probes: Sequence[Probe], largest_volume: int) -> None:
        self._largest_volume = largest_volume
        self._places = [
            [f"`{one.text}` at {probe.name}:{one.line}" for one in probe.conditions]
            for probe in probes
        ]

    def find(self, candidate: Candidate) -> set[Goal]:
        goals = {Goal("flips", flip, 5) for flip in candidate.flips}
        goals.update(self._describe(candidate.observation))
        for part in candidate.parts:  # a bound, such as that on their number, holds for the whole
            goals.update(goal for goal in self._describe(part) if goal.signal != "bounds")
        return goals

    def measure_records(
        self, candidates: Sequence[Candidate]
    ) -> dict[Goal, dict[Candidate, float]]:
        """These goals are met by coming close to the most that any candidate has."""
        records: dict[Goal, dict[Candidate, float]] = defaultdict(dict)
        for name in {name for one in candidates for name in one.outcomes}:
            runs = {one: one.outcomes[name] for one in candidates if name in one.outcomes}
            times = {one: run.cpu_ms for one, run in runs.items()}
            sizes = {one: run.memory_kib for one, run in runs.items()}
            records[Goal("costs", f"the slowest for {name}", 12)] = _list_rises(times, _MIN_MS)
            records[Goal("costs", f"the most memory for {name}", 5)] = _list_rises(sizes, _MIN_KIB)
        for one in candidates:
            for place, holds, count in self._list_counts(one.observation):
                if count >= _MIN_RECORD_COUNT:
                    text = f"{place} is {'true' if holds else 'false'} most often"
                    records[Goal("costs", text, 3)][one] = count
            records[Goal("costs", "the largest input", 12)][one] = one.size
            records[Goal("answers", "the longest answer", 10)][one] = one.answer_lines
            if (number := one.observation.answer_number) is not None:
                text = "the largest answer" if number >= 0 else "the lowest answer"
                records[Goal("answers", text, 12)][one] = abs(number)
        return records

    def _describe(self, seen: Observation) -> Iterator[Goal]:
        has_sizes = self._largest_volume > _MAX_FIXED_VOLUME
        is_large = not has_sizes or seen.volume >= _SHARE_OF_LARGEST * self._largest_volume
        is_small = not is_large and seen.volume <= _MAX_SMALL_VOLUME
        size = "large" if is_large else "small" if is_small else "medium"
        within, to = (f", {word} a {size} input" if has_sizes else "" for word in ("in", "to"))
        for trait in seen.traits:
            if trait.kind == "bound":
                yield Goal("bounds", trait.text, 12)
                if has_sizes:
                    yield Goal("bounds", trait.text + within, 0.5 if size == "medium" else 2)
            elif is_large:
                weight = 8 if trait.kind == "shape" else 3
                yield Goal("shapes", trait.text + within, weight)
            else:
                yield Goal("shapes", trait.text + within, 1 if is_small else 0.5)
        if is_large:
            yield from _pair_traits(seen)
        for kind in seen.answer_kinds:
            yield Goal("answers", f"the answer {kind}{to}", 3 if size == "medium" else 15)
            digits = len(str(seen.volume))
            yield Goal("answers", f"the answer {kind}, to some {10 ** (digits - 1):,} items", 1)
            for trait in seen.traits:
                if trait.kind != "shape":
                    yield Goal("answers", f"the answer {kind} with {trait.text}", 0.5)
        if seen.answer_number not in (None, -1, 0, 1):
            yield Goal("answers", f"the answer {_round_roughly(seen.answer_number or 0)}{to}", 1.5)
        for place, holds, count in self._list_counts(seen):
            yield _make_branch_goal(place, holds, "", 10)
            yield _make_branch_goal(place, holds, _describe_count(count), 0.5)
            if is_large and has_sizes:
                yield _make_branch_goal(place, holds, " in a large input", 2)

    def _list_counts(self, seen: Observation) -> Iterator[tuple[str, bool, int]]:
        for places, counts in zip(self._places, seen.counts, strict=False):
            for index, count in enumerate(counts):
                if count:
                    yield places[index // 2], index % 2 == 0, count


def _list_rises(costs: Mapping[Candidate, float], min_rise: float) -> dict[Candidate, float]:
    """What a program needs on any input is no sign of a hard one, and nor is noise in that."""
    least = min(costs.values())
    floor = least + max(min_rise, least / 2)
    return {one: cost - least for one, cost in costs.items() if cost >= floor}


def _round_roughly(number: float) -> str:
    if abs(number) < 10:
        return f"{number:.0f}" if number.is_integer() else f"near {number:.0f}"
    power = round(math.log10(abs(number)))
    return f"near {'-' * (number < 0)}{10**power if power < 5 else f'10^{power}'}"


def _describe_count(count: int) -> str:
    if count <= 2:
        return " once" if count == 1 else " twice"
    most = 1 << (count - 1).bit_length()
    return f" {most // 2 + 1:,} to {most:,} times"


def _pair_traits(seen: Observation) -> Iterator[Goal]:
    """Some faults need two things at once. A number at a bound can make a shape harmless."""
    shapes = [trait for trait in seen.traits if trait.kind == "shape"][:_MAX_PAIRED]
    middles = [trait for trait in seen.traits if trait.kind == "middle"]
    for first, second in combinations(shapes, 2):
        if first.field != second.field:
            yield Goal("shapes", f"{first.text} with {second.text}, in a large input", 0.3)
    for shape in shapes:
        for middle in middles:
            yield Goal(
                "shapes", f"{shape.text} with {middle.text}, in a large input", 5 / len(middles)
            )
