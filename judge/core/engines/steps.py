"""What the queue runs: work, one step at a time."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from judge.errors import Cancelled


class RunAgain(BaseException):
    """Raised in a step, it has the step repeated from its start once the machine is quiet."""

    def __init__(self, patience_seconds: float) -> None:
        self.patience_seconds = patience_seconds
        """How long to wait for that."""


class Step:
    """Runs at most one program at a time, on one thread."""

    def __init__(self, action: Callable[[], None], priority: int = 0) -> None:
        self.action = action
        self.priority = priority
        self.is_cancelled = False
        self.reruns = 0
        self.was_contended = False
        """Whether another step has run beside it since it last began."""
        self._stop: Callable[[], None] | None = None
        self._lock = threading.Lock()

    def cancel(self) -> None:
        """Ends what the step is running. Any thread may call this."""
        with self._lock:
            self.is_cancelled = True
            if self._stop:
                self._stop()

    @contextmanager
    def stopped_by(self, stop: Callable[[], None]) -> Iterator[None]:
        """Has `stop` called if the step is cancelled within the block."""
        with self._lock:
            if self.is_cancelled:
                raise Cancelled
            self._stop = stop
        try:
            yield
        finally:
            with self._lock:
                self._stop = None


class Work(ABC):
    """A source of steps, such as one submission."""

    priority = 0
    runs_ahead = False
    """Whether its steps beyond the first are only a guess at what it will need. They take
    only cores that nobody else wants, and are cancelled when somebody does."""

    @abstractmethod
    def next_step(self) -> Step | None:
        """Returns None if no step can begin now. It is called under the queue's lock."""

    @abstractmethod
    def step_ended(self, step: Step, error: BaseException | None) -> None:
        """Is told how each step ended, even one that was cancelled before it began."""

    @abstractmethod
    def abort(self, error: BaseException) -> None:
        """Makes it give no more steps, because of this error."""

    @abstractmethod
    def finish(self) -> None:
        """Is called once, when it has no step running and none to give."""
