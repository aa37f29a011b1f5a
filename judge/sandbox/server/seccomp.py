"""The system calls that a program is refused, compiled by libseccomp.

A deny-list that returns errors: an allow-list kills innocent programs when libc changes.
"""

import ctypes
import errno
import fcntl
import mmap
import os
import resource
import signal
import socket
import struct
from collections.abc import Iterable
from typing import NamedTuple

_ALLOW, _ERRNO = 0x7FFF0000, 0x00050000
_NOT_EQUAL, _MASKED_EQUAL = 1, 7
_FOREIGN_ARCHITECTURE_ACTION, _OPTIMISATION, _BINARY_TREE = 2, 8, 2
_CLONE_NEWUSER = 0x10000000
_F_SETOWN_EX, _PR_SET_DUMPABLE = 15, 4
_PRETEND_SUCCESS = 0

OWN_ROOT_AND_FOLDER = 0x200
"""CLONE_FS."""


class Rule(NamedTuple):
    calls: str
    """Names or numbers, with spaces between."""
    error: int = errno.EPERM
    conditions: tuple[bytes, ...] = ()


def differs(argument: int, value: int) -> bytes:
    return struct.pack("IIQQ", argument, _NOT_EQUAL, value, 0)


def equals(argument: int, value: int, mask: int = 0xFFFFFFFF) -> bytes:
    """The default mask leaves out the bits that the kernel ignores in an int."""
    return struct.pack("IIQQ", argument, _MASKED_EQUAL, mask, value)


def has(argument: int, flags: int) -> bytes:
    return equals(argument, flags, flags)


def when(calls: str, *conditions: bytes) -> Rule:
    return Rule(calls, errno.EPERM, conditions)


FOR_SERVER_AND_PROGRAMS = (
    # The network, and other programs' sockets: a datagram pair can send to any path.
    Rule("socket connect bind"),
    when("socketpair", equals(1, socket.SOCK_DGRAM, 0xE)),
    # Other processes.
    Rule("ptrace process_vm_readv process_vm_writev process_madvise kcmp"),
    Rule("setpriority ioprio_set migrate_pages move_pages"),
    when(
        "prlimit64 sched_setaffinity sched_setscheduler sched_setparam sched_setattr", differs(0, 0)
    ),
    *(when("fcntl", equals(1, op)) for op in (fcntl.F_SETOWN, _F_SETOWN_EX, fcntl.F_SETLEASE)),
    # File system controls ("f", "X"), and socket ones, which can aim a signal.
    *(when("ioctl", equals(1, family << 8, 0xFF00)) for family in (ord("f"), ord("X"), 0x89)),
    # State that outlives a run, and memory that no process is charged for.
    Rule("shmget shmat shmctl msgget msgsnd msgrcv msgctl semget semop semtimedop semctl"),
    Rule("mq_open mq_unlink add_key request_key keyctl"),
    Rule("setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr"),
    Rule("utime utimes futimesat utimensat truncate"),
    Rule("fallocate", errno.EOPNOTSUPP),
    # New privileges, and parts of the kernel that no solution needs.
    when("unshare", differs(0, OWN_ROOT_AND_FOLDER)),
    Rule("setns bpf perf_event_open userfaultfd syslog fanotify_init inotify_add_watch"),
    when("clone", has(0, _CLONE_NEWUSER)),
    # Calls whose arguments a filter cannot see, and all that came after Linux 6.5.
    # Callers take ENOSYS for an older kernel and use the older call. 447 is memfd_secret.
    Rule("io_uring_setup clone3 openat2 447", errno.ENOSYS),
    Rule("pidfd_open pidfd_getfd pidfd_send_signal", errno.ENOSYS),
    Rule(" ".join(map(str, range(452, 512))), errno.ENOSYS),
)
"""Installed once, since a long filter takes time to load."""

FOR_PROGRAMS = (
    Rule("chmod fchmod fchmodat chown fchown lchown fchownat memfd_create sendmsg sendmmsg"),
    when("mmap", has(3, mmap.MAP_SHARED | mmap.MAP_ANONYMOUS)),
    when("prctl", equals(0, _PR_SET_DUMPABLE)),
    # A spawned program's limit on file size is only a soft one.
    when("setrlimit", equals(0, resource.RLIMIT_FSIZE)),
    when("prlimit64", equals(1, resource.RLIMIT_FSIZE), differs(2, 0)),
    # All processes stay in one group, which a single signal ends.
    Rule("setsid setpgid", _PRETEND_SUCCESS),
)

KEEP_CHILDREN_COUNTED = Rule(
    "rt_sigaction", _PRETEND_SUCCESS, (equals(0, signal.SIGCHLD), differs(1, 0))
)
"""The time of children is lost to accounting if their parent ignores SIGCHLD."""

_library = ctypes.CDLL("libseccomp.so.2")
_library.seccomp_init.restype = ctypes.c_void_p


def compile_filter(rules: Iterable[Rule]) -> bytes:
    context = ctypes.c_void_p(_library.seccomp_init(ctypes.c_uint32(_ALLOW)))
    _check(_library.seccomp_attr_set(context, _FOREIGN_ARCHITECTURE_ACTION, _ERRNO | errno.ENOSYS))
    _library.seccomp_attr_set(context, _OPTIMISATION, _BINARY_TREE)  # only if it is new enough
    for calls, error, conditions in rules:
        for call in calls.split():
            number = int(call) if call.isdigit() else number_of(call)
            joined = b"".join(conditions)
            _check(
                _library.seccomp_rule_add_array(
                    context, _ERRNO | error, number, len(conditions), joined
                )
            )
    reader, writer = os.pipe()
    with open(reader, "rb") as program:
        with open(writer, "wb"):
            _check(_library.seccomp_export_bpf(context, writer))
        _library.seccomp_release(context)
        return program.read()


def number_of(call: str) -> int:
    number: int = _library.seccomp_syscall_resolve_name(call.encode())
    if number == -1:
        raise OSError(f"libseccomp is too old to know {call}")
    return number


def _check(result: int) -> None:
    if result < 0:
        raise OSError(-result, f"libseccomp: {os.strerror(-result)}")
