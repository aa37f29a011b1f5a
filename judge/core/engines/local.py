"""Runs jobs on this machine."""

from collections.abc import Iterable
from typing import Any

from judge.core.engines.engine import Engine
from judge.core.engines.steps import Step
from judge.core.execution.jobs import Job
from judge.core.execution.machine import Machine
from judge.core.execution.worker import Worker
from judge.model import Result
from judge.sandbox.pool import SandboxPool


class LocalEngine(Engine):
    def __init__(self, machine: Machine, pool: SandboxPool, cores: int) -> None:
        """The machine's level of isolation must be one that the pool has found to work."""
        super().__init__(machine.store, machine.level, cores, cores)
        self.machine = machine
        self._pool = pool
        self._idle_workers: list[Worker] = []

    def key(self, job: Job[Any]) -> str:
        return self.machine.key(job)

    def perform(self, job: Job[Any], step: Step) -> Result:
        from judge.core.execution.perform import perform  # a run of stored results never needs it

        self.store.require(job.blobs())
        try:
            worker = self._idle_workers.pop()
        except IndexError:
            worker = Worker(self.machine, self._pool)
        try:
            worker.begin_job()
            with step.stopped_by(worker.cancel_job):
                return perform(worker, job)
        finally:
            self._idle_workers.append(worker)

    def refresh(self, language_ids: Iterable[str] | None = None) -> None:
        self.machine.refresh(language_ids)

    def has_outdated_toolchain(self) -> bool:
        return self.machine.refresh()

    def close(self) -> None:
        super().close()
        while self._idle_workers:
            self._idle_workers.pop().close()
