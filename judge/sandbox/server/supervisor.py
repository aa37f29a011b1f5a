"""One run from start to finish: prepare, fork, watch, end every process, collect."""

import errno
import os
import signal
import socket
import stat
import time
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, suppress

from judge.sandbox.messages import Command, Limit, Run, receive
from judge.sandbox.server import launch
from judge.sandbox.server.folder import (
    Unmeasurable,
    copy_file,
    is_copy,
    open_nameless_file,
    save,
    walk,
)
from judge.sandbox.server.isolation import Isolation
from judge.sandbox.server.processes import Child, Process
from judge.sandbox.server.shortages import Shortages
from judge.sandbox.server.wall_clock import WallClock
from judge.sandbox.server.warm import Interpreters
from judge.sandbox.server.watch import Stderr, Watch

_POLL_SECONDS = 0.01
_NAMES_REPORTED = 20


class Supervisor:
    def __init__(
        self,
        isolation: Isolation,
        shortages: Shortages,
        channel: socket.socket,
        hosted: launch.Hosted | None,
    ) -> None:
        self._isolation = isolation
        self._shortages = shortages
        self._channel = channel
        self._hosted = hosted
        self._interpreters = Interpreters(isolation, self._fork)
        self._start_errors, self._start_error_writer = _open_nonblocking_pipe()
        self._child_ended, wake = _open_nonblocking_pipe()
        self._ignored_signals = launch.inherited_signals()
        signal.pthread_sigmask(signal.SIG_SETMASK, ())
        signal.signal(signal.SIGCHLD, lambda *_: None)
        signal.set_wakeup_fd(wake, warn_on_full_buffer=False)

    def run(self, command: Command, dialogue: list[int], cleanup: ExitStack) -> Run:
        """`dialogue`, if any, is the standard input and output, then the wall clock's reports.

        What the judge need not wait for is left to `cleanup`.
        """
        try:
            interpreter = self._interpreters.find(command, bool(dialogue))
            folder = self._isolation.open_folder(command)
            cleanup.callback(self._isolation.close_folder)
            placed = self._place(command, folder)
            stdin = open_nameless_file(self._isolation.scratch, command.stdin or os.devnull)
            stdout = open_nameless_file(self._isolation.scratch)
            stderr = Stderr()
            cleanup.callback(_close_all, (stdin, stdout, stderr.reader, stderr.writer))

            self._isolation.begin_run(command)
            self._shortages.begin_run()
            watch = Watch(command, self._isolation, folder, placed, stdout, WallClock(dialogue[2:]))
            streams = (*(dialogue[:2] or (stdin, stdout)), stderr.writer)
            if interpreter:
                interpreter.fork(command, streams)
                run = interpreter.settle(
                    command, self._supervise(command, interpreter, stderr, watch)
                )
            else:
                run = self._supervise(command, self._start(command, streams), stderr, watch)
        finally:
            _close_all(dialogue)
        with suppress(BlockingIOError):
            raise OSError(os.read(self._start_errors, 4096).decode(errors="replace"))
        if command.expected and is_copy(stdout, command.expected):
            run = run._replace(is_as_expected=True)
        else:
            save(stdout, command.stdout)
        if run.stopped_by:
            return run
        if self._isolation.shares_disk:
            _require_room(folder, command.output_bytes if run.status else 0)
        return _collect(run, command, folder, placed)

    def _place(self, command: Command, folder: str) -> dict[str, int]:
        """Puts the files in, and returns their sizes."""
        sizes: dict[str, int] = {}
        for name, source in command.files:
            *parents, _ = name.split("/")
            for depth in range(len(parents)):
                if (parent := "/".join(parents[: depth + 1])) not in sizes:
                    os.mkdir(f"{folder}/{parent}")
                    self._isolation.hand_over(f"{folder}/{parent}")
                    sizes[parent] = 0
            if command.argv[0] == f"./{name}":
                self._isolation.place_program(source, f"{folder}/{name}")
            else:
                self._isolation.place_file(source, f"{folder}/{name}")
            sizes[name] = os.path.getsize(source)
        return sizes

    def _start(self, command: Command, streams: Sequence[int]) -> Child:
        spawned = None if self._hosted else self._isolation.spawn(command, streams)
        return Child(self._isolation, spawned or self._fork(command, streams))

    def _fork(self, command: Command, streams: Sequence[int]) -> int:
        if not (pid := os.fork()):
            launch.become(
                command,
                self._isolation,
                streams,
                self._ignored_signals,
                self._start_error_writer,
                self._hosted,
            )
        return pid

    def _supervise(self, command: Command, process: Process, stderr: Stderr, watch: Watch) -> Run:
        try:
            stopped_by = self._wait(process, stderr, watch)
        finally:
            exit = process.finish()
        wall_ms = watch.clock.elapsed_ms()
        while stderr.drain():
            pass
        # What was polled covers the processes that are not ours to reap.
        cpu_ms = max(watch.cpu_ms, exit.cpu_ms)
        memory = max(watch.peak_bytes, exit.peak_bytes)
        stopped_by = watch.output_limit() or watch.folder_limit() or stopped_by
        if not stopped_by and memory > command.memory_bytes:
            stopped_by = "memory"
        if not stopped_by and exit.status == -signal.SIGXFSZ:  # in a file that is gone by now
            stopped_by = "output"
        return Run(
            exit.status,
            stopped_by,
            cpu_ms,
            wall_ms,
            memory >> 10,
            stderr.excerpt(),
            refused_calls=self._isolation.refused_calls(),
            left_a_zombie=stopped_by == "wall" and watch.clock.has_seen_zombie(),
            shortages=self._shortages.find_in_run(command, 0 if stopped_by else exit.status),
        )

    def _wait(self, process: Process, stderr: Stderr, watch: Watch) -> Limit:
        channel = self._channel.fileno()
        endings = (self._child_ended, *process.reports)
        next_poll = time.monotonic() + _POLL_SECONDS
        while True:
            seconds = next_poll - time.monotonic()
            ready = self._isolation.wait_for_input((*endings, stderr.reader, channel), seconds)
            if channel in ready:
                receive(self._channel)  # unless it is gone, the judge says only "stop" now
                return "request"
            if stderr.reader in ready:
                stderr.drain()
            if self._child_ended in ready:
                os.read(self._child_ended, 4096)
            if not ready.keys().isdisjoint(endings) and process.has_ended():
                return ""
            if time.monotonic() >= next_poll:
                if limit := watch.poll():
                    return limit
                next_poll = time.monotonic() + _POLL_SECONDS


def _close_all(descriptors: Iterable[int]) -> None:
    for descriptor in descriptors:
        os.close(descriptor)


def _open_nonblocking_pipe() -> tuple[int, int]:
    ends = os.pipe()
    for end in ends:
        os.set_blocking(end, False)
    return ends


def _require_room(folder: str, needed: int) -> None:
    """A program that may have met a full disk has not had a fair run."""
    disk = os.statvfs(folder)
    if disk.f_bavail * disk.f_frsize < max(needed, 1 << 20) or (disk.f_files and not disk.f_favail):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), folder)


def _collect(run: Run, command: Command, folder: str, placed: dict[str, int]) -> Run:
    """No process is left, so what is a regular file now stays one."""
    if not command.collect:
        return run
    endings = tuple(pattern[1:] for pattern in command.collect if pattern.startswith("*"))
    folders = tuple(pattern for pattern in command.collect if pattern.endswith("/"))
    collected: dict[str, str] = {}
    left = []
    with suppress(Unmeasurable):
        for name, status in walk(folder):
            if name not in placed:
                left.append(name)
            is_wanted = (
                name in command.collect or name.endswith(endings) or name.startswith(folders)
            )
            if stat.S_ISREG(status.st_mode) and is_wanted:
                collected[name] = f"{command.stdout}.{len(collected)}"
                os.chmod(f"{folder}/{name}", 0o600)
                copy_file(f"{folder}/{name}", collected[name])
    left.sort(key=lambda name: (name not in command.collect, name))
    return run._replace(collected=collected, left=tuple(left[:_NAMES_REPORTED]))
