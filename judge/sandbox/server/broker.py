"""Answers the system calls that a filter cannot judge by their numbers alone.

`chmod` is harmless in the working folder, and nowhere else. Libraries make temporary files and
semaphores in /tmp and /dev/shm, whatever TMPDIR says. The server does such things on the
program's behalf, always in the working folder, where they count towards its limits.

A program can rewrite a path after we have read it. So a call is only ever handed back to the
kernel if it would be safe with any path.
"""

import ctypes
import errno
import os
import re
import socket
import stat
import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from judge.sandbox.server import linux, procfs, seccomp
from judge.sandbox.server.notifications import Call

_TEMPORARY_FILE = re.compile(r"/(tmp|dev/shm)/+([^/]+)")
_OWN_DESCRIPTOR = re.compile(r"/proc/self/fd/([0-9]{1,9})")
_KEPT_OPEN_FLAGS = os.O_RDWR | os.O_CREAT | os.O_EXCL | os.O_TRUNC | os.O_APPEND

_AT_FDCWD, _AT_SYMLINK_NOFOLLOW = -100, 0x100
_OPENAT2, _RESOLVE_NO_MAGICLINKS, _RESOLVE_BENEATH = 437, 2, 8
_NAME_CACHE_PROBE = (socket.AF_UNIX, socket.SOCK_STREAM | os.O_CLOEXEC | os.O_NONBLOCK)
"""How libc looks for nscd, whenever a user's name is looked up."""
_TWO_TIMESPECS = struct.calcsize("4l")


class _Refused(Exception):
    """The call is not allowed. The argument, if any, says under what condition."""


class Broker:
    """Serves one run."""

    def __init__(self, folder: str, hand_over: Callable[[str], None], largest_file: int) -> None:
        self.refused: dict[str, None] = {}
        """The calls that were refused, in order."""
        self.has_acted = False
        """Whether it may have carried out a call itself."""
        self._folder = folder
        self._hand_over = hand_over
        self._largest_file = largest_file

    def answer(self, call: Call) -> None:
        name = seccomp.name_of(call.number)
        had_acted, self.has_acted = self.has_acted, True
        try:
            result = self._perform(name, call)
        except _Refused as refusal:
            self.refused[" ".join((name, *refusal.args))] = None
            call.fail(errno.EPERM)
        except OSError as error:
            call.fail(error.errno or errno.EPERM)
        else:
            if result is None:
                self.has_acted = had_acted
                call.proceed()
            else:
                call.succeed(result)

    def _perform(self, name: str, call: Call) -> int | None:
        """Returns the call's result, or None to leave the call to the kernel."""
        first, second, third, fourth, *_ = call.arguments
        match name:
            case "open":
                return self._open_temporary(call, first, second)
            case "openat":
                return self._open_temporary(call, second, third)
            case "link":
                return self._link_temporary(call, first, second)
            case "linkat":
                return self._link_temporary(call, second, fourth)
            case "unlink":
                return self._unlink_temporary(call, first)
            case "unlinkat":
                return self._unlink_temporary(call, second)
            case "chmod":
                return self._chmod(call, _AT_FDCWD, first, second)
            case "fchmod":
                return self._chmod(call, first, 0, second)
            case "fchmodat":
                return self._chmod(call, first, second, third)
            case "utimensat":
                return self._set_times(call, first, second, third, fourth)
            case "truncate":
                return self._truncate(call, first, second)
            case "setsid" | "setpgid":
                self.refused[name] = None
                return 0
            case "socket" if (first, second) == _NAME_CACHE_PROBE:
                raise OSError(errno.EPERM, "libc does without, so this explains no failure")
            case "prctl" if call.thread in procfs.INTERPRETERS:
                return None
            case "mmap":
                raise _Refused("of shared anonymous memory")
        if name not in (*seccomp.SIGNAL_CALLS.split(), "sched_setaffinity"):
            raise _Refused
        if not _is_own_process(name, _as_int(first)):
            raise _Refused("of a process that is not the program's own")
        return None

    def _open_temporary(self, call: Call, address: int, flags: int) -> int | None:
        if not (path := self._temporary_path(call, address)):
            return None
        if flags & os.O_ACCMODE != os.O_RDWR:
            # It could not be read back, since opening a file to read it is not held up.
            raise _Refused("of a file outside the working folder")
        file = os.open(path, flags & _KEPT_OPEN_FLAGS | os.O_NOFOLLOW, 0o600)
        try:
            self._hand_over(f"/proc/self/fd/{file}")
            return call.add_descriptor(file, flags)
        finally:
            os.close(file)

    def _link_temporary(self, call: Call, old_address: int, new_address: int) -> int | None:
        old, new = (self._temporary_path(call, address) for address in (old_address, new_address))
        if not (old and new):
            return None
        linux.call("linkat", _AT_FDCWD, old, _AT_FDCWD, new, 0)
        return 0

    def _unlink_temporary(self, call: Call, address: int) -> int | None:
        if not (path := self._temporary_path(call, address)):
            return None
        os.unlink(path)
        return 0

    def _temporary_path(self, call: Call, address: int) -> str | None:
        """Returns the file in the working folder that stands for one in /tmp or /dev/shm."""
        try:
            found = _TEMPORARY_FILE.fullmatch(call.read_path(address))
        except OSError:
            return None
        return f"{self._folder}/.{os.path.basename(found[1])}.{found[2]}" if found else None

    def _chmod(self, call: Call, start: int, address: int, mode: int) -> int:
        with self._own_file(call, start, address) as path:
            # A folder stays readable, or its size could not be measured.
            kept = stat.S_IRUSR | stat.S_IXUSR if os.path.isdir(path) else 0
            os.chmod(path, mode & 0o777 | kept)
        return 0

    def _set_times(self, call: Call, start: int, address: int, times: int, flags: int) -> int:
        open_flags = os.O_NOFOLLOW if flags & _AT_SYMLINK_NOFOLLOW else 0
        with self._own_file(call, start, address, open_flags) as path:
            given = call.read_memory(times, _TWO_TIMESPECS) if times else b""
            timespecs = given.ljust(_TWO_TIMESPECS, b"\0") if times else None
            linux.call("utimensat", _AT_FDCWD, path, timespecs, 0)
        return 0

    def _truncate(self, call: Call, address: int, size: int) -> int:
        with self._own_file(call, _AT_FDCWD, address) as path:
            # One byte too many is enough to get the verdict, and no more is ever granted.
            os.truncate(path, min(size, self._largest_file + 1))
        return 0

    @contextmanager
    def _own_file(self, call: Call, start: int, address: int, flags: int = 0) -> Iterator[str]:
        """Yields a path that leads to the file meant, however the program renames things.

        `start` is the descriptor that a relative path starts from, or with no path the file.
        """
        process, start = f"/proc/{call.thread}", _as_int(start)
        try:
            path = call.read_path(address) if address else None
        except PermissionError:
            raise _Refused("on a system that lets no process read another's memory") from None
        if path and (found := _OWN_DESCRIPTOR.fullmatch(path)):
            path, start = None, int(found[1])
        if path is None:
            file = os.open(f"{process}/fd/{start}", os.O_PATH)
        elif path.startswith("/"):
            file = self._open_inside(os.readlink(f"{process}/root").rstrip("/") + path, flags)
        else:
            link = f"{process}/cwd" if start == _AT_FDCWD else f"{process}/fd/{start}"
            file = self._open_inside(f"{os.readlink(link)}/{path}", flags)
        try:
            self._relative(os.readlink(f"/proc/self/fd/{file}"))
            yield f"/proc/self/fd/{file}"
        finally:
            os.close(file)

    def _open_inside(self, path: str, flags: int) -> int:
        """Never looks outside the working folder, so that no error tells what exists there."""
        relative = self._relative(path)
        resolving = _RESOLVE_BENEATH | _RESOLVE_NO_MAGICLINKS
        how = struct.pack("QQQ", os.O_PATH | os.O_CLOEXEC | flags, 0, resolving)
        folder = os.open(self._folder, os.O_PATH)
        try:
            return linux.call("syscall", _OPENAT2, folder, relative, how, len(how))
        except OSError as error:
            if error.errno == errno.EXDEV:
                raise _Refused("of a file outside the working folder") from None
            raise
        finally:
            os.close(folder)

    def _relative(self, path: str) -> str:
        if not f"{path}/".startswith(f"{self._folder}/"):
            raise _Refused("of a file outside the working folder")
        return "." + path.removeprefix(self._folder)


def _is_own_process(call_name: str, target: int) -> bool:
    """The program has a process group of its own, which it cannot leave.

    Raises ProcessLookupError, as the kernel would, if there is no such process.
    """
    if call_name == "kill" and target == 0:
        return True
    if target > 0:
        os.getpgid(target)
    return procfs.is_descendant(abs(target))


def _as_int(argument: int) -> int:
    """The kernel ignores the upper half of a register that holds an int."""
    return ctypes.c_int(argument).value
