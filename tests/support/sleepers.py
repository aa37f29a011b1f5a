"""A solution that sleeps, and can be told from the warm interpreter that it was forked from."""

from contextlib import suppress

import psutil

_PR_SET_NAME = 15
SLEEPER = (
    f"import ctypes, time; ctypes.CDLL(None).prctl({_PR_SET_NAME}, b'sleeper'); time.sleep(60)"
)


def sleepers(ancestor=None):
    found = []
    for process in psutil.Process(ancestor).children(recursive=True):
        with suppress(psutil.Error):
            if process.name() == "sleeper":
                found.append(process)
    return found
