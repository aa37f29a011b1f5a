"""Makes a test's input, and has it validated."""

import math
import re
from collections.abc import Sequence
from pathlib import Path

from checkers.reader import Bound
from judge.errors import UsageError
from judge.execution.bench import Bench
from judge.execution.conventions import BAD_ARGUMENTS, DRAWS, INPUT
from judge.execution.dialects import ICPC_ACCEPTED
from judge.execution.jobs import Drawing, Signature, Validation
from judge.execution.tools import Call, brief, call
from judge.model import Tool
from judge.text import clean_test

_OVERVIEW = "judge.bounds"


def generate(bench: Bench, generator: Tool, args: Sequence[str], file: str = "") -> bytes:
    done = _succeeded(call(bench, "generator", generator, args, collect=(file,) * bool(file)))
    if file and file not in done.run.collected:
        raise done.failed(f"it did not write the file {file}")
    return clean_test(Path(done.run.collected.get(file, done.stdout)).read_bytes())


def draw(bench: Bench, generator: Tool, args: Sequence[str], replay: bytes) -> Drawing:
    if generator.protocol != "api":
        return Drawing(generate(bench, generator, args))
    files = [(DRAWS, bench.write("draws", replay))]
    done = _succeeded(call(bench, "generator", generator, args, files, action="replay"))
    draws, _, test = done.stdout.read_bytes().partition(b"\n")
    return Drawing(clean_test(test), draws)


def describe(bench: Bench, generator: Tool, args: Sequence[str]) -> Signature:
    done = call(bench, "generator", generator, args, action="describe")
    return _succeeded(done).report(Signature)


def validate(
    bench: Bench, validator: Tool, input_path: str, asks_bounds: bool = False
) -> Validation:
    if validator.protocol == "api":
        return call(bench, "validator", validator, files=[(INPUT, input_path)]).report(Validation)
    args = (*validator.args, *("--testOverviewLogFileName", _OVERVIEW) * asks_bounds)
    done = call(bench, "validator", validator, args, (), input_path, (_OVERVIEW,) * asks_bounds)
    if done.run.status == (ICPC_ACCEPTED if validator.protocol == "icpc" else 0):
        overview = done.run.collected.get(_OVERVIEW)
        return Validation(bounds=_bounds(Path(overview).read_text("latin-1")) if overview else {})
    return Validation(
        done.said or brief(done.stdout.read_bytes()) or f"the validator {done.ending}"
    )


def _succeeded(done: Call) -> Call:
    if done.run.status == BAD_ARGUMENTS and done.tool.protocol == "api":
        raise UsageError(done.said)
    if done.run.status:
        raise done.failed()
    return done


def _bounds(overview: str) -> dict[str, Bound]:
    """testlib tells which ends were reached, and not what they are."""
    return {
        name: Bound(-math.inf, math.inf, "min-value-hit" in hits, "max-value-hit" in hits)
        for name, hits in re.findall(r'(?m)^"(.*)":(.*)', overview)
    }
