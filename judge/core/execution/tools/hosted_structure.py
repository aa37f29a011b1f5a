"""Generates and shrinks inputs by their format, as `hosted` runs a problem's other programs.

It is a module of its own so that a command that needs neither does not have to load all this.
"""

import gc
import json
import os
import pickle
from collections.abc import Sequence
from types import ModuleType

from checkers.api import Validator
from judge.core.execution.tools import hosted
from judge.core.execution.tools.conventions import END_OF_BOUNDS, INPUT, KNOWN
from judge.inputs.auto_line import parse_auto_line
from judge.inputs.columns import gather_columns
from judge.inputs.dimensions import find_case_rows
from judge.inputs.format import Format
from judge.inputs.generate.generator import InputGenerator
from judge.inputs.grammar import GRAMMAR_FILE
from judge.inputs.interpreter import GrammarFormat
from judge.inputs.shrink import shrink_reading
from judge.inputs.tokens import AnyTokens
from judge.inputs.traits import find_traits, list_bounds
from judge.inputs.validators import ValidatorFormat

_MAX_SHRINKS = 24
_MAX_SHRINK_BYTES = 200_000
_MAX_TRIED_BYTES = 3_000_000
_BYTES_FOR_A_TRY = 2000


def main(argv: Sequence[str]) -> int:
    gc.disable()  # a large input is a million small lists, none of them garbage
    actions = {
        "survey": _survey,
        "generate": _generate,
        "shrink": _shrink,
        "traits": _find_traits,
        "cases": _find_cases,
    }
    return hosted.run(actions, argv)


def _survey(module: ModuleType, args: list[str]) -> bytes:
    generator, _ = _load_generator(module, args)
    return json.dumps({"survey": generator.survey}).encode()


def _generate(module: ModuleType, args: list[str]) -> bytes:
    """Returns a line of JSON, and then the input."""
    generator, words = _load_generator(module, args)
    text, refusal = generator.follow(parse_auto_line(words))
    return b"%s\n%s" % (json.dumps([text is not None, refusal]).encode(), text or b"")


def _shrink(module: ModuleType, args: list[str]) -> bytes:
    """Reports the next few valid shrinks, each with its number, and where to go on from."""
    generator, (start,) = _load_generator(module, args)  # its survey tells which fields are counts
    format, text = generator.format, hosted.read_file(INPUT)
    if not (reading := format.record(text)):
        return json.dumps({"is_readable": False}).encode()
    found: list[tuple[int, str]] = []
    seen, effort, next_start = {text}, 0, None
    for number, smaller in shrink_reading(reading, int(start)):
        if smaller not in seen and format.accepts(smaller):
            found.append((number, smaller.decode()))
        seen.add(smaller)
        effort += len(smaller) + _BYTES_FOR_A_TRY
        found_bytes = sum(len(shrunk) for _, shrunk in found)
        if (
            len(found) >= _MAX_SHRINKS
            or found_bytes > _MAX_SHRINK_BYTES
            or effort > _MAX_TRIED_BYTES
        ):
            next_start = number + 1
            break
    return json.dumps({"shrinks": found, "next_start": next_start}).encode()


def _find_traits(module: ModuleType, args: list[str]) -> bytes:
    columns = gather_columns(_load_format(module, args), hosted.read_file(INPUT))
    volume = sum(column.volume for column in columns)
    report = {"volume": volume, "traits": find_traits(columns), "bounds": list_bounds(columns)}
    return json.dumps(report).encode()


def _find_cases(module: ModuleType, args: list[str]) -> bytes:
    generator, _ = _load_generator(module, args)
    reading = generator.format.record(hosted.read_file(INPUT))
    return json.dumps({"first_rows": find_case_rows(reading or [])}).encode()


def _load_generator(module: ModuleType, args: list[str]) -> tuple[InputGenerator, list[str]]:
    """The arguments are a group's bounds, and then those of the action, which are returned."""
    names = sorted(os.listdir(KNOWN), key=int) if os.path.isdir(KNOWN) else []
    known = [hosted.read_file(f"{KNOWN}/{name}") for name in names]
    return InputGenerator(_load_format(module, args), known), args[args.index(END_OF_BOUNDS) + 1 :]


def _load_format(module: ModuleType, args: list[str]) -> Format:
    if os.path.exists(GRAMMAR_FILE):
        grammar = pickle.loads(hosted.read_file(GRAMMAR_FILE))
        return GrammarFormat(grammar) if grammar else AnyTokens()
    validator = hosted.find_marked(module, Validator, "validator")
    bounds = hosted.parse_bounds(args[: args.index(END_OF_BOUNDS)])
    return ValidatorFormat(validator.function, bounds)
