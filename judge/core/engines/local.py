"""Runs jobs on this machine."""

from collections.abc import Iterable
from contextlib import closing
from typing import Any

from judge.core.engines.engine import Engine
from judge.core.engines.steps import Step
from judge.core.execution.jobs import Job
from judge.core.execution.machine import Machine
from judge.model import Result
from judge.sandbox.pool import SandboxPool


class LocalEngine(Engine):
    def __init__(self, machine: Machine, pool: SandboxPool, cores: int) -> None:
        """The machine's level of isolation must be one that the pool has found to work."""
        super().__init__(machine.store, machine.level, cores, cores)
        self.machine = machine
        self._pool = pool

    def key(self, job: Job[Any]) -> str:
        return self.machine.key(job)

    def perform(self, job: Job[Any], step: Step) -> Result:
        # A run of stored results never needs these.
        from judge.core.execution.perform import perform
        from judge.core.execution.worker import Worker

        self.store.require(job.blobs())
        with closing(Worker(self.machine, self._pool)) as worker, step.stopped_by(worker.cancel):
            return perform(worker, job)

    def refresh(self, language_ids: Iterable[str] | None = None) -> None:
        self.machine.refresh(language_ids)

    def has_outdated_toolchain(self) -> bool:
        return self.machine.refresh()
