"""Finds holes in the tests: faulty edits of a right solution that pass them all."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from judge.audit.context import AuditContext
from judge.audit.edits import LANGUAGES, list_edits
from judge.audit.findings import Finding, MutantTally
from judge.audit.searches import recall_or_search
from judge.core.execution.jobs import Compile
from judge.core.judging.outcomes import judge_case
from judge.errors import UsageError
from judge.model import Case, Outcome, Program, Solution, Test, Verdict
from judge.stress.results import StressResult
from judge.stress.stressing import StressPlan, StressTest
from judge.stress.tester import ProblemFault

_MIN_MUTANTS = 30
_MAX_MUTANTS = 150
_RUNS_PER_SOLUTION = 2000
_PLAN = StressPlan(seed=1, runs=200, max_bytes=20_000, needs_answers=True)


class Mutant(NamedTuple):
    name: str
    """This is the solution's name and the number of the edited line."""
    diff: str
    program: Program


class Mutation:
    def __init__(self, context: AuditContext, max_mutants: int | None) -> None:
        self.tally: MutantTally | None = None
        """It is None until the check begins."""
        self._holes: list[tuple[Mutant, Case]] = []
        self._context = context
        # Few tests are quick to run, and the likeliest to have holes.
        self._max_mutants = max_mutants or min(
            _MAX_MUTANTS, max(_MIN_MUTANTS, _RUNS_PER_SOLUTION // len(context.cases))
        )

    def audit(self) -> Iterator[Finding]:
        context, runner, problem = self._context, self._context.runner, self._context.problem
        self.tally = MutantTally()
        if problem.takes_outputs:
            context.skip("the tests of an output-only task are all its inputs, so none is missing")
            return
        if not (mutants := self._make_mutants()):
            context.skip("no right solution in Python, C or C++ gives a mutant")
            return
        context.progress.begin(f"{problem.id}: judging mutants", len(mutants))
        failures = runner.map(lambda mutant: self._find_first_failure(mutant.program), mutants)
        survivors = [
            mutant for mutant, failure in zip(mutants, failures, strict=True) if not failure
        ]
        for mutant, failure in zip(mutants, failures, strict=True):
            if failure and failure.verdict == Verdict.JE:
                message = f"a mutant of {mutant.name} gets a judge error: {failure.message}"
                yield context.make_finding(
                    "error", message, "fix that first", edit=mutant.diff.encode()
                )
                break
        if problem.objective and survivors:
            context.skip_part("a mutant's outputs are checked to be valid, not to be as good")
        can_stress = bool((problem.stress or problem.validators) and problem.main)
        try:
            found = self._find_counterexamples(survivors) if can_stress else []
        except ProblemFault as fault:
            found = []
            fix = "fix the stress: line or the validator, or what this input has exposed"
            yield context.make_finding("error", fault.message, fix, input=fault.input)
        for mutant, case in found:
            # A fault that shows only now and then would prove nothing, so it must show again.
            outcome = self._judge_mutant(mutant, case)
            if outcome.verdict not in (Verdict.AC, Verdict.JE):
                self._holes.append((mutant, case))
                yield self._report_hole(mutant, case, outcome)
        holes, total = len(self._holes), len(mutants)
        self.tally = MutantTally(total, total - len(survivors), holes, len(survivors) - holes)
        if survivors and not can_stress:
            message = "the mutants that pass every test cannot be stressed"
            yield context.make_finding("warning", message, "add a validator and a main solution")

    def find_closing_tests(self) -> Iterator[tuple[Case, str]]:
        """Yields a few counterexamples that together catch every hole, each with its reason."""
        cases = {case.input: case for _, case in self._holes}

        def find_caught_holes(case: Case) -> set[int]:
            verdicts = (self._judge_mutant(mutant, case).verdict for mutant, _ in self._holes)
            return {index for index, verdict in enumerate(verdicts) if verdict != Verdict.AC}

        catches = dict(
            zip(cases, self._context.runner.map(find_caught_holes, cases.values()), strict=True)
        )
        left = set().union(*catches.values())
        while left:
            best = max(catches, key=lambda input: len(catches[input] & left))
            mutant, _ = self._holes[min(catches[best] & left)]
            yield cases[best], f"catches a mutant of {mutant.name}"
            left -= catches[best]

    def _make_mutants(self) -> list[Mutant]:
        """Leaves out mutants that do not compile, or compile to the same program as another."""
        context, runner = self._context, self._context.runner
        runnable, left_out = context.compile_solutions(context.problem.right_solutions)
        editable = []
        for solution, program in runnable:
            if program.language.base_id in LANGUAGES:
                editable.append((solution, program))
            else:
                left_out[solution.name] = "only Python, C and C++ are mutated"
        failures = runner.map(self._find_first_failure, [program for _, program in editable])
        passing = []
        for (solution, program), failure in zip(editable, failures, strict=True):
            if failure:
                left_out[solution.name] = f"it gets {failure.verdict} as it is"
            else:
                passing.append((solution, program))
        context.skip_solutions(left_out)
        mutants = [
            mutant for solution, program in passing for mutant in self._mutate(solution, program)
        ]
        context.progress.begin(f"{context.problem.id}: compiling mutants", len(mutants))

        def build_files(program: Program) -> object:
            context.progress.advance()
            return runner.run(Compile(program)).files

        known = {(), *(runner.run(Compile(program)).files for _, program in passing)}
        builds = runner.map(build_files, (mutant.program for mutant in mutants))
        by_build = dict(zip(builds, mutants, strict=True))
        return [mutant for build, mutant in by_build.items() if build not in known]

    def _mutate(self, solution: Solution, program: Program) -> Iterator[Mutant]:
        store, files = self._context.store, dict(program.files)
        own_file = program.submitted or program.entry  # the entry may be the jury's grader
        source = store.read(files[own_file]).decode()
        for edit in list_edits(program.language.base_id, source)[: self._max_mutants]:
            files[own_file] = store.add(edit.apply(source).encode())
            line = source.count("\n", 0, edit.start) + 1
            edited = replace(program, files=tuple(files.items()))
            yield Mutant(f"{solution.name}:{line}", edit.diff(source), edited)

    def _find_first_failure(self, program: Program) -> Outcome | None:
        context = self._context
        outcomes = (
            judge_case(context.runner, context.problem, program, case, by_output=True)
            for case in context.smallest_first
        )
        failure = next((outcome for outcome in outcomes if outcome.verdict != Verdict.AC), None)
        context.progress.advance()
        return failure

    def _judge_mutant(self, mutant: Mutant, case: Case) -> Outcome:
        context = self._context
        return judge_case(context.runner, context.problem, mutant.program, case, by_output=True)

    def _find_counterexamples(self, survivors: Sequence[Mutant]) -> list[tuple[Mutant, Case]]:
        """Returns the survivors that a stress test breaks, each with its case."""
        suspects = [Solution(mutant.name, "", mutant.program) for mutant in survivors]
        inputs = recall_or_search(self._context, "holes", suspects, self._stress)
        broken = []
        for mutant, found in zip(survivors, inputs, strict=True):
            if found.input:
                test = Test(f"hole-{found.input[:8]}", found.input, found.answer, "")
                broken.append((mutant, Case(test, found.input, found.answer)))
        return broken

    def _stress(self, suspects: list[Solution]) -> list[StressResult]:
        """Tries the author's lines, then the validator's inputs on the mutants that are left."""
        context, problem = self._context, self._context.problem
        sources = [replace(problem, wants_auto=False)] if problem.stress else []
        if problem.validators:
            sources.append(replace(problem, stress=()))
        results: dict[int, StressResult] = {}
        left = dict(enumerate(suspects))
        for source in sources:
            stress = StressTest(context.runner, source, list(left.values()), _PLAN)
            try:
                stress.run()
            except UsageError as error:
                if source.stress:
                    raise
                context.skip_part(f"no input was generated from the validator: {error.message}")
            results |= zip(left, stress.results, strict=True)
            left = {index: suspect for index, suspect in left.items() if not results[index].case}
            if not left:
                break
        return list(results.values())

    def _report_hole(self, mutant: Mutant, case: Case, outcome: Outcome) -> Finding:
        return self._context.make_finding(
            "error",
            f"a hole: this edit of {mutant.name} passes every test, and is wrong",
            "add this input as a test, as --save does",
            edit=mutant.diff.encode(),
            input=self._context.store.read(case.input),
            **{outcome.verdict: outcome.message.encode()},
        )
