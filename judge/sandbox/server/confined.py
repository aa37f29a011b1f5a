"""What the two isolating levels share: the view of the system, the filter, the meter."""

import errno
import os
import resource
import select
import socket
from collections.abc import Sequence
from contextlib import suppress

from judge.sandbox.messages import SYSTEM_PATHS, Command
from judge.sandbox.server import launch, linux, notifications, procfs, seccomp
from judge.sandbox.server.broker import Broker
from judge.sandbox.server.executables import Executables
from judge.sandbox.server.isolation import Isolation, Usage

DEVICES = ("/dev/null", "/dev/random", "/dev/urandom")


class Confined(Isolation):
    def set_up(self) -> None:
        super().set_up()
        self.executables = Executables(f"{self.work}/executables")
        self._broker = Broker(self.folder, self.hand_over, 0)

    def place_program(self, source: str, path: str) -> None:
        if not self.executables.link(source, path):
            self.place_file(source, path)

    def close_folder(self) -> None:
        if self._broker.has_acted:  # it may have changed the executable
            self.executables.clear()
        super().close_folder()

    def restrict_server(self) -> None:
        """Confines the server itself, as the last step of its set-up."""
        procfs.require_support()
        linux.adopt_orphans()
        linux.avoid_huge_pages()
        linux.forbid_new_privileges()
        seccomp.load_filter(seccomp.compile_filter(seccomp.FOR_SERVER_AND_PROGRAMS))
        self._filters = {
            True: seccomp.compile_filter(seccomp.FOR_PROGRAMS),
            False: seccomp.compile_filter((*seccomp.FOR_PROGRAMS, seccomp.KEEP_CHILDREN_COUNTED)),
        }
        self._listener_flags = notifications.listener_flags()
        self._broker_filter = _compile_broker_filter(())
        # Only a backstop between two polls: it may count all of the user's other programs.
        self._max_tasks = procfs.machine_tasks() + launch.SPARE_TASKS
        self._from_children, self._to_server = socket.socketpair()
        self._from_children.setblocking(False)
        self._listeners: list[int] = []

    def restrict_program(self, command: Command, guarded: Sequence[seccomp.Rule] = ()) -> None:
        """Confines the calling thread. `guarded` are more calls for the broker to decide."""
        launch.lower_limit(resource.RLIMIT_NPROC, self._max_tasks)
        linux.drop_capabilities()
        linux.die_with_parent()
        self._connect_to_broker(guarded)
        seccomp.load_filter(self._filters[command.trusts_children])

    def _connect_to_broker(self, guarded: Sequence[seccomp.Rule]) -> None:
        if program := _compile_broker_filter(guarded) if guarded else self._broker_filter:
            try:
                listener = seccomp.load_filter(program, self._listener_flags)
            except OSError as error:
                if error.errno != errno.EBUSY:  # a container's runtime has the only listener
                    raise
            else:
                socket.send_fds(self._to_server, [b"."], [listener])
                os.close(listener)
                return
        seccomp.load_filter(seccomp.compile_filter((*seccomp.GUARDED, *guarded)))

    def begin_run(self, command: Command) -> None:
        self._broker = Broker(self.mounted_folder, self.hand_over, command.output_bytes)

    def wait_for_input(self, descriptors: Sequence[int], seconds: float) -> dict[int, int]:
        """Answers meanwhile the calls that wait for the broker."""
        new_listeners = self._from_children.fileno()
        ready = super().wait_for_input([*descriptors, new_listeners, *self._listeners], seconds)
        for listener in ready.keys() & self._listeners:
            if ready.pop(listener) & select.POLLHUP:
                self._listeners.remove(listener)
                os.close(listener)
            elif call := notifications.receive_call(listener):
                self._broker.answer(call)
        if ready.pop(new_listeners, 0):
            self._accept_listeners()
        return ready

    def _accept_listeners(self) -> None:
        with suppress(BlockingIOError):
            while True:
                (listener,) = socket.recv_fds(self._from_children, 1, 1)[1]
                os.set_inheritable(listener, False)
                self._listeners.append(listener)

    def refused_calls(self) -> tuple[str, ...]:
        return tuple(self._broker.refused)

    def usage(self, command: Command) -> Usage:
        return procfs.usage(command.memory_bytes, command.tasks)

    def unlinked_bytes(self) -> int:
        return procfs.unlinked_bytes(self.folder)


def readable_paths(command: Command) -> list[str]:
    """Returns the readable paths that exist, outer ones first."""
    return sorted({path for path in (*SYSTEM_PATHS, *command.readable) if os.path.exists(path)})


def is_inside(path: str, folder: str) -> bool:
    return path.startswith(f"{folder}/")


def _compile_broker_filter(guarded: Sequence[seccomp.Rule]) -> bytes:
    """Returns nothing where the kernel or libseccomp is too old for a broker."""
    if notifications.is_supported():
        with suppress(OSError):
            rules = (*seccomp.GUARDED, *seccomp.REDIRECTED, *guarded)
            return seccomp.compile_filter(rules, notifies=True)
    return b""
