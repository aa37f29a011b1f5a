"""What the module of each kind of task is given, and what it gives back."""

from collections.abc import Callable
from typing import NamedTuple

from judge.core.execution.tools.checking import Placed
from judge.core.execution.tools.running import ToolRun
from judge.model import MIB, Outcome
from judge.sandbox.messages import Run

KEPT_OUTPUT_BYTES = 8 * MIB


class TestFiles(NamedTuple):
    """The paths of what the solution and the jury's programs are given in one pass."""

    input: str
    answer: str
    feedback: Placed


class SolutionRun(NamedTuple):
    """One run of a solution, before any checker has seen its output."""

    run: Run
    outcome: Outcome
    """If it is AC or PA, the output is ready for the checker."""
    output: str
    add_evidence: Callable[[Outcome], Outcome]
    """Stores what will explain the final outcome, if that is a failure, and names it there."""
    interactor_run: ToolRun | None = None
