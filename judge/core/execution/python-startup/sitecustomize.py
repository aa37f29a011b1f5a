"""Runs before each Python program, from Python 3.14 on.

There, `multiprocessing` starts its workers through a socket by default, which the sandbox
refuses. Told that descriptors cannot be sent, as is true here, it spawns them instead.
"""

import _socket

del _socket.SCM_RIGHTS
