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
from judge.inputs.format import Format
from judge.inputs.generate.generator import InputGenerator
from judge.inputs.grammar import GRAMMAR_FILE
from judge.inputs.interpreter import GrammarFormat
from judge.inputs.shrink import shrink_reading
from judge.inputs.tokens import AnyTokens
from judge.inputs.validators import ValidatorFormat

_MAX_SHRINKS = 24
_MAX_SHRINK_BYTES = 200_000
_MAX_TRIED_BYTES = 3_000_000
_BYTES_FOR_A_TRY = 2000


def main(argv: Sequence[str]) -> int:
    gc.disable()  # a large input is a million small lists, none of them garbage
    return hosted.run({"survey": _survey, "generate": _generate, "shrink": _shrink}, argv)


def _survey(module: ModuleType, args: list[str]) -> bytes:
    generator, _ = _load_generator(module, args)
    return json.dumps({"survey": generator.survey}).encode()


def _generate(module: ModuleType, args: list[str]) -> bytes:
    """Returns a line of JSON, and then the input."""
    generator, words = _load_generator(module, args)
    given = dict(word.split("=") for word in words)
    text, refusal = generator.generate(int(given["size"]), given["shape"], int(given["seed"]))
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


def _load_generator(module: ModuleType, args: list[str]) -> tuple[InputGenerator, list[str]]:
    """The arguments are a group's bounds, and then those of the action, which are returned."""
    end = args.index(END_OF_BOUNDS)
    names = sorted(os.listdir(KNOWN), key=int) if os.path.isdir(KNOWN) else []
    known = [hosted.read_file(f"{KNOWN}/{name}") for name in names]
    format: Format
    if not os.path.exists(GRAMMAR_FILE):
        validator = hosted.find_marked(module, Validator, "validator")
        format = ValidatorFormat(validator.function, hosted.parse_bounds(args[:end]))
    else:
        grammar = pickle.loads(hosted.read_file(GRAMMAR_FILE))
        format = GrammarFormat(grammar) if grammar else AnyTokens()
    return InputGenerator(format, known), args[end + 1 :]
