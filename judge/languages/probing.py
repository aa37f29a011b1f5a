"""Asks a toolchain about itself, outside the sandbox."""

import os
import shlex
import signal
import subprocess
from contextlib import suppress

from judge.errors import JudgeError

PROBE_SECONDS = 15


def probe(argv: list[str]) -> subprocess.CompletedProcess[bytes]:
    """Runs the command, and ends all that it started if it takes too long."""
    with subprocess.Popen(
        argv,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as process:
        try:
            stdout, stderr = process.communicate(timeout=PROBE_SECONDS)
        except BaseException as error:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            if isinstance(error, subprocess.TimeoutExpired):
                message = f"{shlex.join(argv)} gave no answer within {PROBE_SECONDS} s"
                raise JudgeError(message, hint="run it yourself to see why") from None
            raise
    return subprocess.CompletedProcess(argv, process.returncode, stdout, stderr)
