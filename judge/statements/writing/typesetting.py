"""Has typst work in a temporary folder, which holds all that it can read, within a time limit."""

import sys
from collections.abc import Mapping
from pathlib import Path

from judge.errors import Place, UsageError
from judge.statements.processes import Message, run_converter

MAX_SECONDS = 60


def typeset(
    job: str, files: Mapping[str, bytes], place: Place | None
) -> tuple[bytes, list[Message]]:
    """Returns what typesetter.py makes of the files, and its log."""
    # With -P, the modules beside the program do not hide the standard library's.
    command = [sys.executable, "-P", str(Path(__file__).with_name("typesetter.py")), job]
    done, log = run_converter(command, files, MAX_SECONDS, place)
    if done.returncode:
        detail = done.stderr.decode(errors="replace")[-1000:]
        raise UsageError("cannot typeset the PDF", place, "try an .html page", detail)
    return done.stdout, log
