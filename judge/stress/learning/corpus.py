"""Keeps the inputs that have shown something new, and proposes variations of them.

It keeps their commands and not their texts, so whatever it proposes has a line that repeats it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator

from judge.generators.rng import Rng
from judge.stress.commands import CommandTemplate, GeneratorCommand
from judge.stress.learning.observing import Observation, Observer
from judge.stress.learning.varying import (
    change_field,
    list_hash_attacks,
    plant_phrases,
    scale_up,
    vary_small,
)

Feature = tuple[object, ...]
"""Its first item is the signal that it comes from."""

_MAX_SMALL_VOLUME = 3000
_CHANCE_OF_PHRASES = 0.3
_RIVALS = 3
"""Of so many features that are drawn, the rarest is followed."""


class Corpus:
    def __init__(self, auto: CommandTemplate | None, observer: Observer) -> None:
        constants = observer.constants
        has_words = auto and auto.schedule and "word" in dict(auto.schedule.survey.fields).values()
        self._phrases = observer.phrases if has_words else []
        self._constants = sorted({value for own in constants for value in own if value > 2})
        self._attacks = list_hash_attacks(auto, constants) if auto else []
        self._times_seen: Counter[Feature] = Counter()
        self._holders: dict[Feature, GeneratorCommand] = {}
        self._features: dict[bool, dict[object, list[Feature]]] = {
            is_large: defaultdict(list) for is_large in (False, True)
        }
        """By their signal, for small and for large inputs."""

    def learn(self, command: GeneratorCommand, observation: Observation) -> bool:
        """Returns whether the input has shown something new."""
        is_large, is_new = observation.volume > _MAX_SMALL_VOLUME, False
        for feature in _list_features(observation):
            feature = (*feature, is_large)
            self._times_seen[feature] += 1
            if feature not in self._holders:
                self._holders[feature], is_new = command, True
                self._features[is_large][feature[0]].append(feature)
        return is_new

    def propose_small(self, rng: Rng) -> GeneratorCommand | None:
        parent = self._choose_parent(rng, is_large=False)
        if parent and self._phrases and rng.chance(_CHANCE_OF_PHRASES):
            return plant_phrases(parent, self._phrases, rng)
        return parent and vary_small(parent, self._constants, rng)

    def propose_large(self, rng: Rng) -> GeneratorCommand | None:
        """Attacks a hash, or scales up a small input, or changes one field of a large one."""
        if self._attacks and rng.chance():
            return self._attacks.pop().with_new_seed(rng)
        if rng.chance(0.6) and (parent := self._choose_parent(rng, is_large=True)):
            return change_field(parent, self._constants, rng)
        parent = self._choose_parent(rng, is_large=False)
        return parent and scale_up(parent, rng)

    def _choose_parent(self, rng: Rng, is_large: bool) -> GeneratorCommand | None:
        if not (by_signal := self._features[is_large]):
            return None
        features = rng.choice(list(by_signal.values()))
        rivals = [rng.choice(features) for _ in range(_RIVALS)]
        return self._holders[min(rivals, key=self._times_seen.__getitem__)]


def _list_features(observation: Observation) -> Iterator[Feature]:
    """Counts go by their powers of two, so that only a real rise is something new."""
    size = observation.volume.bit_length() // 3
    for trait in observation.traits:
        yield "trait", trait.text
    for kind in sorted(observation.answer_kinds):
        yield "answer", kind, size
    if observation.answer_number is not None:
        yield "magnitude", int(abs(observation.answer_number)).bit_length()
    for probe, counts in enumerate(observation.counts):
        yield "work", probe, size, (4 * sum(counts) // max(1, observation.volume)).bit_length()
        for branch, count in enumerate(counts):
            yield "branch", probe, branch, count.bit_length()
