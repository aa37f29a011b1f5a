"""An engine that runs nothing: it has only the results that are in the store."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from judge.core.engines.engine import Engine
from judge.core.engines.steps import Step
from judge.core.execution.compilers.compiling import head_start_key
from judge.core.execution.jobs import Build, Compile, Job
from judge.core.execution.machine import Machine
from judge.core.execution.tools.running import as_bytecode
from judge.errors import JudgeError
from judge.files.hiding import HiddenFolders
from judge.model import Program, Result
from judge.store import Store


class RecallingEngine(Engine):
    """It also recalls the builds that each job would need."""

    def __init__(self, store: Store, level: str, hidden: HiddenFolders) -> None:
        super().__init__(store, level, threads=1, cores=1)
        self._machine = Machine(store, level, hidden)
        self._recalled: set[str] = set()

    def perform(self, job: Job[Any], step: Step) -> Result:
        if isinstance(job, Compile):
            return self.store.recall(self.key(job), Build) or Build()
        raise JudgeError("this has not been run")

    def refresh(self, language_ids: Iterable[str] | None = None) -> None:
        """It lives for one pass over the problems, so nothing can have changed."""

    def key(self, job: Job[Any]) -> str:
        for program in job.programs():
            self._recall_builds(program)
        return self._machine.key(job)

    def _recall_builds(self, program: Program) -> None:
        machine = self._machine
        if (key := machine.key(Compile(program))) not in self._recalled:
            self._recalled.add(key)
            self.store.recall(key, Build)
            self.store.recall(head_start_key(machine, program.language), Build)
            with suppress(JudgeError):
                self.store.recall(machine.key(Compile(as_bytecode(program))), Build)
