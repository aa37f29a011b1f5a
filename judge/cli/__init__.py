"""The `judge` command. Each subcommand is a module here, imported when it is used."""

import gc
import importlib
import io
import os
import signal
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import ExitStack, closing

from judge.cli.arguments import parse

INTERRUPTED = 128 + signal.SIGINT
_READER_GONE = 128 + signal.SIGPIPE


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        options = parse(sys.argv[1:] if argv is None else argv)
        status = _run(options)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        print("interrupted; finished work is kept", file=sys.stderr)
        return INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python complains again on its way out
        return _READER_GONE
    except Exception as error:
        return _report(error)


def command() -> int:
    """The whole process. Collecting garbage among its modules would only slow both its ends."""
    gc.set_threshold(100_000)
    try:
        return main()
    finally:
        gc.freeze()


def _run(options: Namespace) -> int:
    from judge.sandbox.levels import Opening

    with ExitStack() as cleanup:
        if "isolation" in options and not getattr(options, "cluster", None):
            options.opening = cleanup.enter_context(closing(Opening(options.isolation)))
        status: int = importlib.import_module(f"judge.cli.{options.command}").main(options)
        return status


def _report(error: Exception) -> int:
    import traceback

    from judge.errors import Error, JudgeError
    from judge.reports.screen import Screen

    if isinstance(error, OSError):
        error = JudgeError(str(error))
    elif not isinstance(error, Error):
        # Python's own status for this is 1, which would blame a solution.
        detail = "".join(traceback.format_exception(error))
        error = JudgeError("a fault in the judge itself", hint="please report it", detail=detail)
    Screen(sys.stderr).error(error)
    return error.exit_code
