"""What to grade, and how. The fields are named after the flags of `judge grade`."""

import math
import os
from collections.abc import Sequence

from judge.errors import UsageError, suggest_spelling
from judge.grade.ranking import COUNTING_RULES
from judge.selection import Request

PathName = str | os.PathLike[str]


class GradeRequest(Request, frozen=True, kw_only=True):
    submissions: PathName
    """A folder, a zip or a tar archive."""
    problems: Sequence[PathName] = ()
    """With none, those that the files name."""
    count: str | None = None
    """`best`, `last` or `subtasks`. The default is `best`, or the rule of a contest's zip."""
    all_tests: bool = False
    rules: PathName | None = None
    roster: PathName | None = None
    gradebook: PathName | None = None
    """Where the roster is written again, with the marks filled in."""
    column: str | None = None
    challenge: float | None = None
    """For how many seconds the submissions that pass are stress-tested."""
    save: bool = False
    """Whether the inputs that break them become tests, with which everyone is graded again."""
    seed: int | None = None

    def check(self) -> None:
        """Raises UsageError for a value that the command would refuse."""
        if isinstance(self.problems, str | os.PathLike):
            raise UsageError("problems is a list", hint=f"write [{os.fspath(self.problems)!r}]")
        optional = filter(None, (self.rules, self.roster, self.gradebook))
        for path in (self.submissions, *self.problems, *optional):
            if not isinstance(path, str | os.PathLike):
                raise UsageError(f"{path!r} is not a name or a path")
        if self.count not in (None, *COUNTING_RULES):
            hint = suggest_spelling(str(self.count), COUNTING_RULES)
            raise UsageError(f"there is no way to count called {self.count}", hint=hint)
        seconds, seed = self.challenge, self.seed
        if seconds is not None and not (
            isinstance(seconds, int | float) and 0 <= seconds < math.inf
        ):
            raise UsageError(f"the challenge {seconds!r} is not a number of seconds")
        if seed is not None and not (isinstance(seed, int) and seed >= 0):
            raise UsageError(f"the seed {seed!r} is not a whole number from 0 up")
        if self.save and seconds is None:
            raise UsageError(
                "--save adds the tests that --challenge finds", hint="add --challenge 60"
            )
        if self.gradebook and not self.roster:
            raise UsageError("--gradebook fills in a roster", hint="add --roster FILE")
        if self.column and not self.gradebook:
            raise UsageError("--column chooses where --gradebook puts the marks")
