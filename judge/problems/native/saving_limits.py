"""Writes time limits into a problem.yaml, in the style that it has, and changes nothing else."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from judge.errors import Place, UsageError
from judge.files.reading import find
from judge.files.yamltree import Node
from judge.model import Problem
from judge.model.timings import TimeLimits
from judge.problems.native import SPEC_NAMES
from judge.problems.native.spec_text import SpecText

_ANCHOR = r"(?:&\S+\s+)?"


def require_spec(problem: Problem) -> Path:
    """Returns the spec that limits can be saved in. Call it before measuring, not after."""
    if problem.unpacked:
        kind = "a zip"
    elif problem.is_native and (spec := find(Path(problem.path), *SPEC_NAMES)):
        return spec
    elif problem.format:
        article = "an" if problem.format[0] in "AEIOU" else "a"
        kind = f"{article} {problem.format} package"
    else:
        kind = "a folder of tests without a problem.yaml"
    raise UsageError(
        f"--save cannot write a limit into {problem.id}, which is {kind}",
        hint="leave out --save, and set the suggested limit by hand",
    )


def save_limits(path: Path, present: TimeLimits, new: TimeLimits) -> None:
    spec = SpecText(path)
    wanted = spec.parse().to_python()
    changes: dict[tuple[str, ...], int] = {}
    if new.time_ms != present.time_ms or "time" not in (wanted.get("limits") or {}):
        changes["limits", "time"] = new.time_ms
    for id, time_ms in new.language_times_ms.items():
        if time_ms != present.language_times_ms.get(id):
            changes["limits", "languages", id] = time_ms
    try:
        for keys, time_ms in changes.items():
            _set_in_text(spec, keys, _spell_time(time_ms))
            _set_in_data(wanted, keys, _spell_time(time_ms))
        # An alias could carry the edit to another key.
        is_sound = spec.parse().to_python() == wanted
    except UsageError:
        is_sound = False
    if not is_sound:
        hint = f"set the time limit to {new} by hand"
        raise UsageError(
            "cannot edit the limits and leave the rest as it is", Place(str(path)), hint
        )
    if changes:
        spec.write()


def _spell_time(time_ms: int) -> str:
    return f"{time_ms / 1000:g}s" if time_ms % 100 == 0 else f"{time_ms}ms"


def _set_in_data(data: dict[str, Any], keys: Sequence[str], value: str) -> None:
    for key in keys[:-1]:
        data[key] = data.get(key) or {}
        data = data[key]
    data[keys[-1]] = value


def _set_in_text(spec: SpecText, keys: Sequence[str], value: str) -> None:
    """Follows the keys as far as they exist, and writes the rest in flow style."""
    node = spec.parse()
    for depth, key in enumerate(keys):
        if not isinstance(node.value, dict) or not node.value:
            _replace_value(spec, node, _nest(keys[depth:], value))
            return
        if key not in node.value:
            _add_entry(spec, node, f"{key}: {_nest(keys[depth + 1 :], value)}")
            return
        node = node.value[key]
    _replace_value(spec, node, value)


def _nest(keys: Sequence[str], value: str) -> str:
    for key in reversed(keys):
        value = f"{{{key}: {value}}}"
    return value


def _replace_value(spec: SpecText, node: Node, new: str) -> None:
    start, end = spec.offset(node.start), spec.offset(node.end)
    old = spec.source[start:end]
    if not old:
        new = f" {new}"
    elif old[0] in "'\"":
        new = f"{old[0]}{new}{old[0]}"
    spec.replace(start, end, new)


def _add_entry(spec: SpecText, mapping: Node, entry: str) -> None:
    children = list(mapping.fields("limits").values())
    if re.match(_ANCHOR + r"\{", spec.source[spec.offset(mapping.start) :]):
        end = spec.offset(children[-1].end)
        spec.replace(end, end, f", {entry}")
        return
    # Just below a value of one line, the entry parts no comment from the key that it is about.
    first, lines = children[0], spec.lines
    row = first.key_place.line - 1
    indent = re.sub(r"(?s)\S.*", "", lines[row])
    if isinstance(first.value, str) and first.end[0] == row:
        end = spec.offset((row, len(lines[row].rstrip("\r\n"))))
        spec.replace(end, end, f"{spec.newline}{indent}{entry}")
    else:
        start = spec.offset((row, 0))
        spec.replace(start, start, f"{indent}{entry}{spec.newline}")
