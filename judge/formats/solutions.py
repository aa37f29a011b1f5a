"""The solutions that a problem has, and those named on a command line."""

import os
from collections.abc import Iterable
from pathlib import Path

from judge.errors import UsageError
from judge.formats.files import listing, missing
from judge.formats.programs import Programs
from judge.model import Expectation, Language, Problem, Solution, Verdict


def load_solution(
    programs: Programs,
    path: Path,
    expected: tuple[Expectation, ...],
    language: Language | None = None,
) -> Solution:
    name = Path(os.path.abspath(path)).name
    return Solution(name, str(path), programs.solution(path, language), expected=expected)


def unlisted_solutions(
    programs: Programs, folder: Path, listed: Iterable[Solution]
) -> list[Solution]:
    """Contestants' files. One that cannot be read is shown as skipped, and stops nothing."""
    taken = {part for each in listed for part in (Path(each.path), *Path(each.path).parents)}
    solutions = []
    for path in listing(folder) if folder.is_dir() else ():
        if path not in taken:
            try:
                solutions.append(load_solution(programs, path, ()))
            except UsageError as error:
                solutions.append(Solution(path.name, str(path), None, error.message))
    return solutions


def named_solution(
    programs: Programs, problem: Problem | None, name: str, language: Language | None = None
) -> Solution:
    """By path, or by name among the problem's. It should be AC unless the spec says otherwise."""
    known = problem.solutions if problem else ()
    if os.path.exists(name):
        same = next(
            (
                each
                for each in known
                if os.path.exists(each.path) and os.path.samefile(each.path, name)
            ),
            None,
        )
    elif not (same := next((each for each in known if each.name == name), None)):
        raise missing(
            Path(known[0].path).with_name(name)
            if known and "/" not in name and name
            else Path(name),
            "solution",
        )
    if same and same.expected and not language:
        return same
    expected = same.expected if same and same.expected else (Expectation((Verdict.AC,)),)
    return load_solution(programs, Path(same.path if same else name), expected, language)
