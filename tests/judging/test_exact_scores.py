"""Totals and ranks, against the same sums in fractions."""

import random
from datetime import datetime, timedelta
from fractions import Fraction
from importlib import import_module

import pytest

from judge import model
from judge.contest.scoring import ContestRules, ScoredAttempt
from judge.core.judging.scorecard import GroupIndex, Scorecard
from judge.grade.ranking import Marker
from judge.grade.rules import Lateness
from judge.model import (
    Group,
    JudgedSolution,
    Judgement,
    Outcome,
    Problem,
    Solution,
    TestResult,
    Verdict,
)
from judge.scores import add_scores, round_score, show_score
from judge.standings.ranking import Ranking
from judge.standings.subtasks import Subtasks

pytestmark = pytest.mark.quick

DEADLINE = datetime(2026, 3, 1, 12)
SHARES = [0, 0, 1, 1, 1, Fraction(1, 3), Fraction(7, 10)]
POINTS = [Fraction(text) for text in ("40", "40", "10", "0.1", "12.5", "100/3")]
PEOPLE = range(10)


def draw_problem(chance, id):
    """Returns it with each group's exact points. Few sizes make for many ties."""
    groups, points = [], []
    for number in range(chance.randint(1, 3)):
        size = chance.choice([1, 3, 3, 3, 7, 11])
        names = tuple(f"{number}-{test}" for test in range(size))
        points.append(chance.choice(POINTS))
        groups.append(Group(f"g{number}", names, float(points[-1]), "each"))
    tests = tuple(model.Test(name, "", None, "") for group in groups for name in group.tests)
    return Problem(id, id, id, tests, tuple(groups)), points


def draw_attempt(chance, problem, points):
    """Returns a judgement, and each group's exact score."""
    card, exact = Scorecard(GroupIndex(problem), (), all_tests=True), []
    for group, most in zip(problem.groups, points, strict=True):
        shares = [chance.choice(SHARES) for _ in group.tests]
        if chance.random() < 0.5:
            shares = [chance.choice([0, 1])] * len(shares)
        exact.append(most * sum(shares) / len(shares))
        for name, share in zip(group.tests, shares, strict=True):
            verdict = {0: Verdict.WA, 1: Verdict.AC}.get(share, Verdict.PA)
            card.record(name, Outcome(verdict, score=float(share)))
    tests = tuple(TestResult(name, one.verdict) for name, one in card.counted.items())
    groups = tuple(card.group_scores())
    score, full = card.score(), problem.full_score
    return Judgement(problem.id, Verdict.PA, score, full, groups=groups, tests=tests), exact


def combine(rule, attempts):
    parts = [exact for _, exact in attempts]
    return sum(map(max, zip(*parts, strict=True))) if rule == "subtasks" else max(map(sum, parts))


def rank_exactly(totals):
    return [(float(total), 1 + sum(other > total for other in totals)) for total in totals]


@pytest.mark.parametrize("rule", ["best", "subtasks"])
def test_a_class_and_a_contest_have_the_totals_and_ranks_of_exact_fractions(rule):
    ties = 0
    for seed in range(50):
        chance = random.Random(seed)
        problems = [draw_problem(chance, f"p{number}") for number in range(chance.randint(1, 3))]
        exact_weights = {
            one.id: chance.choice([sum(own), 6, Fraction(5, 2)]) for one, own in problems
        }
        rules = ContestRules("subtasks" if rule == "subtasks" else "points", 0)
        judged, rows, marks, scores = [], [], [], []
        for person in PEOPLE:
            days, cells, mark, score = chance.choice([0, 0, 0, 1, 3]), [], 0, 0
            sent_at = DEADLINE + timedelta(days=days)
            solution = Solution("", "", None, contestant=str(person), sent_at=sent_at)
            for problem, points in problems:
                attempts = [draw_attempt(chance, problem, points) for _ in range(2)]
                judged += [JudgedSolution(problem, solution, one) for one, _ in attempts]
                subtasks = Subtasks(problem)
                sent = [
                    ScoredAttempt(id, id, one.verdict, one.score, subtasks.split(one))
                    for id, (one, _) in enumerate(attempts, 1)
                ]
                cells.append(rules.score_cell(sent, subtasks))
                best = combine(rule, attempts)
                score += best
                mark += (
                    best / sum(points) * exact_weights[problem.id] * (1 - Fraction(7, 100) * days)
                )
            rows.append(rules.make_row(person, "", cells))
            marks.append(mark)
            scores.append(score)

        weights = {id: float(worth) for id, worth in exact_weights.items()}
        marker = Marker(rule, weights, Lateness(DEADLINE, 0.07), {}, ())
        standings = marker.rank(list(map(str, PEOPLE)), judged, [])
        standings.sort(key=lambda row: int(row.contestant))
        assert [(row.total, row.rank) for row in standings] == rank_exactly(marks), seed
        board = Ranking(len(problems), rows).get_standings()
        assert [(row.total, board.find_rank(row)) for row in rows] == rank_exactly(scores), seed
        for row, mark in zip(standings, marks, strict=True):
            assert Fraction(show_score(row.total)) == Fraction(mark * 100 // 1, 100), seed
        ties += len(scores) - len(set(scores))
    assert ties > 50


@pytest.mark.parametrize(
    ("score", "shown", "written"),
    [
        (add_scores([40 / 3] * 3), "40", 40),
        (200 / 3, "66.66", 66.666667),
        (100 * (0.7 + 0.1), "80", 80),
        (0.99999999, "0.99", 0.999999),
        (12.49999999, "12.49", 12.499999),
        (None, "?", None),
    ],
)
def test_a_score_is_rounded_where_it_is_shown_and_never_up_to_full_marks(score, shown, written):
    assert (show_score(score), round_score(score)) == (shown, written)


@pytest.mark.parametrize(
    ("stored", "exact"),
    [(13.333333, 40 / 3), (14.285714, 100 / 7), (99.999999, 99.999999), (12.3457, 12.3457)],
)
def test_a_score_that_was_stored_at_six_places_becomes_exact(stored, exact):
    migration = import_module("judge.web.data.migrations.0002_exact_scores")
    assert migration.restore_fraction(stored) == exact
