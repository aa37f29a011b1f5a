"""The judge's handle on one fork server."""

import importlib.util
import os
import socket
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Self

from judge.errors import JudgeError
from judge.sandbox.messages import Command, Run, receive, send
from judge.sandbox.server.folder import remove_tree

# A fixed hash seed keeps the order of a set of strings the same from run to run.
_SERVER_ENV = {"PYTHONHASHSEED": "0", "LC_CTYPE": "C.UTF-8", "PYTHONUTF8": "1"}
_LOADER_VARIABLES = ("LD_LIBRARY_PATH", "PYTHONHOME")


class Sandbox:
    """Runs one command at a time.

    `hidden` paths stay unreadable even under a readable folder. With `hosted`, the name
    of a module, the server imports it once, and each run calls its `main(argv)` in a
    confined child instead of starting a program.
    """

    bootstrap = "from judge.sandbox.server.main import serve; serve()"

    def __init__(self, level: str, hidden: tuple[str, ...] = (), hosted: str = "") -> None:
        self.level = level
        self.is_broken = False
        self.scratch = os.path.realpath(tempfile.mkdtemp(prefix="judge-"))
        self._channel, theirs = socket.socketpair()
        send(self._channel, (level, self.scratch, hidden, hosted))
        flags = ["-P", "-s"] if hosted else ["-P", "-S"]
        script = f"import sys; sys.path += sys.argv[1:]; {self.bootstrap}"
        with theirs:
            self._server = subprocess.Popen(
                [sys.executable, *flags, "-c", script, _home_of("judge"), _home_of("psutil")],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                cwd="/",
                env=_SERVER_ENV | {k: os.environ[k] for k in _LOADER_VARIABLES if k in os.environ},
                start_new_session=True,  # it must outlive a signal to our group, to clean up
            )

    def run(self, command: Command) -> Run:
        try:
            send(self._channel, tuple(command))
            reply = receive(self._channel)
        except (EOFError, ConnectionError):
            reply = "it stopped in the middle of a run"
        if isinstance(reply, str):
            self.is_broken = True
            raise JudgeError(f"the sandbox failed: {reply}")
        return Run(*reply)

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

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _home_of(package: str) -> str:
    spec = importlib.util.find_spec(package)
    assert spec and spec.origin, f"{package} is installed"
    return str(Path(spec.origin).parents[1])
