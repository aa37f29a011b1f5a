"""Applies a function to many items, on all of a queue's threads."""

import threading
from collections.abc import Callable, Iterable
from functools import partial
from typing import Generic, TypeVar

from judge.core.engines.queue import WorkQueue
from judge.core.engines.steps import RunAgain, Step, Work

T = TypeVar("T")
U = TypeVar("U")


def map_on_queue(queue: WorkQueue, function: Callable[[T], U], items: Iterable[T]) -> list[U]:
    """Returns the results in order, or raises the error of the earliest item that had one."""
    if queue.here.is_serving:  # waiting for the other threads could be waiting for ever
        return [_call_here(queue, partial(function, item)) for item in items]
    is_done = threading.Event()
    work = MappingWork(function, items, is_done.set)
    try:
        queue.add(work)
        is_done.wait()
    except KeyboardInterrupt as interrupt:
        work.abort(interrupt)
        raise
    return work.results()


def _call_here(queue: WorkQueue, action: Callable[[], U]) -> U:
    if queue.here.step:
        return action()
    queue.here.step = step = Step(lambda: None)
    try:
        while True:
            try:
                return action()
            except RunAgain:
                step.reruns += 1
    finally:
        queue.here.step = None


class MappingWork(Work, Generic[T, U]):
    """Each item is one step. Once `on_finish` has been called, the `results` are there."""

    def __init__(
        self,
        function: Callable[[T], U],
        items: Iterable[T],
        on_finish: Callable[[], None],
        priority: int = 0,
    ) -> None:
        self.priority = priority
        self._on_finish = on_finish
        self._function = function
        self._items = enumerate(items)
        self._indexes: dict[Step, int] = {}
        self._results: dict[int, U] = {}
        self._errors: dict[int, BaseException] = {}

    def next_step(self) -> Step | None:
        try:
            numbered = None if self._errors else next(self._items, None)
        except Exception as error:
            self._errors[-1] = error
            return None
        if numbered is None:
            return None
        index, item = numbered
        step = Step(partial(self._apply, index, item), self.priority)
        self._indexes[step] = index
        return step

    def _apply(self, index: int, item: T) -> None:
        self._results[index] = self._function(item)

    def step_ended(self, step: Step, error: BaseException | None) -> None:
        index = self._indexes.pop(step)
        if error:
            self._errors[index] = error

    def abort(self, error: BaseException) -> None:
        self._errors[-1] = error
        for step in list(self._indexes):
            step.cancel()

    def finish(self) -> None:
        self._on_finish()

    def results(self) -> list[U]:
        if self._errors:
            raise self._errors[min(self._errors)]
        return [self._results[index] for index in range(len(self._results))]
