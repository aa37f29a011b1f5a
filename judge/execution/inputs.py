"""Makes a test's input, and has it validated."""

from collections.abc import Sequence

from judge.errors import UsageError
from judge.execution.bench import Bench
from judge.execution.checking import ICPC_ACCEPTED
from judge.execution.conventions import BAD_ARGUMENTS, DRAWS, INPUT
from judge.execution.jobs import Drawing, Signature, Validation
from judge.execution.tools import Call, brief, call
from judge.model import Tool
from judge.text import clean_test


def generate(bench: Bench, generator: Tool, args: Sequence[str]) -> bytes:
    return clean_test(_succeeded(call(bench, "generator", generator, args)).stdout.read_bytes())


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


def validate(bench: Bench, validator: Tool, input_path: str) -> Validation:
    if validator.protocol == "api":
        return call(bench, "validator", validator, files=[(INPUT, input_path)]).report(Validation)
    done = call(bench, "validator", validator, validator.args, stdin=input_path)
    if done.run.status == (ICPC_ACCEPTED if validator.protocol == "icpc" else 0):
        return Validation()
    return Validation(
        done.said or brief(done.stdout.read_bytes()) or f"the validator {done.ending}"
    )


def _succeeded(done: Call) -> Call:
    if done.run.status == BAD_ARGUMENTS and done.tool.protocol == "api":
        raise UsageError(done.said)
    if done.run.status:
        raise done.failed()
    return done
