"""Runs a converter under a limit on its CPU time, so that a busy machine fails no statement."""

import signal
import subprocess


def run_converter(
    command: list[str], folder: str, cpu_seconds: int, input: bytes = b""
) -> subprocess.CompletedProcess[bytes]:
    """Raises TimeoutError past the limit. A shell sets it, since our threads make a fork unsafe."""
    limited = ["/bin/sh", "-c", f'ulimit -c 0; ulimit -S -t {cpu_seconds}; exec "$@"', "sh"]
    done = subprocess.run([*limited, *command], input=input, capture_output=True, cwd=folder)
    if done.returncode == -signal.SIGXCPU:
        raise TimeoutError
    return done
