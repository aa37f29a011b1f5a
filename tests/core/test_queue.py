"""The order in which the queue runs steps. No program is run here."""

import sys
import threading
from collections import deque

import pytest

from judge.core.engines.mapping import map_on_queue
from judge.core.engines.queue import WorkQueue
from judge.core.engines.steps import RunAgain, Step, Work

pytestmark = pytest.mark.quick


class Script(Work):
    def __init__(self, *actions):
        self.actions = deque(actions)
        self.is_done = threading.Event()
        self.errors = []

    def next_step(self):
        return Step(self.actions.popleft()) if self.actions else None

    def step_ended(self, step, error):
        self.errors += [error] if error else []

    def abort(self, error):
        self.actions.clear()

    def finish(self):
        self.is_done.set()

    def wait(self):
        assert self.is_done.wait(30)
        assert not self.errors


@pytest.fixture
def queue():
    opened = WorkQueue(threads=2, cores=2)
    yield opened
    opened.close()


class Blocker:
    """An action that lasts until it is released."""

    def __init__(self):
        self.has_begun, self.is_released = threading.Event(), threading.Event()

    def __call__(self):
        self.has_begun.set()
        assert self.is_released.wait(30)


def twice(queue, second_time, patience_seconds=1000):
    """Returns an action that asks to run again, and then is `second_time`."""

    def action():
        if not queue.here.step.reruns:
            raise RunAgain(patience_seconds)
        second_time()

    return action


def test_a_second_run_waits_for_quiet_and_holds_nobody_up(queue):
    blocker, company = Blocker(), []
    queue.add(long := Script(blocker))
    blocker.has_begun.wait()
    queue.add(
        doubtful := Script(twice(queue, lambda: company.append(queue.here.step.was_contended)))
    )
    queue.add(later := Script(lambda: None))
    later.wait()
    assert company == []
    blocker.is_released.set()
    doubtful.wait()
    long.wait()
    assert company == [False]


def test_new_work_does_not_wait_for_a_second_run(queue):
    blocker = Blocker()
    queue.add(doubtful := Script(twice(queue, blocker)))
    blocker.has_begun.wait()
    queue.add(later := Script(lambda: None))
    later.wait()
    blocker.is_released.set()
    doubtful.wait()


def test_a_second_run_does_not_wait_for_ever(queue):
    blocker = Blocker()
    queue.add(long := Script(blocker))
    blocker.has_begun.wait()
    queue.add(Script(twice(queue, blocker.is_released.set, patience_seconds=0.05)))
    long.wait()


def test_work_that_fails_to_finish_costs_no_thread(queue, caplog):
    for _ in range(3):
        broken = Script(lambda: None)
        broken.finish = sys.exit
        queue.add(broken)
    queue.wait_until_empty()
    assert map_on_queue(queue, abs, [-1]) == [1]
    assert caplog.text.count("a callback has raised") == 3


def test_mapping_keeps_the_order_and_raises_the_earliest_error(queue):
    assert map_on_queue(queue, abs, range(-50, 0)) == list(range(50, 0, -1))
    later_has_failed = threading.Event()

    def fail(number):
        if number == 0:
            later_has_failed.wait(30)
        later_has_failed.set()
        raise ValueError(number)

    with pytest.raises(ValueError, match="0"):
        map_on_queue(queue, fail, range(9))


def test_mapping_within_a_step_does_not_wait_for_threads(queue):
    def inner(number):
        return sum(map_on_queue(queue, abs, [number, -1]))

    assert map_on_queue(queue, inner, range(5)) == [1, 2, 3, 4, 5]
