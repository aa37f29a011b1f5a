"""Says plainly what a group's tests still lack, once the new ones have joined them."""

from collections import Counter
from collections.abc import Iterator

from judge.harden.cover import count_met
from judge.harden.goals import WORTH_A_TEST, describe_target
from judge.harden.hardening import Hardening
from judge.harden.results import Gap, Tally
from judge.harden.targets import TIMES_TO_BREAK
from judge.units import counted

_MIN_SHARE_VALID = 0.2


class GapFinder:
    def __init__(self, hardening: Hardening, has_room: bool) -> None:
        """`has_room` tells whether --tests allows more."""
        self._hardening = hardening
        self._goals = hardening.list_goals()
        self._tests = hardening.list_tests()
        self._met = count_met(self._goals[one] for one in self._tests)
        self._has_room = has_room
        self.tallies: dict[str, Tally] = {}

    def list_gaps(self) -> list[Gap]:
        found = {
            "time": self._list_unexamined(),
            "wrong solutions": self._list_unbroken(),
            "bounds": self._list_unreached(),
            "shapes": self._list_missing_shapes(),
            "branches": self._list_untaken(),
            "mutants": self._list_survivors(),
            "tests": self._list_left_out(),
        }
        group = self._hardening.group.name or None
        return [Gap(group, signal, message) for signal in found for message in found[signal]]

    def _list_unexamined(self) -> Iterator[str]:
        if unexamined := self._hardening.unexamined:
            tests = counted(len(unexamined), "present test")
            yield (
                f"{tests} could not be looked at in these --seconds, so what is listed here may "
                "not be lacking, and a new test may repeat an old one"
            )

    def _list_unbroken(self) -> Iterator[str]:
        wrong = [target for target in self._hardening.hunt.targets if not target.diff]
        times = [one.old_breakers + self._met[describe_target(one)] for one in wrong]
        self.tallies["wrong solutions"] = Tally(sum(map(bool, times)), len(wrong))
        for target, count in zip(wrong, times, strict=True):
            if count < TIMES_TO_BREAK:
                tests = "only one test breaks" if count else "no test breaks"
                if left := len(target.list_unjudged(self._tests)):
                    yield f"{tests} {target.name} so far; --seconds ran out with {left} to try"
                else:
                    yield f"{tests} {target.name}, after {counted(len(target.judged), 'input')}"

    def _list_unreached(self) -> Iterator[str]:
        bounds = self._hardening.pool.observer.bounds
        reached = bounds & {trait.text for one in self._tests for trait in one.observation.traits}
        self.tallies["bounds"] = Tally(len(reached), len(bounds))
        found = {trait.text for one in self._goals for trait in one.observation.traits}
        for bound in sorted(bounds - reached):
            if bound in found:
                yield f"no test has {bound}"
            else:
                yield f"no valid input was found with {bound}; another rule may forbid it"

    def _list_missing_shapes(self) -> Iterator[str]:
        explorer = self._hardening.explorer
        if untried := ", ".join(
            dict.fromkeys(one.shape or one.words[0] for one in explorer.untried)
        ):
            yield f"with more --seconds, these would be tried at the largest sizes: {untried}"
        valid, tries = explorer.large_successes, explorer.large_tries
        if valid < _MIN_SHARE_VALID * tries:
            yield (
                f"only {valid} of {tries} inputs of the largest sizes were valid, so a `stress:` "
                f"line with a generator would help. One was refused so: {explorer.large_refusal}"
            )

    def _list_untaken(self) -> Iterator[str]:
        taken: set[tuple[int, int]] = set()
        for test in self._tests:
            for number, counts in enumerate(test.observation.counts):
                taken.update((number, index) for index, count in enumerate(counts) if count)
        probes = self._hardening.pool.observer.probes
        self.tallies["branches"] = Tally(len(taken), sum(2 * len(one.conditions) for one in probes))
        if not probes:
            yield "none was measured: that needs a condition in a C, C++ or Python batch solution"
        for number, probe in enumerate(probes):
            for index, (line, text) in enumerate(probe.conditions):
                holds, fails = ((number, 2 * index + side) in taken for side in (0, 1))
                if not (holds and fails):
                    what = "false" if holds else "true" if fails else "reached"
                    yield f"`{text}` at {probe.name}:{line} is never {what}"

    def _list_survivors(self) -> Iterator[str]:
        """One that is as right as its original survives too, and nothing can tell which it is."""
        made = [one for one in self._hardening.hunt.targets if one.diff]
        mutants = [one for one in made if not one.list_unjudged(self._tests)]
        alive = [one for one in mutants if not self._met[describe_target(one)]]
        self.tallies["mutants"] = Tally(len(mutants) - len(alive), len(mutants))
        for mutant in alive:
            edit = f"{mutant.name}, {mutant.edit},"
            if mutant.times_broken:
                yield f"{edit} is wrong, and no test kills it"
            else:
                yield f"{edit} has passed {counted(len(mutant.judged), 'input')}, and may be right"
        if left := len(made) - len(mutants):
            yield f"{counted(left, 'mutant')} did not get to run on all tests, and did not count"

    def _list_left_out(self) -> Iterator[str]:
        goals = {
            goal for own in self._goals.values() for goal in own if goal.weight >= WORTH_A_TEST
        }
        lacking = Counter(goal.signal for goal in goals if not self._met[goal])
        if lacking:
            cure = "--seconds" if self._has_room else "--tests"
            kinds = ", ".join(signal for signal, _ in lacking.most_common())
            yield f"with more {cure}, the inputs that were found would add {kinds}"
