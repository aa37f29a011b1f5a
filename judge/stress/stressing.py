"""Runs a whole stress test: it compiles, searches, and shrinks what it finds."""

import math
import time
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from judge.core.judging.outcomes import compile_solution
from judge.core.runner import Runner
from judge.errors import JudgeError, UsageError
from judge.model import OUTPUTS, Group, Outcome, Problem, Program, Solution, Test, Verdict
from judge.stress.commands import RAMP, CommandTemplate, generate_commands
from judge.stress.results import StressResult
from judge.stress.samples import choose_valid_samples, describe_wrong_reference
from judge.stress.search import Search
from judge.stress.shrink import Shrinker
from judge.stress.slowest import SlowestSearch
from judge.stress.sources import InputSources, choose_validators
from judge.stress.tester import Failure, OutsideGroup, ProblemFault, StressInput, Tester
from judge.stress.warnings import (
    choose_hint,
    describe_dispute,
    describe_doubts,
    describe_missing_answers,
    describe_refusals,
    describe_weakness,
)


class StressPlan(NamedTuple):
    seed: int
    runs: int | None = None
    seconds: float = math.inf
    shrinking_seconds: float = math.inf
    max_bytes: float = math.inf
    """Larger inputs are passed over."""
    given: StressInput | None = None
    """If there is one, this input is tried in place of a search."""
    samples: Sequence[Test] = ()
    """Tests to learn from and to edit, beyond the problem's own."""
    seeks_slowest: bool = False
    has_brute_force: bool = False
    skips_faulty_inputs: bool = False
    """Whether to search on where a package's programs fail on an input that its validator accepts.
    The caller must then report the stress test's `fault`."""
    needs_answers: bool = False
    """Whether a failure counts only on an input that the reference can answer."""
    total_seconds: float = math.inf
    """For the search and all shrinking together."""
    time_flag: str = "--seconds"
    """The flag that gives the search more time."""


class StressTest:
    """`results` holds the best so far, also after Ctrl-C."""

    def __init__(
        self,
        runner: Runner,
        problem: Problem,
        suspects: Sequence[Solution],
        plan: StressPlan,
        group: Group | None = None,
    ) -> None:
        """With a group, only the inputs that fit it are tried."""
        self.runs = 0
        self.passed_over = 0
        """How many more inputs were drawn, and were not valid or did not fit the group."""
        self.largest_bytes = 0
        """The size of the largest input that the search has tried."""
        self.fault: ProblemFault | None = None
        """The first fault of the problem's own that the search went on from."""
        self.warnings: list[str] = []
        self._group = group
        self._tester = Tester(
            runner,
            choose_validators(problem),
            group,
            has_brute_force=plan.has_brute_force,
            needs_answers=plan.needs_answers,
        )
        self._plan = plan
        self._suspects = suspects
        self._progress = runner.progress
        self._refusals: dict[int, Outcome] = {}
        self._found: dict[int, Failure] = {}
        self._shrinkers: dict[int, Shrinker] = {}
        self._disputed: set[int] = set()

    @property
    def results(self) -> list[StressResult]:
        return [
            _with_encoding_note(self._result_for(number)) for number in range(len(self._suspects))
        ]

    def run(self) -> None:
        tester, plan, progress = self._tester, self._plan, self._progress
        runner, problem = tester.runner, tester.problem
        progress.begin(f"{problem.id}: compiling", None)
        tester.prepare()
        samples, warnings = choose_valid_samples(tester, plan.samples)
        self.warnings += warnings
        sources = InputSources(runner, problem, self._group, samples)
        templates = [] if plan.given else sources.list_templates(math.isinf(plan.max_bytes))
        self.warnings += describe_doubts(problem, templates)
        if plan.has_brute_force:
            own_samples = [test for test in problem.tests if test.sample]
            self.warnings += describe_wrong_reference(tester, [*own_samples, *samples])
        runner.map(self._compile, range(len(self._suspects)))
        programs = {
            number: suspect.program
            for number, suspect in enumerate(self._suspects)
            if suspect.program and number not in self._refusals
        }
        deadline = time.monotonic() + plan.total_seconds
        if plan.seeks_slowest:
            self._find_slowest(templates, programs)
            return
        if plan.given:
            self._try_given(plan.given, programs)
        else:
            self._search(templates, programs)
        if len(self._found) < len(programs):
            self.warnings += filter(None, [describe_missing_answers(tester)])
        for done, (number, failure) in enumerate(self._found.items()):
            progress.begin(
                f"{self._suspects[number].name}: {failure.outcome.verdict}, shrinking", None
            )
            shrinker = Shrinker(tester, programs[number], failure, plan.seed, progress)
            self._shrinkers[number] = shrinker
            share = (deadline - time.monotonic()) / (len(self._found) - done)
            shrinker.run(templates, sources, min(plan.shrinking_seconds, share))
            if shrinker.has_run_out_of_time and 0 < plan.shrinking_seconds < share:
                name = self._suspects[number].name
                self.warnings.append(f"time ran out while shrinking for {name}: try more --shrink")

    def cross_check(self, right_solutions: Sequence[Solution]) -> None:
        """Warns of each finding on which one of these fails too.

        Real validators often accept more than their statements allow, and shrinking leads into
        just such gaps. The jury's other solutions may be all that can show it.
        """
        for number, shrinker in self._shrinkers.items():
            found, suspect = shrinker.best.stress_input, self._suspects[number]
            if not (found.is_auto or found.is_edited):
                continue
            self._progress.begin(f"{suspect.name}: checking the input", None)
            others = [
                right
                for right in right_solutions
                if right != suspect and right.program != self._tester.reference
            ]
            if failed := next((right for right in others if self._fails(right, found)), None):
                self._disputed.add(number)
                self.warnings.append(describe_dispute(failed, suspect))

    def _fails(self, solution: Solution, stress_input: StressInput) -> bool:
        refusal, _ = compile_solution(self._tester.runner, solution)
        if refusal or not solution.program or solution.program.language == OUTPUTS:
            return False
        return any(self._tester.find_failures(stress_input, [solution.program]))

    def _try_given(self, given: StressInput, programs: dict[int, Program]) -> None:
        try:
            failures = self._tester.find_failures(given, list(programs.values()))
        except OutsideGroup as refusal:
            assert self._group
            message = f"{given.origin} does not fit the group {self._group.name}: {refusal.message}"
            raise UsageError(message, hint="name another group, or leave out --group") from None
        self.runs = 1
        self._found = {
            number: failure for number, failure in zip(programs, failures, strict=True) if failure
        }

    def _search(self, templates: Sequence[CommandTemplate], programs: dict[int, Program]) -> None:
        tester, plan = self._tester, self._plan
        self._progress.begin(f"{tester.problem.id}: searching", plan.runs)
        ramp = min(RAMP, plan.runs or RAMP)
        commands = islice(generate_commands(templates, plan.seed, ramp), plan.runs)
        is_foreign = not (tester.problem.own_validators or plan.has_brute_force)
        search = Search(tester, programs, plan.skips_faulty_inputs and is_foreign)
        try:
            search.run(commands, plan.seconds, plan.max_bytes)
        finally:
            self.runs, self._found = search.runs, search.failures
            self.passed_over = len(search.refusals)
            self.largest_bytes, self.fault = search.largest_bytes, search.first_fault
        if len(self._found) == len(programs):
            return
        if plan.has_brute_force and tester.unanswered and not (tester.has_answered or self._found):
            raise JudgeError(
                "the reference ran past a limit on every input, so nothing was compared",
                hint="look for an endless loop in it, or give more --time, or a --gen",
            )
        hint = choose_hint(tester.problem, templates)
        refusals = describe_refusals(self.runs, search.refusals, self._group, hint)
        weakness = describe_weakness(search, ramp, hint, plan.time_flag)
        self.warnings += filter(None, [refusals or weakness])

    def _find_slowest(
        self, templates: Sequence[CommandTemplate], programs: dict[int, Program]
    ) -> None:
        tester, plan = self._tester, self._plan
        self._progress.begin(f"{tester.problem.id}: timing", plan.runs)
        search = SlowestSearch(tester, programs)
        try:
            search.run(templates, plan.seed, plan.runs, plan.seconds)
        finally:
            self.runs, self.passed_over = search.runs, len(search.refusals)
            self._found = {
                number: Failure(found, tester.make_case(found, None, "slow"), outcome)
                for number, (found, outcome) in search.slowest.items()
            }
        hint = choose_hint(tester.problem, templates)
        self.warnings += filter(
            None, [describe_refusals(self.runs, search.refusals, self._group, hint)]
        )

    def _compile(self, number: int) -> None:
        refusal, build = compile_solution(self._tester.runner, self._suspects[number])
        if refusal:
            self._refusals[number] = replace(refusal, stderr=build.log)

    def _result_for(self, number: int) -> StressResult:
        problem, suspect = self._tester.problem, self._suspects[number]
        if not (found := self._found.get(number)):
            return StressResult(problem, suspect, self._refusals.get(number, Outcome(Verdict.AC)))
        best = self._shrinkers[number].best if number in self._shrinkers else found
        return StressResult(
            problem,
            suspect,
            best.outcome,
            best.case,
            found_bytes=len(found.stress_input.text),
            is_auto=best.stress_input.is_auto,
            is_disputed=number in self._disputed,
        )


def _with_encoding_note(result: StressResult) -> StressResult:
    program, outcome = result.solution.program, result.outcome
    if not program or not program.encoding_note or outcome.verdict == Verdict.AC:
        return result
    message = f"{outcome.message}; {program.encoding_note}"
    return replace(result, outcome=replace(outcome, message=message))
