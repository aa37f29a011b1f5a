"""What a stress test has found."""

from typing import NamedTuple

from msgspec import Struct

from judge.errors import Error
from judge.model import Case, Diagnosis, Outcome, Problem, Solution, Verdict


class FailingCase(NamedTuple):
    """The first test case that is answered wrongly, in an input of several."""

    number: int
    total: int
    line: int
    """Where it begins in the input."""


class StressResult(Struct, frozen=True):
    """What a stress test made of one solution. AC means that no input broke it."""

    problem: Problem
    solution: Solution
    outcome: Outcome
    case: Case | None = None
    """The counterexample."""
    found_bytes: int = 0
    """Its size before it was shrunk."""
    is_auto: bool = False
    """Whether it was generated from the validator."""
    disputed_by: tuple[str, ...] = ()
    """The solutions that should be right, and fail on it too."""
    failing_case: FailingCase | None = None
    is_second: bool = False
    """Whether the solution is both slow and wrong, and has another result before this one."""

    @property
    def is_failure(self) -> bool:
        return self.outcome.verdict not in (Verdict.AC, Verdict.SKIP, Verdict.JE)

    def __repr__(self) -> str:
        """The whole problem would drown the entry that holds this."""
        return f"<StressResult of {self.solution.name}>"


class Challenge(Struct, frozen=True):
    """A submission that passed every test, and an input that breaks it."""

    problem: Problem
    solution: Solution
    outcome: Outcome
    case: Case
    is_disputed: bool = False
    """Whether a solution that should be right fails on it too."""
    saved: str | None = None
    """The path of the test that the input has become."""


class SavedTest(NamedTuple):
    path: str
    group: str


class GuessedFormat(Struct, frozen=True):
    """The format that the inputs were made to, where there was no validator."""

    origin: str
    """The files that it was guessed from, in words."""
    format: list[str]
    has_statement: bool


class StressEntry(Struct, frozen=True, kw_only=True):
    """One solution in the report. The texts are None where no input was kept."""

    problem: str
    solution: str
    verdict: Verdict
    message: str
    cpu_ms: float
    reproduce: str
    """A command that repeats it."""
    input: str | None = None
    output: str | None = None
    answer: str | None = None
    paths: dict[str, str] = {}
    """The files that hold the exact bytes of `input`, `output` and `answer`, by those names."""
    saved: str | None = None
    """The path of the test that the input has become."""
    saved_group: str | None = None
    debug: Diagnosis | None = None
    case: int | None = None
    """The number of the first test case that is answered wrongly, in an input of several."""
    disputed_by: tuple[str, ...] = ()
    details: StressResult


class StressReport(Struct, frozen=True, kw_only=True):
    seed: int
    runs: int
    seconds: float
    isolation: str
    group: str | None
    guess: GuessedFormat | None
    passed_over: int
    """How many more inputs were generated, and were not valid or did not fit the group."""
    largest_bytes: int
    untried_shapes: list[str]
    """With `slowest`, those of which no input of the largest sizes was timed."""
    failures: list[StressEntry]
    slowest: list[StressEntry]
    skipped: list[StressEntry]
    passed: list[StressEntry]
    save_errors: list[Error]
    """Why each test that was to be saved is not."""


class StressInterrupted(KeyboardInterrupt):
    """Ctrl-C has ended a stress test. `report` has the best that was found until then."""

    def __init__(self, report: StressReport) -> None:
        super().__init__()
        self.report = report
