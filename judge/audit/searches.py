"""Stores what the audit's stress tests find, so that a second audit does not search again."""

from collections.abc import Sequence

from judge.audit.context import AuditContext
from judge.core.execution.machine import code_version, hardware
from judge.model import Digest, Problem, Result, Solution
from judge.store import key_of
from judge.stress.stressing import StressPlan, StressTest


class FoundInput(Result, frozen=True):
    input: Digest = ""
    """It is empty if nothing was found."""
    answer: Digest = ""
    origin: str = ""
    is_auto: bool = False

    def blobs(self) -> tuple[Digest, ...]:
        return (self.input, self.answer) if self.input else ()


def search_inputs(
    context: AuditContext, problem: Problem, suspects: Sequence[Solution], plan: StressPlan
) -> list[FoundInput]:
    """Returns an input for each suspect, and searches only for those that have none stored.

    The keys leave out the tests, which have no bearing on a search: adding one repeats nothing.
    """
    store = context.store
    reference = problem.main and problem.main.program
    lines = [line.words for line in problem.stress]
    purpose = (plan.seeks_slowest, code_version(), hardware())
    setting = (purpose, problem.tools, lines, problem.task, reference)
    keys = []
    for suspect in suspects:
        assert suspect.program
        keys.append(key_of(setting, problem.limits_for(suspect.program.language), suspect.program))
    known = {key: found for key in keys if (found := store.recall(key, FoundInput))}
    if new := {key: one for key, one in zip(keys, suspects, strict=True) if key not in known}:
        stress = StressTest(context.runner, problem, list(new.values()), plan)
        stress.run()
        for key, result in zip(new, stress.results, strict=True):
            known[key] = FoundInput()
            if case := result.case:
                known[key] = FoundInput(case.input, case.answer, case.test.origin, result.is_auto)
            store.record(key, known[key])
    return [known[key] for key in keys]
