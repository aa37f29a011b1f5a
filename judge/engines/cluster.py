"""Runs jobs on the workers of a Dask scheduler. Results are still stored here."""

import logging
import threading
from asyncio import CancelledError
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any
from uuid import uuid4

from judge.engines import worker
from judge.engines.engine import Engine, Stopped
from judge.errors import Error, JudgeError, MissingToolchain, UsageError
from judge.execution.jobs import Job
from judge.execution.machine import code_version
from judge.model import Digest, Language, Result
from judge.sandbox.levels import LEVELS
from judge.store import Store, key_of

_CONNECTING_SECONDS = 4
_PATIENCE_SECONDS = 2
"""How often a job that waits checks that some worker is left to take it."""
_JOBS_PER_THREAD = 3
"""In flight, so that a worker has the next one while a reply is on its way."""


class ClusterEngine(Engine):
    def __init__(
        self,
        store: Store,
        address: str,
        isolation: str,
        slots: int | None,
        rejudge: bool,
        warn: Callable[[str], None],
    ) -> None:
        try:
            import distributed
        except ImportError:
            hint = 'install it: pip install ".[cluster]" in judge\'s folder, on every machine'
            raise UsageError("--cluster needs Dask", hint=hint) from None
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        self._address = address
        self._warn = warn
        self._lock = threading.RLock()
        self._is_closed = False
        self._toolchains: dict[str, dict[str, str | Error]] = {}
        self._warned: set[str] = set()
        with self._reaching():
            dask: Any = distributed
            self._client = dask.Client(address, timeout=_CONNECTING_SECONDS, set_as_default=False)
        try:
            level, self._hardware = self._survey(isolation)
            with self._reaching():
                threads = self._client.nthreads()
        except BaseException:
            self.close()
            raise
        in_flight = _JOBS_PER_THREAD * sum(threads.get(name, 0) for name in self._hardware)
        super().__init__(store, level, slots or max(1, in_flight), rejudge)
        self._first_hardware = sorted(set(self._hardware.values()))
        self._first_toolchains: dict[str, list[str]] = {}

    def close(self) -> None:
        self._is_closed = True
        self._client.close(timeout=_CONNECTING_SECONDS)

    def perform(self, job: Job[Any], alone: bool) -> Result:
        lacking: tuple[Digest, ...] = ()
        chosen: list[str] = []
        while True:
            files = [self.store.read(digest) for digest in lacking]
            reply = self._submit(chosen or self._able(job), job, alone, files)
            # With no reply, the workers that it was meant for are gone.
            chosen, lacking = ([reply.worker], reply.lacking) if reply else ([], ())
            if reply and isinstance(error := reply.result, Error):
                where = f" (on the worker {reply.worker})" * isinstance(error, JudgeError)
                raise type(error)(error.message + where, error.place, error.hint, error.detail)
            if reply and isinstance(reply.result, Result):
                for content in reply.files.values():
                    self.store.add(content)
                return reply.result

    def _key(self, job: Job[Any]) -> str:
        """Any worker's result will do, so the key covers all that there were at the start."""
        toolchains = []
        for program in job.programs():
            if (id := key_of(program.language)) not in self._first_toolchains:
                found = self._fingerprints(program.language).values()
                self._first_toolchains[id] = sorted(
                    {each for each in found if isinstance(each, str)}
                )
            toolchains.append(self._first_toolchains[id])
        cluster = (self._first_hardware, self.isolation, toolchains)
        return key_of(code_version(), type(job).__name__, job, cluster)

    def _submit(
        self, workers: list[str], job: Job[Any], alone: bool, files: list[bytes]
    ) -> worker.Reply | None:
        with self._reaching():
            task = worker.Task(self.isolation, job, alone, files)
            future = self._client.submit(
                task, workers=workers, pure=False, key=f"judge-{uuid4().hex}"
            )
            while True:
                try:
                    reply: worker.Reply = future.result(timeout=_PATIENCE_SECONDS)
                    return reply
                except TimeoutError:
                    if self._client.nthreads().keys().isdisjoint(workers):
                        future.cancel()
                        break
        with self._lock:
            self._hardware, self._toolchains = self._survey(self.isolation)[1], {}
        return None

    def _survey(self, wanted: str) -> tuple[str, dict[str, str]]:
        """The level to run at, and the hardware of each worker that can be used."""
        with self._reaching():
            answers = self._client.run(worker.survey, wanted, worker.version(), on_error="return")
        levels = [each[0] for each in answers.values() if isinstance(each, tuple)]
        level = min(levels, key=LEVELS.index, default="")
        usable = {}
        for name, answer in answers.items():
            if not isinstance(answer, tuple):
                self._pass_over(name, str(answer))
            elif answer[0] != level:
                self._pass_over(name, f"its isolation is {answer[0]}, and others have {level}")
            else:
                usable[name] = answer[1]
        if not usable:
            hint = "start one with `dask worker`, where this version of judge is installed"
            raise JudgeError(
                f"the scheduler {self._address} has no worker that can be used", hint=hint
            )
        return level, usable

    def _able(self, job: Job[Any]) -> list[str]:
        """The workers that have all of its toolchains."""
        able = set(self._hardware)
        for program in job.programs():
            found = self._fingerprints(program.language)
            errors = {name: each for name, each in found.items() if isinstance(each, Error)}
            if not (able := able - errors.keys()):
                is_missing = all(isinstance(each, MissingToolchain) for each in errors.values())
                name, error = next(iter(errors.items()))
                kind = MissingToolchain if is_missing else JudgeError
                raise kind(f"{error.message} (on the worker {name})", hint=error.hint)
            for name, error in errors.items():
                self._pass_over(name, error.message, f" for {program.language.name}")
        return sorted(able)

    def _fingerprints(self, language: Language) -> dict[str, str | Error]:
        with self._lock:
            if (id := key_of(language)) not in self._toolchains:
                with self._reaching():
                    answers = self._client.run(
                        worker.fingerprint,
                        self.isolation,
                        language,
                        workers=list(self._hardware),
                        on_error="return",
                    )
                self._toolchains[id] = {
                    name: each if isinstance(each, str | Error) else JudgeError(str(each))
                    for name, each in answers.items()
                }
            return self._toolchains[id]

    def _pass_over(self, name: str, reason: str, purpose: str = "") -> None:
        with self._lock:
            if (message := f"the worker {name} is not used{purpose}: {reason}") not in self._warned:
                self._warned.add(message)
                self._warn(message)

    @contextmanager
    def _reaching(self) -> Iterator[None]:
        """Whatever goes wrong between the machines is ours, not a contestant's."""
        try:
            yield
        except (Exception, CancelledError) as error:
            if self._is_closed:
                raise Stopped from None
            raise JudgeError(
                f"the cluster at {self._address} failed: {error or type(error).__name__}"
            ) from None
