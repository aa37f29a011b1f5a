"""What the commands share: the options, the screens, the workspace and the judge."""

import os
import shlex
import shutil
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import cache, cached_property
from pathlib import Path

from judge.cli.options import Options
from judge.cli.outputs import check_reports, require_distinct_paths, write_text
from judge.errors import UsageError
from judge.formats.reading.files import find
from judge.formats.sources.solutions import find_solution
from judge.formats.workspace import ARCHIVES, Workspace
from judge.model import MIB, Generation, Problem, Solution
from judge.reports.live import LiveProgress
from judge.reports.screen import Screen, Styled
from judge.service.isolation import IsolationPolicy
from judge.service.judge import Judge
from judge.service.session import Session
from judge.store import Store, restart_if_store_deleted, store_root


class Context(ExitStack):
    """The workspace and the judge are opened when they are first needed."""

    def __init__(self, options: Options, policy: IsolationPolicy) -> None:
        super().__init__()
        self.options = options
        self.errors = Screen(sys.stderr)
        self.screen = self.errors if "-" in options.reports.values() else Screen(sys.stdout)
        self.store = Store(store_root())
        self._policy = policy
        self._start = time.monotonic()
        self._session: Session | None = None

    @cached_property
    def workspace(self) -> Workspace:
        return Workspace(Path(), self.options.encoding, self.store)

    @cached_property
    def judge(self) -> Judge:
        options = self.options
        judge = Judge(
            self.workspace,
            isolation=self._policy,
            jobs=options.jobs,
            cluster=options.cluster,
            warn=self.warn,
        )
        self.callback(judge.close, cancel=True)
        return judge

    @property
    def session(self) -> Session:
        self._session = self._session or self.judge.session(self.options.rejudge)
        return self._session

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._start

    @cached_property
    def seed(self) -> int:
        given = self.options.seed
        return int.from_bytes(os.urandom(4)) % 1_000_000 if given is None else given

    def has_toolchain_changed(self) -> bool:
        return bool(self._session and self._session.has_toolchain_changed())

    def read_problems(self, names: Iterable[str | None]) -> list[Problem]:
        """Reads those named, or else all, and gives them the limits that the flags set."""
        named = [name for name in names if name is not None]
        named = named or self.list_contest_problems() or self.workspace.problem_names()
        problems = [self.workspace.read_problem(name, self) for name in named]
        for problem in problems:
            guesses = [] if self.options.encoding else _encoding_notes(problem)
            for note in (*problem.notes, *guesses):
                self.errors.print_line(Styled("note: ", "cyan"), f"{problem.id}: {note}")
            for warning in problem.warnings:
                self.warn(f"{problem.id}: {warning}")
        return [problem.with_limits(self.options.time, self.options.memory) for problem in problems]

    def list_contest_problems(self) -> list[str]:
        """Returns the paths that a contest.yaml lists, in a folder with nothing under problems/."""
        if self.workspace.problem_ids():
            return []
        from judge.contest.spec import SPEC_NAMES, read_contest

        spec = find(Path(), *SPEC_NAMES)
        names = read_contest(spec, self.options.encoding).problems if spec else {}
        return [os.path.expanduser(name) for name in names]

    def named_solutions(self, problem: Problem) -> tuple[Solution, ...]:
        options, programs = self.options, self.workspace.programs
        if options.language and not options.solutions:
            raise UsageError("--language is for solutions that are named")
        language = programs.languages[options.language] if options.language else None
        folders = {os.path.abspath(f"{solution.path}/..") for solution in problem.solutions}
        if [*map(os.path.abspath, options.solutions)] == [*folders]:
            return problem.solutions
        return tuple(find_solution(programs, problem, name, language) for name in options.solutions)

    def name_as_arguments(self, problem: Problem, solution: Solution) -> tuple[str, str]:
        """Returns the two arguments that stand for them on a command line."""
        given = self.options.problem or problem.path.removeprefix("problems/")
        # What was unpacked from a zip is gone when this command ends.
        is_packed = given.lower().endswith(ARCHIVES) and solution.path not in self.options.solutions
        name = solution.label or solution.name if is_packed else solution.path
        return as_argument(given), as_argument(name)

    def progress(self) -> LiveProgress:
        return LiveProgress(self.errors)

    def warn(self, message: str) -> None:
        self.errors.print_line(Styled("warning: ", "bold yellow"), message)

    def write_report(self, flag: str, pieces: Iterable[str]) -> None:
        if (path := self.options.reports.get(flag)) == "-":
            sys.stdout.flush()
            sys.stdout.buffer.writelines(text.encode(errors="backslashreplace") for text in pieces)
            sys.stdout.flush()
        elif path:
            write_text(Path(path), pieces)

    def command_line(self, *words: str) -> str:
        """Returns a command that works from this shell, with the flags that bear on a verdict."""
        options, flags = self.options, []
        if options.time:
            flags += ["--time", f"{options.time}ms"]
        if options.memory:
            flags += ["--memory", f"{options.memory / MIB:.12g}MiB"]
        if options.language:
            flags += ["--language", options.language]
        if options.encoding:
            flags += ["--encoding", options.encoding]
        if options.isolation != "auto":
            flags += ["--isolation", options.isolation]
        return shlex.join([*_own_command(), *words, *flags])


def run_in_context(
    subcommand: Callable[[Context], int], options: Options, policy: IsolationPolicy
) -> int:
    """The store holds nothing that cannot be made again, so losing it only restarts the command."""

    def run() -> int:
        with Context(options, policy) as context:
            require_distinct_paths(options)
            check_reports(options.reports)
            return subcommand(context)

    @cache
    def warn_once() -> None:
        print("warning: the store was emptied, so the work starts again", file=sys.stderr)

    return restart_if_store_deleted(store_root(), run, warn_once)


def as_argument(path: str) -> str:
    """Returns the path in a form that cannot be taken for a flag."""
    return f"./{path}" if path.startswith("-") else path


def _encoding_notes(problem: Problem) -> list[str]:
    """A wrong guess about one of the jury's sources would spoil the tests without failing."""
    inputs = (test.input for test in problem.tests)
    generators = (input.generator for input in inputs if isinstance(input, Generation))
    programs = {tool.program.entry: tool.program for tool in (*problem.tools, *generators)}
    if problem.main and problem.main.program:
        programs[problem.main.name] = problem.main.program
    notes = {name: program.encoding_note for name, program in programs.items()}
    return [f"{name}: {note}" for name, note in notes.items() if note]


def _own_command() -> list[str]:
    if shutil.which("judge"):
        return ["judge"]
    if os.path.basename(sys.argv[0]) == "judge":
        return [sys.argv[0]]
    return [sys.executable, "-m", "judge"]
