"""The values of all flags and arguments. Those that a command lacks keep their defaults."""

from collections.abc import Sequence


class Options:
    """Not an argparse.Namespace, whose type would let a misspelled option past mypy."""

    # What to work on.
    problem: str | None = None
    problems: Sequence[str] = ()
    graded: list[str] | None = None
    solutions: Sequence[str] = ()
    names: Sequence[str] = ()
    submissions: str = ""
    test: list[str] | None = None
    language: str | None = None
    encoding: str = ""
    input: str | None = None
    output: str | None = None
    answer: str | None = None
    folder: str = ""
    id: str = ""

    # How programs are run.
    isolation: str = "auto"
    jobs: int | None = None
    cluster: str | None = None
    rejudge: bool = False
    all_tests: bool = False
    time: int | None = None
    memory: int | None = None

    # What is written.
    json: str | None = None
    junit: str | None = None
    html: str | None = None
    csv: str | None = None
    feedback: str | None = None
    gradebook: str | None = None
    out: str | None = None
    format: str | None = None
    show_tests: bool = False
    verbose: bool = False
    save: bool = False
    group: str = ""

    # A contest.
    contest: str | None = None
    people: str = ""
    data: str | None = None
    database: str | None = None
    host: str = "127.0.0.1"
    port: int = 8000
    url: str | None = None
    new_password: bool = False

    # For single commands.
    watch: bool = False
    debug: bool = False
    slowest: bool = False
    challenge: float | None = None
    dialogue: bool = False
    kind: str = "batch"
    title: str | None = None
    lang: str | None = None
    dry_run: bool = False
    count: str = ""
    rules: str | None = None
    roster: str | None = None
    column: str | None = None
    gen: list[str] | None = None
    against: str | None = None
    checker: str | None = None
    validator: str | None = None
    seconds: float | None = None
    runs: int | None = None
    shrink: float = 60
    seed: int | None = None
    only: str | None = None
    mutants: int | None = None
    random: int | None = None
    all: bool = False

    def __init__(self, command: str) -> None:
        self.command = command

    @property
    def reports(self) -> dict[str, str]:
        """From the flag of each report that is wanted to its path."""
        paths = {"json": self.json, "junit": self.junit, "html": self.html, "csv": self.csv}
        return {flag: path for flag, path in paths.items() if path}
