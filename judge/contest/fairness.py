"""Two ways to keep one person from using up what all share."""

import math
import threading
import time
from collections import OrderedDict, deque
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class Turns(Generic[T]):
    """A line of items for each owner. Only the first of each line is being served."""

    def __init__(self, begin: Callable[[Hashable, T], object]) -> None:
        """`begin` hands an item to whoever serves it, who calls `finish` afterwards."""
        self._begin = begin
        self._lines: dict[Hashable, deque[T]] = {}
        self._lock = threading.Lock()

    def add(self, owner: Hashable, item: T) -> None:
        with self._lock:
            line = self._lines.setdefault(owner, deque())
            line.append(item)
            is_first = len(line) == 1
        if is_first:
            self._begin(owner, item)

    def finish(self, owner: Hashable) -> None:
        with self._lock:
            line = self._lines[owner]
            line.popleft()
            if not line:
                del self._lines[owner]
                return
            following = line[0]
        self._begin(owner, following)


class RateLimit:
    """Allows each owner `max_count` events within any span of `seconds`."""

    def __init__(self, max_count: int, seconds: int = 60) -> None:
        self.max_count = max_count
        self._seconds = seconds
        self._events: OrderedDict[Hashable, deque[float]] = OrderedDict()
        """The owner whose last event is the oldest comes first."""
        self._lock = threading.Lock()

    def seconds_to_wait(self, owner: Hashable) -> int:
        with self._lock:
            events = self._events.get(owner)
            if not events or len(events) < self.max_count:
                return 0
            return max(0, math.ceil(events[0] + self._seconds - time.monotonic()))

    def count(self, owner: Hashable) -> None:
        now = time.monotonic()
        with self._lock:
            self._events.setdefault(owner, deque(maxlen=self.max_count)).append(now)
            self._events.move_to_end(owner)
            while next(iter(self._events.values()))[-1] < now - self._seconds:
                self._events.popitem(last=False)
