"""Feeds the checker the jury's answers, respaced and damaged.

A changed output can be right. So accepting one is an error only if it happens on every
test that is tried.
"""

from collections.abc import Callable
from typing import NamedTuple

from judge.audit.context import AuditContext
from judge.audit.findings import Severity
from judge.core.execution.jobs import Check
from judge.errors import JudgeError
from judge.inputs.probe.damage import (
    INTEGER,
    TOKEN,
    replace_token,
    sample_tokens,
    without_last_token,
)
from judge.model import Case, Digest, Outcome, Tool, Verdict

_CASES = 5
_STRANGE_TOKENS = (b"0", b"-1", b"2147483648", b"9" * 30, b"1.5", b"nan", b"x", b"\xff\x00")
_AGAINST_CRASHES = "give a verdict whatever the output holds: read each value with its bounds"

_Edit = Callable[[bytes], list[bytes]]
"""Makes outputs from an answer."""

_HARMLESS: dict[str, _Edit] = {
    "no final line feed": lambda text: [text.rstrip(b"\n")],
    "a space at the end of each line": lambda text: [text.replace(b"\n", b" \n")],
    "Windows line ends": lambda text: [text.replace(b"\n", b"\r\n")],
    "an empty line at the end": lambda text: [text + b"\n"],
}
_WRONG: dict[str, tuple[_Edit, str]] = {
    "an empty output": (lambda text: [b""], "reject an output that ends early"),
    "an output without its last token": (lambda text: [without_last_token(text)], "read it all"),
    "an output with junk after it": (lambda text: [text + b"junk 7\n"], "reject what is left over"),
}


class _CheckerRun(NamedTuple):
    case: Case
    output: Digest
    outcome: Outcome


class _CheckerCrash(Exception):
    """Holds the run."""


def audit(context: AuditContext) -> None:
    """Stops at the first crash, since each hang takes the checker's whole time limit."""
    try:
        _probe_checker(context)
    except _CheckerCrash as crash:
        (run,) = crash.args
        _report(context, run, run.outcome.message, _AGAINST_CRASHES)


def _probe_checker(context: AuditContext) -> None:
    problem, store = context.problem, context.store
    if not problem.task.has_plain_output:
        context.skip("an interactive or multi-pass problem has no single output to damage")
        return
    answered = [case for case in context.smallest_first if case.test.answer or problem.main]
    if not answered:
        context.skip("there is no answer to damage, and no main solution to write one")
        return
    answer_runs = context.runner.map(lambda case: _check(context, case, case.answer), answered)
    if rejected := [run for run in answer_runs if not run.outcome.score]:
        message = f"the checker rejects the jury's answer: {rejected[0].outcome.message}"
        _report(context, rejected[0], message, "fix the checker, or else the answer")
        return
    if not isinstance(problem.task.checker, Tool):
        context.skip("the problem uses a standard checker")
        return
    values = {
        case.test.name: outcome.value
        for case, _, outcome in answer_runs
        if outcome.verdict == Verdict.AC
    }
    cases = [
        case
        for case in context.sample_cases(_CASES)
        if case.test.name in values and store.read(case.answer).split()
    ]
    if not cases:
        reason = "no output was damaged: the answers tried are empty, or score only part"
        context.skip(reason, partly=True)
        return

    def is_accepted(run: _CheckerRun) -> bool:
        """Under an objective, a checker that gives another value has noticed the change."""
        return run.outcome.verdict == Verdict.AC and run.outcome.value == values[run.case.test.name]

    def check(edit: _Edit) -> list[_CheckerRun]:
        pairs = [(one, store.add(text)) for one in cases for text in edit(store.read(one.answer))]
        return context.runner.map(lambda pair: _check(context, *pair), pairs)

    for name, edit in _HARMLESS.items():
        if rejected := [run for run in check(edit) if run.outcome.verdict != Verdict.AC]:
            message = f"the checker rejects a right output with {name}"
            _report(context, rejected[0], message, "read tokens, or trim each line")
    for name, (edit, fix) in _WRONG.items():
        if accepted := list(filter(is_accepted, check(edit))):
            message = f"the checker accepts {name}, on {len(accepted)} of {len(cases)} tests tried"
            _report(context, accepted[0], message, fix, is_certain=len(accepted) == len(cases))
    for runs in (check(_with_strange_tokens), check(_shift_numbers_by_one)):
        if len(runs) > 1 and all(map(is_accepted, runs)):
            message = f"the checker accepts all {len(runs)} outputs in which a token was changed"
            _report(context, runs[0], message, "check the values too", is_certain=False)
            break
    # On a halved or a doubled output, only a crash would be a fault.
    check(lambda text: [text[: len(text) // 2], text + text])


def _with_strange_tokens(text: bytes) -> list[bytes]:
    tokens = sample_tokens(TOKEN, text)
    return [replace_token(token, new) for token in tokens for new in _STRANGE_TOKENS]


def _shift_numbers_by_one(text: bytes) -> list[bytes]:
    return [
        replace_token(token, b"%d" % (int(token[0]) + step))
        for token in sample_tokens(INTEGER, text)
        for step in (1, -1)
    ]


def _check(context: AuditContext, case: Case, output: Digest) -> _CheckerRun:
    context.progress.advance(note=case.test.name)
    checker = context.problem.for_test(case.test).task.checker
    assert checker
    try:
        outcome = context.runner.run(Check(checker, case.input, output, case.answer))
    except JudgeError as error:
        raise _CheckerCrash(_CheckerRun(case, output, Outcome(Verdict.JE, error.message))) from None
    return _CheckerRun(case, output, outcome)


def _report(
    context: AuditContext, run: _CheckerRun, message: str, fix: str, is_certain: bool = True
) -> None:
    case, read = run.case, context.store.read
    files = {"input": read(case.input), "output": read(run.output), "answer": read(case.answer)}
    severity: Severity = "error" if is_certain else "warning"
    context.report(severity, message, fix, test=case.test.name.encode(errors="replace"), **files)
