"""Adds lasting tests to a problem's folder. The spec changes by one insertion, and no more."""

import json
import re
import shutil
from pathlib import Path

from judge.errors import Place, UsageError
from judge.formats.native.spec import SAVED_TESTS
from judge.formats.native.spec_text import SpecText
from judge.formats.reading.files import find
from judge.formats.reading.yamltree import Node
from judge.formats.workspace import SPEC_NAMES
from judge.model import Case, Problem
from judge.store import Store

_SPARE_FOLDER = "saved-tests"


def require_savable(problem: Problem) -> None:
    """Raises if no test could be saved. Call it before the search for one, not after."""
    if problem.saved_tests is None:
        raise UsageError(
            f"--save cannot add a test to {problem.id}",
            hint="it needs a problem's folder; --out DIR keeps the files",
        )


def list_folders(problem: Problem) -> list[str]:
    """Returns the folders that a new test may go in, the usual one first."""
    if problem.saved_tests == SAVED_TESTS:
        return [SAVED_TESTS, _SPARE_FOLDER]
    return [problem.saved_tests or ""]


def input_path(problem: Problem, case: Case, folder: str = "") -> Path:
    return Path(problem.path, folder or problem.saved_tests or "", f"{case.test.name}.in")


def save(
    store: Store, problem: Problem, case: Case, reason: str, group: str = "", folder: str = ""
) -> Path:
    """Returns the input's path. In a problem with groups, the test joins the last by default."""
    input = input_path(problem, case, folder)
    input.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(store.path(case.answer), input.with_suffix(".ans"))
    shutil.copyfile(store.path(case.input), input)
    if problem.saved_tests == SAVED_TESTS and (spec := find(Path(problem.path), *SPEC_NAMES)):
        _list_in_spec(SpecText(spec), input.relative_to(problem.path).as_posix(), reason, group)
    return input


def _list_in_spec(spec: SpecText, line: str, reason: str, group: str) -> None:
    tests = _find_test_list(spec, group)
    before = [item.to_python() for item in tests.items()]
    if line in before:
        return
    _append_test(spec, tests, line, re.sub(r"[^ -~]", "?", reason))
    try:
        after = [item.to_python() for item in _find_test_list(spec, group).items()]
        is_sound = after == [*before, line]
    except UsageError:
        is_sound = False
    if not is_sound:
        hint = f"the test is saved: add {line} to this list yourself"
        place = Place(str(spec.path), tests.place.line)
        raise UsageError("cannot edit the list of tests", place, hint)
    spec.write()


def _find_test_list(spec: SpecText, group: str) -> Node:
    fields = spec.parse().fields("problem.yaml")
    if "groups" in fields:
        groups = fields["groups"].fields("groups")
        fields = groups[group or list(groups)[-1]].fields("the group")
    return fields["tests"]


def _append_test(spec: SpecText, tests: Node, line: str, comment: str) -> None:
    """Adds `line` to `tests`, in the style that the list has."""
    source, start, end = spec.source, spec.offset(tests.start), spec.offset(tests.end)
    is_alias = source[start] == "*"
    if not isinstance(tests.value, list) or is_alias:
        old = source[start:end] if is_alias else json.dumps(tests.to_python(), ensure_ascii=False)
        spec.replace(start, end, f"[{old}, {line}]")
        return
    last = tests.value[-1]
    if end > (last_end := spec.offset(last.end)):  # a closing bracket follows
        spec.replace(last_end, last_end, f", {line}")
        return
    row, column = last.end
    if column == 0:  # the item ends with the line above
        row -= 1
    lines, newline = spec.lines, spec.newline
    indent = re.sub(r"(?s)-.*", "", lines[last.start[0]])
    head = "".join(lines[: row + 1]).rstrip("\r\n")
    spec.source = (
        f"{head}{newline}{indent}- {line}  # {comment}{newline}{''.join(lines[row + 1 :])}"
    )
