"""Turns what happened in a run into a verdict. These functions have no side effects."""

import re
import signal

from msgspec.structs import replace

from judge.model import Comparison, Language, Limits, Outcome, Task, Verdict
from judge.sandbox.messages import MAX_FILES, MAX_TASKS, Run
from judge.units import show_bytes, show_time

ENDED_WELL = Outcome(Verdict.AC, score=1)
"""The outcome of a run whose output is still to be checked."""

_SIGNALS = {
    signal.SIGSEGV: "a segmentation fault",
    signal.SIGABRT: "an abort: a failed assertion or an uncaught exception",
    signal.SIGFPE: "an arithmetic error, such as a division by zero",
    signal.SIGBUS: "a bad memory access",
    signal.SIGILL: "an illegal instruction",
    signal.SIGTRAP: "a trap",
}


def grace_ms(time_ms: int) -> int:
    """Returns how long a program may go on past its limit, so that a near miss can be told."""
    return max(100, time_ms // 4)


def wall_ms(time_ms: int) -> int:
    return 2 * time_ms + 1000


def find_failure(
    run: Run, limits: Limits, language: Language, cannot_load: bool = False
) -> Outcome | None:
    """Returns None if the program ended well within its limits, so that its output decides."""
    if run.stopped_by == "output":
        return Outcome(Verdict.OLE, f"wrote more than {show_bytes(limits.output_bytes)}")
    if run.stopped_by == "files":
        return Outcome(Verdict.OLE, f"made more than {MAX_FILES:,} files, or an unreadable folder")
    if run.stopped_by == "memory":
        return Outcome(Verdict.MLE, f"used more than {show_bytes(limits.memory_bytes)} of memory")
    if run.stopped_by == "tasks":
        return Outcome(Verdict.RE, f"had more than {MAX_TASKS} processes and threads at once")
    limit = show_time(limits.time_ms)
    if run.stopped_by == "cpu":
        return Outcome(
            Verdict.TLE,
            f"CPU time passed the limit of {limit}; stopped at {_show_seconds(run.cpu_ms)}",
        )
    if run.cpu_ms > limits.time_ms:
        return Outcome(
            Verdict.TLE,
            f"CPU time was {_show_seconds(run.cpu_ms)}, over the limit of {limit}",
            doubtful=True,
        )
    if run.stopped_by == "wall":
        message = (
            f"wall time passed {show_time(wall_ms(limits.time_ms))} with only "
            f"{_show_seconds(run.cpu_ms)} of computing: it sleeps or waits"
        )
        if run.left_a_zombie and run.level != "none":
            message += (
                f", perhaps for a child that has ended: isolation level {run.level} ignores "
                "sigaction for SIGCHLD, so only wait and waitpid notice that"
            )
        return Outcome(Verdict.TLE, message, doubtful=True)
    if run.stopped_by == "starved":
        return Outcome(Verdict.JE, "the machine is too busy to time this run", doubtful=True)
    if run.status and (cannot_load or _ran_out_of_memory(run, language)):
        return Outcome(
            Verdict.MLE, f"asked for more than {show_bytes(limits.memory_bytes)} of memory"
        )
    if run.status:
        # We did not send it, so the system may have, when short of memory.
        return Outcome(
            Verdict.RE,
            describe_ending(run.status),
            exit_status=run.status,
            doubtful=run.status == -signal.SIGKILL,
        )
    return None


def describe_ending(status: int) -> str:
    if status >= 0:
        return f"exited with status {status}"
    if -status not in set(signal.Signals):
        return f"killed by signal {-status}"
    cause = signal.Signals(-status)
    return f"killed by {cause.name}" + (f" ({_SIGNALS[cause]})" if cause in _SIGNALS else "")


def describe_refusals(run: Run, harmless: tuple[str, ...] = ()) -> str:
    """`harmless` are the refused calls that the language's runtime does without."""
    calls = [call for call in run.refused_calls if call not in harmless]
    if not calls:
        return ""
    return f"isolation level {run.level} refused its call to {', and to '.join(calls[:3])}"


def outcome_for_score(score: float, message: str = "") -> Outcome:
    if score >= 1:
        return Outcome(Verdict.AC, message, score)
    if score > 0:
        return Outcome(Verdict.PA, message or f"the checker gave a score of {score:.15g}", score)
    return Outcome(Verdict.WA, message or "the checker gave a score of 0")


def apply_check(ran: Outcome, checked: Outcome) -> Outcome:
    """Gives a run the checker's verdict. Full marks leave an interactor's verdict as it is."""
    if checked.score == 1 and (ran.score != 1 or ran.message):
        return replace(ran, value=checked.value)
    return replace(
        ran,
        verdict=checked.verdict,
        message=checked.message,
        score=checked.score,
        value=checked.value,
        position=checked.position,
    )


def compare_key_types(outcome: Outcome, task: Task, expected: str | None) -> Outcome:
    """Rejects a function's value that is the answer only once it has been written as JSON."""
    is_known = outcome.key_types is not None and expected is not None
    is_ours_to_judge = outcome.verdict == Verdict.AC and isinstance(task.checker, Comparison)
    if not is_known or not is_ours_to_judge or outcome.key_types == expected:
        return outcome
    hint = 'a dictionary has keys of the wrong type: the key "1" is not the key 1'
    message = "the keys of a dictionary differ in type from the main solution's"
    return replace(outcome, verdict=Verdict.WA, score=0, message=message, hint=hint)


def describe_reference_failure(outcome: Outcome) -> str:
    return f"the reference solution fails with {outcome.verdict}: {outcome.message}"


def _ran_out_of_memory(run: Run, language: Language) -> bool:
    pattern = language.out_of_memory
    return bool(pattern and re.search(pattern, run.stderr.decode(errors="replace"), re.MULTILINE))


def _show_seconds(ms: float) -> str:
    return f"{ms / 1000:.3f} s"
