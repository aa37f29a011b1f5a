"""Turns a validator in the Checktestdata language into a Python program."""

from importlib.resources import files
from pathlib import Path

from judge.core.execution.jobs import Generate
from judge.core.runner import Runner
from judge.languages.table import Languages
from judge.model import Digest, Program, Tool

_TIME_MS = 60_000
_CONVERTER = b"""from checktestdata.pyctd import main
main()
"""


def convert_checktestdata(runner: Runner, script: Digest) -> Tool:
    """A package is a stranger's text, so the library reads it in the sandbox."""
    store = runner.store
    python = Languages(store, Path(__file__).parent)["python"]
    library = tuple(
        (f"checktestdata/{module.name}", store.add(module.read_bytes()))
        for module in sorted(files("checktestdata").iterdir(), key=lambda module: module.name)
        if module.name.endswith(".py")
    )
    own = ("convert.py", store.add(_CONVERTER)), ("validator.ctd", script)
    converter = Tool("plain", Program(python, (*own, *library), "convert.py"), _TIME_MS)
    arguments = ("--convert", "validator.py", "validator.ctd")
    source = runner.run(Generate(converter, arguments, "validator.py")).file
    return Tool("icpc", Program(python, (("validator.py", source),), "validator.py"), _TIME_MS)
