"""The choice of tests among candidates."""

import pytest

from judge.harden.candidates import Candidate
from judge.harden.cover import choose_tests
from judge.harden.goals import Goal

pytestmark = pytest.mark.quick
A, B, C, D = (Goal("bounds", name, 10) for name in "abcd")


def make(name, size=1, is_present=False):
    return Candidate(name, size, name, None, 0, {}, b"", is_present)


def choose(goals, max_tests=40):
    return {one.origin: own for one, own in choose_tests(goals, max_tests).items()}


def test_one_input_that_does_all_replaces_several():
    goals = {make("a"): {A}, make("b"): {B}, make("both"): {A, B}}
    assert choose(goals) == {"both": [A, B]}


def test_what_a_present_test_does_needs_no_new_one():
    goals = {make("old", is_present=True): {A, B}, make("same"): {A, B}, make("new"): {A, C}}
    assert choose(goals) == {"new": [C]}


def test_of_two_equal_inputs_the_smaller_is_taken():
    assert list(choose({make("large", 900): {A}, make("small", 9): {A}})) == ["small"]


def test_a_test_that_later_ones_make_needless_is_dropped():
    e, f = Goal("bounds", "e", 10), Goal("bounds", "f", 10)
    goals = {make("middle"): {A, B, C, D}, make("left"): {A, B, e}, make("right"): {C, D, f}}
    assert set(choose(goals)) == {"left", "right"}


def test_slight_differences_earn_tests_only_until_the_set_is_full():
    slight = {make(f"new {number}"): {Goal("shapes", str(number), 2)} for number in range(50)}
    assert len(choose(slight)) == 35


def test_slight_differences_add_nothing_to_a_set_that_is_there():
    present = {make(f"old {number}", is_present=True): set() for number in range(20)}
    new = {make("slight"): {Goal("shapes", "slight", 2)}, make("weighty"): {A}}
    assert choose(present | new) == {"weighty": [A]}


def test_a_wrong_solution_is_broken_twice_and_comes_first():
    breaks = Goal("wrong solutions", "breaks w.py", 100, times=2)
    goals = {make(name): {breaks} for name in "xyz"} | {make("bounds"): {A, B, C}}
    assert list(choose(goals)) == ["x", "y", "bounds"]
    assert list(choose(goals, max_tests=2)) == ["x", "y"]
