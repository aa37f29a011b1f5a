"""Feeds the checker the jury's answers, respaced and damaged.

A changed output can be right. So accepting one is an error only if it happens on every
test that is tried.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from judge.audit.context import AuditContext
from judge.audit.findings import Finding
from judge.core.execution.jobs import Check
from judge.errors import JudgeError
from judge.inputs.probe.damage import (
    INTEGER,
    TOKEN,
    replace_token,
    sample_tokens,
    without_last_token,
)
from judge.model import Case, Interactive, Outcome, Tool, Verdict

_CASES = 5
_STRANGE_TOKENS = (b"0", b"-1", b"2147483648", b"9" * 30, b"1.5", b"nan", b"x", b"\xff\x00")

_HARMLESS: dict[str, Callable[[bytes], bytes]] = {
    "no final line feed": lambda text: text.rstrip(b"\n"),
    "a space at the end of each line": lambda text: text.replace(b"\n", b" \n"),
    "Windows line ends": lambda text: text.replace(b"\n", b"\r\n"),
    "an empty line at the end": lambda text: text + b"\n",
}
_WRONG: dict[str, tuple[Callable[[bytes], bytes], str]] = {
    "an empty output": (lambda text: b"", "reject an output that ends early"),
    "an output without its last token": (without_last_token, "read all that must be there"),
    "an output with junk after it": (lambda text: text + b"junk 7\n", "reject what is left over"),
}


class _CheckerRun(NamedTuple):
    case: Case
    output: bytes
    outcome: Outcome


class _CheckerCrash(Exception):
    def __init__(self, run: _CheckerRun) -> None:
        self.run = run


def audit(context: AuditContext) -> Iterator[Finding]:
    """Stops at the first crash, since each hang takes the checker's whole time limit."""
    try:
        yield from _probe_checker(context)
    except _CheckerCrash as crash:
        yield _make_finding(
            context,
            crash.run,
            crash.run.outcome.message,
            "whatever the output holds, the checker must give a verdict: read each value "
            "with its bounds before using it",
        )


def _probe_checker(context: AuditContext) -> Iterator[Finding]:
    task = context.problem.task
    if not task.has_plain_output:
        kind = "an interactive" if isinstance(task, Interactive) else "a multi-pass"
        context.skip(f"{kind} problem has no single output to damage")
        return
    store, has_main = context.store, bool(context.problem.main)
    answered = [case for case in context.smallest_first if case.test.answer or has_main]
    if not answered:
        context.skip("there is no answer to damage, and no main solution to write one")
        return
    answer_runs = context.runner.map(lambda case: _run_checker(context, case), answered)
    if rejected := [run for run in answer_runs if not run.outcome.score]:
        message = f"the checker rejects the jury's answer: {rejected[0].outcome.message}"
        yield _make_finding(context, rejected[0], message, "fix the checker, or else the answer")
        return
    if not isinstance(task.checker, Tool):
        context.skip("the problem uses a standard checker")
        return
    accepted_tests = {
        run.case.test.name for run in answer_runs if run.outcome.verdict == Verdict.AC
    }
    answers = [
        (case, store.read(case.answer))
        for case in context.sample_cases(_CASES)
        if case.test.name in accepted_tests and store.read(case.answer).split()
    ]
    if not answers:
        context.skip_part("no output was damaged: the answers tried are empty, or score only part")
        return

    values = {run.case.test.name: run.outcome.value for run in answer_runs}

    def is_accepted(run: _CheckerRun) -> bool:
        """Under an objective, a checker that gives another value has noticed the change."""
        return run.outcome.verdict == Verdict.AC and run.outcome.value == values[run.case.test.name]

    def check_variants(make_outputs: Callable[[bytes], list[bytes]]) -> list[_CheckerRun]:
        pairs = [(case, output) for case, answer in answers for output in make_outputs(answer)]
        return context.runner.map(lambda pair: _run_checker(context, *pair), pairs)

    def check_edit(edit: Callable[[bytes], bytes]) -> list[_CheckerRun]:
        return check_variants(lambda text: [edit(text)])

    for name, edit in _HARMLESS.items():
        if rejected := [run for run in check_edit(edit) if run.outcome.verdict != Verdict.AC]:
            message = f"the checker rejects a right output with {name}"
            yield _make_finding(context, rejected[0], message, "read tokens, or trim each line")
    for name, (edit, fix) in _WRONG.items():
        runs = check_edit(edit)
        if accepted := list(filter(is_accepted, runs)):
            message = f"the checker accepts {name}, on {len(accepted)} of {len(runs)} tests tried"
            is_certain = len(accepted) == len(runs)
            yield _make_finding(context, accepted[0], message, fix, is_certain)
    for runs in (check_variants(_with_strange_tokens), check_variants(_shift_numbers_by_one)):
        if len(runs) > 1 and all(map(is_accepted, runs)):
            message = f"the checker accepts all {len(runs)} outputs in which a token was changed"
            yield _make_finding(context, runs[0], message, "check the values too", is_certain=False)
            break
    # On a halved or a doubled output, only a crash would be a fault.
    check_variants(lambda text: [text[: len(text) // 2], text + text])


def _with_strange_tokens(text: bytes) -> list[bytes]:
    tokens = sample_tokens(TOKEN, text)
    return [replace_token(token, new) for token in tokens for new in _STRANGE_TOKENS]


def _shift_numbers_by_one(text: bytes) -> list[bytes]:
    return [
        replace_token(token, b"%d" % (int(token[0]) + step))
        for token in sample_tokens(INTEGER, text)
        for step in (1, -1)
    ]


def _run_checker(context: AuditContext, case: Case, output: bytes | None = None) -> _CheckerRun:
    """Checks the output, or the jury's own answer if none is given."""
    context.progress.advance(note=case.test.name)
    digest = case.answer if output is None else context.store.add(output)
    try:
        checker = context.problem.for_test(case.test).task.checker
        assert checker
        outcome = context.runner.run(Check(checker, case.input, digest, case.answer))
    except JudgeError as error:
        failed = Outcome(Verdict.JE, error.message)
        raise _CheckerCrash(_CheckerRun(case, context.store.read(digest), failed)) from None
    may_be_quoted = output is not None or not outcome.score
    return _CheckerRun(case, context.store.read(digest) if may_be_quoted else b"", outcome)


def _make_finding(
    context: AuditContext, run: _CheckerRun, message: str, fix: str, is_certain: bool = True
) -> Finding:
    case, read = run.case, context.store.read
    return context.make_finding(
        "error" if is_certain else "warning",
        message,
        fix,
        test=case.test.name.encode(),
        input=read(case.input),
        output=run.output,
        answer=read(case.answer),
    )
