"""Adds a line to a spec's list of tests, in the style that the list has, and changes no other."""

import json
import re
from contextlib import suppress
from typing import Any

from judge.errors import Place, UsageError
from judge.files.yamltree import Node
from judge.problems.native.spec_text import SpecText

_ANCHOR = re.compile(r"&[\w-]+\s*")


def find_test_lists(spec: Node) -> dict[str, Node]:
    """Returns each group's list. That of a problem without groups is under ""."""
    fields = spec.fields("problem.yaml")
    if "groups" not in fields:
        return {"": fields["tests"]}
    groups = fields["groups"].fields("groups")
    return {name: group.fields("the group")["tests"] for name, group in groups.items()}


def list_test(spec: SpecText, group: str, line: str, comment: str) -> bool:
    """Changes the text but not the file, and returns False if the line is there already."""
    lists = find_test_lists(spec.parse())
    group = group or list(lists)[-1]
    tests, source = lists[group], spec.source
    others, lines = _read_meaning(spec, group)
    if line in lines:
        return False
    for edit in (_append, _wrap):
        with suppress(UsageError, LookupError):  # the edit has made nonsense of this layout
            edit(spec, tests, line, re.sub(r"[^ -~]", "?", comment))
            if _read_meaning(spec, group) == (others, [*lines, line]):
                return True
        spec.source = source
    raise UsageError(
        "the test is not saved: it cannot be added to this list and leave the rest as it is",
        Place(str(spec.path), tests.place.line),
        "write the group out in full, with a list of its own",
    )


def _read_meaning(spec: SpecText, group: str) -> tuple[Any, list[Any]]:
    """Returns all that the spec says but for the group's tests, and then those."""
    tree = spec.parse()
    others = tree.to_python()
    del (others["groups"][group] if group else others)["tests"]
    return others, [item.to_python() for item in find_test_lists(tree)[group].items()]


def _append(spec: SpecText, tests: Node, line: str, comment: str) -> None:
    """This would also reach every alias of the list."""
    if _has_dashes(spec, tests):
        _add_row(spec, tests, f"- {line}  # {comment}")
    elif isinstance(tests.value, list) and not _is_alias(spec, tests):
        end = spec.offset(tests.value[-1].end)
        spec.replace(end, end, f", {line}")


def _wrap(spec: SpecText, tests: Node, line: str, comment: str) -> None:
    """Makes a new list of the old value and the line. An anchor stays with the old value."""
    start, end = spec.offset(tests.start), spec.offset(tests.end)
    old = spec.source[start:end]
    found = _ANCHOR.match(old)
    anchor = found[0].strip() if found else ""
    if _has_dashes(spec, tests):
        indent, newline = _find_indent(spec, tests), spec.newline
        _add_row(spec, tests, f"- {line}  # {comment}")
        nested = re.sub(r"(\r\n?|\n)(?=[^\r\n])", r"\1  ", old.removeprefix(anchor))
        head = spec.source[:start].rstrip(" ")
        spec.replace(len(head), end, f"{newline}{indent}- {anchor}{nested}")
        return
    if not isinstance(tests.value, list) and not _is_alias(spec, tests):
        # Between brackets, a comma or a brace in plain text would mean something else.
        value = json.dumps(tests.to_python(), ensure_ascii=False)
        old = f"{anchor} {value}".lstrip()
        end = start + len(spec.source[start:end].rstrip())
    spec.replace(start, end, f"[{old}, {line}]")


def _is_alias(spec: SpecText, node: Node) -> bool:
    return spec.source.startswith("*", spec.offset(node.start))


def _has_dashes(spec: SpecText, tests: Node) -> bool:
    """Any other list has a closing bracket after its last item."""
    if not isinstance(tests.value, list) or _is_alias(spec, tests):
        return False
    return tests.end == tests.value[-1].end


def _find_indent(spec: SpecText, tests: Node) -> str:
    """Returns what stands before the list's dashes."""
    dash = re.search(r"(?:^|[\r\n])( *)-\s", "".join(spec.lines[tests.start[0] :]))
    return dash[1] if dash else ""


def _add_row(spec: SpecText, tests: Node, text: str) -> None:
    row, column = tests.end
    if column == 0:  # the last item ends with the line above
        row -= 1
    lines, newline = spec.lines, spec.newline
    head, tail = "".join(lines[: row + 1]).rstrip("\r\n"), "".join(lines[row + 1 :])
    spec.source = f"{head}{newline}{_find_indent(spec, tests)}{text}{newline}{tail}"
