"""One run from start to finish: prepare, fork, watch, end every process, collect."""

import errno
import os
import select
import signal
import socket
import stat
import sys
import time
from contextlib import ExitStack, suppress
from typing import NamedTuple

from judge.sandbox.messages import Command, Limit, Run, receive
from judge.sandbox.server import launch
from judge.sandbox.server.folder import Unmeasurable, copy_file, open_nameless_file, save, walk
from judge.sandbox.server.isolation import Isolation
from judge.sandbox.server.shortages import Shortages
from judge.sandbox.server.wall_clock import WallClock
from judge.sandbox.server.watch import Stderr, Watch

_POLL_SECONDS = 0.01
_MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024
_NAMES_REPORTED = 20


class _Exit(NamedTuple):
    status: int
    cpu_ms: float
    peak_bytes: int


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
        with ExitStack() as streams:
            for descriptor in dialogue:
                streams.callback(os.close, descriptor)
            folder = self._isolation.open_folder(command)
            cleanup.callback(self._isolation.close_folder)
            placed = self._place(command, folder)
            stdin = open_nameless_file(self._isolation.scratch, command.stdin or os.devnull)
            stdout = open_nameless_file(self._isolation.scratch)
            stderr = Stderr()
            for descriptor in (stdin, stdout, stderr.reader, stderr.writer):
                cleanup.callback(os.close, descriptor)

            self._isolation.begin_run(command)
            self._shortages.begin_run()
            watch = Watch(command, self._isolation, folder, placed, stdout, WallClock(dialogue[2:]))
            reader, writer = dialogue[:2] or (stdin, stdout)
            run = self._supervise(command, (reader, writer, stderr.writer), stderr, watch)
        with suppress(BlockingIOError):
            raise OSError(os.read(self._start_errors, 4096).decode(errors="replace"))
        save(stdout, command.stdout)
        if run.stopped_by:
            return run
        if self._isolation.shares_disk:
            _require_room(folder, command.output_bytes if run.status else 0)
        return _collect(run, command, folder, placed)

    def _place(self, command: Command, folder: str) -> dict[str, int]:
        """Copies the files in, and returns their sizes."""
        sizes: dict[str, int] = {}
        for name, source in command.files:
            *parents, _ = name.split("/")
            for depth in range(len(parents)):
                if (parent := "/".join(parents[: depth + 1])) not in sizes:
                    os.mkdir(f"{folder}/{parent}")
                    sizes[parent] = 0
            copy_file(source, f"{folder}/{name}")
            sizes[name] = os.path.getsize(source)
        for name in sizes:
            self._isolation.hand_over(f"{folder}/{name}")
        return sizes

    def _supervise(
        self, command: Command, streams: tuple[int, int, int], stderr: Stderr, watch: Watch
    ) -> Run:
        spawned = None if self._hosted else self._isolation.spawn(command, streams)
        if not (pid := spawned or os.fork()):
            launch.become(
                command,
                self._isolation,
                streams,
                self._ignored_signals,
                self._start_error_writer,
                self._hosted,
            )
        ended: dict[int, _Exit] = {}
        try:
            stopped_by = self._wait(pid, stderr, watch, ended)
        finally:
            self._end_all(pid, ended)
        wall_ms = watch.clock.elapsed_ms()
        while stderr.drain():
            pass
        # What was polled covers the processes that are not ours to reap.
        cpu_ms = max(watch.cpu_ms, sum(process.cpu_ms for process in ended.values()))
        memory = max(watch.peak_bytes, *(process.peak_bytes for process in ended.values()))
        stopped_by = watch.output_limit() or watch.folder_limit() or stopped_by
        if not stopped_by and memory > command.memory_bytes:
            stopped_by = "memory"
        status = ended[pid].status
        if not stopped_by and status == -signal.SIGXFSZ:  # in a file that is gone by now
            stopped_by = "output"
        return Run(
            status,
            stopped_by,
            cpu_ms,
            wall_ms,
            memory >> 10,
            stderr.excerpt(),
            refused_calls=self._isolation.refused_calls(),
            left_a_zombie=stopped_by == "wall" and watch.clock.has_seen_zombie(),
            shortages=self._shortages.find_in_run(command, 0 if stopped_by else status),
        )

    def _wait(self, pid: int, stderr: Stderr, watch: Watch, ended: dict[int, _Exit]) -> Limit:
        watched = [self._child_ended, stderr.reader, self._channel.fileno()]
        next_poll = time.monotonic() + _POLL_SECONDS
        while True:
            requests = self._isolation.request_descriptors()
            ready = _wait_for_input([*watched, *requests], next_poll - time.monotonic())
            for descriptor in ready.keys() & requests:
                has_hung_up = bool(ready[descriptor] & select.POLLHUP)
                self._isolation.answer_request(descriptor, has_hung_up)
            if self._channel.fileno() in ready:
                receive(self._channel)  # unless it is gone, the judge says only "stop" now
                return "request"
            if stderr.reader in ready:
                stderr.drain()
            if self._child_ended in ready:
                os.read(self._child_ended, 4096)
                if _reap(pid, os.WNOHANG, ended):
                    return ""
            if time.monotonic() >= next_poll:
                if limit := watch.poll():
                    return limit
                next_poll = time.monotonic() + _POLL_SECONDS

    def _end_all(self, pid: int, ended: dict[int, _Exit]) -> None:
        """Orphans become our children, so when we have none, nothing is left."""
        self._isolation.kill_strays()
        if pid not in ended:
            os.kill(pid, signal.SIGKILL)  # it may not have its own group yet
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)
        with suppress(ChildProcessError):
            while True:
                if not _reap(-1, os.WNOHANG, ended):
                    self._isolation.kill_strays()
                    _reap(-1, 0, ended)


def _reap(pid: int, options: int, ended: dict[int, _Exit]) -> bool:
    pid, status, usage = os.wait4(pid, options)
    if pid:
        cpu_ms = (usage.ru_utime + usage.ru_stime) * 1000
        ended[pid] = _Exit(
            os.waitstatus_to_exitcode(status), cpu_ms, usage.ru_maxrss * _MAXRSS_UNIT
        )
    return bool(pid)


def _wait_for_input(descriptors: list[int], seconds: float) -> dict[int, int]:
    """Returns the events of each descriptor that is ready."""
    poller = select.poll()
    for descriptor in descriptors:
        poller.register(descriptor, select.POLLIN)
    return dict(poller.poll(max(0, seconds) * 1000))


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
