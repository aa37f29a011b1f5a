"""Draws candidates: by the schedule that `judge stress` follows, and as its corpus proposes."""

import threading
from collections.abc import Sequence
from itertools import count

from judge.generators.rng import Rng
from judge.harden.candidates import CandidatePool
from judge.stress.commands import CommandTemplate, GeneratorCommand, rng_for
from judge.stress.learning.corpus import Corpus
from judge.stress.tester import NotValid, generate_input

_BLIND_INPUTS = 40
_SHARE_PROPOSED = 0.6
_SHARE_OF_ANY_SIZE = 0.4
"""The schedule favours tiny inputs, which are easy to read. A test is the stronger for its size."""
_LINE_TURNS = 3
"""So many inputs of the largest sizes come from each of the spec's own lines, for a start."""
_MAX_SMALL_SCALE = 0.6
_TINY, _SHRINKING_POWER = 10, 0.7


class Explorer:
    def __init__(
        self, pool: CandidatePool, templates: Sequence[CommandTemplate], seed: int
    ) -> None:
        self._pool = pool
        self._seed = seed
        self._templates = templates
        self._auto = next((template for template in templates if template.schedule), None)
        self._corpus = Corpus(self._auto, pool.observer)
        self._numbers, self._small_turns = count(), count()
        self._lock = threading.Lock()
        turns = [
            (turn, number)
            for number, (*_, schedule) in enumerate(templates)
            for turn in range(len(schedule.survey.shapes) if schedule else _LINE_TURNS)
        ]
        self.untried = [
            templates[number].choose_largest(rng_for(seed, number, turn), turn)
            for turn, number in sorted(turns)
        ]
        """Each shape and each line, at the largest sizes."""
        self.large_tries = self.large_successes = 0
        self.large_refusal = ""
        """Why the last of those that were not valid was refused."""

    def try_small(self) -> None:
        rng, turn = self._make_rng(), next(self._small_turns)
        with self._lock:
            is_proposed = turn >= _BLIND_INPUTS and rng.chance(_SHARE_PROPOSED)
            command = self._corpus.propose_small(rng) if is_proposed else None
        template = self._auto if self._auto and rng.chance() else rng.choice(self._templates)
        if not command and template.schedule:
            size, shape = template.schedule.choose_smaller_turn(turn, rng)
            survey = template.schedule.survey
            if rng.chance(_SHARE_OF_ANY_SIZE):
                size, shape = round(min(survey.medium, survey.largest) ** rng.float()), "random"
            command = template.make_auto(size, shape, rng)
        self._try(command or template.choose(rng, _MAX_SMALL_SCALE))

    def try_large(self) -> None:
        rng = self._make_rng()
        with self._lock:
            is_proposed = rng.chance(0.2 if self.untried else 0.8)
            command = self._corpus.propose_large(rng) if is_proposed else None
            if not command and self.untried:
                command = self.untried.pop(0)
        command = command or rng.choice(self._templates).choose(rng, 1)
        refusal = self._try(command)
        if not command.changes:  # a variation may well be invalid
            self.large_tries += 1
            self.large_successes += not refusal
            self.large_refusal = refusal or self.large_refusal
        # A rule that the format does not state is easier to keep by chance in a smaller input.
        while refusal and command.template.schedule and command.choice_indices[0] > _TINY:
            command = command.with_choice(0, int(command.choice_indices[0] ** _SHRINKING_POWER))
            refusal = self._try(command)

    def _make_rng(self) -> Rng:
        return rng_for(self._seed, "hardening", next(self._numbers))

    def _try(self, command: GeneratorCommand) -> str:
        """Returns why the validator has refused the input that was asked for, if it has."""
        pool = self._pool
        try:
            made = generate_input(pool.runner, command)
        except NotValid as refusal:
            return refusal.message
        if pool.has(made.text):
            return made.refusal
        if objection := pool.find_objection(made.text):
            return objection
        if candidate := pool.examine(made.text, made.origin):
            with self._lock:
                candidate.is_new = self._corpus.learn(command, candidate.observation)
            if candidate.is_new or not (pool.is_full and candidate.is_small):
                pool.add(candidate)
        return made.refusal
