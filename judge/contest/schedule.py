"""When a contest starts, freezes and ends, and how an organiser can change that."""

from datetime import datetime, timedelta
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from judge.contest.spec import Plan

Phase = Literal["waiting", "running", "ended"]


class Schedule(Struct, frozen=True):
    plan: Plan
    """What it was made from."""
    start: datetime | None = None
    """None until the organiser starts a contest whose spec has only a duration."""
    end: datetime | None = None
    frozen_at: datetime | None = None
    """It may lie ahead."""
    thawed_at: datetime | None = None
    before_practice: "Schedule | None" = None
    """The contest that practice has followed. Its times come back with its plan."""

    def find_end(self, extra_minutes: int = 0) -> datetime | None:
        return self.end and self.end + timedelta(minutes=extra_minutes)

    def find_phase(self, now: datetime, extra_minutes: int = 0) -> Phase:
        """The start belongs to the contest, and the end does not."""
        if not self.start or now < self.start:
            return "waiting"
        end = self.find_end(extra_minutes)
        return "ended" if end and now >= end else "running"

    def includes(self, moment: datetime, extra_minutes: int) -> bool:
        """Tells whether what was sent then counts, as the times now stand."""
        return self.find_phase(moment, extra_minutes) == "running"

    @property
    def hidden_from(self) -> datetime | None:
        """The results of what is sent from then on are kept off the scoreboard."""
        return None if self.thawed_at else self.frozen_at

    def is_frozen(self, now: datetime) -> bool:
        return self.hidden_from is not None and self.hidden_from <= now

    def start_at(self, start: datetime) -> "Schedule":
        end = start + self.plan.duration if self.plan.duration else None
        return Schedule(self.plan, start, end, self._find_planned_freeze(end))

    def move_end(self, end: datetime | None, now: datetime) -> "Schedule":
        """A freeze that is to come moves along. One that has begun stays, so nothing leaks."""
        assert self.start
        moved, planned = replace(self, end=end), self._find_planned_freeze(end)
        is_reopened = self.frozen_at == self.end  # only an early end had frozen it
        if planned and planned > now and (self.thawed_at or is_reopened):
            return replace(moved, frozen_at=max(planned, self.start), thawed_at=None)
        if self.thawed_at or self.is_frozen(now):
            return moved
        if not (planned and end):
            return replace(moved, frozen_at=None)
        return replace(moved, frozen_at=max(planned, self.start, min(now, end)))

    def freeze(self, now: datetime) -> "Schedule":
        """After a thaw, this brings back the same freeze."""
        return replace(self, frozen_at=min(self.frozen_at or now, now), thawed_at=None)

    def thaw(self, now: datetime) -> "Schedule":
        """The plan's own freeze still comes, if it lies ahead."""
        if (planned := self._find_planned_freeze(self.end)) and planned > now:
            return replace(self, frozen_at=planned, thawed_at=None)
        return replace(self, thawed_at=now)

    def _find_planned_freeze(self, end: datetime | None) -> datetime | None:
        return end - self.plan.freeze if end and self.plan.freeze else None


def make_schedule(plan: Plan, earlier: Schedule | None, now: datetime) -> Schedule:
    """Returns the schedule to start a server with. `earlier` is the one that it last had.

    What the organiser has changed on the way holds, unless the plan now says otherwise of it.
    """
    if earlier and earlier.plan.is_practice and not plan.is_practice:
        earlier = earlier.before_practice
    if not earlier:
        return _follow_plan(plan, now)
    if earlier.plan == plan:
        return earlier
    fresh = _follow_plan(plan, now)
    if plan.is_practice:
        fresh = replace(fresh, start=min(earlier.start or now, now), before_practice=earlier)
    elif earlier.start and earlier.plan.start == plan.start:
        end = earlier.end
        if plan.duration != earlier.plan.duration:
            end = earlier.start + plan.duration if plan.duration else None
        return replace(earlier, plan=plan).move_end(end, now)
    hidden_from = earlier.hidden_from
    if fresh.start and hidden_from and fresh.start <= hidden_from <= now:
        return replace(fresh, frozen_at=hidden_from)
    return fresh


def _follow_plan(plan: Plan, now: datetime) -> Schedule:
    start = now if plan.is_practice else plan.start
    return Schedule(plan).start_at(start) if start else Schedule(plan)
