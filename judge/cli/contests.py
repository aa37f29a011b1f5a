"""What `serve`, `accounts` and `backup` share."""

from importlib.util import find_spec

from judge.cli.options import Options
from judge.contest.finding import FoundContest, find_contest
from judge.errors import UsageError

_EXTRA_MODULES = (
    *("django", "tornado", "dj_database_url", "argon2", "anyascii", "confusable_homoglyphs"),
    *("pyuca", "nh3", "pypandoc", "typst"),
)


def find_named_contest(options: Options) -> FoundContest:
    """Call it before importing from `judge.web`, since it tells how to install what that needs."""
    if not all(map(find_spec, _EXTRA_MODULES)):
        raise UsageError(
            "a contest needs the `serve` extra, which is not installed",
            hint="pip install 'judge-harness[serve]'",
        )
    return find_contest(
        options.contest, data=options.data, database=options.database, encoding=options.encoding
    )
