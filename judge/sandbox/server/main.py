"""Serves commands until the judge goes away, however it goes."""

import gc
import os
import signal
import socket
import sys
from contextlib import ExitStack, suppress

from judge.sandbox.messages import Command, receive, send
from judge.sandbox.server.folder import remove_tree
from judge.sandbox.server.isolation import Isolation
from judge.sandbox.server.shortages import Shortages
from judge.sandbox.server.supervisor import Supervisor


def serve() -> None:
    channel = socket.socket(fileno=os.dup(0))
    (level, scratch, hosted_module), _ = receive(channel)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    os.umask(0o022)
    isolation = None
    with suppress(EOFError, ConnectionError):
        try:
            shortages = Shortages()
            isolation = _import_isolation(level)(scratch)
            isolation.set_up()
            hosted = __import__(hosted_module, fromlist=["main"]).main if hosted_module else None
            supervisor = Supervisor(isolation, shortages, channel, hosted)
            gc.freeze()  # or a child's first collection would copy every page
            while True:
                fields, dialogue = receive(channel)
                if fields:  # else a request to stop a run that has ended
                    _run_and_reply(supervisor, channel, Command(*fields), dialogue)
        except (OSError, RuntimeError, MemoryError, ImportError) as error:
            send(channel, str(error) or type(error).__name__)
            while True:  # the scratch folder stays until the judge lets go
                receive(channel)
    if not isolation or isolation.owns_scratch:
        remove_tree(scratch)
    sys.stderr.flush()
    os._exit(0)


def _run_and_reply(
    supervisor: Supervisor, channel: socket.socket, command: Command, dialogue: list[int]
) -> None:
    """The working folder is cleared after the reply, while the judge checks the output."""
    with ExitStack() as cleanup:
        try:
            send(channel, tuple(supervisor.run(command, dialogue, cleanup)))
        except FileNotFoundError as error:
            if error.filename not in (
                command.stdin,
                command.expected,
                *(path for _, path in command.files),
            ):
                raise
            send(channel, {"missing": error.filename})


def _import_isolation(level: str) -> type[Isolation]:
    """Imported on demand: each level needs what another system lacks."""
    if level == "namespaces":
        from judge.sandbox.server.namespaces import Namespaces

        return Namespaces
    if level == "landlock":
        from judge.sandbox.server.landlock import Landlock

        return Landlock
    from judge.sandbox.server.unconfined import Unconfined

    return Unconfined
