"""Turns a problem's validator into a drawer: a tool that draws inputs, and shrinks them."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from judge.core.execution.jobs import Generate
from judge.core.execution.machine import code_version
from judge.core.execution.tools.conventions import KNOWN
from judge.core.judging.cases import validate_input
from judge.core.runner import Runner
from judge.errors import UsageError
from judge.languages.table import Languages
from judge.model import Digest, Generation, Problem, Program, Result, Tool
from judge.store import key_of

_DRAWING_MS = 30_000
MAX_KNOWN = 20
MAX_KNOWN_BYTES = 20_000
_MAX_GENERATED = 5
_ANY_TOKENS = """\
from checkers import validator

@validator
def validate(inp):
    while not inp.at_end():
        line = inp.line()
        while not line.at_end():
            line.word()
"""
"""Where no format can be inferred, this lets known inputs be edited token by token."""


class _Inferred(Result, frozen=True):
    source: str


def make_drawer(runner: Runner, problem: Problem, more_known: Sequence[Digest] = ()) -> Tool:
    """`problem` is within the group that is searched, if any. `more_known` are valid inputs."""
    if not problem.validators:
        raise UsageError(
            f"{problem.id} has no validator to draw inputs from, and no stress: line",
            hint="write one as docs/stress.md shows, or give --gen 'gen.py {1..50} {seed}'",
        )
    known = _list_known_inputs(runner, problem, more_known)
    if own := problem.own_validators:
        program, bounds = own[0].program, own[0].args
    else:
        program, bounds = _infer_program(runner, problem, known), ()
    files = tuple((f"{KNOWN}/{number}", digest) for number, digest in enumerate(known))
    return Tool("drawer", replace(program, files=program.files + files), _DRAWING_MS, bounds)


def is_blind(runner: Runner, drawer: Tool) -> bool:
    """Tells whether the drawer knows nothing of the format, and so can only edit."""
    entry = dict(drawer.program.files)[drawer.program.entry]
    return runner.store.read(entry) == _ANY_TOKENS.encode()


def _list_known_inputs(runner: Runner, problem: Problem, more: Sequence[Digest]) -> list[Digest]:
    """Returns small inputs, the samples first."""
    store = runner.store
    tests = sorted(problem.tests, key=lambda test: not test.sample)
    inputs = [test.input for test in tests if isinstance(test.input, str)]
    if not inputs:
        generations = [test.input for test in tests if isinstance(test.input, Generation)]
        jobs = [Generate(one.generator, one.args, one.file) for one in generations[:_MAX_GENERATED]]
        inputs = [result.file for result in runner.map(runner.run, jobs)]
    digests = dict.fromkeys([*inputs, *more])
    return [digest for digest in digests if store.size(digest) <= MAX_KNOWN_BYTES][:MAX_KNOWN]


def _infer_program(runner: Runner, problem: Problem, known: list[Digest]) -> Program:
    from judge.stress import inference

    store = runner.store

    def validate(text: bytes) -> str:
        return validate_input(runner, problem, store.add(text))

    def infer() -> _Inferred:
        objections = {text: validate(text) for text in map(store.read, known)}
        if not (valid := [text for text, objection in objections.items() if not objection]):
            raise UsageError(
                "a testlib or ICPC validator cannot be drawn from without a small valid input",
                hint="add a sample as NAME.in, or give --gen 'gen.py {1..50} {seed}'",
                detail=next(iter(objections.values()), ""),
            )
        return _Inferred(inference.infer_validator(valid, validate) or _ANY_TOKENS)

    own_code = sorted(path.read_bytes() for path in Path(inference.__file__).parent.glob("*.py"))
    key = key_of("inferred", code_version(), own_code, problem.validators, known)
    source = store.remember(key, _Inferred, infer).source
    python = Languages(store, Path(inference.__file__).parent)["python"]
    return Program(python, (("inferred.py", store.add(source.encode())),), "inferred.py")
