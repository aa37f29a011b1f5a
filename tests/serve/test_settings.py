"""Which edits of contest.yaml apply at a restart, and which wait."""

import random
from datetime import UTC, datetime, timedelta
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from judge.contest.schedule import make_schedule
from judge.contest.scoring import ScoredAttempt
from judge.contest.settings import (
    ListedProblem,
    Sent,
    Settings,
    Situation,
    adopt_harmless,
    make_first_settings,
    propose_settings,
)
from judge.contest.spec import Contest, Plan
from judge.model import Group, Problem
from judge.standings.ranking import Ranking
from judge.standings.subtasks import Subtasks

pytestmark = pytest.mark.quick

TEN, HOUR = datetime(2026, 3, 1, 10, tzinfo=UTC), timedelta(hours=1)
SUBTASKS = Subtasks(Problem("p", "", "", (), (Group("", (), 100),)))


def list_problems(spec):
    return [ListedProblem(id, id) for id in spec.problems]


def restart(settings, spec, situation):
    """Returns the settings as the next start reads them, and whether an edit waits."""
    proposed = propose_settings(settings, spec, list_problems(spec), situation)
    adopted = adopt_harmless(settings, proposed, situation)
    return msgspec.json.decode(msgspec.json.encode(adopted), type=Settings), adopted != proposed


def draw_spec(chance):
    start = chance.choice([None, TEN, TEN, TEN - HOUR, TEN + HOUR, TEN + 24 * HOUR])
    duration = chance.choice([None, 2 * HOUR, 5 * HOUR, 9 * HOUR, 14 * 24 * HOUR])
    plan = Plan(start, duration, duration and chance.choice([None, HOUR, 2 * HOUR]))
    problems = chance.choice(["abc", "abc", "abc", "abcd", "ab", "bc", "cab"])
    scoring = chance.choice([None, None, "icpc", "points", "subtasks"])
    penalty = chance.choice([20, 20, 5])
    return Contest("c", "", Path(), dict.fromkeys(problems), plan, scoring, penalty)


def hold_contest(chance, spec, now):
    """Returns its settings after the organiser's own changes, and what has been sent."""
    schedule = make_schedule(spec.plan, None, TEN)
    if not schedule.start and chance.random() < 0.8:
        schedule = schedule.start_at(TEN)
    if schedule.end and chance.random() < 0.3:
        schedule = schedule.move_end(schedule.end + HOUR, TEN)
    if schedule.find_phase(now) != "waiting" and chance.random() < 0.4:
        schedule = schedule.freeze(chance.choice([now, now - HOUR]))
        if chance.random() < 0.3:
            schedule = schedule.thaw(now)
    sent = [
        Sent(
            TEN + chance.random() * (now - TEN),
            0,
            chance.choice([*spec.problems, *spec.problems, "d"]),
        )
        for _ in range(chance.choice([0, 1, 3, 12]))
    ]
    return make_first_settings(spec, list_problems(spec), schedule), sorted(sent)


def describe_standings(settings, sent):
    """Returns the live and the frozen rows, with the letters of the problems that have results."""
    schedule, rules, described = settings.schedule, settings.rules, []
    for hidden_from in (None, schedule.hidden_from):
        attempts = {(team, id): [] for team in range(3) for id in settings.problem_ids}
        for id, one in enumerate(sent):
            if schedule.includes(one.at, 0) and one.problem in settings.problem_ids:
                attempt = ScoredAttempt((one.at - schedule.start).total_seconds(), id)
                if not hidden_from or one.at < hidden_from:
                    verdict, score = ("WA", 30) if id % 2 else ("AC", 100)
                    attempt = attempt._replace(verdict=verdict, score=score)
                attempts[id % 3, one.problem].append(attempt)
        rows = []
        for team in range(3):
            cells = [rules.score_cell(attempts[team, id], SUBTASKS) for id in settings.problem_ids]
            rows.append(rules.make_row(team, "", cells))
        standings = Ranking(len(settings.problems), rows).get_standings()
        for row in rows:
            cells = {
                at: (c.score, c.pending) for at, c in enumerate(row.cells) if c.judged or c.pending
            }
            described.append((standings.find_rank(row), row.total, row.penalty_minutes, cells))
    return described


def test_edits_that_end_with_the_first_file_give_the_first_standings_and_freeze():
    waited = applied = 0
    for seed in range(1500):
        chance = random.Random(seed)
        first, now = draw_spec(chance), TEN + chance.choice([1.5, 4.5, 7]) * HOUR
        original, sent = hold_contest(chance, first, now)
        settings, situation = original, Situation(now, sent, has_contestants=bool(sent))
        standings = describe_standings(original, sent)
        for _ in range(chance.randint(1, 5)):
            other = draw_spec(chance)
            fields = chance.sample(["plan", "problems", "scoring", "penalty_minutes"], 2)
            edited = replace(first, **{field: getattr(other, field) for field in fields})
            before, (settings, waits) = settings, restart(settings, edited, situation)
            assert describe_standings(settings, sent) == standings, seed
            assert settings.schedule.is_frozen(now) == original.schedule.is_frozen(now), seed
            waited += waits
            applied += bool(sent) and settings != before
        settings, waits = restart(settings, first, situation)
        assert (replace(settings, earlier_schedules=()), waits) == (original, False), seed
    assert waited > 1000 and applied > 500


def test_a_problem_that_is_added_after_a_rehearsal_waits_with_the_new_start():
    spec = Contest("c", "", Path(), {"a": None})
    first = make_first_settings(spec, list_problems(spec), make_schedule(spec.plan, None, TEN))
    real = replace(spec, problems=dict.fromkeys("ab"), plan=Plan(TEN + 24 * HOUR, HOUR))
    assert restart(first, real, Situation(TEN + HOUR, [Sent(TEN, 0, "a")], True)) == (first, True)


@pytest.mark.parametrize(
    ("edit", "waits"),
    [
        ({"plan": Plan(TEN, 9 * HOUR, HOUR)}, False),
        ({"plan": Plan(TEN, 5 * HOUR, 2 * HOUR)}, False),
        ({"problems": dict.fromkeys("abc")}, False),
        ({"problems": dict.fromkeys("a")}, False),
        ({"scoring": "icpc"}, False),
        ({"plan": Plan(TEN - HOUR, 5 * HOUR, HOUR)}, True),
        ({"plan": Plan(TEN, 1.5 * HOUR)}, True),
        ({"problems": dict.fromkeys("ba")}, True),
        ({"problems": dict.fromkeys("b")}, True),
        ({"scoring": "points"}, True),
        ({"penalty_minutes": 10}, True),
    ],
)
def test_only_an_edit_that_someone_would_feel_waits(edit, waits):
    spec = Contest("c", "", Path(), dict.fromkeys("ab"), Plan(TEN, 5 * HOUR, HOUR))
    first = make_first_settings(spec, list_problems(spec), make_schedule(spec.plan, None, TEN))
    situation = Situation(TEN + 2 * HOUR, [Sent(TEN + HOUR, 0, "a")], has_contestants=True)
    assert restart(first, replace(spec, **edit), situation)[1] == waits
