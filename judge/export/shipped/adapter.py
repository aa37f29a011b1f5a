"""Gives a checker, an interactor or a validator the ICPC calling convention.

This file stands alone in a package, with adapter.json, a copy of `checkers`, and the author's files
under own/. The flag `points=P` says what a test is worth. Without it, only full marks are accepted.
"""

import io
import json
import math
import os
import sys
from contextlib import suppress
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from checkers import api, testlib
from checkers.comparisons import COMPARISONS
from checkers.dialogue import Dialogue
from checkers.reader import Rejected

if TYPE_CHECKING:  # each test starts this file anew, so it loads only what its protocol needs
    import subprocess

ACCEPTED, REJECTED = 42, 43

HERE = Path(__file__).resolve().parent

Config = dict[str, Any]
Judged = tuple[float, str]
"""A share of full marks, and a message."""


class PatientDialogue(Dialogue):
    def send(self, *values: object) -> None:
        """A solution that has ended early is at fault, and the interactor is not."""
        with suppress(BrokenPipeError):
            super().send(*values)


def main() -> int:
    config = json.loads((HERE / "adapter.json").read_text())
    if config["role"] == "validator":
        os.chdir(HERE / "own")
        return ACCEPTED if _is_valid(config, "".join(sys.argv[1:])) else REJECTED
    input, answer, feedback = (Path(word).resolve() for word in sys.argv[1:4])
    points = dict(flag.partition("=")[::2] for flag in sys.argv[4:]).get("points")
    if config["protocol"] != "standard":
        os.chdir(HERE / "own")
    try:
        share, message = JUDGES[config["protocol"]](config, input, answer)
    except Rejected as rejected:
        if rejected.stream != "output":
            raise
        share, message = 0, str(rejected)
    (feedback / "judgemessage.txt").write_text(message, "utf-8", "replace")
    if 0 < share < 1 and points is not None:
        (feedback / "score.txt").write_text(repr(share * float(points)))
        return ACCEPTED
    return ACCEPTED if share >= 1 else REJECTED


def _is_valid(config: Config, flag: str) -> bool:
    """`flag` names the test's group, if that has rules of its own."""
    args = config["args"].get(flag, config["args"].get(""))
    if args is None:  # this validator is another group's
        return True
    if config["protocol"] != "api":
        import subprocess

        status = subprocess.call([*_command(config), *args])
        return status == (ACCEPTED if config["protocol"] == "icpc" else 0)
    triples = zip(args[::3], args[1::3], args[2::3], strict=True)
    bounds = {name: (_parse_bound(low), _parse_bound(high)) for name, low, high in triples}
    try:
        _load_decorated(config, api.Validator)(sys.stdin.buffer.read(), bounds)
    except Rejected as rejected:
        print(rejected, file=sys.stderr)
        return False
    return True


def _parse_bound(text: str) -> float | None:
    if not text:
        return None
    return float(text) if "." in text else int(text)


def _judge_standard(config: Config, input: Path, answer: Path) -> Judged:
    with answer.open("rb") as due:
        compare = COMPARISONS[config["entry"]].compare
        compare(io.BytesIO(sys.stdin.buffer.read()), due, *config["args"])
    return 1, ""


def _judge_api(config: Config, input: Path, answer: Path) -> Judged:
    if config["role"] == "checker":
        output = sys.stdin.buffer.read()
        check = _load_decorated(config, api.Checker)
        return check(input.read_bytes(), output, answer.read_bytes()), ""
    solution = PatientDialogue(0, os.dup(1))
    os.dup2(2, 1)  # what the author's code prints is not for the solution
    interact = _load_decorated(config, api.Interactor)
    return interact(input.read_bytes(), solution, answer.read_bytes()), ""


def _judge_testlib(config: Config, input: Path, answer: Path) -> Judged:
    done = _run_on_output(config, [input], [answer])
    ending = testlib.parse_ending(done.returncode, done.stderr)
    share = _parse_points(config, ending.points) if ending.points else ending.share
    return share, done.stderr.decode(errors="replace")


def _judge_cms(config: Config, input: Path, answer: Path) -> Judged:
    done = _run_on_output(config, [input, answer], [])
    message = done.stderr.decode(errors="replace")
    if done.returncode:
        sys.exit(f"the checker failed: {message}")
    return _parse_number(done.stdout.decode().partition("\n")[0], 1), message


def _judge_icpc(config: Config, input: Path, answer: Path) -> Judged:
    """Its own score is a share of the test's points, so it gets a feedback folder of its own."""
    import subprocess
    import tempfile

    with tempfile.TemporaryDirectory() as folder:
        command = [*_command(config), str(input), str(answer), f"{folder}/", *config["args"]]
        # Writing to a solution that has ended must not kill an interactor.
        status = subprocess.call(command, restore_signals=False)
        told = {
            path.stem: path.read_text(errors="replace").strip()
            for path in Path(folder).glob("*.txt")
        }
    message = told.get("judgemessage") or told.get("teammessage", "")
    if status == REJECTED:
        return 0, message
    if status != ACCEPTED:
        sys.exit(f"the {config['role']} exited with status {status}")
    if told.get("score"):
        share = _parse_points(config, told["score"])
    else:
        share = _parse_number(told.get("score_multiplier") or "1", 1)
    return share or sys.float_info.min, message  # with no points, it is still accepted


def _run_on_output(
    config: Config, before: list[Path], after: list[Path]
) -> "subprocess.CompletedProcess[bytes]":
    """The arguments are these files, with the solution's output between them."""
    import subprocess
    import tempfile

    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "output")
        output.write_bytes(sys.stdin.buffer.read())
        command = [*_command(config), *map(str, (*before, output, *after)), *config["args"]]
        return subprocess.run(command, capture_output=True)


def _command(config: Config) -> list[str]:
    if config["is_python"]:
        return [sys.executable, "-B", f"./{config['entry']}"]
    return [str(HERE / "program")]


def _parse_points(config: Config, text: str) -> float:
    """Points are printed to a few places, so full marks may be a hair off."""
    worth: float = config["worth"]
    points = _parse_number(text, worth * (1 + 1e-6))
    return 1 if math.isclose(points, worth, rel_tol=1e-6) else points / worth


def _parse_number(text: str, maximum: float) -> float:
    if not 0 <= float(text) <= maximum:
        sys.exit(f"the score {text} is not from 0 to {maximum:.6g}")
    return float(text)


def _load_decorated(config: Config, kind: type) -> Any:
    """Runs the author's file, and returns the function in it that is decorated as `kind`."""
    entry = HERE / "own" / config["entry"]
    sys.path.insert(0, str(entry.parent))
    module = sys.modules["__problem__"] = ModuleType("__problem__")
    module.__file__ = str(entry)
    SourceFileLoader("__problem__", str(entry)).exec_module(module)
    (function,) = {value for value in vars(module).values() if isinstance(value, kind)}
    return function


JUDGES = {
    "standard": _judge_standard,
    "api": _judge_api,
    "testlib": _judge_testlib,
    "cms": _judge_cms,
    "icpc": _judge_icpc,
}

if __name__ == "__main__":
    sys.exit(main())
