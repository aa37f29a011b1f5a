"""What the supervisor needs from a level of isolation."""

import os
import select
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from judge.sandbox.messages import Command
from judge.sandbox.server.folder import copy_file, empty_folder


class Usage(NamedTuple):
    """Of all the program's processes together."""

    cpu_ms: float
    memory_bytes: int
    tasks: int


class Isolation(ABC):
    owns_scratch = True
    shares_disk = True
    """Whether others can fill up the disk that the working folder is on."""

    def __init__(self, scratch: str) -> None:
        self.scratch = scratch
        self.work = f"{scratch}/work"
        os.mkdir(self.work)
        self.folder = self.mounted_folder = f"{self.work}/box"
        """The second path is the one by which /proc shows it."""

    def set_up(self) -> None:
        """Is called once, when the server starts."""
        os.mkdir(self.folder)

    def open_folder(self, command: Command) -> str:
        """Returns an empty working folder for the next run."""
        return self.folder

    def close_folder(self) -> None:
        empty_folder(self.folder)

    def place_program(self, source: str, path: str) -> None:
        """Puts the file that a command starts into the working folder. It may be read-only."""
        self.place_file(source, path)

    def place_file(self, source: str, path: str) -> None:
        copy_file(source, path)
        self.hand_over(path)

    def hand_over(self, path: str) -> None:  # noqa: B027
        """Makes a file that was put in the working folder the program's own."""

    def spawn(self, command: Command, streams: Sequence[int]) -> int | None:
        """Starts the program without a fork, where this level can."""
        return None

    @abstractmethod
    def confine(self, command: Command) -> None:
        """Is called in the child: enters the working folder, and gives up everything else."""

    @abstractmethod
    def usage(self, command: Command) -> Usage: ...

    def begin_run(self, command: Command) -> None:  # noqa: B027
        """Is called once the working folder is ready."""

    def wait_for_input(self, descriptors: Sequence[int], seconds: float) -> dict[int, int]:
        """Returns the events of each that is ready. It may return early with none."""
        poller = select.poll()
        for descriptor in descriptors:
            poller.register(descriptor, select.POLLIN)
        return dict(poller.poll(max(0, seconds) * 1000))

    def refused_calls(self) -> tuple[str, ...]:
        """Returns the system calls that were refused in this run."""
        return ()

    def unlinked_bytes(self) -> int:
        """Returns the size of the files that the program has removed but keeps open."""
        return 0

    def kill_strays(self) -> None:  # noqa: B027
        """Ends the processes that left the program's group, where they can."""
