"""Builds the new tests of one group, in the time that it is given."""

import time
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from judge.core.execution.machine import code_version
from judge.core.judging.outcomes import judge_case
from judge.core.runner import Runner
from judge.harden.candidates import Candidate, CandidatePool
from judge.harden.cover import choose_tests
from judge.harden.exploring import Explorer
from judge.harden.flips import FlipFinder
from judge.harden.goals import Goal, list_goals
from judge.harden.jury import Jury, list_faults
from judge.harden.packing import pack_candidates
from judge.harden.targets import TIMES_TO_BREAK, Hunt, Target
from judge.harden.timetable import Timetable
from judge.model import Case, Group, Problem, Result, Solution
from judge.store import key_of
from judge.stress.learning.observing import Observation, Observer
from judge.stress.sources import InputSources

# The shares of the time by which each step ends.
_PRESENT_TESTS_END, _EXPLORING_END, _FIRST_HUNT_END = 0.3, 0.35, 0.62
_MIN_SHARE_FOR_VERIFYING = 0.08


class _Pedigree(Result, frozen=True):
    """What the text of a test does not show. It is stored, so that no later run adds its like."""

    flips: list[str]
    parts: list[Observation]


class Hardening:
    def __init__(
        self, runner: Runner, problem: Problem, group: Group, cases: list[Case], seed: int
    ) -> None:
        """`cases` are the tests that the group has. All that is compiled once is compiled here."""
        self.group = group
        self.chosen: dict[Candidate, list[Goal]] = {}
        self.unexamined = {case.input: case for case in cases}
        """The tests that it has had no time to look at."""
        self._runner = runner
        jury = Jury(runner, problem, group, cases)
        within = replace(jury.problem.within_group(group.name), wants_auto=bool(problem.validators))
        sources = InputSources(runner, within)
        self.templates = sources.list_templates(group.bounds)
        format_tool = sources.format_tool if within.validators else None
        observer = Observer(runner, jury.problem, format_tool, jury.quickest_first)
        folder = Path(runner.enter_context(TemporaryDirectory(prefix="judge-harden-")))
        self.pool = CandidatePool(runner, jury, observer, within.validators, folder)
        self.explorer = Explorer(self.pool, self.templates, seed)
        self._flip_finder = FlipFinder(self.pool, seed)

        def make_target(solution: Solution) -> Target:
            assert solution.program
            faults = list_faults(solution, problem, group)
            outcomes = (
                judge_case(runner, jury.judged_problem, solution.program, case) for case in cases
            )
            failures = (outcome for outcome in outcomes if outcome.verdict in faults)
            count = len(list(islice(failures, TIMES_TO_BREAK)))
            return Target(solution.full_name, solution.program, faults, old_breakers=count)

        self._wrong = runner.map(make_target, jury.wrong)
        self.hunt = Hunt(self.pool, list(self._wrong))

    def run(self, deadline: float, max_tests: int, tell: Callable[[str], None]) -> int:
        """Returns how many inputs took too long. `tell` is told the stage, again and again."""
        start, stage = time.monotonic(), "reading the tests"
        timetable = Timetable(self._runner, lambda: tell(stage))

        def at(share: float) -> float:
            return start + share * (deadline - start)

        cases = sorted(
            self.unexamined.values(), key=lambda case: self._runner.store.size(case.input)
        )
        timetable.perform((partial(self._examine, case) for case in cases), at(_PRESENT_TESTS_END))
        stage = "exploring"
        explorer, hunt = self.explorer, self.hunt
        exploring = {explorer.try_small: 4, explorer.try_large: 6, self._flip_finder.try_one: 0.7}
        hunting = {
            hunt.add_mutant: 4,
            hunt.attack_mutants: 5,
            hunt.attack_wrong: 8,
            self.pool.verify_another: 0.7,
        }
        timetable.share(
            exploring, max(at(_EXPLORING_END), time.monotonic() + at(0.15) - start), at(0.7)
        )
        self._choose_and_pack(timetable, max_tests, at(0.7))
        stage = "breaking"
        timetable.share(exploring | hunting, at(_FIRST_HUNT_END), at(0.75))
        stage, verifying_start = "checking", time.monotonic()
        self._choose_verified(timetable, max_tests, deadline)
        reserve = max(
            at(_MIN_SHARE_FOR_VERIFYING) - start, 0.8 * (time.monotonic() - verifying_start)
        )
        stage = "searching"
        timetable.share(exploring | hunting, deadline - reserve, deadline - 0.8 * reserve)
        stage = "checking"
        self._choose_and_pack(timetable, max_tests, deadline - 0.6 * reserve)
        self._choose_verified(timetable, max_tests, deadline - 0.2 * reserve)
        self.settle(max_tests)
        timetable.perform(hunt.list_last_runs(self.list_tests()), deadline)
        return timetable.delays

    def list_tests(self) -> list[Candidate]:
        """Returns the present ones and the new ones."""
        return [*(one for one in self.pool.list_candidates() if one.is_present), *self.chosen]

    def list_goals(self) -> dict[Candidate, set[Goal]]:
        return list_goals(self.pool.list_candidates(), self.pool.observer.probes, self.hunt.targets)

    def settle(self, max_tests: int) -> None:
        """Makes the last choice, among the candidates that every right solution has passed."""
        goals = {one: own for one, own in self.list_goals().items() if one.case or one.is_present}
        self.chosen = choose_tests(goals, max_tests)
        for candidate in self.chosen:
            pedigree = _Pedigree(candidate.flips, candidate.parts)
            self._runner.store.record(self._make_key(candidate), pedigree)

    def _examine(self, case: Case) -> None:
        text = self._runner.store.read(case.input)
        if candidate := self.pool.examine(text, case.test.name):
            candidate.is_present = candidate.is_new = True
            if pedigree := self._runner.store.recall(self._make_key(candidate), _Pedigree):
                candidate.flips, candidate.parts = pedigree.flips, pedigree.parts
            self.pool.add(candidate)
            for target in self._wrong:
                target.tried.add(candidate)
                target.judged.add(candidate)
        del self.unexamined[case.input]

    def _make_key(self, candidate: Candidate) -> str:
        probes = [probe.program for probe in self.pool.observer.probes]
        return key_of("pedigree", code_version(), candidate.digest, probes)

    def _choose(self, max_tests: int) -> None:
        self.chosen = choose_tests(self.list_goals(), max_tests)
        self.hunt.chosen = list(self.chosen)

    def _choose_and_pack(self, timetable: Timetable, max_tests: int, deadline: float) -> None:
        def pack() -> None:
            for packed, parts in pack_candidates(self.pool, list(self.chosen)):
                self.hunt.carry_over(packed, parts)

        self._choose(max_tests)
        timetable.perform([pack], deadline)

    def _choose_verified(self, timetable: Timetable, max_tests: int, deadline: float) -> None:
        """One that a right solution fails leaves room for another, which is verified too."""
        tried: set[Candidate] = set()
        while time.monotonic() < deadline:
            self._choose(max_tests)
            if not (unverified := [one for one in self.chosen if not (one.case or one in tried)]):
                break
            tried.update(unverified)
            timetable.perform((partial(self.pool.verify, one) for one in unverified), deadline)
