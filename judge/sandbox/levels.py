"""Finds out by a real run which levels of isolation work here."""

import sys
from pathlib import Path

from judge.errors import JudgeError
from judge.sandbox.client import Sandbox
from judge.sandbox.messages import Command

LEVELS = ("namespaces", "landlock", "none")
"""Strongest first."""

HINTS = {
    "namespaces": "it needs Linux with user namespaces and libseccomp; "
    "Ubuntu 24.04 and Docker turn user namespaces off by default",
    "landlock": "it needs Linux 5.13 or newer with Landlock turned on, and libseccomp",
    "none": "programs must be able to run from the temporary folder; TMPDIR chooses another",
}


def open_sandbox(wanted: str) -> Sandbox:
    """Returns a sandbox that has passed its trial. For `auto` it is the strongest that does."""
    levels = LEVELS if wanted == "auto" else (wanted,)
    for level in levels:
        try:
            return open_level(level)
        except JudgeError as error:
            message = f"isolation level {level} is not available here: {error.message}"
    raise JudgeError(message, hint=HINTS[level])


def open_level(level: str) -> Sandbox:
    """Raises a judge error that says why the level does not work here."""
    if level != "none" and sys.platform != "linux":
        raise JudgeError("this is not Linux")
    sandbox = Sandbox(level)
    try:
        _run_trial(sandbox)
    except BaseException:
        sandbox.close()
        raise
    return sandbox


def _run_trial(sandbox: Sandbox) -> None:
    """A program must run from its folder, and when isolated it must not see a secret."""
    secret, script, output = (Path(sandbox.scratch, name) for name in ("secret", "trial", "seen"))
    secret.write_text("secret\n")
    script.write_text('#!/bin/sh\nread word < "$1"\necho "saw $word."\n')
    command = Command(
        ("./trial", str(secret)),
        str(output),
        cpu_ms=5000,
        wall_ms=20_000,
        memory_bytes=256 << 20,
        output_bytes=1 << 20,
        files=(("trial", str(script)),),
    )
    run = sandbox.run(command)
    expected = "saw secret.\n" if sandbox.level == "none" else "saw .\n"
    if (seen := output.read_text()) != expected:
        raise JudgeError(f"the trial run printed {seen!r} and ended with status {run.status}")
