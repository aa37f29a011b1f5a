"""What to grade, and how. The fields are named after the flags of `judge grade`."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta

from judge.errors import UsageError
from judge.selection import Request, Seconds, Seed


class GradeRequest(Request, frozen=True, kw_only=True):
    submissions: Annotated[str, Meta(min_length=1)]
    """A folder, a zip or a tar archive."""
    problems: Sequence[str] = ()
    """With none, those that the files name."""
    count: Literal["best", "last", "subtasks"] | None = None
    """The default is `best`, or the rule of a contest's zip."""
    all_tests: bool = False
    rules: str | None = None
    roster: str | None = None
    gradebook: str | None = None
    """Where the roster is written again, with the marks filled in."""
    column: str | None = None
    challenge: Seconds | None = None
    """For how many seconds the submissions that pass are stress-tested."""
    save: bool = False
    """Whether the inputs that break them become tests, with which everyone is graded again."""
    seed: Seed | None = None

    def check(self) -> None:
        """Raises UsageError for a field that needs another."""
        if self.save and self.challenge is None:
            raise UsageError(
                "--save adds the tests that --challenge finds", hint="add --challenge 60"
            )
        if self.gradebook and not self.roster:
            raise UsageError("--gradebook fills in a roster", hint="add --roster FILE")
        if self.column and not self.gradebook:
            raise UsageError("--column chooses where --gradebook puts the marks")
