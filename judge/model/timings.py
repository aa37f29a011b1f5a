"""A problem's time limits, as `judge time` suggests and saves them."""

from msgspec import Struct

from judge.units import show_time


class TimeLimits(Struct, frozen=True):
    time_ms: int
    language_times_ms: dict[str, int] = {}

    def __str__(self) -> str:
        own = ", ".join(f"{id} {show_time(ms)}" for id, ms in self.language_times_ms.items())
        return f"{show_time(self.time_ms)} ({own})" if own else show_time(self.time_ms)
