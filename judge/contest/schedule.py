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

    def find_end(self, extra_minutes: int = 0) -> datetime | None:
        return self.end and self.end + timedelta(minutes=extra_minutes)

    def find_phase(self, now: datetime, extra_minutes: int = 0) -> Phase:
        """The start belongs to the contest, and the end does not."""
        if not self.start or now < self.start:
            return "waiting"
        end = self.find_end(extra_minutes)
        return "ended" if end and now >= end else "running"

    @property
    def hidden_from(self) -> datetime | None:
        """The results of what is sent from then on are kept off the scoreboard."""
        return None if self.thawed_at else self.frozen_at

    def is_frozen(self, now: datetime) -> bool:
        return self.hidden_from is not None and self.hidden_from <= now

    def start_at(self, start: datetime) -> "Schedule":
        plan = self.plan
        end = start + plan.duration if plan.duration else None
        return Schedule(plan, start, end, end - plan.freeze if end and plan.freeze else None)

    def move_end(self, end: datetime, now: datetime) -> "Schedule":
        """A freeze that is to come moves along. One that has begun stays, so nothing leaks."""
        assert self.start
        if self.frozen_at and self.frozen_at <= now:
            return replace(self, end=end)
        freeze = self.plan.freeze
        frozen_at = max(end - freeze, self.start, min(now, end)) if freeze else None
        return replace(self, end=end, frozen_at=frozen_at)

    def freeze(self, now: datetime) -> "Schedule":
        """After a thaw, this brings back the same freeze."""
        return replace(self, frozen_at=min(self.frozen_at or now, now), thawed_at=None)

    def thaw(self, now: datetime) -> "Schedule":
        return replace(self, thawed_at=now)


def make_schedule(plan: Plan, earlier: Schedule | None, now: datetime) -> Schedule:
    """Returns the schedule to start a server with. `earlier` is the one that it last had.

    What the organiser has changed on the way holds for as long as the plan is the same.
    """
    if earlier and earlier.plan == plan:
        return earlier
    fresh = Schedule(plan)
    if plan.is_practice:
        return fresh.start_at(min(earlier.start, now) if earlier and earlier.start else now)
    has_same_start = earlier and earlier.plan.start == plan.start and not earlier.plan.is_practice
    if not (earlier and earlier.start and has_same_start):
        return fresh.start_at(plan.start) if plan.start else fresh
    fresh = fresh.start_at(earlier.start)
    if plan.freeze and earlier.frozen_at and earlier.frozen_at <= now:
        return replace(fresh, frozen_at=earlier.frozen_at, thawed_at=earlier.thawed_at)
    return fresh
