"""Adds lasting tests to a problem's folder. The spec changes by one insertion, and no more."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from judge.errors import JudgeError, Place, UsageError
from judge.files.compression import drop_gz, locate_test_file
from judge.files.destinations import make_folder
from judge.files.reading import find, is_half_written, read_test_file
from judge.files.writing import remove_test, write_test
from judge.files.yamltree import Node
from judge.model import Case, Problem
from judge.problems.native import SPEC_NAMES
from judge.problems.native.listing import find_test_lists, list_test
from judge.problems.native.spec_text import SpecText
from judge.problems.native.testlist import would_match
from judge.store import Store
from judge.text import clean_test


class Pattern(NamedTuple):
    group: str
    text: str
    place: Place
    finds_answer: bool
    """Whether it takes NAME.ans for the answer to NAME.in."""


def require_savable(problem: Problem) -> None:
    """Raises if no test could be saved. Call it before the search for one, not after."""
    if not problem.test_folders:
        raise UsageError(
            f"--save cannot add a test to {problem.id}",
            hint="it needs a problem's folder; --out DIR keeps the files",
        )


def input_path(problem: Problem, case: Case, folder: str = "") -> Path:
    return Path(problem.path, folder or problem.test_folders[0], f"{case.test.name}.in")


def find_harmful_pattern(problem: Problem, input: Path, unfit: Mapping[str, str]) -> str:
    """Says why a pattern of the spec must not take in this new file, or returns "".

    `unfit` has the groups that the test does not fit, each with the reason.
    """
    if not (spec := open_spec(problem)):
        return ""
    for pattern in find_patterns(problem, spec.parse(), input):
        if (group := pattern.group) in unfit:
            return f"a pattern of the group {group} would take it in, and there {unfit[group]}"
        if not pattern.finds_answer:
            return f"the pattern {pattern.text} would take it in, and look elsewhere for its answer"
    return ""


def find_patterns(problem: Problem, spec: Node, input: Path) -> Iterator[Pattern]:
    """Yields those that would take in this input, which need not be there yet."""
    for group, lines in find_test_lists(spec).items():
        for line in lines.items():
            files = line.to_python()
            text = files if isinstance(files, str) else files["input"]
            if would_match(Path(problem.path), text.strip(), input):
                beside = drop_gz(text).removesuffix("in") + "ans"
                finds_answer = isinstance(files, str) or drop_gz(files["answer"]) == beside
                yield Pattern(group, text, line.place, finds_answer)


def save(
    store: Store, problem: Problem, case: Case, reason: str, group: str = "", folder: str = ""
) -> Path:
    """Returns the input's path. In a problem with groups, the test joins the last by default.

    All that can be refused comes first, and the spec names the files only once they are whole.
    """
    path = input_path(problem, case, folder)
    input, answer = store.read(case.input), store.read(case.answer)
    is_new = not is_saved(path, input)
    spec = open_spec(problem)
    line = path.relative_to(problem.path).as_posix()
    is_edited = spec is not None and list_test(spec, group, line, reason)
    if is_new:
        make_folder(path.parent)
        write_test(path, input, answer)
    if spec and is_edited:
        try:
            spec.write()
        except JudgeError:
            if is_new:
                remove_test(path)
            raise
    return locate_test_file(path)


def is_saved(path: Path, input: bytes) -> bool:
    """A test that is there keeps its answer, which may have been put right by hand."""
    path, answer = (locate_test_file(drop_gz(path).with_suffix(end)) for end in (".in", ".ans"))
    taken = list(filter(os.path.lexists, (path, answer)))
    if not taken or is_half_written(path):
        return False
    if path.is_file() and read_test_file(path) == clean_test(input):
        return True
    raise UsageError(
        "the test is not saved, since another file has its name",
        Place(str(taken[0])),
        "rename or remove that file",
    )


def open_spec(problem: Problem) -> SpecText | None:
    """A package, or a folder with no spec, lists no tests."""
    path = find(Path(problem.path), *SPEC_NAMES)
    return SpecText(path) if path and problem.is_native else None
