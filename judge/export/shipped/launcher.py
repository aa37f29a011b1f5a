"""Starts a Python grader, and makes the contestant's file the module `solution` for it.

This file is main.py in a package, and export adds a call of `launch` at its end. It may run under
PyPy 3.9.
"""

import importlib
import importlib.util
import os
import runpy
import sys
from typing import Any

HERE = os.path.dirname(os.path.abspath(__file__))


class SolutionFinder:
    def __init__(self, path: str) -> None:
        self._path = path

    def find_spec(self, name: str, *_: object) -> Any:
        if name != "solution":
            return None
        return importlib.util.spec_from_file_location(name, self._path)


def launch(jury_files: list[str], entry: str, function: str) -> None:
    """With a `function`, the entry is the program that calls it."""
    path = os.path.join(HERE, find_solution(jury_files))
    if not function:
        sys.meta_path.insert(0, SolutionFinder(path))
        runpy.run_path(os.path.join(HERE, entry), run_name="__main__")
        return
    caller = importlib.import_module(os.path.splitext(entry)[0]).judge_caller
    caller.FILE = path
    caller.NOT_JSON = 0  # an empty output is a wrong answer there, and a status is a crash
    caller.Caller(function).load_and_call()


def find_solution(jury_files: list[str]) -> str:
    names = [name for name in os.listdir(HERE) if name.endswith(".py") and name not in jury_files]
    if "solution.py" in names:
        return "solution.py"
    if len(names) != 1:
        sys.exit("call your file solution.py")
    return names[0]
