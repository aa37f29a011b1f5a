"""Builds and runs this folder's program where `build` has lost its permission to execute.

Unpacking a zip often loses it. problemtools then takes the folder for Python, and starts here.
"""

import fcntl
import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent

with (HERE / "build").open() as script:
    fcntl.flock(script, fcntl.LOCK_EX)  # several tests may start at once
    if not (HERE / "built").exists():
        subprocess.run(["sh", script.name], stdin=subprocess.DEVNULL, stdout=sys.stderr, check=True)
        (HERE / "built").touch()
os.execvp("sh", ["sh", str(HERE / "run"), *sys.argv[1:]])
