"""Makes single inputs, and tries solutions on them."""

import math
import re
import shlex
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from msgspec.structs import replace

from judge.core.execution.jobs import Compile, Contender, MakeInput, Solve, TryInput, TryInputResult
from judge.core.execution.stress_input import LARGE_BYTES
from judge.core.judging.cases import answering_limits
from judge.core.judging.outcomes import judge_case
from judge.core.runner import Runner
from judge.errors import Error, JudgeError, MachineBusy, Place, ToolTooSlow
from judge.model import (
    OUTPUTS,
    Case,
    Group,
    GroupBound,
    Limits,
    Outcome,
    Problem,
    Program,
    Test,
    Verdict,
)
from judge.store import digest_of
from judge.stress.bounds import tighten_validators
from judge.stress.commands import GeneratorCommand

SLOW = (Verdict.TLE, Verdict.MLE)

_MANY_ITEMS = 500
_BRUTE_FORCE_MS = 700
"""On a small input from the validator, a brute force gets this, or a third of the time limit.
With more, few would be tried."""
_LARGE_NUMBER = re.compile(rb"(?<![0-9.])[0-9]{4}")


class StressInput(NamedTuple):
    """An input, and how it came about."""

    text: bytes
    origin: str
    command: GeneratorCommand | None = None
    choices: bytes = b""
    is_edited: bool = False
    """This is true if the text is no longer what its origin yields."""
    is_auto: bool = False
    """Nobody has promised that an input from the validator is valid, or within the reference's
    reach."""
    refusal: str = ""
    """What the validator refused most, if this is a stand-in for the input that was asked for."""
    validated: bytes | None = None
    """The text, once the validators have accepted it."""
    is_out_of_reach: bool = False
    """Whether the reference is not to be asked, since it would be too slow."""

    @property
    def place(self) -> Place | None:
        return self.command.template.source.place if self.command else None


class Failure(NamedTuple):
    stress_input: StressInput
    case: Case
    """Its test has no answer if the reference gave none."""
    outcome: Outcome


class ProblemFault(JudgeError):
    """The problem, not a suspect, went wrong on an input."""

    input = b""


class OutsideGroup(ProblemFault):
    """The input is valid, but not within the group or the bounds that are being searched."""


class NotValid(ProblemFault):
    """The validator has refused what was generated from it, or all that was."""


class TooCostly(ProblemFault):
    """The input could not be generated or checked in time. That is the fault of no program."""


class Tester:
    """A brute force is a reference that may be far slower than the limit allows.

    With `needs_answers`, a failure counts only on an input that the reference can answer.
    """

    def __init__(
        self,
        runner: Runner,
        problem: Problem,
        group: Group | None = None,
        *,
        bounds: Sequence[GroupBound] = (),
        has_brute_force: bool = False,
        needs_answers: bool = False,
    ) -> None:
        self.runner = runner
        self.problem = replace(problem, timing=None)
        within_group = problem.within_group(group.name) if group else problem
        self.within_group = tighten_validators(within_group, bounds)
        self.has_brute_force = has_brute_force
        self._needs_answers = needs_answers
        self.has_answered = False
        """Whether the reference has answered any input."""
        self.unanswered: set[str] = set()
        """The digests of the inputs on which the reference ran out of time or memory."""
        main = problem.main.program if problem.main else None
        self.reference = main if main and main.language != OUTPUTS else None
        self._min_unanswered_bytes = math.inf
        self._passed: set[int] = set()

    def prepare(self) -> None:
        """Compiles the problem's programs, before any clock starts."""
        all_tools = (*self.problem.tools, *self.within_group.validators)
        tools = [tool.program for tool in all_tools if tool.protocol != "api"]
        programs = [*filter(None, [self.reference]), *tools]
        builds = self.runner.map(lambda program: self.runner.run(Compile(program)), programs)
        if self.reference and builds[0].error:
            message = f"the reference solution does not compile: {builds[0].error}"
            raise JudgeError(message, detail=builds[0].log)

    def find_failures(
        self, stress_input: StressInput, suspects: Sequence[Program]
    ) -> list[Failure | None]:
        """Returns a failure or None for each suspect."""
        return self.try_suspects(stress_input, suspects)[0]

    def try_suspects(
        self, stress_input: StressInput, suspects: Sequence[Program]
    ) -> tuple[list[Failure | None], TryInputResult | None]:
        """Small inputs repeat, so a suspect is not run again on an input that it has passed.

        There is no result if nothing was run.
        """
        digest, size = digest_of(stress_input.text), len(stress_input.text)
        trial = digest, stress_input.is_out_of_reach  # a pass with no answer proves less
        keys = [hash((trial, suspect.files, suspect.language.id)) for suspect in suspects]
        untried = [index for index, key in enumerate(keys) if key not in self._passed]
        found: list[Failure | None] = [None] * len(suspects)
        reference = self._choose_reference(stress_input)
        if not untried or (self._needs_answers and not reference):
            return found, None
        result = self.try_input(stress_input, [suspects[index] for index in untried], reference)
        self.has_answered |= result.is_answered
        if self.reference and not (result.is_answered or stress_input.is_out_of_reach):
            self.unanswered.add(digest)
            if size >= LARGE_BYTES and self.has_brute_force:
                self._min_unanswered_bytes = min(self._min_unanswered_bytes, size)
        for index, outcome in zip(untried, result.outcomes, strict=True):
            if self._is_sought(outcome.verdict) and (result.answer or not self._needs_answers):
                found[index] = self._confirm_failure(
                    stress_input, suspects[index], result.answer, outcome
                )
            if not found[index]:
                self._passed.add(keys[index])
        return found, result

    def try_input(
        self,
        stress_input: StressInput,
        suspects: Sequence[Program],
        reference: Contender | None = None,
    ) -> TryInputResult:
        """With no reference, AC means only that a suspect has ended well."""
        problem, text, validators = self.problem, stress_input.text, self.within_group.validators
        contenders = tuple((suspect, self._choose_limits(suspect)) for suspect in suspects)
        is_auto = stress_input.is_auto
        pending = () if text is stress_input.validated else validators
        with _passing_over_delays(is_auto):
            result = self.runner.run(
                TryInput(text, pending, reference, contenders, problem.task, is_auto)
            )
        if result.is_tool_slow and is_auto:
            raise TooCostly(result.fault)
        if is_auto and self._has_given_out(result, text):
            return self.try_input(stress_input, suspects)
        if result.is_invalid and validators != problem.validators:
            # An input that the problem's own validators refuse is a fault, in any group.
            refusal = result.fault
            result = self.runner.run(TryInput(text, problem.validators, None, (), problem.task))
            if not result.fault:
                raise OutsideGroup(refusal)
        if result.fault:
            raise _make_fault(stress_input, result)
        return result

    def validate(self, stress_input: StressInput) -> StressInput:
        """Does that apart from the runs, which then skip it. Raises as `try_input` does."""
        self.try_input(stress_input, [])
        return stress_input._replace(validated=stress_input.text)

    def make_case(
        self, stress_input: StressInput, answer: str | None, prefix: str = "stress"
    ) -> Case:
        store = self.runner.store
        input, origin = store.add(stress_input.text), stress_input.origin
        if stress_input.is_edited:
            origin += ", then shrunk"
        return Case(
            Test(f"{prefix}-{input[:8]}", input, answer, origin), input, answer or store.add(b"")
        )

    def solve_again(self, suspect: Program, case: Case) -> Outcome:
        """Runs it as any test is run, which is again if a busy machine could be the cause."""
        problem = self.problem
        limits = problem.limits_for(suspect.language)
        return self.runner.run(Solve(suspect, limits, problem.task.for_solving(), case.input))

    def measure_wait(self, result: TryInputResult) -> float:
        """Returns the milliseconds that the answer took, which are infinite if none came."""
        return result.reference.cpu_ms if result.reference else math.inf

    @property
    def _patience_ms(self) -> int:
        return max(_BRUTE_FORCE_MS, self.problem.limits.time_ms // 3)

    def _has_given_out(self, result: TryInputResult, text: bytes) -> bool:
        """A brute force's recursion or arrays give out on a large value, as on a large input."""
        has_crashed = result.reference and result.reference.verdict == Verdict.RE
        return bool(self.has_brute_force and has_crashed and _LARGE_NUMBER.search(text))

    def _is_sought(self, verdict: Verdict) -> bool:
        return verdict != Verdict.AC

    def _choose_limits(self, suspect: Program) -> Limits:
        return self.problem.limits_for(suspect.language)

    def _choose_reference(self, stress_input: StressInput) -> Contender | None:
        if not self.reference or stress_input.is_out_of_reach:
            return None
        limits, size = answering_limits(self.problem), len(stress_input.text)
        if not stress_input.is_auto:
            return self.reference, limits
        if size >= self._min_unanswered_bytes:
            return None
        time_ms = 2 * self.problem.limits_for(self.reference.language).time_ms
        if self.has_brute_force and size < LARGE_BYTES:
            time_ms = self._patience_ms
        return self.reference, replace(limits, time_ms=time_ms)

    def _confirm_failure(
        self, stress_input: StressInput, suspect: Program, answer: str | None, outcome: Outcome
    ) -> Failure | None:
        """Judges a failure again, like any test, if a busy machine could have caused it."""
        case = self.make_case(stress_input, answer)
        if outcome.verdict == Verdict.JE and outcome.doubtful:
            raise TooCostly(outcome.message)
        if outcome.doubtful and answer:
            outcome = judge_case(self.runner, self.problem, suspect, case)
        elif outcome.doubtful:
            outcome = self.solve_again(suspect, case)
        if outcome.verdict == Verdict.JE:
            raise JudgeError(outcome.message)
        return Failure(stress_input, case, outcome) if self._is_sought(outcome.verdict) else None


def generate_input(runner: Runner, command: GeneratorCommand, replay: bytes = b"") -> StressInput:
    words, source = command.words, command.template.source
    try:
        with _passing_over_delays(is_auto=bool(command.template.schedule)):
            made = runner.run(MakeInput(source.generator, words[1:], replay))
    except TooCostly:
        raise
    except Error as error:
        if command.is_largest_auto and command.choice_indices[0] > _MANY_ITEMS:
            raise TooCostly(error.message) from None  # it has run out of memory
        message = f"{shlex.join(words)}: {error.message}"
        raise type(error)(message, source.place, error.hint, error.detail) from None
    if made.input is None:
        raise NotValid(made.refusal)
    return StressInput(
        made.input,
        shlex.join(words),
        command,
        made.choices,
        is_edited=bool(replay),
        is_auto=bool(command.template.schedule),
        refusal=made.refusal,
        is_out_of_reach=command.is_out_of_reach,
    )


@contextmanager
def _passing_over_delays(is_auto: bool) -> Iterator[None]:
    """A problem's programs answer for their speed only on the inputs that its author has chosen."""
    try:
        yield
    except (MachineBusy, ToolTooSlow) as error:
        if is_auto or isinstance(error, MachineBusy):
            raise TooCostly(error.message) from None
        raise


def _make_fault(stress_input: StressInput, result: TryInputResult) -> ProblemFault:
    if stress_input.is_auto and result.is_invalid:
        return NotValid(result.fault)
    fault = f"the input is not valid: {result.fault}" if result.is_invalid else result.fault
    hint = ""
    if result.is_reference_slow:
        hint = "for a slow reference, give --gen smaller sizes"
    elif stress_input.is_auto:
        hint = "if the statement does not allow it, the validator should refuse it"
    error = ProblemFault(f"{stress_input.origin}: {fault}", stress_input.place, hint, result.detail)
    error.input = stress_input.text
    return error
