"""Chooses the fewest candidates that meet the goals which the problem's tests leave open."""

import heapq
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import chain

from judge.harden.candidates import Candidate
from judge.harden.goals import WORTH_A_TEST, Goal

_FULL_SET, _LEAST_GAIN = 35, 1
"""While a set is mostly new and has fewer tests than this, a slight difference earns one more. That
is what catches unusual faults."""
_PREFERENCE_FOR_VERIFIED = 1.15
"""A choice is made several times, and each change to it means more runs of every solution."""


def choose_tests(
    goals: Mapping[Candidate, set[Goal]], max_tests: int
) -> dict[Candidate, list[Goal]]:
    """Returns each test with what no other test has, the weightiest first.

    It takes the candidate that adds most, again and again, and drops any that later ones have
    made needless.
    """
    met = count_met(goals[one] for one in goals if one.is_present)

    def weigh(candidate: Candidate) -> float:
        return sum(goal.weight for goal in goals[candidate] if met[goal] < goal.times)

    def rank(candidate: Candidate) -> tuple[float, int]:
        factor = _PREFERENCE_FOR_VERIFIED if candidate.case else 1
        return -factor * weigh(candidate), candidate.size

    def list_own(candidate: Candidate) -> list[Goal]:
        own = (goal for goal in goals[candidate] if met[goal] <= goal.times)
        return sorted(own, key=lambda goal: (-goal.weight, goal.text))

    candidates = [one for one in goals if not one.is_present]
    present = len(goals) - len(candidates)
    waiting = sorted((rank(one), number) for number, one in enumerate(candidates))
    chosen: list[Candidate] = []
    while waiting and len(chosen) < max_tests:
        known_rank, number = heapq.heappop(waiting)
        candidate = candidates[number]
        if (present_rank := rank(candidate)) > known_rank:  # others have met some of its goals
            heapq.heappush(waiting, (present_rank, number))
            continue
        is_filling = present <= len(chosen) and present + len(chosen) < _FULL_SET
        if weigh(candidate) < (_LEAST_GAIN if is_filling else WORTH_A_TEST):
            break
        chosen.append(candidate)
        met.update(goals[candidate])
        for earlier in chosen[:-1]:
            own = (goal.weight for goal in goals[earlier] if met[goal] <= goal.times)
            if sum(own) < _LEAST_GAIN:
                chosen.remove(earlier)
                met.subtract(goals[earlier])
    return {candidate: list_own(candidate) for candidate in chosen}


def count_met(goals_of_tests: Iterable[set[Goal]]) -> Counter[Goal]:
    return Counter(chain.from_iterable(goals_of_tests))
