"""The solutions that a group's new tests are held to, and those that they are to break."""

from itertools import compress

from msgspec.structs import replace

from judge.core.execution.jobs import Solve
from judge.core.judging.cases import build_case, main_program
from judge.core.judging.outcomes import compile_solution, judge_case
from judge.core.judging.preparing import derive_time_limit
from judge.core.runner import Runner
from judge.errors import UsageError
from judge.model import Case, Digest, Group, Outcome, Problem, Program, Solution, Test, Verdict

_MIN_MS_WITHOUT_A_LIMIT = 5000
_MAX_START_MS = 25


class Jury:
    def __init__(self, runner: Runner, problem: Problem, group: Group, cases: list[Case]) -> None:
        """`cases` are the tests that the group has."""
        main_program(problem, f"{problem.id} has no main solution to answer new tests")
        self._runner = runner
        self.judged_problem = replace(derive_time_limit(runner, problem), timing=None)
        """It has the limits that a wrong solution must pass."""
        self.problem = self.judged_problem
        """It has the limits for the right solutions."""
        if problem.timing:  # the limit will follow from their times on the new tests
            time_ms = max(_MIN_MS_WITHOUT_A_LIMIT, self.problem.limits.time_ms)
            self.problem = self.problem.with_limits(time_ms, None)
        assert problem.main
        rights = [problem.main, *problem.right_solutions]
        rights += [one for one in problem.solutions if _must_pass(one, group)]
        self.right = self._keep_runnable(list({one.path: one for one in rights}.values()))
        if problem.main not in self.right:
            raise UsageError(f"the main solution {problem.main.name} cannot run here")
        others = [one for one in problem.solutions if one not in rights]
        self.wrong = self._keep_runnable(
            [one for one in others if list_faults(one, problem, group)]
        )
        self.quickest_first = self._order_by_speed(cases)

    def verify(self, input: Digest) -> tuple[Case | None, dict[str, Outcome]]:
        """Returns the test if every right solution passes it, and their outcomes by name.

        It stops at the first that fails.
        """
        main = self.problem.main
        assert main and main.program
        limits = self.problem.limits_for(main.program.language)
        job = Solve(main.program, limits, self.problem.task.for_solving(), input)
        if (solved := self._runner.run(job)).verdict != Verdict.AC:
            return None, {main.name: solved}
        test = Test("", input, None, "")
        case = build_case(self._runner, replace(self.problem, validators=()), test)
        outcomes = {}
        for solution in list(self.right):
            assert solution.program
            outcome = outcomes[solution.name] = judge_case(
                self._runner, self.problem, solution.program, case
            )
            if outcome.verdict != Verdict.AC:
                # It is the likeliest to fail on the next input too.
                self.right = [solution, *(other for other in self.right if other != solution)]
                return None, outcomes
        return case, outcomes

    def _keep_runnable(self, solutions: list[Solution]) -> list[Solution]:
        runner = self._runner
        refusals = runner.map(lambda solution: compile_solution(runner, solution)[0], solutions)
        for solution, refusal in zip(solutions, refusals, strict=True):
            if refusal:
                runner.progress.warn(f"{solution.name} is left out: {refusal.message}")
        return list(compress(solutions, (not refusal for refusal in refusals)))

    def _order_by_speed(self, cases: list[Case]) -> list[tuple[str, Program]]:
        """A search runs thousands of small inputs, so a program's time to start counts.

        Those that need to pass only this group come last, since they are slow on purpose.
        """
        store, everywhere_right = self._runner.store, self.problem.right_solutions
        smallest = min(cases, key=lambda case: store.size(case.input), default=None)

        def rank(solution: Solution) -> tuple[bool, bool, bool, bool]:
            assert solution.program
            program, is_slow_to_start = solution.program, False
            if smallest:
                outcome = judge_case(self._runner, self.problem, program, smallest)
                is_slow_to_start = outcome.verdict != Verdict.AC or outcome.cpu_ms > _MAX_START_MS
            is_native = program.language.keep == ("main",)
            is_main = solution == self.problem.main
            return (
                not (is_main or solution in everywhere_right),
                is_slow_to_start,
                not is_native,
                not is_main,
            )

        ranks = self._runner.map(rank, self.right)
        ranked = sorted(zip(ranks, self.right, strict=True), key=lambda pair: pair[0])
        return [(one.name, one.program) for _, one in ranked if one.program]


def list_faults(solution: Solution, problem: Problem, group: Group) -> set[Verdict]:
    """Returns the verdicts that the solution should get in this group, if it must fail there.

    One that must fail somewhere is broken in the last group.
    """
    names = {group.name, ""} if group == problem.groups[-1] else {group.name}
    rules = [rule for rule in solution.expected if rule.group in names]
    return {
        verdict for rule in rules if Verdict.AC not in rule.verdicts for verdict in rule.verdicts
    }


def _must_pass(solution: Solution, group: Group) -> bool:
    return any(rule.must_pass and rule.group == group.name for rule in solution.expected)
