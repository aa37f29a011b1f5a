"""The one queue that all work goes through, for as long as its engine is open.

A free thread takes, in this order:

1. a step that is to run again, if nothing else is running or waiting, or it has waited too long
   and no other is running again;
2. a step of the waiting work with the highest priority, the oldest first;
3. one more step of work that is already running.
"""

import heapq
import threading
import time
from collections.abc import Callable
from functools import partial
from itertools import count
from typing import NamedTuple

from judge.core.engines.steps import RunAgain, Step, Work
from judge.errors import Cancelled


class _Entry:
    def __init__(self, work: Work, number: int) -> None:
        self.work = work
        self.order = (-work.priority, number)
        """It must not change in the heap, so a new priority counts when the work next waits."""
        self.open_steps = 0
        """Those that are running, or are to run again."""

    def __lt__(self, other: "_Entry") -> bool:
        return self.order < other.order


class _Rerun(NamedTuple):
    entry: _Entry
    step: Step
    deadline: float


class _ThreadState(threading.local):
    is_serving = False
    step: Step | None = None


class WorkQueue:
    def __init__(self, threads: int, cores: int) -> None:
        """With a cluster there are more threads than cores, to keep jobs on their way."""
        self.here = _ThreadState()
        self._max_threads, self._cores = threads, cores
        self._threads: list[threading.Thread] = []
        self._idle_threads = 0
        self._lock = threading.Lock()
        self._has_work = threading.Condition(self._lock)
        self._is_empty = threading.Condition(self._lock)
        self._numbers = count()
        self._unfinished: set[_Entry] = set()
        self._waiting: list[_Entry] = []
        self._running: dict[Step, _Entry] = {}
        self._reruns: list[_Rerun] = []
        self._is_closed = False

    def add(self, work: Work) -> None:
        with self._lock:
            if self._is_closed:
                raise RuntimeError("this judge has been closed")
            self._call_a_thread()
            self._unfinished.add(entry := _Entry(work, next(self._numbers)))
            heapq.heappush(self._waiting, entry)
            displaced = self._step_to_displace()
        if displaced:
            displaced.cancel()

    def wake(self) -> None:
        """Has the queue notice that a step which was to run again has been cancelled."""
        with self._lock:
            self._has_work.notify()

    def wait_until_empty(self) -> None:
        with self._lock:
            self._is_empty.wait_for(lambda: not self._unfinished)

    def close(self) -> None:
        """Aborts all work, and returns when it has ended."""
        with self._lock:
            self._is_closed = True
            entries = list(self._unfinished)
        for entry in entries:
            entry.work.abort(Cancelled())
        with self._lock:
            steps = [*self._running, *(rerun.step for rerun in self._reruns)]
        for step in steps:
            step.cancel()
        with self._lock:
            self._has_work.notify_all()
        for thread in self._threads:
            thread.join()

    def _serve(self) -> None:
        self.here.is_serving = True
        while self._serve_once():
            pass

    def _serve_once(self) -> bool:
        with self._lock:
            while not (taken := self._take()):
                if self._is_closed and not self._unfinished:
                    self._has_work.notify_all()
                    return False
                self._idle_threads += 1
                self._has_work.wait(self._seconds_to_deadline())
                self._idle_threads -= 1
        entry, step = taken
        if step:
            self._run(entry, step)
        else:
            self._finish(entry)
        return True

    def _take(self) -> tuple[_Entry, Step | None] | None:
        """Returns work with its next step, or with None if it is finished."""
        if rerun := self._due_rerun():
            self._reruns.remove(rerun)
            return self._begin(rerun.entry, rerun.step)
        if self._waiting:
            entry = heapq.heappop(self._waiting)
            return self._begin_next(entry) or (entry, None)
        if self._is_rerunning():
            return None
        held_back = {rerun.entry for rerun in self._reruns}
        for entry in sorted(set(self._running.values()) - held_back):
            has_room = not entry.work.runs_ahead or len(self._running) < self._cores
            if has_room and (taken := self._begin_next(entry)):
                return taken
        return None

    def _due_rerun(self) -> _Rerun | None:
        is_quiet, now = not self._running and not self._waiting, time.monotonic()
        for rerun in self._reruns:
            is_overdue = rerun.deadline <= now and not self._is_rerunning()
            if is_quiet or is_overdue or rerun.step.is_cancelled:
                return rerun
        return None

    def _is_rerunning(self) -> bool:
        return any(step.reruns for step in self._running)

    def _seconds_to_deadline(self) -> float | None:
        if not self._reruns or self._is_rerunning():  # the end of that step will be noticed
            return None
        seconds = min(rerun.deadline for rerun in self._reruns) - time.monotonic()
        return min(max(0, seconds), threading.TIMEOUT_MAX)

    def _begin_next(self, entry: _Entry) -> tuple[_Entry, Step] | None:
        if not (step := entry.work.next_step()):
            return None
        entry.open_steps += 1
        return self._begin(entry, step)

    def _begin(self, entry: _Entry, step: Step) -> tuple[_Entry, Step]:
        step.was_contended = bool(self._running)
        for other in self._running:
            other.was_contended = True
        self._running[step] = entry
        self._call_a_thread()  # there may be more to take
        return entry, step

    def _call_a_thread(self) -> None:
        if self._idle_threads:
            self._has_work.notify()
        elif len(self._threads) < self._max_threads and not self._is_closed:
            thread = threading.Thread(target=self._serve, name="judge", daemon=True)
            try:
                thread.start()
            except RuntimeError:  # the system allows no more, so those that we have must do
                if not self._threads:
                    raise
                self._max_threads = len(self._threads)
            else:
                self._threads.append(thread)

    def _step_to_displace(self) -> Step | None:
        """Returns the latest step that only runs ahead, if waiting work lacks a core."""
        live = {step: entry for step, entry in self._running.items() if not step.is_cancelled}
        if len(live) + len(self._waiting) <= self._cores:
            return None
        entries = list(live.values())
        for step, entry in reversed(live.items()):
            if entry.work.runs_ahead and entries.count(entry) > 1:
                return step
        return None

    def _run(self, entry: _Entry, step: Step) -> None:
        error: BaseException | None = None
        self.here.step = step
        try:
            if step.is_cancelled:
                raise Cancelled
            step.action()
        except BaseException as raised:
            error = raised
        self.here.step = None
        if not isinstance(error, RunAgain):
            _tell(partial(entry.work.step_ended, step, error))
        with self._lock:
            del self._running[step]
            if isinstance(error, RunAgain):
                step.reruns += 1
                deadline = time.monotonic() + error.patience_seconds
                self._reruns.append(_Rerun(entry, step, deadline))
                self._has_work.notify()  # so that an idle thread knows the deadline
            else:
                entry.open_steps -= 1
                if not entry.open_steps:
                    entry.order = (-entry.work.priority, entry.order[1])
                    heapq.heappush(self._waiting, entry)

    def _finish(self, entry: _Entry) -> None:
        _tell(entry.work.finish)
        with self._lock:
            self._unfinished.remove(entry)
            if not self._unfinished:
                self._is_empty.notify_all()


def _tell(notify: Callable[[], None]) -> None:
    """Work may pass the news on to its caller's code, whose faults must not cost us a thread."""
    try:
        notify()
    except BaseException:
        import logging

        logging.getLogger("judge").exception("a callback has raised an exception")
