"""What `judge harden` has built, and what it could not. The fields are those of its JSON."""

from msgspec import Struct

from judge.model import Digest


class BuiltTest(Struct, frozen=True, kw_only=True):
    name: str
    group: str | None
    reasons: list[str]
    """What it adds to the tests before it, the weightiest first."""
    origin: str
    bytes: int
    input: Digest
    answer: Digest
    path: str | None = None
    """That of its input, if it was written."""


class Gap(Struct, frozen=True):
    """Something that neither the problem's tests nor the new ones do."""

    group: str | None
    signal: str
    message: str


class Dispute(Struct, frozen=True):
    """Valid inputs that a right solution fails. None of them is among the new tests."""

    solution: str
    verdict: str
    message: str
    inputs: int
    """How many there were."""
    input: Digest
    """The smallest."""
    path: str = ""


class Tally(Struct, frozen=True):
    met: int
    total: int


class HardenReport(Struct, frozen=True, kw_only=True):
    problem: str
    seed: int
    runs: int
    seconds: float
    isolation: str
    tests: list[BuiltTest]
    tallies: dict[str, Tally]
    """For bounds, branches, mutants and wrong solutions: what all tests together now meet."""
    gaps: list[Gap]
    disputes: list[Dispute]
    was_interrupted: bool = False
