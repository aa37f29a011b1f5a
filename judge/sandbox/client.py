"""The judge's handle on one fork server."""

import errno
import importlib.util
import os
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from judge.errors import Cancelled, JudgeError
from judge.sandbox.messages import Command, Run, receive, send
from judge.sandbox.server.folder import remove_tree

# A fixed hash seed keeps the order of a set of strings the same from run to run.
_SERVER_ENV = {
    "PYTHONHASHSEED": "0",
    "LC_CTYPE": "C.UTF-8",
    "PYTHONUTF8": "1",
    "PYTHONINTMAXSTRDIGITS": "0",
}
_LOADER_VARIABLES = ("LD_LIBRARY_PATH", "PYTHONHOME")
# Our own packages must be these very ones, whatever else is installed. Nothing else that lies
# beside them may shadow the standard library.
_FIND_PACKAGES = (
    "import sys; sys.path.insert(0, sys.argv[1]); import judge; "
    "sys.argv[3] and __import__('checkers'); del sys.path[0]; sys.path += sys.argv[1:3]"
)
# A server keeps some mounts and descriptors for each view, and its first count of processes.
_MAX_VIEWS, _LIFETIME_SECONDS = 32, 3600

WARM = "warm"
"""Any other program ends a server's warm interpreters, so some servers are kept for those."""


class Sandbox:
    """Runs one command at a time.

    With `hosted`, the name of a module, the server imports it once, and each run calls its
    `main(argv)` in a confined child instead of starting a program.
    """

    bootstrap = "from judge.sandbox.server.main import serve; serve()"

    def __init__(self, level: str, hosted: str = "") -> None:
        self.level = level
        self.kind = hosted
        """What it is kept for: a hosted module, `WARM`, or if empty other programs."""
        self.is_broken = False
        self._is_running = self._is_cancelled = False
        self._lock = threading.Lock()
        self._views: set[object] = set()
        self._started = time.monotonic()
        self.scratch = os.path.realpath(tempfile.mkdtemp(prefix="judge-"))
        self._channel, theirs = socket.socketpair()
        send(self._channel, (level, self.scratch, hosted))
        flags = ["-P", "-s"] if hosted else ["-P", "-S"]
        script = f"{_FIND_PACKAGES}; {self.bootstrap}"
        homes = _home_of("judge"), _home_of("psutil")
        with theirs:
            self._server = subprocess.Popen(
                [sys.executable, *flags, "-c", script, *homes, hosted],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                cwd="/",
                env=_SERVER_ENV | {k: os.environ[k] for k in _LOADER_VARIABLES if k in os.environ},
                start_new_session=True,  # it must outlive a signal to our group, to clean up
            )

    def run(self, command: Command) -> Run:
        self.start(command)
        return self.wait()

    def start(self, command: Command, dialogue: Sequence[int] = ()) -> None:
        """`dialogue` is its standard input and output, then its own and its peer's clock file."""
        self._views.add(command.view)
        with self._lock, suppress(ConnectionError):  # `wait` reports it
            if self._is_cancelled:
                raise Cancelled
            self._is_running = True
            send(self._channel, tuple(command), dialogue)

    def stop(self) -> None:
        """Ends the run early. `wait` must still follow."""
        with self._lock, suppress(OSError):
            if self._is_running:
                send(self._channel, None)

    def cancel(self) -> None:
        """Makes this run and all later ones raise Cancelled, until `resume`. Any thread may."""
        with self._lock:
            self._is_cancelled = True
        self.stop()

    def resume(self) -> None:
        self._is_cancelled = False

    def needs_replacing(self) -> bool:
        """Tells whether it is worn out, or was killed or lost its folder while it was idle."""
        is_worn_out = (
            len(self._views) > _MAX_VIEWS or time.monotonic() > self._started + _LIFETIME_SECONDS
        )
        is_gone = self._server.poll() is not None or not os.path.isdir(self.scratch)
        return self.is_broken or is_worn_out or is_gone

    def fileno(self) -> int:
        """Returns a descriptor that is readable once the run has ended."""
        return self._channel.fileno()

    def is_asleep(self) -> bool:
        """Tells whether the program has started, and none of its threads wants a core."""
        import psutil

        try:
            processes = psutil.Process(self._server.pid).children(recursive=True)
            if self.level == "namespaces":  # there the server is a child too
                processes = processes[1:]
            if sys.platform == "linux":
                threads = (thread for process in processes for thread in process.threads())
                processes = [psutil.Process(thread.id) for thread in threads]
            return {process.status() for process in processes} == {psutil.STATUS_SLEEPING}
        except psutil.Error:
            return False

    def wait(self) -> Run:
        """Raises FileNotFoundError if one of the command's files is missing."""
        try:
            reply, _ = receive(self._channel)
        except (EOFError, ConnectionError):
            reply = "it stopped in the middle of a run"
        self._is_running = False
        self.is_broken |= isinstance(reply, str)
        if self._is_cancelled:
            raise Cancelled
        if isinstance(reply, str):
            raise JudgeError(f"the sandbox failed: {reply}")
        if isinstance(reply, dict):
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), reply["missing"])
        return Run(*reply)._replace(level=self.level)

    def interrupt(self) -> None:
        """Ends the server and what it runs. Any thread may call this."""
        with suppress(OSError):
            self._channel.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self.interrupt()
        self._server.wait()
        self._channel.close()
        with suppress(FileNotFoundError):
            remove_tree(self.scratch)  # in case that the server was killed


def _home_of(package: str) -> str:
    spec = importlib.util.find_spec(package)
    assert spec and spec.origin, f"{package} is installed"
    return str(Path(spec.origin).parents[1])
