"""Calls a checker that was written for DMOJ, and answers as an ICPC output validator does.

This file runs in the sandbox, beside that checker. It stands in for the little of DMOJ's
package that checkers import.
"""

import inspect
import json
import math
import os
import runpy
import sys
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

ACCEPTED, REJECTED = 42, 43


@dataclass
class CheckerResult:
    passed: bool
    points: float
    feedback: str | None = None
    extended_feedback: str | None = None


class Unavailable:
    """Stands for an argument that we cannot give. Using it is a judge error, never a verdict."""

    def __init__(self, name: str) -> None:
        self._name = name

    def _refuse(self, *_: object) -> Any:
        print(f"it uses DMOJ's argument {self._name}, which is not supported", file=sys.stderr)
        os._exit(1)  # a checker may catch any exception, and call it a wrong answer

    __getattr__ = __bool__ = __len__ = __eq__ = __lt__ = __gt__ = __str__ = _refuse


def utf8bytes(text: str | bytes) -> bytes:
    return text.encode() if isinstance(text, str) else text


def utf8text(text: str | bytes, errors: str = "strict") -> str:
    return text.decode(errors=errors) if isinstance(text, bytes) else text


def provide_modules() -> None:
    contents: dict[str, dict[str, object]] = {
        "dmoj": {},
        "dmoj.result": {"CheckerResult": CheckerResult},
        "dmoj.error": {"InternalError": RuntimeError},
        "dmoj.utils": {},
        "dmoj.utils.unicode": {"utf8bytes": utf8bytes, "utf8text": utf8text},
    }
    for name, content in contents.items():
        sys.modules[name] = module = ModuleType(name)
        vars(module).update(content, __path__=[])
        parent, _, child = name.rpartition(".")
        if parent:
            setattr(sys.modules[parent], child, module)


def run_checker(
    entry: str, arguments: dict[str, object], answer: bytes, worth: float
) -> CheckerResult:
    provide_modules()
    check = runpy.run_path(entry)["check"]
    for name, parameter in list(inspect.signature(check).parameters.items())[2:]:
        if parameter.default is parameter.empty and parameter.kind != parameter.VAR_KEYWORD:
            arguments.setdefault(name, Unavailable(name))
    try:
        result = check(sys.stdin.buffer.read(), answer, **arguments)
    except UnicodeDecodeError:
        return CheckerResult(False, 0, "the output is not valid UTF-8")
    if isinstance(result, CheckerResult):
        return result
    return CheckerResult(bool(result), worth if result else 0)


def main() -> int:
    input, answer, feedback, entry, own_arguments, points, batch = sys.argv[1:]
    worth = int(float(points)) if float(points).is_integer() else float(points)
    given = {
        "judge_input": Path(input).read_bytes(),
        "point_value": worth,
        "batch": int(batch),
        "binary_data": False,
        "case": Unavailable("case"),
        "result": Unavailable("result"),
    }
    result = run_checker(entry, json.loads(own_arguments) | given, Path(answer).read_bytes(), worth)
    message = utf8text(result.feedback or result.extended_feedback or "", "replace")
    Path(feedback, "judgemessage.txt").write_text(message, "utf-8", "replace")
    if not result.passed and not (result.points and worth):
        return REJECTED
    if not result.passed and (int(batch) or result.points >= worth):
        sys.exit("it fails the case and yet gives points, which is not supported here")
    if worth and not math.isclose(result.points, worth):
        Path(feedback, "score_multiplier.txt").write_text(repr(result.points / worth))
    return ACCEPTED


if __name__ == "__main__":
    sys.exit(main())
