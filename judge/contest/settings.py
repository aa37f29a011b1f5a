"""What a contest runs under, and which edits of contest.yaml may change that without asking."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from judge.contest.marking import Marking
from judge.contest.schedule import Schedule, make_schedule
from judge.contest.scoring import ContestRules
from judge.contest.spec import Contest, Scoring


class ListedProblem(Struct, frozen=True):
    id: str
    path: str
    """As the spec gave it, so that the problem can be served once the spec no longer does."""


class Settings(Struct, frozen=True):
    """It is stored as JSON, so a field that is added later needs a default."""

    schedule: Schedule
    scoring: Scoring
    penalty_minutes: int
    problems: tuple[ListedProblem, ...]
    """In the order of their letters."""
    withdrawn: frozenset[str] = frozenset()
    finalized_at: datetime | None = None
    last_final_account: int = 0
    """Those who get an account after the results are final are not on the scoreboard."""
    markings: dict[str, Marking] = {}
    """By problem, what its results were judged under. Edited files count after a rejudge."""
    earlier_schedules: tuple[Schedule, ...] = ()
    """Those that edits have replaced. Undoing an edit brings back its schedule as it was."""

    @property
    def rules(self) -> ContestRules:
        return ContestRules(self.scoring, self.penalty_minutes)

    @property
    def problem_ids(self) -> list[str]:
        return [problem.id for problem in self.problems]

    def reschedule(self, schedule: Schedule) -> "Settings":
        """Returns them after the organiser's own change of the times."""
        return replace(self, schedule=schedule, earlier_schedules=())


class Sent(NamedTuple):
    """A contestant's submission. One that is ignored is among them, since it may count again."""

    at: datetime
    extra_minutes: int
    problem: str


class Situation(NamedTuple):
    """What is at stake in an edit."""

    now: datetime
    sent: Sequence[Sent]
    has_contestants: bool

    def list_counting(self, schedule: Schedule) -> list[bool]:
        """Tells of each submission whether it falls within these times."""
        return [schedule.includes(one.at, one.extra_minutes) for one in self.sent]


def make_first_settings(
    spec: Contest, problems: Sequence[ListedProblem], schedule: Schedule
) -> Settings:
    return Settings(
        schedule, spec.choose_scoring(schedule.plan), spec.penalty_minutes, tuple(problems)
    )


def propose_settings(
    settings: Settings, spec: Contest, problems: Sequence[ListedProblem], situation: Situation
) -> Settings:
    """Returns them as the spec would have them."""
    schedule, earlier = settings.schedule, settings.earlier_schedules
    if spec.plan != schedule.plan:
        known = {one.plan: one for one in (*earlier, schedule)}
        if spec.plan in known:
            schedule = known.pop(spec.plan)
        else:
            schedule = make_schedule(spec.plan, schedule, situation.now)
        earlier = tuple(known.values())
    scoring = spec.choose_scoring(spec.plan)
    if not spec.scoring and situation.sent:  # a default changes no results
        scoring = settings.scoring
    return replace(
        settings,
        schedule=schedule,
        earlier_schedules=earlier,
        scoring=scoring,
        penalty_minutes=spec.penalty_minutes,
        problems=tuple(problems),
    )


def adopt_harmless(old: Settings, new: Settings, situation: Situation) -> Settings:
    """Takes those of the times, the scoring and the problems whose change nobody would feel."""
    adopted = old
    if not old.finalized_at and _is_same_in_effect(old, new, situation):
        adopted = replace(adopted, schedule=new.schedule, earlier_schedules=new.earlier_schedules)
    is_scored_alike = old.scoring == new.scoring and new.scoring != "icpc"
    if is_scored_alike or not situation.sent:
        adopted = replace(adopted, scoring=new.scoring, penalty_minutes=new.penalty_minutes)
    phases = {one.schedule.find_phase(situation.now) for one in (old, adopted)}
    is_in_use = situation.sent or (situation.has_contestants and "waiting" not in phases)
    # A new problem may be meant to stay secret until a start that is still waiting.
    may_change = adopted.schedule == new.schedule and not old.finalized_at
    if may_change and (not is_in_use or _keeps_letters_and_results(old, new, situation)):
        adopted = replace(adopted, problems=new.problems)
    return adopted


def _is_same_in_effect(old: Settings, new: Settings, situation: Situation) -> bool:
    """It holds in both directions, so an edit that needed no asking can be undone without."""

    def describe_effect(schedule: Schedule) -> tuple[object, ...]:
        frozen_at = schedule.hidden_from if schedule.is_frozen(situation.now) else None
        if not situation.sent:
            return (frozen_at,)
        counting = situation.list_counting(schedule)
        penalty_start = schedule.start if old.scoring == "icpc" and any(counting) else None
        return frozen_at, counting, penalty_start, schedule.find_phase(situation.now)

    return describe_effect(old.schedule) == describe_effect(new.schedule)


def _keeps_letters_and_results(old: Settings, new: Settings, situation: Situation) -> bool:
    added_or_dropped = set(old.problem_ids) ^ set(new.problem_ids)
    pairs = zip(old.problem_ids, new.problem_ids, strict=False)
    keeps_letters = all(before == after for before, after in pairs)
    return keeps_letters and not any(one.problem in added_or_dropped for one in situation.sent)
