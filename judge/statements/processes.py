"""Runs a converter under a limit on its CPU time, so that a busy machine fails no statement."""

import json
import signal
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from judge.errors import Place, UsageError

RUNAWAY_HINT = "look for a macro that uses itself"

_MAX_CONVERTERS = 4

Message = dict[str, Any]
T = TypeVar("T")


def map_side_by_side(convert: Callable[..., T], *arguments: Iterable[Any]) -> list[T]:
    """Is for work on each chapter, most of which is to wait for a converter."""
    with ThreadPoolExecutor(_MAX_CONVERTERS) as pool:
        return list(pool.map(convert, *arguments))


def run_converter(
    command: list[str], files: Mapping[str, bytes], cpu_seconds: int, place: Place | None
) -> tuple[subprocess.CompletedProcess[bytes], list[Message]]:
    """Runs it in a folder that holds only these files, and also returns the log.json that it wrote.

    A shell sets the limit, since our threads make a fork unsafe.
    """
    limited = ["/bin/sh", "-c", f'ulimit -c 0; ulimit -S -t {cpu_seconds}; exec "$@"', "sh"]
    with tempfile.TemporaryDirectory(prefix="judge-") as folder:
        for name, content in {**files, "log.json": b"[]"}.items():
            Path(folder, name).write_bytes(content)
        done = subprocess.run([*limited, *command], capture_output=True, cwd=folder)
        if done.returncode == -signal.SIGXCPU:
            message = f"the statement takes longer than the limit of {cpu_seconds} s to convert"
            raise UsageError(message, place, RUNAWAY_HINT)
        return done, [] if done.returncode else json.loads(Path(folder, "log.json").read_bytes())
