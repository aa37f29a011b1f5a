"""Runs jobs on this machine."""

from collections.abc import Iterable
from typing import Any

from judge.core.engines.engine import Engine
from judge.core.engines.steps import Step
from judge.core.execution.jobs import Job
from judge.core.execution.machine import Machine
from judge.core.execution.worker import Worker
from judge.files.hiding import HiddenFolders
from judge.model import Result
from judge.sandbox.client import Sandbox
from judge.store import Store


class LocalEngine(Engine):
    def __init__(self, store: Store, sandbox: Sandbox, cores: int, hidden: HiddenFolders) -> None:
        """The sandbox has passed its trial, and tells the level of isolation."""
        super().__init__(store, sandbox.level, cores, cores)
        self.machine = Machine(store, sandbox.level, hidden)
        self._idle_workers = [Worker(self.machine, sandbox)]

    def key(self, job: Job[Any]) -> str:
        return self.machine.key(job)

    def perform(self, job: Job[Any], step: Step) -> Result:
        from judge.core.execution.perform import perform  # a run of stored results never needs it

        self.store.require(job.blobs())
        try:
            worker = self._idle_workers.pop()
        except IndexError:
            worker = Worker(self.machine)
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
        for worker in self._idle_workers:
            worker.begin_closing()
        while self._idle_workers:
            self._idle_workers.pop().close()
