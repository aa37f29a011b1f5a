"""Scores, expectations and ranks, from outcomes that are made up."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.core.judging.expectations import find_miss
from judge.core.judging.scorecard import GroupIndex, Scorecard
from judge.grade.ranking import Marker
from judge.grade.rules import Lateness
from judge.model import (
    Expectation,
    Group,
    JudgedSolution,
    Judgement,
    Outcome,
    Problem,
    Solution,
    Verdict,
)
from judge.problems.samples import is_sample

pytestmark = pytest.mark.quick

AC, PA, WA, TLE, JE = Verdict.AC, Verdict.PA, Verdict.WA, Verdict.TLE, Verdict.JE
OUTCOMES = {
    ".": Outcome(AC, score=1),
    "P": Outcome(PA, score=0.5),
    "W": Outcome(WA),
    "T": Outcome(TLE),
    "!": Outcome(JE),
}
NAMES = "abcdef"


def scorecard(groups, expected=(), all_tests=False):
    return Scorecard(GroupIndex(Problem("p", "", "", (), tuple(groups))), expected, all_tests)


def run_in_order(card, marks):
    for name in card.wanted_tests():
        card.record(name, OUTCOMES[marks[NAMES.index(name)]])
    return card


@pytest.mark.parametrize(
    ("group", "marks", "score", "run"),
    [
        (Group("g", tuple("abc"), 60, "all"), "...", 60, "abc"),
        (Group("g", tuple("abc"), 60, "all"), ".P.", 30, "abc"),
        (Group("g", tuple("abc"), 60, "all"), ".W.", 0, "ab"),
        (Group("g", tuple("abc"), 60, "pass"), "P..", 0, "a"),
        (Group("g", tuple("abc"), 60, "each"), "WP.", 30, "abc"),
        (Group("g", tuple("abc"), 60, "each", weights={"c": 4}), "W..", 50, "abc"),
        (Group("g", tuple("abc"), 60, "each", breaks=True), ".W.", 20, "ab"),
        (Group("g", tuple("abc"), 60, "each"), ".!.", None, "abc"),
    ],
)
def test_each_way_of_scoring_a_group(group, marks, score, run):
    card = run_in_order(scorecard([group]), marks)
    assert (card.score(), "".join(card.counted)) == (score, run)
    assert [group.score for group in card.group_scores()] == [score]


@pytest.mark.parametrize(
    ("marks", "groups"),
    [
        ("...", [(AC, 10), (AC, 20), (AC, 70)]),
        ("W..", [(WA, 0), (Verdict.SKIP, 0), (AC, 70)]),
        ("!..", [(JE, None), (Verdict.SKIP, None), (AC, 70)]),
    ],
)
def test_a_group_is_lost_with_one_that_it_needs(marks, groups):
    spec = [Group("x", ("a",), 10), Group("y", ("b",), 20, needs=("x",)), Group("z", ("c",), 70)]
    card = run_in_order(scorecard(spec), marks)
    assert [(group.verdict, group.score) for group in card.group_scores()] == groups


@st.composite
def groups(draw):
    made = []
    for number in range(draw(st.integers(1, 4))):
        tests = draw(st.lists(st.sampled_from(NAMES), min_size=1, max_size=4, unique=True))
        needed = [group for group in made if draw(st.booleans())]
        needs = tuple(name for group in needed for name in (*group.needs, group.name))
        scoring = draw(st.sampled_from(["all", "each", "pass"]))
        points, breaks = draw(st.integers(0, 50)), draw(st.booleans())
        made.append(Group(f"g{number}", tuple(tests), points, scoring, needs, breaks=breaks))
    return made


EXPECTATIONS = [(), (Expectation((WA,), "g0"),), (Expectation((TLE,), permitted=(AC, TLE)),)]


@settings(max_examples=300)
@given(
    groups(),
    st.text("...PWT!", min_size=6, max_size=6),
    st.sampled_from(EXPECTATIONS),
    st.booleans(),
    st.data(),
)
def test_the_order_in_which_tests_finish_never_changes_a_score(
    spec, marks, expected, all_tests, data
):
    serial = run_in_order(scorecard(spec, expected, all_tests), marks)
    card = scorecard(spec, expected, all_tests)
    wanted, running, counted = card.wanted_tests(), [], []
    while True:
        for _ in range(data.draw(st.integers(1, 6))):
            running += filter(None, [next(wanted, None)])
        if not running:
            break
        name = running.pop(data.draw(st.integers(0, len(running) - 1)))
        counted += card.record(name, OUTCOMES[marks[NAMES.index(name)]])
        running = [name for name in running if card.may_need(name)]
    assert counted == list(serial.counted)
    assert card.score() == serial.score()
    assert card.group_scores() == serial.group_scores()
    assert card.find_misses() == serial.find_misses()


@pytest.mark.parametrize(
    ("expected", "marks", "score", "text"),
    [
        (Expectation((AC,)), "..", 100, None),
        (Expectation((AC,)), ".W", 0, "expected AC, got WA"),
        (Expectation((WA, TLE)), "..", 100, "expected WA or TLE, got AC"),
        (Expectation((TLE,)), "WT", 0, "expected TLE, got WA"),
        (Expectation((WA,), "big"), "T", 0, "expected WA on big, got TLE on big"),
        (Expectation((TLE,), permitted=(AC, WA, TLE)), "WT", 0, None),
        (Expectation((TLE,), permitted=(AC, PA, TLE)), "TW", 0, "expected only AC or TLE, got WA on b"),
        (Expectation((PA,), score=(10, 20)), "P", 50, "expected a score of 10 to 20, got 50"),
        (Expectation((WA,), message="odd"), "W", 0, "expected the message 'odd'"),
    ],
)  # fmt: skip
def test_expectations(expected, marks, score, text):
    outcomes = {name: OUTCOMES[mark] for name, mark in zip(NAMES, marks, strict=False)}
    miss = find_miss(expected, outcomes, score)
    assert (miss and miss.text) == text


def attempt(contestant, score):
    problem = Problem("p", "", "", (), (Group("", ("a",), 100),))
    judgement = Judgement("p", JE if score is None else PA, score, 100)
    return JudgedSolution(problem, Solution("", "", None, contestant=contestant), judgement)


@pytest.mark.parametrize(
    ("rule", "ranks"),
    [
        ("best", [("bo", 1, 100), ("ann", 2, 80), ("cy", 2, 80), ("ed", 4, 0), ("di", None, None)]),
        ("last", [("cy", 1, 80), ("di", 2, 50), ("ann", 3, 30), ("ed", 4, 0), ("bo", None, None)]),
    ],
)
def test_ranks_are_shared_and_an_unknown_score_has_none(rule, ranks):
    sent = {"ann": [80, 30], "bo": [100, None], "cy": [80], "di": [None, 50], "ed": []}
    attempts = [attempt(name, score) for name, scores in sent.items() for score in scores]
    standings = Marker(rule, {"p": 100}, Lateness(), {}, ()).rank(list(sent), attempts, [])
    assert [(row.contestant, row.rank, row.total) for row in standings] == ranks


@pytest.mark.parametrize(
    "name", ["samples/big", "data/Samples/1", "sample/1", "sample1", "tests/example-2", "SAMPLE_03"]
)
def test_these_tests_are_public(name):
    assert is_sample(name)


@pytest.mark.parametrize(
    "name", ["sample_mean-07", "sampled/1", "samples_hard/1", "example1b", "../samples/1", "1"]
)
def test_these_tests_are_secret(name):
    assert not is_sample(name)


@pytest.mark.parametrize("name", ["secret/sample1", "data/Hidden/example-2", "private/samples/1"])
def test_a_secret_folder_wins_over_a_name(name):
    assert not is_sample(name)
