"""A thread of the server that is confined as programs are, so that it can start them directly.

Forking an interpreter, and loading a system call filter in each child, cost three times what
a small program does. Linux keeps the root, the user, the capabilities and the filter for each
thread apart, and a child inherits those of the thread that spawns it.
"""

import _thread
import os
import signal
from collections.abc import Callable, Sequence
from typing import Any, TypeVar, cast

from judge.sandbox.messages import Command

T = TypeVar("T")

_ALL_SIGNALS = signal.valid_signals() - {signal.SIGKILL, signal.SIGSTOP}


class Launcher:
    def __init__(self, confine: Callable[[], None], folder: str) -> None:
        """`folder` is the working folder, as the confined thread sees it."""
        self._folder = folder
        self._asked, self._answered = _thread.allocate_lock(), _thread.allocate_lock()
        self._asked.acquire()
        self._answered.acquire()
        _thread.start_new_thread(self._serve, ())
        self._call(confine)

    def spawn(self, command: Command, streams: Sequence[int]) -> int:
        def start() -> int:
            os.chdir(self._folder)
            try:
                return os.posix_spawn(
                    command.argv[0],
                    command.argv,
                    dict(command.env, HOME=self._folder, TMPDIR=self._folder),
                    file_actions=[(os.POSIX_SPAWN_DUP2, fd, at) for at, fd in enumerate(streams)],
                    setsigdef=_ALL_SIGNALS,
                    setsigmask=(),
                )
            except ValueError as error:
                raise OSError(str(error)) from None
            finally:
                os.chdir("/")  # or the folder's memory would outlast the run

        try:
            return self._call(start)
        except OSError as error:
            raise OSError(f"cannot start {command.argv[0]}: {error}") from None

    def _call(self, work: Callable[[], T]) -> T:
        self._work: Callable[[], Any] = work
        self._asked.release()
        self._answered.acquire()
        if isinstance(self._result, BaseException):
            raise self._result
        return cast(T, self._result)

    def _serve(self) -> None:
        signal.pthread_sigmask(signal.SIG_BLOCK, _ALL_SIGNALS)
        while self._asked.acquire():
            try:
                self._result: object = self._work()
            except BaseException as error:
                self._result = error
            self._answered.release()
