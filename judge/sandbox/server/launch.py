"""The child's side of the fork: becomes the program."""

import os
import resource
import signal
import sys
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NoReturn

from judge.sandbox.messages import Command
from judge.sandbox.server.isolation import Isolation

Hosted = Callable[[Sequence[str]], int]

OPEN_FILES = 256
SPARE_TASKS = 2048
"""How many more processes than the machine had at the start the kernel allows a program."""
_SIGNALS = signal.valid_signals()


def inherited_signals() -> list[int]:
    """Returns the signals that a program would find ignored, by Python or by a `nohup`."""
    return [number for number in _SIGNALS if signal.getsignal(number) == signal.SIG_IGN]


def become(
    command: Command,
    isolation: Isolation,
    streams: Sequence[int],
    ignored_signals: list[int],
    errors: int,
    hosted: Hosted | None,
) -> NoReturn:
    """A failure up to the program's own start is written to `errors`: it is ours."""
    try:
        os.setsid()
        for target, stream in enumerate(streams):
            os.dup2(stream, target)
        signal.set_wakeup_fd(-1)
        for number in (*ignored_signals, signal.SIGCHLD):
            signal.signal(number, signal.SIG_DFL)
        _set_limits(command)
        isolation.confine(command)
        folder = os.getcwd()
        env = dict(command.env, HOME=folder, TMPDIR=folder)
        if not hosted:
            os.execve(command.argv[0], command.argv, env)
        os.environ.update(env)
        os.closerange(3, OPEN_FILES)
    except BaseException as error:
        os.write(errors, f"cannot start {command.argv[0]}: {error}".encode(errors="replace"))
        os._exit(127)
    status = 1
    try:
        status = hosted(command.argv)
        sys.stdout.flush()
        sys.stderr.flush()
    finally:
        os._exit(status)


def lower_limit(kind: int, value: int) -> None:
    value = _cap_to_hard_limit(kind, value)
    resource.setrlimit(kind, (value, value))


def limit_resources() -> None:
    """Sets the limits that are the same for every program."""
    lower_limit(resource.RLIMIT_NOFILE, OPEN_FILES)
    # Unlike 0, a limit of 1 also keeps the system's crash reporter from starting.
    lower_limit(resource.RLIMIT_CORE, 1)


def soft_limits(command: Command) -> dict[int, int]:
    return {
        # One byte more, so that the size tells a full output from a cut one.
        resource.RLIMIT_FSIZE: _cap_to_hard_limit(resource.RLIMIT_FSIZE, command.output_bytes + 1),
        resource.RLIMIT_STACK: granted_stack(command.stack_bytes),
    }


def set_soft_limits(limits: dict[int, int]) -> dict[int, int]:
    """Returns the old ones. Contestants raise their stack limit, and fail if they cannot."""
    before = {kind: resource.getrlimit(kind) for kind in limits}
    for kind, value in limits.items():
        soft, hard = before[kind]
        if value != soft:
            resource.setrlimit(kind, (value, hard))
    return {kind: soft for kind, (soft, _) in before.items()}


@lru_cache(maxsize=64)
def granted_stack(wanted_bytes: int) -> int:
    """Finds the stack limit by trying it, since macOS can refuse one below the hard limit."""
    page = resource.getpagesize()
    size = _cap_to_hard_limit(resource.RLIMIT_STACK, wanted_bytes + page - 1) // page * page
    try:
        set_soft_limits(set_soft_limits({resource.RLIMIT_STACK: size}))
    except (ValueError, OSError):
        return resource.getrlimit(resource.RLIMIT_STACK)[0]
    return size


def cpu_backstop_seconds(command: Command) -> int:
    """It is only a backstop: under load the kernel's limit fires early."""
    return command.cpu_ms // 1000 + 2


def _set_limits(command: Command) -> None:
    limit_resources()
    set_soft_limits(soft_limits(command))
    lower_limit(resource.RLIMIT_FSIZE, command.output_bytes + 1)
    lower_limit(resource.RLIMIT_CPU, cpu_backstop_seconds(command))


def _cap_to_hard_limit(kind: int, value: int) -> int:
    hard = resource.getrlimit(kind)[1]
    return value if hard == resource.RLIM_INFINITY else min(value, hard)
