"""The `judge` command. Each subcommand is a module here, imported when it is used.

This file imports next to nothing, so that Ctrl-C is ours from the first moment.
"""

import _signal  # type: ignore[import-not-found]
import atexit
import gc
import os
import sys

INTERRUPTED = 130


def command() -> int:
    """Runs the whole process. Collecting garbage would only slow its start and its end."""
    # A shell starts a background job with Ctrl-C ignored, and then it stays so.
    heeds_interrupts = _signal.getsignal(_signal.SIGINT) is _signal.default_int_handler
    if heeds_interrupts:
        _signal.signal(_signal.SIGINT, _exit_at_once)
    gc.set_threshold(100_000)
    statuses: list[int] = []
    atexit.register(_skip_teardown, statuses)  # the first to be registered runs last
    from judge.cli import process
    from judge.cli.dispatch import main

    def begin_work() -> None:
        if heeds_interrupts:
            _signal.signal(_signal.SIGINT, _interrupt_once)

    output = process.set_up()
    try:
        statuses.append(process.finish(output, main(on_loaded=begin_work)))
        return statuses[0]
    except KeyboardInterrupt:
        return INTERRUPTED
    finally:
        _signal.signal(_signal.SIGINT, _signal.SIG_IGN)
        gc.freeze()


def _skip_teardown(statuses: list[int]) -> None:
    """Ends a command that has a status, since the system frees memory sooner than Python does."""
    if statuses:
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(statuses[0])


def _interrupt_once(*_: object) -> None:
    """The first Ctrl-C unwinds the work. A second one does not wait for that."""
    _signal.signal(_signal.SIGINT, _exit_at_once)
    raise KeyboardInterrupt


def _exit_at_once(*_: object) -> None:
    """Each sandbox cleans up after itself when we are gone."""
    os._exit(INTERRUPTED)
