"""`judge audit`."""

from judge.audit import CHECKS
from judge.audit.run import Audit
from judge.cli.context import Context
from judge.cli.new_tests import TestSaver, find_group
from judge.errors import JudgeError, UsageError, suggest_spelling
from judge.model import Problem
from judge.model.findings import Finding, MutantTally, Skip
from judge.problems.native import saving
from judge.reports import findings as report
from judge.reports.screen import Styled


def main(context: Context) -> int:
    options = context.options
    checks = _choose_checks(options.only)
    problems = context.read_problems(options.problems)
    for problem in problems if options.save else ():
        saving.require_savable(problem)
        find_group(problem, options.group)
    isolation = context.judge.isolation
    findings: list[Finding] = []
    tallies: dict[str, MutantTally] = {}
    skips: list[Skip] = []
    saver = TestSaver(context)
    has_failed = False
    for problem in problems:
        try:
            findings += _audit(context, problem, checks, tallies, skips, saver)
        except JudgeError as error:  # the other problems can still be audited
            context.errors.print_error(error)
            has_failed = True
    report.show_summary(context.screen, findings, skips, context.seconds, isolation)
    context.write_report("json", [report.as_json(findings, skips, tallies, isolation)])
    if has_failed:
        return JudgeError.exit_code
    if saver.has_failed:
        return UsageError.exit_code
    return 1 if any(finding.severity == "error" for finding in findings) else 0


def _choose_checks(only: str | None) -> list[str]:
    named = (only or "").lower().replace(",", " ").split()
    for name in named:
        if name not in CHECKS:
            raise UsageError(f"unknown check {name}", hint=suggest_spelling(name, CHECKS))
    return [name for name in CHECKS if name in named or not named]


def _audit(
    context: Context,
    problem: Problem,
    checks: list[str],
    tallies: dict[str, MutantTally],
    skips: list[Skip],
    saver: TestSaver,
) -> list[Finding]:
    """Shows each check as soon as it ends."""
    options, screen = context.options, context.screen
    screen.print_line(
        Styled(problem.id, "bold"), "" if problem.name == problem.id else f"  {problem.name}"
    )
    audit = Audit(context.runner, problem, options.mutants)
    context.progress.end()
    findings = []
    for check in checks:
        found = audit.run_check(check)
        context.progress.end()
        if check == "mutants":
            tallies[problem.id] = audit.tally
        report.show_check(
            screen, check, found, audit.skips, audit.tally if check == "mutants" else None
        )
        findings += found
        skips += audit.skips
    for case, reason in audit.find_closing_tests() if options.save else ():
        if saved := saver.save(problem, case, reason):
            group = f", in the group {saved.group}" if saved.group else ""
            screen.print_line("    ", Styled(f"{'saved':<11}", "dim"), f"{saved.path}{group}")
    screen.print_line()
    return findings
