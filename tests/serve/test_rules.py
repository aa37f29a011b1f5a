"""The rules that need no server."""

import math
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

import msgspec
import pytest

from judge import model
from judge.contest.fairness import RateLimit, Turns
from judge.contest.marking import Marking
from judge.contest.names import Usernames
from judge.contest.people import Person, read_people
from judge.contest.schedule import make_schedule
from judge.contest.scoring import ContestRules, Ruling, ScoredAttempt
from judge.contest.spec import Plan, read_contest
from judge.contest.times import parse_duration, parse_moment
from judge.errors import UsageError
from judge.model import Group, Problem
from judge.standings.ranking import Ranking
from judge.standings.subtasks import Subtasks
from support.random_contests import END_MS, FREEZE_MS, GROUPS, brute_force, draw_submissions

pytestmark = pytest.mark.quick

TEN = datetime(2026, 3, 1, 10, tzinfo=UTC)
HOUR = timedelta(hours=1)
FIVE_HOURS = Plan(TEN, 5 * HOUR, HOUR)
SPEC = """\
id: autumn
name: Осенний раунд для школьников
problems: [knight, bcs]
scoring: icpc
start: 2026-03-01 11:00 +01:00
duration: 5h
freeze: 1h
languages: [cpp, python]
registration: closed
limits: {submissions_per_minute: 7}
"""


def make_subtasks(points):
    groups = tuple(Group(name, (), worth) for name, worth in points.items())
    return Subtasks(Problem("p", "P", "", (), groups))


@pytest.mark.parametrize("scoring", ["icpc", "points", "subtasks"])
@pytest.mark.parametrize("is_frozen", [False, True])
def test_the_standings_equal_those_by_brute_force(scoring, is_frozen):
    rules, subtasks, teams, problems = ContestRules(scoring, 1), make_subtasks(GROUPS), 5, 2
    hidden_from = FREEZE_MS / 1000 if is_frozen else math.inf
    # Each contest's rows replace those of the one before, as changed rows do in a live one.
    ranking = Ranking(problems)
    for seed in range(75):
        sent = draw_submissions(seed, teams, problems)
        attempts = {(team, p): [] for team in range(teams) for p in range(problems)}
        for one in sorted(sent, key=lambda one: (one.ms, one.id)):
            verdict = None if one.verdict == "JE" else one.verdict
            attempt = ScoredAttempt(one.ms / 1000, one.id)
            if verdict:
                score = sum(one.parts.values())
                attempt = attempt._replace(verdict=verdict, score=score, parts=one.parts)
            if one.ruling:
                attempt = attempt.overrule(Ruling(*one.ruling, "", TEN))
            if one.ms < END_MS:
                attempts[one.team, one.problem].append(attempt)
        rows = {}
        for team in range(teams):
            own = [attempts[team, problem] for problem in range(problems)]
            cells = [rules.score_cell(column, subtasks, hidden_from) for column in own]
            rows[team] = rules.make_row(team, "", cells, is_guest=team == seed % 7)
            ranking.put(rows[team])
        standings = ranking.get_standings()
        found = [
            (
                standings.find_rank(row),
                row.total,
                row.penalty_minutes,
                [
                    (
                        cell.score,
                        cell.pending,
                        cell.is_solved and cell.solved_at == first and not row.is_guest,
                    )
                    for cell, first in zip(row.cells, standings.first_solves, strict=True)
                ],
            )
            for row in rows.values()
        ]
        due = brute_force(sent, teams, problems, scoring, is_frozen, penalty=1, guests=[seed % 7])
        assert found == due, seed


def test_a_stored_marking_adds_up_outputs_as_its_problem_does():
    tests = tuple(model.Test(name, "", None, "") for name in ("a", "b", "\udcff"))
    group = Group("", ("a", "b", "\udcff"), 90, "each", weights={"a": 0, "b": 2})
    problem = Problem("p", "", "", tests, (group,), task=model.OutputOnly())
    stored = msgspec.json.decode(msgspec.json.encode(Marking.of(problem)), type=Marking)
    parts = {"a": 1, "b": 0.5, "\\udcff": 1}
    assert stored.make_subtasks().add_up(parts) == Subtasks(problem).add_up(parts) == 60


def test_full_thirds_make_full_marks_and_an_old_version_never_makes_more():
    thirds = make_subtasks(dict.fromkeys("abc", 100 / 3))
    assert thirds.add_up(dict.fromkeys("abc", 33.333333)) == 100
    assert make_subtasks({"a": 30, "b": 70}).add_up({"a": 70, "b": 70, "gone": 5}) == 100


@pytest.mark.parametrize(
    "saved",
    [
        SPEC.encode(),
        SPEC.replace("\n", "  \r\n\r\n").encode("utf-8-sig"),
        SPEC.encode("utf-16"),
        SPEC.encode("cp1251"),
        SPEC.replace("icpc", "ICPC").replace("5h", "5:00:00").replace("cpp", "CPP").encode(),
        SPEC.replace("01 11:00 +01:00", "01T10:00:00Z").replace("1h", "60 Minutes").encode(),
    ],
)
def test_a_spec_is_read_however_it_was_saved(tmp_path, saved):
    (tmp_path / "Contest.YML").write_bytes(saved)
    contest = read_contest(tmp_path)
    assert (contest.name, contest.plan) == ("Осенний раунд для школьников", FIVE_HOURS)
    assert (list(contest.problems), list(contest.languages)) == (
        ["knight", "bcs"],
        ["cpp", "python"],
    )
    assert (contest.scoring, contest.limits.submissions_per_minute) == ("icpc", 7)


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("id: autumn", "id: autumn round", 1, "Latin letters"),
        ("[knight, bcs]", "[]", 0, "needs an id and problems"),
        ("[knight, bcs]", "[bcs, bcs]", 3, "listed twice"),
        ("icpc", "acm", 4, "unknown scoring"),
        ("scoring: icpc", "scoring: points\npenalty: 5min", 5, "only `scoring: icpc`"),
        ("scoring: icpc", "penalty: 20", 4, "with a unit"),
        ("2026-03-01 11:00 +01:00", "01/03/2026 10:00", 5, "write it like"),
        ("2026-03-01", "2026-02-30", 5, "day"),
        ("5h", "300", 6, "with a unit"),
        ("5h", "0h", 6, "zero"),
        ("5h", "999999d", 6, "limit"),
        ("freeze: 1h", "freeze: 6h", 7, "must fit"),
        ("duration: 5h\n", "", 6, "must fit"),
        ("freeze", "freze", 7, "unknown key"),
        ("minute: 7", "minute: 0", 10, "from 1 up"),
        ("submissions_per_minute: 7", "source: 1GiB", 10, "at most"),
    ],
)
def test_a_fault_in_a_spec_is_named_with_its_line(tmp_path, old, new, line, words):
    (tmp_path / "contest.yaml").write_text(SPEC.replace(old, new))
    with pytest.raises(UsageError, match=words) as raised:
        read_contest(tmp_path / "contest.yaml")
    assert raised.value.place.line == line


def test_durations_and_moments_as_people_write_them():
    for text in ("90min", "1h30m", "1h 30 min", "1.5 Hours", "1:30", "01:30:00", "5400s"):
        assert parse_duration(text) == 1.5 * HOUR
    for text in ("2026-03-01 10:00Z", "2026-03-01 9:00 -01", "2026-03-01 15:30+0530"):
        assert parse_moment(text) == TEN
    assert parse_moment("2026-03-01 10:00") == datetime(2026, 3, 1, 10).astimezone()


def test_the_start_is_inside_the_contest_and_the_end_is_not():
    schedule, tick = make_schedule(FIVE_HOURS, None, TEN), timedelta(microseconds=1)
    end = TEN + 5 * HOUR
    phases = [schedule.find_phase(moment) for moment in (TEN - tick, TEN, end - tick, end)]
    assert phases == ["waiting", "running", "running", "ended"]
    assert schedule.find_phase(end, extra_minutes=1) == "running"


def test_moving_the_end_never_shows_what_was_hidden_nor_hides_what_was_shown():
    schedule = make_schedule(FIVE_HOURS, None, TEN)
    assert schedule.move_end(TEN + 6 * HOUR, TEN + HOUR).frozen_at == TEN + 5 * HOUR
    assert schedule.move_end(TEN + 9 * HOUR, TEN + 4.5 * HOUR).frozen_at == TEN + 4 * HOUR
    assert schedule.move_end(TEN + 3.5 * HOUR, TEN + 3 * HOUR).frozen_at == TEN + 3 * HOUR
    longer = make_schedule(Plan(TEN, 9 * HOUR, HOUR), schedule, TEN + 4.5 * HOUR)
    assert (longer.end, longer.frozen_at) == (TEN + 9 * HOUR, TEN + 4 * HOUR)


def test_a_restart_keeps_the_organisers_changes_until_the_spec_names_another_start():
    moved = make_schedule(FIVE_HOURS, None, TEN).move_end(TEN + 6 * HOUR, TEN)
    assert make_schedule(FIVE_HOURS, moved, TEN + HOUR) == moved
    tomorrow = Plan(TEN + 24 * HOUR, 5 * HOUR, HOUR)
    assert make_schedule(tomorrow, moved.thaw(TEN), TEN) == make_schedule(tomorrow, None, TEN)
    assert make_schedule(Plan(TEN, 5 * HOUR, 2 * HOUR), moved, TEN).end == TEN + 6 * HOUR
    assert make_schedule(Plan(TEN, 4 * HOUR, HOUR), moved, TEN).end == TEN + 4 * HOUR


def test_practice_comes_before_a_contest_or_after_it_and_leaves_its_times():
    rehearsal = make_schedule(Plan(), None, TEN)
    assert make_schedule(Plan(duration=HOUR), rehearsal, TEN + HOUR).start is None
    by_button, later = Plan(duration=HOUR), TEN + 9 * HOUR
    held = make_schedule(by_button, None, TEN).start_at(TEN).move_end(TEN + 2 * HOUR, TEN)
    practice = make_schedule(Plan(), held, later)
    assert (practice.start, practice.end, practice.frozen_at) == (TEN, None, None)
    assert make_schedule(by_button, practice, later) == held


@pytest.mark.parametrize(
    "edited", [Plan(TEN, 6 * HOUR), Plan(TEN - HOUR, 9 * HOUR, HOUR), Plan(TEN), Plan()]
)
def test_no_edit_of_the_times_lifts_a_freeze(edited):
    frozen = make_schedule(FIVE_HOURS, None, TEN).freeze(TEN + HOUR)
    assert make_schedule(edited, frozen, TEN + 2 * HOUR).hidden_from == TEN + HOUR


def test_the_planned_freeze_outlasts_a_slip_of_the_organisers():
    schedule, now = make_schedule(FIVE_HOURS, None, TEN), TEN + HOUR
    assert schedule.freeze(now).thaw(now) == schedule
    assert schedule.move_end(now, now).move_end(schedule.end, now) == schedule
    thawed = schedule.thaw(late := TEN + 4.5 * HOUR)
    assert thawed.move_end(TEN + 5.25 * HOUR, late).hidden_from is None
    assert thawed.move_end(TEN + 7 * HOUR, late).hidden_from == TEN + 6 * HOUR


@pytest.mark.parametrize(
    "saved",
    [
        b'name,class\nAnn Lee,1\n"M\xc3\xbcller, J\xc3\xbcrgen",2\n',
        "Class; Name \r\n1;  Ann   Lee\r\n;\r\n2;Müller, Jürgen\r\n".encode("utf-8-sig"),
        "NAME\tclass\nAnn Lee\t1\nMu\u0308ller, Jürgen\t2".encode("utf-16"),
    ],
)
def test_a_list_of_people_is_read_however_it_was_saved(tmp_path, saved):
    (path := tmp_path / "people.csv").write_bytes(saved)
    assert read_people(path, "", pytest.fail) == [Person("Ann Lee"), Person("Müller, Jürgen")]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Ann Lee\nBo Kim\n", "no column called name"),
        ("name\n", "names nobody"),
        ("name\nLee, Ann\n", "in quotes"),
        ("name,class\n,1\n", "from 1 to 100"),
        ("name,username\nAnn,a\nBo,A\n", "listed twice"),
        ("name,username\nAnn,a b\n", "a username has"),
        ("name,password\nAnn,123\n", "a password has"),
        ("name\nAnn\x1b[2J\n", "control"),
    ],
)
def test_a_fault_in_a_list_is_named(tmp_path, text, words):
    (path := Path(tmp_path, "people.csv")).write_text(text)
    with pytest.raises(UsageError, match=words):
        read_people(path, "", pytest.fail)


def test_a_guessed_encoding_is_warned_of(tmp_path):
    (path := tmp_path / "people.csv").write_bytes("name\nJosé Núñez\nAnn\nAnn\n".encode("cp1252"))
    warnings = []
    read_people(path, "", warnings.append)
    assert ["not UTF-8" in warning and "Jos" in warning for warning in warnings] == [True]
    assert read_people(path, "cp1252", pytest.fail)[0] == Person("José Núñez")


def test_a_username_can_be_typed_anywhere():
    names = ("Zoë O'Neil", "Ann Lee", "桃太郎", "3 Bears", "=1+1", "Søren Żółw", "Юлия Тестова")
    made = list(map(Usernames({"ann.lee", "ann.lee2"}).make, names))
    assert made[:4] == ["zoe.oneil", "ann.lee3", "taotailang", "user3.bears"]
    assert made[4:] == ["user1.1", "soren.zolw", "yuliya.testova"]


def test_a_flood_waits_only_for_itself():
    begun = []
    turns = Turns(lambda owner, item: begun.append(item))
    for owner, item in (("ann", 1), ("ann", 2), ("ann", 3), ("bo", 4)):
        turns.add(owner, item)
    assert begun == [1, 4]
    turns.finish("ann")
    assert begun == [1, 4, 2]


def test_a_rate_limit_slides(monkeypatch):
    limit = RateLimit(2)
    for second in (0, 50):
        monkeypatch.setattr(time, "monotonic", lambda second=second: second)
        limit.count("ann")
    assert (limit.seconds_to_wait("ann"), limit.seconds_to_wait("bo")) == (10, 0)
    monkeypatch.setattr(time, "monotonic", lambda: 60)
    assert limit.seconds_to_wait("ann") == 0
