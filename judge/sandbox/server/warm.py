"""Warm Python interpreters, of which a program is a forked child.

Each is started and confined just as its programs would be, and never holds a test or a
solution: see `warm-start/sitecustomize.py`. A program can do no more to it than to end it. If a
run is unusual in any way, the interpreters are discarded and the run is in doubt.
"""

import marshal
import os
import signal
import socket
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress

from judge.sandbox.messages import Command, Run
from judge.sandbox.server import procfs
from judge.sandbox.server.folder import copy_file, open_nameless_file
from judge.sandbox.server.isolation import Isolation
from judge.sandbox.server.processes import Exit, Process, end_all

Start = Callable[[Command, Sequence[int]], int]
"""Starts a command on these descriptors, in a process group of its own, and returns its id."""

_HOOK_FOLDER = "warm-start"
_MAX_INTERPRETERS = 6
_MAX_RUNS = 500
"""An interpreter's own CPU time adds up, and must stay far below a program's limit."""
_MAX_START_SECONDS = 5


class Interpreter(Process):
    """While it has a child, it stands for that program."""

    def __init__(self, interpreters: "Interpreters", pid: int, channel: socket.socket) -> None:
        self.pid = pid
        self.channel = channel
        self.reports = (channel.fileno(),)
        self.runs = 0
        self.start_ms = 0.0
        """The CPU time that its start has taken, and that a fresh program would pay."""
        self.resident_bytes = 0
        self._interpreters = interpreters
        self._exit: Exit | None = None

    def fork(self, command: Command, streams: Sequence[int]) -> None:
        self.runs += 1
        self._exit = None
        arguments = marshal.dumps(command.argv[command.warm_words :])
        with suppress(OSError):  # `has_ended` notices
            self.channel.send(b".")
            socket.send_fds(self.channel, [arguments], streams)

    def has_ended(self) -> bool:
        try:
            status, cpu_seconds, peak_kib = marshal.loads(self.channel.recv(100))
        except BlockingIOError:
            return self.was_touched()
        except (EOFError, OSError):
            return True
        self._exit = Exit(os.waitstatus_to_exitcode(status), cpu_seconds * 1000, peak_kib << 10)
        return True

    def was_touched(self) -> bool:
        """Tells whether a signal has stopped or ended it."""
        changes = os.WEXITED | os.WSTOPPED | os.WNOHANG | os.WNOWAIT
        return os.waitid(os.P_PID, self.pid, changes) is not None

    def finish(self) -> Exit:
        if self._exit and procfs.server_has_only_interpreters():
            exits = [self._exit]
        else:
            exits = [*self._interpreters.close(), *filter(None, [self._exit])]
            self._exit = None
        return Exit(
            self._exit.status if self._exit else -signal.SIGKILL,
            sum(exit.cpu_ms for exit in exits),
            max((exit.peak_bytes for exit in exits), default=0),
        )

    def settle(self, command: Command, run: Run) -> Run:
        """Charges the run for the start, and says whether a fresh start could end otherwise."""
        cpu_ms = run.cpu_ms + self.start_ms
        is_near_a_limit = (
            abs(cpu_ms - (command.cpu_ms - command.grace_ms)) <= self.start_ms
            or abs((run.memory_kib << 10) - command.memory_bytes) <= self.resident_bytes
        )
        is_unusual = bool(run.refused_calls) or not (self._exit or run.stopped_by)
        is_in_doubt = run.stopped_by != "request" and (is_near_a_limit or is_unusual)
        return run._replace(cpu_ms=cpu_ms, needs_fresh_start=is_in_doubt)


class Interpreters:
    """Those of one server. No other kind of program runs beside them."""

    def __init__(self, isolation: Isolation, start: Start) -> None:
        self._isolation = isolation
        self._start = start
        self._by_command: dict[object, Interpreter] = {}
        self._failed: set[object] = set()

    def find(self, command: Command, is_dialogue: bool) -> Interpreter | None:
        """Returns None if the command is to be started afresh. The folder must not be open."""
        if command.warm_words:
            bare = _strip_run(command)
            key = bare, is_dialogue
            interpreter = self._reuse(key)
            if not interpreter and key not in self._failed:
                self._isolation.open_folder(command)
                try:
                    interpreter = self._open(key, bare, is_dialogue)
                finally:
                    self._isolation.close_folder()
            if interpreter:
                return interpreter
            self._failed.add(key)
        self.close()
        return None

    def close(self) -> list[Exit]:
        """Ends them, and all that they have started. Returns how the latter have ended."""
        if not self._by_command:
            return []
        for interpreter in self._by_command.values():
            interpreter.channel.close()
        ended = end_all(self._isolation, procfs.INTERPRETERS)
        exits = [exit for pid, exit in ended.items() if pid not in procfs.INTERPRETERS]
        self._by_command.clear()
        procfs.INTERPRETERS.clear()
        return exits

    def _reuse(self, key: object) -> Interpreter | None:
        interpreter = self._by_command.get(key)
        if interpreter and (interpreter.runs >= _MAX_RUNS or interpreter.was_touched()):
            self._retire(key)
        elif interpreter:
            self._by_command[key] = self._by_command.pop(key)  # the least used lately comes first
        return self._by_command.get(key)

    def _retire(self, key: object) -> None:
        interpreter = self._by_command.pop(key)
        interpreter.channel.close()
        os.kill(interpreter.pid, signal.SIGKILL)
        os.waitpid(interpreter.pid, 0)
        procfs.INTERPRETERS.remove(interpreter.pid)

    def _open(self, key: object, command: Command, is_dialogue: bool) -> Interpreter | None:
        if len(self._by_command) >= _MAX_INTERPRETERS:
            self._retire(next(iter(self._by_command)))
        channel, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        channel.send(" ".join(("sys", *command.warm_modules)).encode())
        with theirs, ExitStack() as cleanup:
            hooked = self._place_hook(command)
            self._isolation.begin_run(command)
            streams = _open_stand_ins(cleanup, self._isolation.scratch, is_dialogue)
            pid = self._start(hooked, (*streams, theirs.fileno()))
            theirs.close()
            procfs.INTERPRETERS.add(pid)
            self._by_command[key] = interpreter = Interpreter(self, pid, channel)
            report = self._wait_for_report(channel)
        if not report:
            return None
        channel.setblocking(False)
        interpreter.start_ms = marshal.loads(report) * 1000
        interpreter.resident_bytes = procfs.resident_bytes(pid)
        return interpreter

    def _place_hook(self, command: Command) -> Command:
        """Puts what the start needs into the working folder. Returns a command that finds it."""
        folder = self._isolation.folder
        hook = f"{_HOOK_FOLDER}/sitecustomize.py"
        os.mkdir(f"{folder}/{_HOOK_FOLDER}")
        for name, source in ((hook, f"{os.path.dirname(__file__)}/{hook}"), *command.files):
            copy_file(source, f"{folder}/{name}")
        env = dict(command.env)
        env["PYTHONPATH"] = ":".join(filter(None, (_HOOK_FOLDER, env.get("PYTHONPATH"))))
        return command._replace(env=tuple(env.items()))

    def _wait_for_report(self, channel: socket.socket) -> bytes:
        deadline = time.monotonic() + _MAX_START_SECONDS
        while (seconds := deadline - time.monotonic()) > 0:
            if self._isolation.wait_for_input([channel.fileno()], seconds):
                with suppress(ConnectionError):
                    return channel.recv(100)
                break
        return b""


def _strip_run(command: Command) -> Command:
    """Returns what is the same in all the runs that one interpreter can serve."""
    own_modules = {f"{name}.py" for name in command.warm_modules}
    return command._replace(
        argv=command.argv[: command.warm_words],
        files=tuple(file for file in command.files if file[0] in own_modules),
        stdin="",
        stdout="",
        expected="",
        collect=(),
    )


def _open_stand_ins(cleanup: ExitStack, scratch: str, is_dialogue: bool) -> tuple[int, int, int]:
    """Python notes at its start which kind of file each standard stream is."""
    reader, writer = os.pipe()
    file = open_nameless_file(scratch)
    for descriptor in (reader, writer, file):
        cleanup.callback(os.close, descriptor)
    return (reader, writer, writer) if is_dialogue else (file, file, writer)
