"""`judge run`."""

import os
from argparse import Namespace
from collections.abc import Sequence
from fnmatch import fnmatchcase

from msgspec.structs import replace

from judge.cli.context import Context, argument
from judge.errors import UsageError, nearest
from judge.formats.solutions import named_solution
from judge.grading.cases import build_cases
from judge.grading.judging import judge_all
from judge.model import Case, Expectation, Problem, Solution, Submission, Verdict
from judge.reports.terminal import RunReport


def main(options: Namespace) -> int:
    with Context(options) as context:
        problems = [_chosen(context, problem) for problem in context.problems([options.problem])]
        if not any(problem.solutions for problem in problems):
            hint = f"name one, or put it in solutions/{problems[0].id}/"
            raise UsageError("there is no solution to judge", hint=hint)
        engine = context.engine(private_folders(problems))
        with context.progress() as progress:
            built = [
                (each, build_cases(engine, each, progress)) for each in problems if each.solutions
            ]
            entries = [
                (problem, cases, each) for problem, cases in built for each in problem.solutions
            ]
            submissions = judge_all(engine, entries, options.all_tests, progress)

        def repeat(submission: Submission, case: Case | None) -> str:
            problem = argument(options.problem or submission.problem.path.removeprefix("problems/"))
            solution = submission.solution
            # What was unpacked from a zip is gone when this command ends.
            is_packed = problem.lower().endswith(".zip") and solution.path not in options.solutions
            name = solution.name if is_packed else solution.path
            return context.command_line(
                "run", problem, argument(name), *([f"--test={case.test.name}"] if case else [])
            )

        report = RunReport(context.screen, context.store.read, repeat, options.verbose)
        report.show(submissions, engine.isolation, context.seconds)
        write_reports(context, submissions, engine.isolation)
    was_left_unjudged = options.solutions and any(
        each.verdict == Verdict.SKIP for each in submissions
    )
    if was_left_unjudged or any(each.has_judge_error for each in submissions):
        return 3
    return int(any(each.missed for each in submissions))


def write_reports(context: Context, submissions: Sequence[Submission], isolation: str) -> None:
    if context.wants("json"):
        from judge.reports import json_report

        context.write_report("json", json_report.render(submissions, isolation))
    if context.wants("junit"):
        from judge.reports import junit

        context.write_report("junit", junit.render(submissions, isolation))


def private_folders(problems: Sequence[Problem]) -> set[str]:
    solutions = (solution for problem in problems for solution in problem.solutions)
    return {each.path for each in problems} | {
        os.path.dirname(each.path) or "." for each in solutions
    }


def _chosen(context: Context, problem: Problem) -> Problem:
    """With just the solutions and tests that were asked for."""
    options, programs = context.options, context.workspace.programs
    if options.language and not options.solutions:
        raise UsageError("--language is for solutions that are named")
    if options.solutions:
        language = programs.languages[options.language] if options.language else None
        named = (named_solution(programs, problem, name, language) for name in options.solutions)
        problem = replace(problem, solutions=tuple(named))
    return _with_tests(problem, options.test) if options.test else problem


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
        Expectation(tuple(dict.fromkeys((*each.verdicts, Verdict.AC))), each.group)
        for each in solution.expected
    )
    return replace(solution, expected=tuple(expected))
