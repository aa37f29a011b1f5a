"""`judge run`."""

from argparse import Namespace
from fnmatch import fnmatchcase

from msgspec.structs import replace

from judge.cli.context import Context, private_folders
from judge.cli.judged import judge_problems, write_reports
from judge.errors import UsageError, nearest
from judge.model import Case, Problem, Solution, Submission, Verdict
from judge.reports.terminal import RunReport


def main(options: Namespace) -> int:
    with Context(options) as context:
        problems = [_chosen(context, problem) for problem in context.problems([options.problem])]
        if not any(problem.solutions for problem in problems):
            hint = f"name one, or put it in solutions/{problems[0].id}/"
            raise UsageError("there is no solution to judge", hint=hint)
        for folder in [] if options.problem else context.workspace.stray_solution_folders():
            context.warn(f"{folder} is not judged: there is no problem {folder.name}")
        engine = context.engine(private_folders(problems))
        submissions = judge_problems(context, engine, problems)

        def repeat(submission: Submission, case: Case | None) -> str:
            names = context.naming(submission.problem, submission.solution)
            return context.command_line(
                "run", *names, *[f"--test={case.test.name}"] if case else []
            )

        report = RunReport(context.screen, context.store.read, repeat, options.verbose)
        report.show(submissions, engine.isolation, context.seconds)
        write_reports(context, engine, submissions)
    was_left_unjudged = options.solutions and any(
        each.verdict == Verdict.SKIP for each in submissions
    )
    if was_left_unjudged or any(each.has_judge_error for each in submissions):
        return 3
    return int(any(each.missed for each in submissions))


def _chosen(context: Context, problem: Problem) -> Problem:
    """With just the solutions and tests that were asked for."""
    problem = replace(problem, solutions=context.named_solutions(problem) or problem.solutions)
    return _with_tests(problem, context.options.test) if context.options.test else problem


def _with_tests(problem: Problem, patterns: list[str]) -> Problem:
    names = [test.name for test in problem.tests]
    chosen = set()
    for pattern in patterns:
        if not (
            matches := [name for name in names if name == pattern or fnmatchcase(name, pattern)]
        ):
            raise UsageError(f"{problem.id} has no test {pattern}", hint=nearest(pattern, names))
        chosen.update(matches)
    return replace(
        problem,
        tests=tuple(test for test in problem.tests if test.name in chosen),
        groups=tuple(
            replace(group, tests=tuple(filter(chosen.__contains__, group.tests)))
            for group in problem.groups
        ),
        solutions=tuple(map(_may_pass, problem.solutions)),
    )


def _may_pass(solution: Solution) -> Solution:
    """A wrong solution need not fail on just some of the tests."""
    expected = (
        replace(
            each,
            verdicts=tuple(dict.fromkeys((*each.verdicts, Verdict.AC))),
            score=None,
            message="",
        )
        for each in solution.expected
    )
    return replace(solution, expected=tuple(expected))
