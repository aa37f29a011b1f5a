"""Runs a validator that draws inputs or shrinks them, as `hosted` runs a problem's other programs.

It is a module of its own so that a command that draws nothing does not have to load all this.
"""

import gc
import json
import os
from collections.abc import Sequence
from itertools import chain, islice
from types import ModuleType

from checkers.api import Validator
from judge.core.execution.tools import hosted
from judge.core.execution.tools.conventions import END_OF_BOUNDS, INPUT, KNOWN
from judge.inputs.drawer import Drawer
from judge.inputs.fields import render
from judge.inputs.recording import Format
from judge.inputs.reductions import drop_items
from judge.inputs.simplifying import simplify_values

_MAX_REDUCTIONS = 24
_MAX_REDUCED_BYTES = 200_000
_MAX_TRIED_BYTES = 3_000_000
_BYTES_FOR_A_TRY = 2000


def main(argv: Sequence[str]) -> int:
    gc.disable()  # a large input is a million small lists, none of them garbage
    return hosted.run(_ACTIONS, argv)


def _survey(module: ModuleType, args: list[str]) -> bytes:
    format, _ = _load_format(module, args)
    return json.dumps(Drawer(format, _read_known()).survey._asdict()).encode()


def _draw(module: ModuleType, args: list[str]) -> bytes:
    """Returns a line of JSON, and then the input."""
    format, words = _load_format(module, args)
    given = dict(word.split("=") for word in words)
    drawn = Drawer(format, _read_known()).draw(
        int(given["size"]), given["shape"], int(given["seed"])
    )
    about = {"has_input": drawn.text is not None, "refusal": drawn.refusal}
    return b"%s\n%s" % (json.dumps(about).encode(), drawn.text or b"")


def _reduce(module: ModuleType, args: list[str]) -> bytes:
    """Reports the next few valid reductions, each with its number, and where to go on from."""
    format, (start,) = _load_format(module, args)
    Drawer(format, _read_known())  # its survey tells which fields are counts
    text = hosted.read_file(INPUT)
    if not (reading := format.record(text)):
        return json.dumps({"is_readable": False}).encode()
    found: dict[bytes, int] = {}
    seen, effort, next_start = {text}, 0, None
    candidates = enumerate(map(render, chain(drop_items(reading), simplify_values(reading))))
    for number, candidate in islice(candidates, int(start), None):
        if candidate not in seen and format.accepts(candidate):
            found[candidate] = number
        seen.add(candidate)
        effort += len(candidate) + _BYTES_FOR_A_TRY
        if (
            len(found) >= _MAX_REDUCTIONS
            or sum(map(len, found)) > _MAX_REDUCED_BYTES
            or effort > _MAX_TRIED_BYTES
        ):
            next_start = number + 1
            break
    reductions = [(number, candidate.decode()) for candidate, number in found.items()]
    return json.dumps({"reductions": reductions, "next_start": next_start}).encode()


def _load_format(module: ModuleType, args: list[str]) -> tuple[Format, list[str]]:
    """The arguments are a group's bounds, and then those of the action, which are returned."""
    end = args.index(END_OF_BOUNDS)
    validator = hosted.find_marked(module, Validator, "validator")
    return Format(validator.function, hosted.parse_bounds(args[:end])), args[end + 1 :]


def _read_known() -> list[bytes]:
    names = sorted(os.listdir(KNOWN), key=int) if os.path.isdir(KNOWN) else []
    return [hosted.read_file(f"{KNOWN}/{name}") for name in names]


_ACTIONS = {"survey": _survey, "draw": _draw, "reduce": _reduce}
