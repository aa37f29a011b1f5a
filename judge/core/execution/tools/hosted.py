"""Runs a program written with our API, in a confined child of a warm interpreter.

All that goes to standard output is a JSON report, or for a generator the test. What the
author's code prints goes to standard error.
"""

import json
import os
import sys
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from importlib.machinery import SourceFileLoader
from types import ModuleType
from typing import TypeVar

from checkers.api import Checker, Interactor, Validator, Visualizer
from checkers.dialogue import Dialogue
from checkers.reader import Ranges, Rejected
from judge.core.execution.tools.conventions import (
    ANSWER,
    BAD_ARGUMENTS,
    CHOICES,
    GIVE_VALUE,
    INPUT,
    NOT_MARKED,
    OUTPUT,
    REPORT,
    report_rejection,
)
from judge.errors import suggest_spelling
from judge.generators.api import BadArguments, Drawn, Generator

T = TypeVar("T")

_REAL_STDOUT = 3
_MAX_PICTURE_CHARACTERS = 200_000
_MAX_CHOICES = 2000
"""More are not reported: shrinking them one by one would get nowhere."""


if sys.version_info >= (3, 14):  # its default for starting workers needs a socket
    import multiprocessing

    multiprocessing.set_start_method("fork")


class Misuse(Exception):
    """The file does not hold what its role needs."""

    def __init__(self, message: str, status: int = 1) -> None:
        super().__init__(message)
        self.status = status


Action = Callable[[ModuleType, list[str]], bytes]


def main(argv: Sequence[str]) -> int:
    return run(_ACTIONS, argv)


def run(actions: Mapping[str, Action], argv: Sequence[str]) -> int:
    action, entry, *args = argv
    with open(os.dup2(1, _REAL_STDOUT), "wb") as report:
        os.dup2(2, 1)
        try:
            report.write(actions[action](_load(entry), args))
        except (BadArguments, Misuse) as error:
            print(error, file=sys.stderr)
            return BAD_ARGUMENTS if isinstance(error, BadArguments) else error.status
        except BaseException as error:
            _print_authors_traceback(error)
            return 1
    return 0


def _check(module: ModuleType, args: list[str]) -> bytes:
    check = find_marked(module, Checker, "checker")
    return _report_score(
        lambda: check(read_file(INPUT), read_file(OUTPUT), read_file(ANSWER), GIVE_VALUE in args)
    )


def _interact(module: ModuleType, args: list[str]) -> bytes:
    interact = find_marked(module, Interactor, "interactor")
    verdict = _report_score(
        lambda: interact(
            read_file(INPUT), Dialogue(0, _REAL_STDOUT), read_file(ANSWER), GIVE_VALUE in args
        )
    )
    with open(REPORT, "wb") as report:
        report.write(verdict)
    return b""


def _report_score(score: Callable[[], float]) -> bytes:
    try:
        return json.dumps({"score": score()}).encode()
    except Rejected as rejected:
        return json.dumps(report_rejection(rejected)).encode()


def _validate(module: ModuleType, args: list[str]) -> bytes:
    validate = find_marked(module, Validator, "validator")
    try:
        bounds = validate(read_file(INPUT), parse_bounds(args))
    except Rejected as rejected:
        return json.dumps({"fault": str(rejected)}).encode()
    return json.dumps({"bounds": {name: asdict(bound) for name, bound in bounds.items()}}).encode()


def parse_bounds(args: list[str]) -> Ranges:
    """The arguments are a group's bounds: for each, its name, minimum and maximum."""
    triples = zip(args[::3], args[1::3], args[2::3], strict=True)
    return {name: (_parse_end(low), _parse_end(high)) for name, low, high in triples}


def _parse_end(text: str) -> float | None:
    if not text:
        return None
    return float(text) if "." in text else int(text)


def _visualize(module: ModuleType, args: list[str]) -> bytes:
    picture = find_marked(module, Visualizer, "visualizer")(
        *map(read_file, (INPUT, OUTPUT, ANSWER))
    )
    if len(svg := picture.svg()) > _MAX_PICTURE_CHARACTERS:
        raise Misuse(f"its picture passes the limit of {_MAX_PICTURE_CHARACTERS:,} characters")
    return json.dumps({"svg": svg, "caption": picture.caption[:1000]}).encode()


def _generate(module: ModuleType, args: list[str]) -> bytes:
    generator, words = _choose_generator(module, args)
    return generator.make(words)[0]


def _replay(module: ModuleType, args: list[str]) -> bytes:
    """Returns a line of choices, and then the test."""
    generator, words = _choose_generator(module, args)
    test, choices = generator.make(words, list(map(int, read_file(CHOICES).split())))
    reported = choices if len(choices) <= _MAX_CHOICES else []
    return b" ".join(b"%d" % choice for choice in reported) + b"\n" + test


def _describe(module: ModuleType, args: list[str]) -> bytes:
    def describe(name: str, drawn: Drawn) -> dict[str, object]:
        values = drawn.values
        is_range = isinstance(values, range)
        spelled = list(map(str, (values[0], values[-1]) if is_range else values))
        return {"name": name, "values": spelled, "is_range": is_range, "is_size": drawn.is_size}

    parameters = _choose_generator(module, args)[0].drawn.items()
    return json.dumps({"parameters": [describe(*parameter) for parameter in parameters]}).encode()


_ACTIONS: dict[str, Action] = {
    "checker": _check,
    "interactor": _interact,
    "validator": _validate,
    "visualizer": _visualize,
    "generator": _generate,
    "replay": _replay,
    "describe": _describe,
}


def _choose_generator(module: ModuleType, args: list[str]) -> tuple[Generator, list[str]]:
    generators = _find_instances(module, Generator)
    if not generators:
        raise Misuse("it has no function marked @generator")
    if args and "=" not in args[0]:
        if args[0] not in generators:
            raise BadArguments(
                f"there is no generator {args[0]}; {suggest_spelling(args[0], generators)}"
            )
        return generators[args[0]], args[1:]
    if len(generators) > 1:
        raise BadArguments(f"name a generator: {', '.join(generators)}")
    return next(iter(generators.values())), args


def _load(entry: str) -> ModuleType:
    sys.dont_write_bytecode = True
    sys.path.insert(0, os.path.dirname(os.path.abspath(entry)))
    sys.argv = [entry]
    module = sys.modules["__problem__"] = ModuleType("__problem__")
    module.__file__ = entry
    SourceFileLoader("__problem__", entry).exec_module(module)
    return module


def _find_instances(module: ModuleType, kind: type[T]) -> dict[str, T]:
    return {name: value for name, value in vars(module).items() if isinstance(value, kind)}


def find_marked(module: ModuleType, kind: type[T], role: str) -> T:
    found = set(_find_instances(module, kind).values())
    if len(found) != 1:
        message = f"it must have one function marked @{role}, and has {len(found)}"
        raise Misuse(message, status=1 if found else NOT_MARKED)
    return found.pop()


def read_file(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def _print_authors_traceback(error: BaseException) -> None:
    summary = traceback.TracebackException.from_exception(error)
    here = os.getcwd() + "/"
    for frame in summary.stack:
        frame.filename = frame.filename.removeprefix(here)
    summary.stack[:] = [frame for frame in summary.stack if frame.filename[0] not in "/<"]
    print("".join(summary.format()), end="", file=sys.stderr)
