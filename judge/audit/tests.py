"""Finds repeated tests, missed expectations, and wrong solutions that a single test catches."""

from collections.abc import Iterator
from itertools import islice

from judge.audit.context import AuditContext
from judge.audit.findings import Finding
from judge.core.judging.preparing import prepare_problem
from judge.core.judging.scheduler import judge_all
from judge.errors import JudgeError
from judge.model import Case, JudgedSolution, Miss, TestResult, Verdict


def audit(context: AuditContext) -> Iterator[Finding]:
    yield from _find_duplicates(context)
    runner, problem = context.runner, context.problem
    listed = [solution for solution in problem.solutions if solution.expected]
    if not listed:
        context.skip_part("no solution has an expected verdict to try the tests on")
        return
    # The solutions are judged as by `judge run`, so that the two cannot disagree.
    prepared = prepare_problem(runner, problem)
    entries = [(prepared, solution) for solution in listed]
    results = judge_all(runner, entries, False)
    for judged in results:
        name, judgement = judged.solution.name, judged.judgement
        if judgement.has_judge_error:
            errors = (test for test in judgement.tests if test.verdict == Verdict.JE)
            why = next((f"{test.name}: {test.message}" for test in errors), judgement.message)
            raise JudgeError(f"{name}: {why}")
        if judged.verdict == Verdict.SKIP:
            context.skip_part(f"{name}: {judgement.message}")
    for findings in runner.map(lambda judged: _audit_solution(context, judged), results):
        yield from findings


def _find_duplicates(context: AuditContext) -> Iterator[Finding]:
    by_input: dict[str, list[Case]] = {}
    for case in context.cases:
        by_input.setdefault(case.input, []).append(case)
    for input, (first, *others) in by_input.items():
        if others:
            message = f"{first.test.name} has the same input as "
            message += ", ".join(case.test.name for case in others[:5])
            if len(others) > 5:
                message += ", ..."
            conflicts = any(case.answer != first.answer and case.test.answer for case in others)
            if conflicts and first.test.answer:
                message += ", with another answer"
            yield context.make_finding(
                "warning",
                message,
                "drop or change one; to put a test in several groups, list the same line in each",
                input=context.store.read(input),
            )


def _audit_solution(context: AuditContext, judged: JudgedSolution) -> list[Finding]:
    solution = judged.solution
    if not judged.missed:
        return list(_find_lone_catch(context, judged))
    if not judged.judgement.tests:
        message = f"{solution.name} gets {judged.verdict}: {judged.judgement.message}"
        return [context.make_finding("error", message, "fix it, or its expected verdict")]
    if judged.verdict == Verdict.AC and _must_fail(judged):
        fix = f"`judge stress {context.problem.id} {solution.name} --save` looks for one"
        return [context.make_finding("error", f"no test catches {solution.name}", fix)]
    failures = {test.name: test for test in judged.judgement.failures}
    findings = [
        _report_failure(context, judged, miss, failures[miss.test])
        for miss in judged.missed
        if miss.test in failures
    ]
    findings += _report_passed_groups(context, judged)
    # What is left is a package's rule about a score or a message.
    fix = "fix it, or what is expected of it"
    return findings or [
        context.make_finding("error", f"{solution.name}: {miss.text}", fix)
        for miss in judged.missed
    ]


def _must_fail(judged: JudgedSolution) -> bool:
    return any(Verdict.AC not in expected.verdicts for expected in judged.solution.expected)


def _report_passed_groups(context: AuditContext, judged: JudgedSolution) -> Iterator[Finding]:
    name = judged.solution.name
    passed = {test.name for test in judged.judgement.tests if test.verdict == Verdict.AC}
    for expected in judged.solution.expected:
        passes = all(case.test.name in passed for case in context.cases_under(expected))
        if passes and expected.group and Verdict.AC not in expected.verdicts:
            command = f"judge stress {context.problem.id} {name} --group {expected.group} --save"
            message = f"no test of the group {expected.group} catches {name}"
            yield context.make_finding("error", message, f"`{command}` looks for one")


def _report_failure(
    context: AuditContext, judged: JudgedSolution, miss: Miss, test: TestResult
) -> Finding:
    name = judged.solution.name
    message, fix = f"{name}: {miss.text}", "fix it, the test, or what is expected of it"
    if judged.solution in context.problem.right_solutions:
        message = f"{name} should be right, but gets {test.verdict} on {test.name}"
        fix = "fix it, or the test"
    assert test.input
    return context.make_finding(
        "error",
        message,
        fix,
        test=test.name.encode(errors="replace"),
        input=context.store.read(test.input),
        why=test.message.encode(errors="replace"),
    )


def _find_lone_catch(context: AuditContext, judged: JudgedSolution) -> Iterator[Finding]:
    solution = judged.solution
    is_caught_once = _must_fail(judged) and len(judged.judgement.failures) == 1
    if not solution.program or not is_caught_once or context.problem.takes_outputs:
        return
    failing = (
        case
        for case, outcome in context.judge_cases(solution, solution.program)
        if outcome.verdict != Verdict.AC
    )
    if len(cases := list(islice(failing, 2))) == 1:
        message = f"only the test {cases[0].test.name} catches {solution.name}"
        fix = "add another of its kind: a solution with a similar fault may pass that one"
        yield context.make_finding(
            "warning", message, fix, input=context.store.read(cases[0].input)
        )
