"""The kernel's interface for answering a system call that a filter has held up.

See seccomp_unotify(2).
"""

import fcntl
import os
import re
import struct
from contextlib import suppress
from typing import NamedTuple

from judge.sandbox.server.seccomp import NEW_LISTENER

_RECEIVE, _SEND, _ADD_DESCRIPTOR = 0xC0502100, 0xC0182101, 0x40182103
_NOTIFICATION = struct.Struct("=QI4xi12x6q")
_CONTINUE = 1
_MAX_PATH_BYTES = 4096
_WAIT_KILLABLE = 32


def is_supported() -> bool:
    return _kernel_version() >= (5, 9)


def listener_flags() -> int:
    """Where the kernel can, no signal interrupts a call that we have begun to carry out."""
    return NEW_LISTENER | _WAIT_KILLABLE if _kernel_version() >= (5, 19) else NEW_LISTENER


def _kernel_version() -> tuple[int, ...]:
    return tuple(int(part) for part in re.findall(r"[0-9]+", os.uname().release)[:2])


class Call(NamedTuple):
    """A system call whose thread waits for one answer."""

    listener: int
    id: int
    thread: int
    number: int
    arguments: tuple[int, ...]

    def read_memory(self, address: int, size: int) -> bytes:
        memory = os.open(f"/proc/{self.thread}/mem", os.O_RDONLY)
        try:
            return os.pread(memory, size, address)
        finally:
            os.close(memory)

    def read_path(self, address: int) -> str:
        return os.fsdecode(self.read_memory(address, _MAX_PATH_BYTES).partition(b"\0")[0])

    def add_descriptor(self, descriptor: int, flags: int) -> int:
        """Gives the caller a copy of it, and returns the copy's number."""
        request = struct.pack("=QIIII", self.id, 0, descriptor, 0, flags & os.O_CLOEXEC)
        number: int = fcntl.ioctl(self.listener, _ADD_DESCRIPTOR, bytearray(request))
        return number

    def succeed(self, result: int) -> None:
        self._answer(result, 0, 0)

    def fail(self, error: int) -> None:
        self._answer(0, -error, 0)

    def proceed(self) -> None:
        """Lets the kernel carry out the call. The caller may have changed its memory by then."""
        self._answer(0, 0, _CONTINUE)

    def _answer(self, result: int, error: int, flags: int) -> None:
        with suppress(FileNotFoundError):  # a signal has interrupted the call
            fcntl.ioctl(self.listener, _SEND, struct.pack("=QqiI", self.id, result, error, flags))


def receive_call(listener: int) -> Call | None:
    """Returns None if a signal has interrupted the call meanwhile."""
    notification = bytearray(_NOTIFICATION.size)
    try:
        fcntl.ioctl(listener, _RECEIVE, notification)
    except (FileNotFoundError, InterruptedError):
        return None
    id, thread, number, *arguments = _NOTIFICATION.unpack(notification)
    return Call(listener, id, thread, number, tuple(arguments))
