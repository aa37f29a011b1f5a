"""A failure that the machine may have caused is a judge error."""

from judge.errors import JudgeError
from judge.sandbox.messages import OUT_OF_MEMORY, SMALL_STACK, Run


def require_fair_run(run: Run, has_crashed: bool = True) -> None:
    """Raises a judge error if this failed run was given less than it was due.

    A small stack ends in a crash, so it explains no other failure. That matters on systems
    whose stack is always small.
    """
    if run.stopped_by in ("cpu", "memory"):  # we measured that ourselves
        return
    causes = [name for name in run.shortages if has_crashed or name != SMALL_STACK]
    if OUT_OF_MEMORY in causes:
        raise JudgeError(f"the program failed while {OUT_OF_MEMORY}", hint="try a lower -j")
    if causes:
        raise JudgeError(
            f"the program failed, perhaps because judge was started under `{causes[0]}`",
            hint="start judge from a shell without that limit",
            detail=run.stderr.decode(errors="replace"),
        )
