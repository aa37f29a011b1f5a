"""Validates one input, has the reference solution answer it, and judges the suspects on it."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace

from judge.core.execution.jobs import Observe, ObserveResult, TryInput, TryInputResult
from judge.core.execution.static_copies import try_copies_first
from judge.core.execution.tasks.run_and_check import judge_test, solve
from judge.core.execution.tasks.solution_run import KEPT_OUTPUT_BYTES
from judge.core.execution.tools.checking import CheckedFiles, check
from judge.core.execution.tools.inputs import run_format_tool, validate
from judge.core.execution.verdicts import compare_key_types, describe_reference_failure
from judge.core.execution.worker import Worker
from judge.errors import JudgeError, MachineBusy, ToolTooSlow
from judge.model import Outcome, Tool, Verdict

LARGE_BYTES = 2000

_ANSWER_START_BYTES = 4000
_MAX_PROBE_BYTES = 100_000
_LIMITS = (Verdict.TLE, Verdict.MLE, Verdict.OLE)


def try_input(worker: Worker, job: TryInput) -> TryInputResult:
    input = worker.write("stress-input", job.input)
    for validator in job.validators:
        if fault := validate(worker, validator, input).fault:
            return TryInputResult(fault, is_invalid=True)
    if not (job.suspects or job.reference):  # only its validity was asked for
        return TryInputResult()
    programs = [program for program, _ in filter(None, (job.reference, *job.suspects))]
    judge = partial(_judge_suspects, worker, job, input)
    try:
        return try_copies_first(worker, programs, judge, _have_all_passed)
    except MachineBusy:
        raise
    except JudgeError as error:
        return TryInputResult(
            error.message, error.detail, is_tool_slow=isinstance(error, ToolTooSlow)
        )


def observe(worker: Worker, job: Observe) -> ObserveResult:
    result = ObserveResult()
    if job.format_tool:
        result = run_format_tool(worker, job.format_tool, "traits", (), job.input).report(
            ObserveResult
        )
    input, outputs = worker.write("stress-input", job.input), []
    for program, limits in job.probes:
        outcome, path = solve(worker, program, limits, job.task, input)
        with open(path, "rb") as output:
            outputs.append(output.read(_MAX_PROBE_BYTES) if outcome.verdict == Verdict.AC else b"")
    return replace(result, outputs=tuple(outputs))


def _have_all_passed(result: TryInputResult) -> bool:
    is_judged = result.is_answered and not result.fault
    return is_judged and all(outcome.verdict == Verdict.AC for outcome in result.outcomes)


def _judge_suspects(worker: Worker, job: TryInput, input: str) -> TryInputResult:
    task = job.task
    if not job.reference:
        return _run_suspects(worker, job, input)
    solved, output = solve(worker, *job.reference, task, input)
    if solved.verdict == Verdict.JE and solved.doubtful:
        raise MachineBusy(solved.message)
    if job.may_lack_answer and _has_run_out(solved, job.input):
        return _run_suspects(worker, job, input)
    if solved.verdict != Verdict.AC:
        is_slow = solved.verdict == Verdict.TLE
        return TryInputResult(
            describe_reference_failure(solved), solved.stderr, is_slow, reference=solved
        )
    answer = worker.write("stress-answer", text := Path(output).read_bytes())
    if task.has_plain_output and isinstance(task.checker, Tool):
        own = check(worker, task.checker, CheckedFiles(input, answer, answer)).outcome
        if not own.score:
            return TryInputResult(describe_reference_failure(own), reference=own)
    judged = (
        judge_test(worker, program, limits, task, input, answer) for program, limits in job.suspects
    )
    outcomes = tuple(compare_key_types(outcome, task, solved.key_types) for outcome in judged)
    have_all_passed = all(outcome.verdict == Verdict.AC for outcome in outcomes)
    start = text[:_ANSWER_START_BYTES]
    return TryInputResult(
        answer=None if have_all_passed else worker.store.add_file(answer),
        outcomes=outcomes,
        reference=solved,
        answer_start=start if start == text else start.rpartition(b"\n")[0] or start,
        answer_lines=len(text.strip().splitlines()),
    )


def _has_run_out(reference: Outcome, input: bytes) -> bool:
    """A brute force also crashes on large inputs, when its recursion or its arrays give out."""
    is_large = len(input) >= LARGE_BYTES
    return reference.verdict in _LIMITS or (is_large and reference.verdict == Verdict.RE)


def _run_suspects(worker: Worker, job: TryInput, input: str) -> TryInputResult:
    """With no answer, AC means only that a suspect has ended well."""
    outcomes = []
    for program, limits in job.suspects:
        outcome, output = solve(worker, program, limits, job.task, input)
        if outcome.verdict != Verdict.AC:
            outcome = replace(outcome, output=worker.store.add_file(output, KEPT_OUTPUT_BYTES))
        outcomes.append(outcome)
    return TryInputResult(outcomes=tuple(outcomes), is_answered=False)
