"""What a place that runs jobs must be able to do."""

from abc import abstractmethod
from collections.abc import Iterable
from contextlib import AbstractContextManager
from typing import Any

from judge.core.engines.queue import WorkQueue
from judge.core.engines.steps import Step
from judge.core.execution.jobs import Job
from judge.model import Result
from judge.store import Store


class Engine(AbstractContextManager["Engine"]):
    def __init__(self, store: Store, isolation: str, threads: int, cores: int) -> None:
        self.store = store
        self.isolation = isolation
        self.cores = cores
        self.queue = WorkQueue(threads, cores)

    @abstractmethod
    def key(self, job: Job[Any]) -> str:
        """Returns the key of the job's result in the store."""

    @abstractmethod
    def perform(self, job: Job[Any], step: Step) -> Result:
        """Carries out the job once. Raises Cancelled if the step is cancelled."""

    @abstractmethod
    def refresh(self, language_ids: Iterable[str] | None = None) -> None:
        """Looks again at these languages' toolchains, or at all, in case they have changed."""

    def has_outdated_toolchain(self) -> bool:
        """Tells whether a toolchain on this machine has changed. It works after `close` too."""
        return False

    def close(self) -> None:
        """Ends whatever is running or waiting."""
        self.queue.close()

    def __exit__(self, *_: object) -> None:
        self.close()
