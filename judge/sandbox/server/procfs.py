"""Measures the server's descendants through /proc: a hundred times cheaper than psutil."""

import os
import stat
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from judge.sandbox.server.isolation import Usage

_PAGE_BYTES = os.sysconf("SC_PAGE_SIZE")
_TICK_MS = 1000 / os.sysconf("SC_CLK_TCK")
_GONE = (FileNotFoundError, ProcessLookupError)

INTERPRETERS: set[int] = set()
"""The server's warm interpreters. They are not part of a program, but their children are."""


def require_support() -> None:
    os.stat(f"/proc/self/task/{os.getpid()}/children")


def machine_tasks() -> int:
    return int(_read("/proc/loadavg").split()[3].split(b"/")[1])


def usage(memory_limit: int, task_limit: int) -> Usage:
    cpu_ms, tasks, resident = 0.0, 0, {}
    for pid, threads in _descendants():
        if (tasks := tasks + len(threads)) > task_limit:
            break  # a fork bomb grows faster than it can be listed
        # Once the main thread has exited, only a live one shows the memory.
        thread = f"/proc/{pid}/task/{threads[-1]}"
        with suppress(OSError):
            fields = _read(f"{thread}/stat").rpartition(b")")[2].split()
            reaped_children_ms = (int(fields[13]) + int(fields[14])) * _TICK_MS
            cpu_ms += reaped_children_ms + time.clock_gettime(_cpu_clock(pid)) * 1000
            resident[thread] = int(fields[21]) * _PAGE_BYTES
    memory = sum(resident.values())
    if memory > memory_limit and len(resident) > 1:
        memory = sum(_proportional_bytes(thread, rss) for thread, rss in resident.items())
    return Usage(cpu_ms, memory, tasks)


class Thread(NamedTuple):
    process: int
    state: bytes
    """R if it runs or wants to, and D if it waits for the disk."""
    run_ns: int
    queued_ns: int
    """Its time spent waiting for a core. A wait is added only once it is over."""


def program_threads() -> dict[str, Thread]:
    found = {}
    for pid, threads in _descendants():
        for thread in threads:
            with suppress(*_GONE):
                state = _read(f"/proc/{pid}/task/{thread}/stat").rpartition(b") ")[2][:1]
                found[thread] = Thread(pid, state, *_schedule(f"/proc/{pid}/task/{thread}"))
    return found


def server_queued_ns() -> int:
    return _schedule("/proc/self")[1]


def server_has_only_interpreters() -> bool:
    children = _read(f"/proc/self/task/{os.getpid()}/children")
    return INTERPRETERS.issuperset(map(int, children.split()))


def resident_bytes(pid: int) -> int:
    return int(_read(f"/proc/{pid}/statm").split()[1]) * _PAGE_BYTES


def is_descendant(thread: int) -> bool:
    return any(str(thread) in threads for _, threads in _descendants())


def user_tasks() -> int:
    """Counts the threads of all this user's processes."""
    count = 0
    for entry in os.scandir("/proc"):
        with suppress(OSError):
            if entry.name.isdigit() and entry.stat().st_uid == os.getuid():
                count += len(os.listdir(f"{entry.path}/task"))
    return count


def out_of_memory_kills() -> int:
    """Counts the processes that the system has killed for want of memory since it started."""
    with suppress(OSError, IndexError):
        return int(_read("/proc/vmstat").partition(b"\noom_kill ")[2].split()[0])
    return 0


def unlinked_bytes(folder: str) -> int:
    device, sizes = os.stat(folder).st_dev, {}
    for pid, threads in _descendants():
        with suppress(OSError):
            for entry in list(os.scandir(f"/proc/{pid}/task/{threads[-1]}/fd")):
                file = entry.stat()
                if stat.S_ISREG(file.st_mode) and file.st_dev == device and not file.st_nlink:
                    sizes[file.st_ino] = file.st_size
    return sum(sizes.values())


def _descendants() -> Iterator[tuple[int, list[str]]]:
    """Yields each with its threads, parents first, so that a reaped child never counts twice."""
    server = os.getpid()
    pending, seen = [server], set()
    while pending:
        if (pid := pending.pop()) in seen:
            continue
        seen.add(pid)
        with suppress(*_GONE):
            threads = os.listdir(f"/proc/{pid}/task")
            if pid != server and pid not in INTERPRETERS and threads:
                yield pid, threads
            for thread in threads:
                with suppress(*_GONE):
                    pending += map(int, _read(f"/proc/{pid}/task/{thread}/children").split())


def _schedule(thread: str) -> tuple[int, int]:
    """Returns its time on a core and its time waiting for one, or zeros if none is kept."""
    try:
        run_ns, queued_ns, _ = _read(f"{thread}/schedstat").split()
    except _GONE:
        return 0, 0
    return int(run_ns), int(queued_ns)


def _cpu_clock(pid: int) -> int:
    """Returns the id of the clock of all its threads' time, which is finer than `stat`."""
    return (~pid << 3) | 2


def _proportional_bytes(thread: str, resident: int) -> int:
    """Pages shared after a fork are split among the sharers."""
    try:
        _, found, rest = _read(f"{thread}/smaps_rollup").partition(b"\nPss:")
    except PermissionError:
        return resident
    except _GONE:
        return 0
    return int(rest.split()[0]) << 10 if found else 0


def _read(path: str) -> bytes:
    file = os.open(path, os.O_RDONLY)
    try:
        return os.read(file, 1 << 14)
    finally:
        os.close(file)
