"""Makes the tool that generates and shrinks a problem's inputs by their format."""

import pickle
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from judge.core.execution.jobs import Generate
from judge.core.execution.machine import code_version
from judge.core.execution.tools.conventions import KNOWN
from judge.core.judging.cases import validate_input
from judge.core.runner import Runner
from judge.errors import UsageError
from judge.inputs.grammar import GRAMMAR_FILE
from judge.languages.table import Languages
from judge.model import Digest, Generation, Problem, Program, Result, Tool
from judge.store import digest_of, key_of

_TIME_MS = 30_000
MAX_KNOWN = 20
MAX_KNOWN_BYTES = 20_000
_MAX_GENERATED = 5
_NO_GRAMMAR = pickle.dumps(None)


class _Inferred(Result, frozen=True):
    pickled_grammar: bytes


def make_format_tool(runner: Runner, problem: Problem, more_known: Sequence[Digest] = ()) -> Tool:
    """`problem` is within the group that is searched, if any. `more_known` are valid inputs."""
    if not problem.validators:
        raise UsageError(
            f"{problem.id} has no validator to generate inputs from, and no stress: line",
            hint="write one as docs/stress.md shows, or give --gen 'gen.py {1..50} {seed}'",
        )
    known = _list_known_inputs(runner, problem, more_known)
    if own := problem.own_validators:
        program, bounds = own[0].program, own[0].args
    else:
        program, bounds = _infer_program(runner, problem, known), ()
    files = tuple((f"{KNOWN}/{number}", digest) for number, digest in enumerate(known))
    return Tool("format", replace(program, files=program.files + files), _TIME_MS, bounds)


def is_blind(format_tool: Tool) -> bool:
    """Tells whether it knows nothing of the format, and so can only mutate."""
    return (GRAMMAR_FILE, digest_of(_NO_GRAMMAR)) in format_tool.program.files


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
    """The grammar is all there is to this program. Its entry is empty."""
    from judge.inputs.infer import infer_grammar

    store = runner.store

    def validate(text: bytes) -> str:
        return validate_input(runner, problem, store.add(text))

    def infer() -> _Inferred:
        objections = {text: validate(text) for text in map(store.read, known)}
        if not (valid := [text for text, objection in objections.items() if not objection]):
            raise UsageError(
                "generating from a testlib or ICPC validator needs a small valid input",
                hint="add a sample as NAME.in, or give --gen 'gen.py {1..50} {seed}'",
                detail=next(iter(objections.values()), ""),
            )
        return _Inferred(pickle.dumps(infer_grammar(valid, validate)))

    key = key_of("grammar", code_version(), problem.validators, known)
    grammar = store.remember(key, _Inferred, infer).pickled_grammar
    python = Languages(store, Path(__file__).parent)["python"]
    files = (("inferred.py", store.add(b"")), (GRAMMAR_FILE, store.add(grammar)))
    return Program(python, files, "inferred.py")
