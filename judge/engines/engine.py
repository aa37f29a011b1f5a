"""What every engine does: reuse stored results, and give a doubtful one a second run."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any, Self, TypeVar, cast

from msgspec.structs import replace

from judge.errors import JudgeError
from judge.execution.jobs import Job
from judge.model import Outcome, Result, Verdict
from judge.store import Store

T = TypeVar("T")
U = TypeVar("U")
R = TypeVar("R", bound=Result)


class Stopped(BaseException):
    """Ends a thread whose engine has been closed."""


class Engine(ABC):
    def __init__(self, store: Store, isolation: str, slots: int, rejudge: bool) -> None:
        self.store = store
        self.isolation = isolation
        self.slots = slots
        self._rejudge = rejudge
        self._fresh: set[str] = set()

    def run(self, job: Job[R]) -> R:
        """Blocks until it is done. Raises a judge error, which is never stored."""
        if not job.is_stored:
            return cast(R, self.perform(job, alone=False))
        key = self._key(job)
        with self.store.lock(key):
            is_outdated = self._rejudge and job.gives is Outcome and key not in self._fresh
            result = None if is_outdated else self.store.recall(key, job.gives)
            if isinstance(result, Outcome):
                result = replace(result, cached=key not in self._fresh)
            elif result is None:
                self.store.record(key, result := self._settle(job))
                self._fresh.add(key)
            return cast(R, result)

    def each(self, work: Callable[[T], U], items: Iterable[T]) -> list[U]:
        """`work` on every item, in order and on all slots. Raises the earliest item's error."""
        queue, queue_lock = enumerate(items), threading.Lock()
        results: dict[int, U] = {}
        errors: dict[int, BaseException] = {}

        def serve() -> None:
            index = -1
            try:
                while not errors:
                    with queue_lock:
                        if (taken := next(queue, None)) is None:
                            return
                    index, item = taken
                    results[index] = work(item)
            except BaseException as error:
                errors[index] = error

        threads = [threading.Thread(target=serve, daemon=True) for _ in range(self.slots)]
        try:
            for thread in threads:
                thread.start()
            for thread in threads:
                thread.join()
        except KeyboardInterrupt as interrupt:
            errors[-1] = interrupt
        if errors:
            raise errors[min(errors)]
        return [results[index] for index in range(len(results))]

    def _settle(self, job: Job[Any]) -> Result:
        result = self.perform(job, alone=False)
        if isinstance(result, Outcome) and result.doubtful:
            result = self.perform(job, alone=True)
        if isinstance(result, Outcome) and result.verdict == Verdict.JE:
            raise JudgeError(result.message)
        return result

    @abstractmethod
    def _key(self, job: Job[Any]) -> str: ...

    @abstractmethod
    def perform(self, job: Job[Any], alone: bool) -> Result:
        """Once, without the store."""

    @abstractmethod
    def close(self) -> None:
        """Ends whatever is running."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
