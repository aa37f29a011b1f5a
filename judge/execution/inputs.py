"""Makes a test's input, and has it validated."""

from collections.abc import Sequence

from judge.errors import UsageError
from judge.execution.bench import Bench
from judge.execution.checking import ICPC_ACCEPTED
from judge.execution.conventions import BAD_ARGUMENTS, INPUT
from judge.execution.jobs import Validation
from judge.execution.tools import brief, call
from judge.model import Tool
from judge.text import clean_test


def generate(bench: Bench, generator: Tool, args: Sequence[str]) -> bytes:
    done = call(bench, "generator", generator, args)
    if done.run.status == BAD_ARGUMENTS and generator.protocol == "api":
        raise UsageError(done.said)
    if done.run.status:
        raise done.failed()
    return clean_test(done.stdout.read_bytes())


def validate(bench: Bench, validator: Tool, input_path: str) -> Validation:
    if validator.protocol == "api":
        return call(bench, "validator", validator, files=[(INPUT, input_path)]).report(Validation)
    done = call(bench, "validator", validator, validator.args, stdin=input_path)
    if done.run.status == (ICPC_ACCEPTED if validator.protocol == "icpc" else 0):
        return Validation()
    return Validation(
        done.said or brief(done.stdout.read_bytes()) or f"the validator {done.ending}"
    )
