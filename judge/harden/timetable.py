"""Shares the cores' time among several activities, until a deadline."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import takewhile

from judge.core.runner import Runner
from judge.errors import Cancelled, MachineBusy, ToolTooSlow
from judge.stress.tester import TooCostly

Activity = Callable[[], bool | None]
"""It does one piece of work, or returns False if it has none for now."""

_REST_SECONDS = 0.3


class Timetable:
    def __init__(self, runner: Runner, tell: Callable[[], None]) -> None:
        """`tell` is called after each piece of work."""
        self.delays = 0
        """How many inputs took too long to generate or check."""
        self._runner = runner
        self._tell = tell
        self._spent: defaultdict[Activity, float] = defaultdict(float)
        self._running: dict[object, tuple[Activity, float]] = {}
        self._resting_until: defaultdict[Activity, float] = defaultdict(float)

    def share(self, shares: Mapping[Activity, float], until: float, deadline: float) -> None:
        """It begins nothing after `until`, and cuts short what still runs at the `deadline`."""
        self._spent.clear()
        turns = takewhile(lambda _: time.monotonic() < until, self._list_turns(shares))
        self.perform(turns, deadline)

    def perform(self, actions: Iterable[Callable[[], object]], deadline: float) -> None:
        def attempt(action: Callable[[], object]) -> None:
            try:
                with self._runner.cancelling_at(deadline):
                    action()
            except Cancelled:
                if time.monotonic() < deadline:
                    raise
            except (TooCostly, ToolTooSlow, MachineBusy):
                self.delays += 1
            self._tell()

        self._runner.map(attempt, takewhile(lambda _: time.monotonic() < deadline, actions))

    def _list_turns(self, shares: Mapping[Activity, float]) -> Iterator[Callable[[], None]]:
        """Each turn goes to the activity that is farthest behind its share."""

        def rank(activity: Activity) -> tuple[bool, float]:
            now = time.monotonic()
            starts = [start for own, start in list(self._running.values()) if own == activity]
            spent = self._spent[activity] + sum(now - start for start in starts)
            return self._resting_until[activity] > now, spent / shares[activity]

        while True:
            yield partial(self._take_turn, min(shares, key=rank))

    def _take_turn(self, activity: Activity) -> None:
        token, start = object(), time.monotonic()
        self._running[token] = activity, start
        try:
            if activity() is False:
                self._resting_until[activity] = time.monotonic() + _REST_SECONDS
        finally:
            del self._running[token]
            self._spent[activity] += time.monotonic() - start
