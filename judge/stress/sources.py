"""Where a stress test's inputs come from: the generator lines, the validator, or both."""

import pickle
from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path

from msgspec.structs import replace

from judge.core.execution.jobs import Generate, SurveyFormat
from judge.core.execution.machine import code_version
from judge.core.execution.tools.conventions import KNOWN
from judge.core.judging.cases import ask_validators
from judge.core.runner import Runner
from judge.errors import JudgeError, UsageError
from judge.inputs.grammar import GRAMMAR_FILE
from judge.languages.table import Languages
from judge.model import Digest, Generation, GroupBound, Problem, Program, Result, Test, Tool
from judge.store import key_of
from judge.stress.auto import AutoSchedule
from judge.stress.checktestdata import convert_checktestdata
from judge.stress.commands import CommandTemplate, make_auto_template, parse_stress_lines
from judge.stress.narrowing import narrow_templates

MAX_KNOWN = 20
MAX_KNOWN_BYTES = 20_000

_TIME_MS = 30_000
_MAX_GENERATED = 5
_GENERATOR_HINT = "`judge stress` also takes --gen 'gen.py {1..50} {seed}'"


class _Inferred(Result, frozen=True):
    pickled_grammar: bytes


def choose_validators(runner: Runner, problem: Problem) -> Problem:
    """A package may give its validator the bounds group by group. The last group's are the widest,
    as a rule, so inputs from the validator keep to those."""
    rules = problem.tests[-1].rules if problem.tests else None
    if rules and not problem.stress:
        problem = replace(problem, validators=rules.validators)
    for script in problem.checktestdata:
        try:
            validators = (*problem.validators, convert_checktestdata(runner, script))
            problem = replace(problem, validators=validators)
        except JudgeError as error:
            runner.progress.warn(f"a Checktestdata validator cannot be read: {error.message}")
            problem = replace(problem, has_unrun_validator=True)
    return replace(problem, checktestdata=())


class InputSources:
    def __init__(self, runner: Runner, problem: Problem, samples: Sequence[Test] = ()) -> None:
        """`problem` is within the group that is searched, if any. `samples` are valid, and are not
        among its tests."""
        self._samples = [sample.input for sample in samples if isinstance(sample.input, str)]
        self._runner = runner
        self._problem = problem

    def offer(self, text: bytes) -> None:
        """A valid input tells the format of a problem that has no tests to tell it."""
        if not (self._samples or self._problem.tests or len(text) > MAX_KNOWN_BYTES):
            self._samples.append(self._runner.store.add(text))

    def list_templates(self, bounds: Sequence[GroupBound] = ()) -> list[CommandTemplate]:
        runner, problem = self._runner, self._problem
        templates = parse_stress_lines(runner, problem)
        if bounds:
            templates = narrow_templates(templates, bounds)
        if problem.wants_auto or not templates:
            survey = runner.run(SurveyFormat(self.format_tool)).survey
            schedule = AutoSchedule(survey, not problem.own_validators)
            templates.append(make_auto_template(self.format_tool, schedule))
        return templates

    @cached_property
    def format_tool(self) -> Tool:
        """It generates and shrinks inputs by their format."""
        if not self._problem.validators:
            raise UsageError(
                f"{self._problem.id} has no validator to generate inputs from, and no stress: line",
                hint=f"`judge infer {self._problem.id}` drafts a validator; {_GENERATOR_HINT}",
            )
        known = self.list_known_inputs()
        if own := self._problem.own_validators:
            program, bounds = own[0].program, own[0].args
        else:
            program, bounds = self._infer_program(known), ()
        files = tuple((f"{KNOWN}/{number}", digest) for number, digest in enumerate(known))
        return Tool("format", replace(program, files=program.files + files), _TIME_MS, bounds)

    def list_known_inputs(self) -> list[Digest]:
        """Returns small inputs, the samples first."""
        runner, store = self._runner, self._runner.store
        tests = sorted(self._problem.tests, key=lambda test: not test.sample)
        inputs = [test.input for test in tests if isinstance(test.input, str)]
        if not inputs:
            generations = [test.input for test in tests if isinstance(test.input, Generation)]
            jobs = [Generate(one.generator, one.args, one.file) for one in generations]
            inputs = [result.file for result in runner.map(runner.run, jobs[:_MAX_GENERATED])]
        digests = dict.fromkeys([*inputs, *self._samples])
        return [digest for digest in digests if store.size(digest) <= MAX_KNOWN_BYTES][:MAX_KNOWN]

    def _infer_program(self, known: list[Digest]) -> Program:
        """The grammar is all there is to this program. Its entry is empty."""
        from judge.inputs.infer import infer_grammar

        runner, problem, store = self._runner, self._problem, self._runner.store
        validate = partial(ask_validators, runner, problem)

        def infer() -> _Inferred:
            objections = {text: validate(text) for text in map(store.read, known)}
            if not (valid := [text for text, objection in objections.items() if not objection]):
                raise UsageError(
                    "generating from a testlib or ICPC validator needs a small valid input",
                    hint=f"add a sample as NAME.in; {_GENERATOR_HINT}",
                    detail=next(iter(objections.values()), ""),
                )
            return _Inferred(pickle.dumps(infer_grammar(valid, validate)))

        key = key_of("grammar", code_version(), problem.validators, known)
        grammar = store.remember(key, _Inferred, infer).pickled_grammar
        python = Languages(store, Path(__file__).parent)["python"]
        files = (("inferred.py", store.add(b"")), (GRAMMAR_FILE, store.add(grammar)))
        return Program(python, files, "inferred.py")
