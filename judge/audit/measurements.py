"""What `judge time` and the audit measure of a problem's solutions, and the limits that follow."""

from enum import StrEnum

from msgspec import Struct

from judge.model import Language, Problem
from judge.model.timings import TimeLimits


class TimeRole(StrEnum):
    """What an expectation asks of the time limit."""

    RIGHT = "right"
    WRONG = "wrong"
    """It must get as far as its own verdict, such as WA, before its time is up."""
    TOO_SLOW = "too slow"


ROOM = {TimeRole.RIGHT: 2.0, TimeRole.WRONG: 1.25, TimeRole.TOO_SLOW: 1.5}
"""The factor by which a solution's time must stay clear of the limit."""


class Measurement(Struct, frozen=True):
    """A solution's slowest test, among those that one of its expectations covers."""

    role: TimeRole
    solution: str
    language: Language
    group: str
    test: str
    ms: float
    was_stopped: bool
    """Whether it had not ended by then."""
    limit_ms: int
    """The present limit for its language."""
    failure: str = ""
    """Of a right solution: a sentence on a test that it fails for another reason than time."""

    @property
    def is_too_slow(self) -> bool:
        return self.role == TimeRole.TOO_SLOW

    @property
    def bound_ms(self) -> float:
        """The greatest limit that a too slow solution allows, or the least that another needs."""
        return self.ms / ROOM[self.role] if self.is_too_slow else self.ms * ROOM[self.role]

    @property
    def has_margin(self) -> bool:
        """Whether the present limit leaves it enough room."""
        if self.is_too_slow:
            return self.limit_ms <= self.bound_ms
        return self.limit_ms >= self.bound_ms

    @property
    def duration(self) -> str:
        return f"{'over ' if self.was_stopped else ''}{self.ms / 1000:.2f} s"

    @property
    def margin(self) -> str:
        """Spells out how `bound_ms` comes about."""
        sign = "÷" if self.is_too_slow else "×"
        return f"{sign} {ROOM[self.role]:g} = {self.bound_ms / 1000:.2f} s"

    def __str__(self) -> str:
        group = f" in the group {self.group}" if self.group else ""
        return f"{self.solution} takes {self.duration} on {self.test}{group}"


class NoLimit(Struct, frozen=True):
    """Why no time limit can be suggested."""

    summary: str
    fix: str = ""
    evidence: tuple[Measurement, ...] = ()


class TimeReport(Struct, frozen=True, kw_only=True):
    """A problem's measurements, and the limits that they call for."""

    problem: Problem
    present: TimeLimits
    suggested: TimeLimits | NoLimit
    measurements: list[Measurement] = []
    unmeasured: dict[str, str] = {}
    """For each solution that cannot run here, the reason."""
    saved: str | None = None
    """The path of the spec, if the suggested limits were written into it."""

    @property
    def failures(self) -> list[str]:
        return sorted({measurement.failure for measurement in self.measurements} - {""})

    @property
    def present_fits(self) -> bool:
        return all(measurement.has_margin for measurement in self.measurements)

    def with_role(self, role: TimeRole) -> list[Measurement]:
        return [measurement for measurement in self.measurements if measurement.role == role]
