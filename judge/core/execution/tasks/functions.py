"""Reads what the programs in languages/function-callers leave behind."""

from pathlib import Path

from judge.core.execution.tools.running import shorten_to_line
from judge.core.execution.worker import Worker
from judge.model import Outcome, Program, Verdict
from judge.sandbox.messages import Command, Run

KEY_TYPES_FILE = "judge-key-types"
CALLER_MODULES = ("judge_caller", "judge_choose")
"""These files are ours, whatever was submitted, and do nothing when they are imported."""

_NO_FUNCTION, _NOT_JSON, _NOT_LOADED = 86, 87, 88
_MAX_READ_BYTES = 600


def explain_failed_call(
    worker: Worker, command: Command, run: Run, function: str
) -> Outcome | None:
    """Returns None for an ordinary crash."""
    if run.status == _NOT_JSON:
        hint = (
            f"{function} must return a finite number, a string, a boolean, a list or a dictionary"
        )
        return Outcome(Verdict.WA, "the returned value cannot be written as JSON", hint=hint)
    message = ""
    if run.status == _NO_FUNCTION:
        message = f"the function {function} is missing: define it, with exactly that name"
    elif run.status == _NOT_LOADED and (errors := _find_load_errors(worker, command)):
        message = f"the file fails to load: {errors}"
    if not message:
        return None
    return Outcome(Verdict.RE, message, exit_status=run.status, public_message=message)


def read_key_types(program: Program, run: Run) -> str | None:
    """In JavaScript every key is text, so only Python tells."""
    if not program.entry.endswith(".py"):
        return None
    path = run.collected.get(KEY_TYPES_FILE)
    return _read_line(path) if path else ""


def _find_load_errors(worker: Worker, command: Command) -> str:
    """Loads the file again with no test, so that its errors cannot quote a secret one."""
    dry_run = command._replace(stdin="", stdout=worker.path("load-errors"), collect=(), expected="")
    run = worker.run(dry_run)
    return "" if run.status or run.stopped_by else _read_line(dry_run.stdout)


def _read_line(path: str) -> str:
    with Path(path).open("rb") as file:
        return shorten_to_line(file.read(_MAX_READ_BYTES).strip().replace(b"\n", b"; "))
