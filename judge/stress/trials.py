"""Makes single inputs, and tries solutions on them."""

import shlex
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from judge.engines.engine import Engine
from judge.errors import Error, JudgeError, Place
from judge.execution.jobs import Compile, Draw, Trial
from judge.grading.cases import answering_limits, main_program
from judge.grading.judging import judge_case
from judge.model import Case, Outcome, Problem, Program, Test, Verdict
from judge.store import digest_of
from judge.stress.recipes import Recipe


class Specimen(NamedTuple):
    """An input, and how it came about."""

    input: bytes
    origin: str
    recipe: Recipe | None = None
    draws: bytes = b""
    is_edited: bool = False
    """Whether it is no longer what its origin yields."""

    @property
    def place(self) -> Place | None:
        return self.recipe.line.source.place if self.recipe else None


class Failure(NamedTuple):
    specimen: Specimen
    case: Case
    outcome: Outcome


class Fault(JudgeError):
    """The problem, not a suspect, went wrong on an input."""

    input = b""


class Tester:
    def __init__(self, engine: Engine, problem: Problem) -> None:
        self.engine = engine
        self.problem = replace(problem, timing=None)
        self._reference = main_program(problem), answering_limits(problem)
        self._passed: set[int] = set()

    def prepare(self) -> None:
        """Compiles the problem's programs, before any clock starts."""
        own = [tool.program for tool in self.problem.tools if tool.protocol != "api"]
        programs = [self._reference[0], *own]
        builds = self.engine.each(lambda program: self.engine.run(Compile(program)), programs)
        if builds[0].error:
            message = f"the reference solution does not compile: {builds[0].error}"
            raise JudgeError(message, detail=builds[0].log)

    def failures(self, specimen: Specimen, suspects: Sequence[Program]) -> list[Failure | None]:
        """For each suspect. Small sizes repeat, so what has passed is not run again."""
        digest, problem = digest_of(specimen.input), self.problem
        marks = [hash((digest, each.files, each.language.id)) for each in suspects]
        untried = [index for index, mark in enumerate(marks) if mark not in self._passed]
        found: list[Failure | None] = [None] * len(suspects)
        if not untried:
            return found
        contenders = tuple(
            (suspects[index], problem.limits_for(suspects[index].language)) for index in untried
        )
        tried = self.engine.run(
            Trial(
                specimen.input,
                problem.validators,
                self._reference,
                contenders,
                problem.io,
                problem.checker,
                problem.interactor,
                problem.passes,
            )
        )
        if tried.fault:
            raise fault(specimen, tried.fault, tried.detail)
        for index, outcome in zip(untried, tried.outcomes, strict=True):
            if outcome.verdict != Verdict.AC and tried.answer:
                found[index] = self._confirmed(specimen, suspects[index], tried.answer, outcome)
            if not found[index]:
                self._passed.add(marks[index])
        return found

    def _confirmed(
        self, specimen: Specimen, suspect: Program, answer: str, outcome: Outcome
    ) -> Failure | None:
        """What a busy machine could have caused is judged again, like any test."""
        input = self.engine.store.add(specimen.input)
        origin = specimen.origin + ", then shrunk" * specimen.is_edited
        case = Case(Test(f"stress-{input[:8]}", input, answer, origin), input, answer)
        if outcome.doubtful:
            outcome = judge_case(self.engine, self.problem, suspect, case)
        if outcome.verdict == Verdict.JE:
            raise JudgeError(outcome.message)
        return None if outcome.verdict == Verdict.AC else Failure(specimen, case, outcome)


def make(engine: Engine, recipe: Recipe, replay: bytes = b"") -> Specimen:
    words, source = recipe.words, recipe.line.source
    try:
        drawing = engine.run(Draw(source.generator, words[1:], replay))
    except Error as error:
        message = f"{shlex.join(words)}: {error.message}"
        raise type(error)(message, source.place, error.hint, error.detail) from None
    return Specimen(drawing.input, shlex.join(words), recipe, drawing.draws, bool(replay))


def fault(specimen: Specimen, message: str, detail: str = "") -> Fault:
    error = Fault(f"{specimen.origin}: {message}", specimen.place, detail=detail)
    error.input = specimen.input
    return error
