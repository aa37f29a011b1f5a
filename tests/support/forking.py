"""Runs a contest's commands in processes of their own, forked from one that has loaded the code."""

import multiprocessing.forkserver
import os
import sys
from functools import cache
from unittest.mock import patch

from judge.cli import command


def fork(function, *arguments):
    """Returns the started process. It has the current folder, and the current environment."""
    process = _start_parent().Process(target=_call, args=(dict(os.environ), function, arguments))
    process.start()
    return process


def wait(process):
    """Returns its exit status."""
    process.join(120)
    process.kill()
    return process.exitcode


def run_command(words, out, err):
    """Call it through `fork`. Only `judge` itself is spared the start of a new program."""
    for descriptor, path in ((1, out), (2, err)):
        with open(path, "a") as file:
            os.dup2(file.fileno(), descriptor)
    if words[0] != "judge":
        os.execvp(words[0], words)
    sys.argv = words
    sys.exit(command())


@cache
def _start_parent():
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["support.preloading", __name__, "support.serving"])
    # Python 3.11 does not hand our import path on to the fork server.
    with patch.dict(os.environ, PYTHONPATH=os.pathsep.join(sys.path)):
        multiprocessing.forkserver.ensure_running()
    return context


def _call(environment, function, arguments):
    os.environ.clear()
    os.environ.update(environment)
    function(*arguments)
