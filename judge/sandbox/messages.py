"""What the judge and a fork server say to each other."""

import marshal
import os
import socket
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

Limit = Literal["", "cpu", "wall", "starved", "memory", "output", "files", "tasks", "request"]

MAX_FILES = 10_000
MAX_TASKS = max(64, (os.cpu_count() or 1) + 32)
"""A pool starts a worker for each core of the machine, unless it is told otherwise."""

SYSTEM_PATHS = (
    *("/usr", "/bin", "/lib", "/lib32", "/lib64", "/nix/store"),
    *("/etc/alternatives", "/etc/ld.so.cache", "/etc/localtime"),
)
"""Every program may read these."""

SMALL_STACK = "ulimit -s"
OUT_OF_MEMORY = "the system ran out of memory"


class Command(NamedTuple):
    argv: tuple[str, ...]
    stdout: str
    """Where to save the output. Collected files are saved beside it."""
    cpu_ms: int
    wall_ms: int
    """Waiting for a core, the disk or the other side of a dialogue does not count towards this."""
    memory_bytes: int
    output_bytes: int
    """Bounds the standard output, and also all new files together."""
    stdin: str = ""
    files: tuple[tuple[str, str], ...] = ()
    """Copied into the fresh working folder: (name there, path here)."""
    collect: tuple[str, ...] = ()
    """Files to bring back from the working folder: names, `*` and an ending, or `folder/`."""
    env: tuple[tuple[str, str], ...] = ()
    readable: tuple[str, ...] = ()
    """Folders and files that the program may read, beyond the system's."""
    hidden: tuple[str, ...] = ()
    """Paths that stay unreadable even under one of those."""
    stack_bytes: int = 64 << 20
    tasks: int = MAX_TASKS
    """Processes and threads at one time."""
    trusts_children: bool = False
    """Lets the program handle SIGCHLD, which it could use to hide its children's time."""
    readable_version: str = ""
    """Changes when something readable is replaced, so that the sandbox looks it up again."""
    expected: str = ""
    """A file. An output that is a copy of it is not saved."""
    warm_words: int = 0
    """If not 0, so many of the first words start CPython, and a warm one may be forked instead."""
    warm_modules: tuple[str, ...] = ()
    """What that one imports first. It is trusted with those of the `files` that are among them."""
    grace_ms: int = 0
    """The last part of `cpu_ms`, in which the program has already passed its limit."""

    @property
    def view(self) -> object:
        """Commands with equal views see the same file system."""
        return self.readable, self.hidden, self.readable_version

    def started_afresh(self) -> "Command":
        return self._replace(warm_words=0)


class Run(NamedTuple):
    """What happened. What it means is for the caller to say."""

    status: int
    """The exit status, or minus the signal that ended the program."""
    stopped_by: Limit
    cpu_ms: float
    wall_ms: float
    memory_kib: int
    stderr: bytes
    """The beginning and the end, if it was long."""
    collected: dict[str, str] = {}
    """From the name in the working folder to the path where the file was saved."""
    left: tuple[str, ...] = ()
    """The first names that the program added to its folder, links and the like included."""
    refused_calls: tuple[str, ...] = ()
    """The system calls that the isolation refused."""
    left_a_zombie: bool = False
    """Whether it was idle while a child of its had ended, and had not been waited for."""
    shortages: tuple[str, ...] = ()
    """What gave the program less than the command allows it, such as `ulimit -s`."""
    is_as_expected: bool = False
    needs_fresh_start: bool = False
    """Whether it was forked from a warm interpreter, and might have ended otherwise if not."""
    level: str = ""
    """The level of isolation that it ran at."""


def send(channel: socket.socket, message: Any, descriptors: Sequence[int] = ()) -> None:
    body = marshal.dumps(message)
    data = len(body).to_bytes(4) + body
    sent = socket.send_fds(channel, [data[:1]], descriptors) if descriptors else 0
    channel.sendall(data[sent:])


def receive(channel: socket.socket) -> tuple[Any, list[int]]:
    """Returns a message and its descriptors. Raises EOFError once the other side is gone."""
    start, descriptors, _, _ = socket.recv_fds(channel, 4, 4)
    for descriptor in descriptors:
        os.set_inheritable(descriptor, False)
    size = int.from_bytes(_receive_exactly(channel, 4, start))
    return marshal.loads(_receive_exactly(channel, size)), descriptors


def _receive_exactly(channel: socket.socket, size: int, data: bytes = b"") -> bytes:
    while len(data) < size:
        if not (more := channel.recv(size - len(data))):
            raise EOFError
        data += more
    return data
