"""What the two isolating levels share: the view of the system, the filter, the meter."""

import os
import resource

from judge.sandbox.messages import Command
from judge.sandbox.server import launch, linux, procfs, seccomp
from judge.sandbox.server.isolation import Isolation, Usage

_SYSTEM = (
    "/usr /bin /lib /lib32 /lib64 /nix/store /etc/alternatives /etc/ld.so.cache /etc/localtime"
)
DEVICES = ("/dev/null", "/dev/random", "/dev/urandom")

_SPARE_TASKS = 2048


class Confined(Isolation):
    def restrict_server(self) -> None:
        """The last step of set-up."""
        procfs.require_support()
        linux.adopt_orphans()
        linux.avoid_huge_pages()
        linux.forbid_new_privileges()
        linux.filter_system_calls(seccomp.compile_filter(seccomp.FOR_SERVER_AND_PROGRAMS))
        self._filters = {
            True: seccomp.compile_filter(seccomp.FOR_PROGRAMS),
            False: seccomp.compile_filter((*seccomp.FOR_PROGRAMS, seccomp.KEEP_CHILDREN_COUNTED)),
        }
        # Only a backstop between two polls: it may count all of the user's other programs.
        self._most_tasks = procfs.machine_tasks() + _SPARE_TASKS

    def restrict_program(self, command: Command) -> None:
        launch.lower_limit(resource.RLIMIT_NPROC, self._most_tasks)
        linux.drop_capabilities()
        linux.die_with_parent()
        linux.filter_system_calls(self._filters[command.trusts_children])

    def usage(self, command: Command) -> Usage:
        return procfs.usage(command.memory_bytes, command.tasks)

    def queued_ms(self) -> float:
        return procfs.queued_ms()

    def unlinked_bytes(self) -> int:
        return procfs.unlinked_bytes(self.folder)


def readable_paths(command: Command) -> list[str]:
    """Those that exist, outer ones first."""
    return sorted({path for path in (*_SYSTEM.split(), *command.readable) if os.path.exists(path)})


def is_inside(path: str, folder: str) -> bool:
    return path.startswith(f"{folder}/")
