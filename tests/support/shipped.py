"""The shipped problems' own programs, loaded into the test process."""

import runpy
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

ROOT = Path(__file__).parents[2]


def load(path):
    """The globals of a Python file, named from the repository's root. It may import siblings."""
    file = ROOT / path
    with mock.patch.object(sys, "path", [str(file.parent), *sys.path]):
        return SimpleNamespace(**runpy.run_path(str(file)))
