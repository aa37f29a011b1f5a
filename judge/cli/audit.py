"""`judge audit`."""

from argparse import Namespace

from judge.audit import bounds, checker, generators, limits, tests, validator
from judge.audit.mutants import Mutation
from judge.audit.subject import Subject
from judge.cli.context import Context, private_folders
from judge.engines.engine import Engine
from judge.errors import JudgeError, UsageError, nearest
from judge.formats import saving
from judge.model import Finding, MutantTally, Problem
from judge.reports import findings as report
from judge.reports.screen import Styled

_CHECKS = {
    "checker": checker.audit,
    "validator": validator.audit,
    "bounds": bounds.audit,
    "generators": generators.audit,
    "tests": tests.audit,
    "limits": limits.audit,
}
_MUTANTS = "mutants"


def main(options: Namespace) -> int:
    checks = _chosen(options.only)
    findings: list[Finding] = []
    tallies: dict[str, MutantTally] = {}
    has_failed = False
    with Context(options) as context:
        problems = context.problems(options.problems)
        if options.save:
            for problem in problems:
                saving.require_savable(problem, options.group)
        engine = context.engine(private_folders(problems))
        for problem in problems:
            try:
                findings += _audit(context, engine, problem, checks, tallies)
            except JudgeError as error:  # the other problems can still be audited
                context.errors.error(error)
                has_failed = True
        report.show_summary(context.screen, findings, context.seconds, engine.isolation)
        context.write_report("json", [report.as_json(findings, tallies, engine.isolation)])
    return 3 if has_failed else int(any(finding.severity == "error" for finding in findings))


def _chosen(only: str | None) -> list[str]:
    known = [*_CHECKS, _MUTANTS]
    named = (only or "").lower().replace(",", " ").split()
    for name in named:
        if name not in known:
            raise UsageError(f"unknown check {name}", hint=nearest(name, known))
    return [name for name in known if name in named or not named]


def _audit(
    context: Context,
    engine: Engine,
    problem: Problem,
    checks: list[str],
    tallies: dict[str, MutantTally],
) -> list[Finding]:
    """Each check is shown as soon as it ends."""
    options, screen, progress = context.options, context.screen, context.progress()
    screen.line(Styled(problem.id, "bold"), f"  {problem.name}" * (problem.name != problem.id))
    with progress:
        subject = Subject(engine, problem, progress)
    mutation, findings = Mutation(subject, options.mutants), []
    for check in checks:
        with progress:
            subject.begin(check)
            found = list(mutation.audit() if check == _MUTANTS else _CHECKS[check](subject))
        if check == _MUTANTS:
            tallies[problem.id] = mutation.tally
        report.show_check(screen, check, found, mutation.tally if check == _MUTANTS else None)
        findings += found
    for case, reason in mutation.closing_tests() if options.save else ():
        path = saving.save(context.store, problem, case, reason, options.group)
        screen.line("    ", Styled(f"{'saved':<11}", "dim"), str(path))
    screen.line()
    return findings
