"""Runs a whole stress test: it compiles, searches, and shrinks what it finds."""

import math
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from judge.core.judging.outcomes import compile_solution
from judge.core.runner import Runner
from judge.errors import JudgeError, UsageError
from judge.inputs.auto_line import parse_auto_line
from judge.model import OUTPUTS, Group, GroupBound, Problem, Solution, Test
from judge.stress.bound_names import require_known_bounds
from judge.stress.bounds import merge_bounds
from judge.stress.cases import find_failing_case
from judge.stress.commands import CommandTemplate
from judge.stress.results import StressResult
from judge.stress.samples import choose_valid_samples, describe_wrong_reference
from judge.stress.search import Search
from judge.stress.second_findings import (
    SlownessSearch,
    SlownessTester,
    WrongnessSearch,
    WrongnessTester,
)
from judge.stress.shrink import Shrinker
from judge.stress.slowest import SlowestSearch
from judge.stress.sources import InputSources, choose_validators
from judge.stress.suspect import Suspect
from judge.stress.tester import SLOW, OutsideGroup, StressInput, Tester, TooCostly
from judge.stress.warnings import (
    choose_hint,
    describe_delays,
    describe_dispute,
    describe_doubts,
    describe_missing_answers,
    describe_refusals,
    describe_scope,
    describe_weakness,
    list_untried_shapes,
)

_RAMP = 100
"""The largest sizes are reached after this many inputs."""


class StressPlan(NamedTuple):
    seed: int
    runs: int | None = None
    seconds: float = math.inf
    shrinking_seconds: float = math.inf
    auto_lines: Sequence[Sequence[str]] = ()
    """Words that the inputs from the validator are to have, such as `shape=path`."""
    given: StressInput | None = None
    """If there is one, this input is tried in place of a search."""
    samples: Sequence[Test] = ()
    """Tests to learn from and to edit, beyond the problem's own."""
    seeks_slowest: bool = False
    has_brute_force: bool = False
    skips_faulty_inputs: bool = False
    """Whether to search on where a package's programs fail on an input that its validator accepts.
    The caller must then report the search's `first_fault`."""
    is_guessed: bool = False
    """Whether the validator is only a guess, so that the reference may fail on what it accepts."""
    needs_answers: bool = False
    """Whether a failure counts only on an input that the reference can answer."""
    total_seconds: float = math.inf
    """For the search and all shrinking together."""
    time_flag: str = "--seconds"
    """The flag that gives the search more time."""
    bounds: Sequence[GroupBound] = ()
    """They tighten the validator's own, and the group's."""
    seeks_second_findings: bool = False
    """Whether a solution that is both slow and wrong is to have a result for each."""


class StressTest:
    """`results` holds the best so far, also after Ctrl-C."""

    def __init__(
        self,
        runner: Runner,
        problem: Problem,
        solutions: Sequence[Solution],
        plan: StressPlan,
        group: Group | None = None,
    ) -> None:
        """With a group, only the inputs that fit it are tried."""
        self.warnings: list[str] = []
        self.untried_shapes: list[str] = []
        self._group = group
        self._plan = plan
        self._tester = self._make_tester(Tester, runner, choose_validators(runner, problem))
        self._suspects = [Suspect(solution) for solution in solutions]
        self._progress = runner.progress
        is_foreign = not (self._tester.problem.own_validators or plan.has_brute_force)
        may_be_loose = is_foreign or plan.is_guessed
        skips_faults = plan.skips_faulty_inputs and may_be_loose and not plan.seeks_slowest
        kind = SlowestSearch if plan.seeks_slowest else Search
        self.search = kind(self._tester, self._suspects, skips_faults)

    @property
    def results(self) -> list[StressResult]:
        problem = self._tester.problem
        return [result for suspect in self._suspects for result in suspect.list_results(problem)]

    def run(self) -> None:
        tester, plan = self._tester, self._plan
        runner, problem = tester.runner, tester.problem
        self._progress.begin(f"{problem.id}: compiling", None)
        tester.prepare()
        samples, warnings = choose_valid_samples(tester, plan.samples)
        self.warnings += warnings
        if plan.bounds:
            untightened = problem.within_group(self._group.name) if self._group else problem
            require_known_bounds(runner, untightened, plan.bounds, samples, plan.given)
        sources = InputSources(runner, tester.within_group, samples)
        bounds = merge_bounds([*(self._group.bounds if self._group else ()), *plan.bounds])
        templates = [] if plan.given else sources.list_templates(bounds)
        self.warnings += describe_doubts(problem, templates)
        if plan.has_brute_force:
            own_samples = [test for test in problem.tests if test.sample]
            self.warnings += describe_wrong_reference(tester, [*own_samples, *samples])
        runner.map(lambda suspect: suspect.compile(runner), self._suspects)
        deadline = time.monotonic() + plan.total_seconds
        if plan.given:
            self._try_given(plan.given)
        else:
            self._search(templates)
        if plan.seeks_slowest:
            return
        if self.search.list_open(math.inf):
            self._warn(describe_missing_answers(tester, self.search))
        if plan.seeks_second_findings and not (plan.given or self._has_fixed_lines(templates)):
            self._seek_second_findings(templates, sources)
        worth_shrinking = [suspect for suspect in self._suspects if suspect.is_worth_shrinking]
        self._shrink(tester, worth_shrinking, templates, sources, deadline)

    def cross_check(self, right_solutions: Sequence[Solution]) -> None:
        """Warns of each finding on which one of these fails too.

        Real validators often accept more than their statements allow, and shrinking leads into
        just such gaps. The jury's other solutions may be all that can show it.
        """
        seconds = [suspect.second for suspect in self._suspects if suspect.second]
        for suspect in (*self._suspects, *seconds):
            found = suspect.best and suspect.best.stress_input
            if not found:
                continue
            self._progress.begin(f"{suspect.solution.name}: checking the input", None)
            for right in right_solutions:
                is_other = right != suspect.solution and right.program != self._tester.reference
                if is_other and self._fails(right, found):
                    suspect.disputed_by.append(right.name)
            if suspect.disputed_by:
                self._warn(describe_dispute(suspect.disputed_by[0], suspect.solution))

    def _fails(self, solution: Solution, stress_input: StressInput) -> bool:
        refusal, _ = compile_solution(self._tester.runner, solution)
        if refusal or not solution.program or solution.program.language == OUTPUTS:
            return False
        with suppress(TooCostly):
            return any(self._tester.find_failures(stress_input, [solution.program]))
        return False

    def _make_tester(self, kind: type[Tester], runner: Runner, problem: Problem) -> Tester:
        return kind(
            runner,
            problem,
            self._group,
            bounds=self._plan.bounds,
            has_brute_force=self._plan.has_brute_force,
            needs_answers=self._plan.needs_answers,
        )

    def _try_given(self, given: StressInput) -> None:
        try:
            self.search.try_input(0, given)
        except OutsideGroup as refusal:
            scope = describe_scope(self._group, self._plan.bounds)
            hint = "name another group, or leave out --group"
            raise UsageError(
                f"{given.origin} does not fit {scope}: {refusal.message}",
                hint="leave out --bound" if self._plan.bounds else hint,
            ) from None

    def _has_fixed_lines(self, templates: Sequence[CommandTemplate]) -> bool:
        """Whether the lines leave nothing to be chosen, so that each stands for one input."""
        lines = [parse_auto_line(words) for words in self._plan.auto_lines]
        return len(templates) == 1 and bool(lines) and all(line.is_whole for line in lines)

    def _search(self, templates: Sequence[CommandTemplate]) -> None:
        tester, plan, search = self._tester, self._plan, self.search
        stage = "timing" if plan.seeks_slowest else "searching"
        self._progress.begin(f"{tester.problem.id}: {stage}", plan.runs)
        ramp = min(_RAMP, plan.runs or _RAMP)
        runs = len(plan.auto_lines) if self._has_fixed_lines(templates) else plan.runs
        rounds = search.plan_rounds(templates, plan.seed, ramp, plan.auto_lines)
        search.run(rounds, runs, plan.seconds)
        if not search.list_open(math.inf):
            return
        if plan.seeks_slowest:
            self.untried_shapes = list_untried_shapes(search, templates)
        self._warn(describe_delays(search))
        has_compared = tester.has_answered or any(suspect.found for suspect in self._suspects)
        if plan.has_brute_force and tester.unanswered and not has_compared:
            raise JudgeError(
                "the reference ran past a limit on every input, so nothing was compared",
                hint="look for an endless loop in it, or give more --time, or a --gen",
            )
        hint = "loosen --bound" if plan.bounds else choose_hint(tester.problem, templates)
        if refusals := describe_refusals(search, describe_scope(self._group, plan.bounds), hint):
            self._warn(refusals)
        elif not (plan.seeks_slowest or plan.auto_lines):
            self._warn(describe_weakness(search, ramp, hint, plan.time_flag))

    def _seek_second_findings(
        self, templates: Sequence[CommandTemplate], sources: InputSources
    ) -> None:
        """A second TLE is not shrunk, since each try would take the whole time limit."""
        runner, problem = self._tester.runner, self._tester.problem
        slow, wrong = list[Suspect](), list[Suspect]()
        for suspect in self._suspects:
            if suspect.found:
                suspect.second = Suspect(suspect.solution)
                is_slow = suspect.found.outcome.verdict in SLOW
                (slow if is_slow else wrong).append(suspect.second)
        if slow:
            self._progress.begin(f"{problem.id}: searching for wrong answers too", None)
            tester = self._make_tester(WrongnessTester, runner, problem)
            self._search_again(WrongnessSearch(tester, slow, skips_faults=True), templates)
            self._shrink(tester, slow, templates, sources, math.inf)
        if wrong:
            self._progress.begin(f"{problem.id}: trying the largest inputs too", None)
            tester = self._make_tester(SlownessTester, runner, problem)
            self._search_again(SlownessSearch(tester, wrong, skips_faults=True), templates)

    def _search_again(
        self, search: WrongnessSearch | SlownessSearch, templates: Sequence[CommandTemplate]
    ) -> None:
        plan = self._plan
        runs = min(search.max_runs, plan.runs or search.max_runs)
        rounds = search.plan_rounds(templates, plan.seed + 1, _RAMP, plan.auto_lines)
        try:
            search.run(rounds, runs, min(search.max_seconds, plan.seconds))
        except JudgeError as error:  # the first findings stand, whatever comes of this
            self._warn(f"the search for a second fault has ended early: {error.message}")

    def _shrink(
        self,
        tester: Tester,
        suspects: Sequence[Suspect],
        templates: Sequence[CommandTemplate],
        sources: InputSources,
        deadline: float,
    ) -> None:
        """The failures share the time that is left."""
        plan, progress = self._plan, self._progress
        broken = [(suspect, suspect.found) for suspect in suspects if suspect.found]
        for done, (suspect, failure) in enumerate(broken):
            name = suspect.solution.name
            progress.begin(f"{name}: {failure.outcome.verdict}, shrinking", None)
            suspect.shrinker = Shrinker(tester, suspect.program, failure, plan.seed)
            share = (deadline - time.monotonic()) / (len(broken) - done)
            suspect.shrinker.run(templates, sources, min(plan.shrinking_seconds, share))
            if suspect.shrinker.has_run_out_of_time and 0 < plan.shrinking_seconds < share:
                self._warn(f"time ran out while shrinking for {name}: try more --shrink")
        for suspect in suspects:
            if suspect.best and tester.problem.validators:
                suspect.failing_case = find_failing_case(
                    tester, sources, suspect.program, suspect.best
                )

    def _warn(self, warning: str) -> None:
        if warning:
            self.warnings.append(warning)
