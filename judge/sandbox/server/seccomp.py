"""The system calls that a program is refused, compiled by libseccomp.

A deny-list that returns errors: an allow-list kills innocent programs when libc changes.
"""

import ctypes
import errno
import mmap
import os
import resource
import signal
import socket
import struct
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from judge.sandbox.server import linux

_ALLOW, _ERRNO, _NOTIFY = 0x7FFF0000, 0x00050000, 0x7FC00000
_NOT_EQUAL, _MASKED_EQUAL = 1, 7
_FOREIGN_ARCHITECTURE_ACTION, _OPTIMISATION, _BINARY_TREE = 2, 8, 2
_CLONE_NEWUSER = 0x10000000
_F_SETOWN, _F_SETOWN_EX, _F_SETLEASE = 8, 15, 1024
_PR_SET_DUMPABLE = 4
_PRETEND_SUCCESS = 0
_SET_MODE_FILTER = 1

OWN_ROOT_AND_FOLDER = 0x200
"""CLONE_FS."""
NEW_LISTENER = 8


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


def make_rule(calls: str, *conditions: bytes) -> Rule:
    return Rule(calls, errno.EPERM, conditions)


FOR_SERVER_AND_PROGRAMS = (
    # These follow a call that is refused by name, or no ordinary program makes them.
    Rule("connect bind shmat shmctl msgsnd msgrcv msgctl semop semtimedop semctl mq_unlink"),
    Rule("process_vm_readv process_vm_writev process_madvise kcmp"),
    Rule("ioprio_set migrate_pages move_pages add_key request_key keyctl"),
    # Priorities stay as they are. Mono complains on standard output if it is told so.
    Rule("sched_setscheduler sched_setparam sched_setattr", _PRETEND_SUCCESS),
    Rule("setpriority", _PRETEND_SUCCESS, (equals(1, 0),)),
    *(make_rule("fcntl", equals(1, command)) for command in (_F_SETOWN, _F_SETOWN_EX, _F_SETLEASE)),
    # File system controls ("f", "X"), and socket ones, which can aim a signal.
    *(make_rule("ioctl", equals(1, family << 8, 0xFF00)) for family in (ord("f"), ord("X"), 0x89)),
    # Callers take this error for a file system without the feature, and do without.
    Rule("setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr", errno.EOPNOTSUPP),
    Rule("fallocate", errno.EOPNOTSUPP),
    # New privileges, and parts of the kernel that no solution needs.
    make_rule("unshare", differs(0, OWN_ROOT_AND_FOLDER)),
    Rule("setns bpf perf_event_open userfaultfd syslog fanotify_init"),
    make_rule("clone", has(0, _CLONE_NEWUSER)),
    # Calls whose arguments a filter cannot see, and all that came after Linux 6.5.
    # Callers take ENOSYS for an older kernel and use the older call. 447 is memfd_secret.
    Rule("io_uring_setup clone3 447", errno.ENOSYS),
    Rule("pidfd_open pidfd_getfd pidfd_send_signal", errno.ENOSYS),
    Rule(" ".join(map(str, range(452, 512))), errno.ENOSYS),
)
"""Installed once, since a long filter takes time to load."""

GUARDED = (
    # The broker does these itself, if they stay in the working folder.
    Rule("chmod fchmod fchmodat utimensat truncate"),
    # It refuses the others, and notes their names. First the network and other programs'
    # sockets: a datagram pair can send to any path.
    Rule("socket"),
    make_rule("socketpair", equals(1, socket.SOCK_DGRAM, 0xE)),
    # Other processes.
    Rule("ptrace inotify_add_watch"),
    make_rule("setpriority", differs(1, 0)),
    make_rule("prlimit64 sched_setaffinity", differs(0, 0)),
    # A program must stay open to measurement. Only a warm interpreter may close itself.
    make_rule("prctl", equals(0, _PR_SET_DUMPABLE), differs(1, 1)),
    # State that outlives a run, and memory that no process is charged for.
    Rule("chown fchown lchown fchownat utime utimes futimesat"),
    Rule("shmget msgget semget mq_open memfd_create"),
    make_rule("mmap", has(3, mmap.MAP_SHARED | mmap.MAP_ANONYMOUS)),
    # A spawned program's limit on file size is only a soft one.
    make_rule("setrlimit", equals(0, resource.RLIMIT_FSIZE)),
    make_rule("prlimit64", equals(1, resource.RLIMIT_FSIZE), differs(2, 0)),
    # All processes stay in one group, which a single signal ends. Most do not mind.
    Rule("setsid setpgid", _PRETEND_SUCCESS),
)
"""These go to the broker. Where there can be none, they are refused."""

REDIRECTED = (
    Rule("link linkat unlink unlinkat"),
    make_rule("open", has(1, os.O_RDWR)),
    make_rule("open", has(1, os.O_CREAT)),
    make_rule("openat", has(2, os.O_RDWR)),
    make_rule("openat", has(2, os.O_CREAT)),
)
"""These go to the broker in case they name a temporary file. They are safe without it."""

SIGNAL_CALLS = "kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo"

FOR_PROGRAMS = (
    Rule("sendmsg sendmmsg"),
    Rule("openat2", errno.ENOSYS),
    # A listener of the program's own could let through what is meant for the broker.
    make_rule("seccomp", has(1, NEW_LISTENER)),
)

KEEP_CHILDREN_COUNTED = Rule(
    "rt_sigaction", _PRETEND_SUCCESS, (equals(0, signal.SIGCHLD), differs(1, 0))
)
"""The time of children is lost to accounting if their parent ignores SIGCHLD."""

_library = ctypes.CDLL("libseccomp.so.2")
_library.seccomp_init.restype = ctypes.c_void_p
_library.seccomp_syscall_resolve_num_arch.restype = ctypes.c_char_p


def compile_filter(rules: Iterable[Rule], notifies: bool = False) -> bytes:
    """A filter that `notifies` holds a call up for its listener, in place of refusing it."""
    context = ctypes.c_void_p(_library.seccomp_init(ctypes.c_uint32(_ALLOW)))
    _check(_library.seccomp_attr_set(context, _FOREIGN_ARCHITECTURE_ACTION, _ERRNO | errno.ENOSYS))
    _library.seccomp_attr_set(context, _OPTIMISATION, _BINARY_TREE)  # only if it is new enough
    for calls, error, conditions in rules:
        for call in calls.split():
            number = int(call) if call.isdigit() else number_of(call)
            action = _NOTIFY if notifies else _ERRNO | error
            joined = b"".join(conditions)
            _check(
                _library.seccomp_rule_add_array(context, action, number, len(conditions), joined)
            )
    reader, writer = os.pipe()
    with open(reader, "rb") as program:
        with open(writer, "wb"):
            _check(_library.seccomp_export_bpf(context, writer))
        _library.seccomp_release(context)
        return program.read()


def load_filter(program: bytes, flags: int = 0) -> int:
    """Filters this thread and all that it starts. With NEW_LISTENER, returns the listener."""
    instructions = ctypes.create_string_buffer(program)
    header = struct.pack("HP", len(program) // 8, ctypes.addressof(instructions))
    return linux.call("syscall", number_of("seccomp"), _SET_MODE_FILTER, flags, header)


def number_of(call: str) -> int:
    number: int = _library.seccomp_syscall_resolve_name(call.encode())
    if number == -1:
        raise OSError(f"libseccomp is too old to know {call}")
    return number


@cache
def name_of(number: int) -> str:
    name: bytes = _library.seccomp_syscall_resolve_num_arch(0, number)
    return name.decode()


def _check(result: int) -> None:
    if result < 0:
        raise OSError(-result, f"libseccomp: {os.strerror(-result)}")
