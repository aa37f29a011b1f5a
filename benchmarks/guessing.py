"""Counts the problems on which every input that is drawn from a guessed format is legal.

Name folders, each with a `statement.*`, samples such as `1.in`, perhaps a right solution `sol.*`,
and the real validator as a program `jury/validate`, which reads an input and exits with 0 if it is
valid. The guess sees neither that nor the other tests.
"""

import argparse
import shutil
import subprocess
import tempfile
from collections import Counter
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path

from judge import Judge
from judge.core.runner import Runner
from judge.errors import UsageError
from judge.run.at_home import read_pasted
from judge.stress.choosing import apply_request, make_empty_problem
from judge.stress.commands import GeneratorCommand, generate_commands
from judge.stress.guessed import complete_problem
from judge.stress.request import StressRequest
from judge.stress.sources import InputSources
from judge.stress.tester import NotValid, Tester, TooCostly, generate_input

INPUTS = 100
"""As many as a search draws before it starts to learn. Some are of the largest sizes."""


def try_problem(validator: Path, runner: Runner, source: Path) -> tuple[str, str]:
    """Returns right, wrong or refused, and the reason."""
    request = StressRequest(names=[str(source)], against=str(source), checker="tokens")
    problem = make_empty_problem(runner.workspace, request)
    problem = apply_request(runner, problem, request, request.names)
    pasted = read_pasted(runner, source)
    assert pasted
    try:
        problem, _ = complete_problem(runner, problem, pasted, request)
    except UsageError as error:
        return "refused", error.message
    templates = InputSources(runner, problem, [*pasted.tests, *pasted.unanswered]).list_templates()

    def find_objection(command: GeneratorCommand) -> str | None:
        """Returns None if no input comes of the command."""
        with suppress(NotValid, TooCostly):
            text = Tester(runner, problem).validate(generate_input(runner, command)).text
            ran = subprocess.run([validator], input=text, capture_output=True)
            return f"{text[:60]!r}: {ran.stderr[:100]!r}" if ran.returncode else ""
        return None

    objections = runner.map(find_objection, islice(generate_commands(templates, 1, INPUTS), INPUTS))
    if objection := next(filter(None, objections), ""):
        return "wrong", f"{sum(map(bool, objections))} inputs, such as {objection}"
    drawn = objections.count("")
    return ("right", f"{drawn} inputs") if drawn else ("refused", "no input could be drawn")


def copy_problem(folder: Path, workspace: Path, has_statement: bool) -> Path:
    """Returns the solution. Where there is none, one that reads nothing stands in."""
    hidden = ["jury"] if has_statement else ["jury", "statement.*"]
    shutil.copytree(folder, workspace, ignore=shutil.ignore_patterns(*hidden), dirs_exist_ok=True)
    if not any(workspace.glob("sol.*")):
        (workspace / "sol.py").touch()
    return next(workspace.glob("sol.*"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--no-statement", action="store_true")
    options = parser.parse_args()
    tally: Counter[str] = Counter()
    for folder in map(Path.resolve, options.folders):
        with tempfile.TemporaryDirectory() as workspace, Judge(workspace) as judge:
            source = copy_problem(folder, Path(workspace), not options.no_statement)
            result, reason = judge.perform(partial(try_problem, folder / "jury/validate"), source)
        tally[result] += 1
        print(f"{result:<8}{folder.name}: {reason}", flush=True)
    print(", ".join(f"{count} {result}" for result, count in tally.most_common()))


main()
