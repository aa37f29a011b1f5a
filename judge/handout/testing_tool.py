#!/usr/bin/env python3
"""Tries your solution to this interactive problem, and shows what both sides write.

    python3 testing_tool.py ./solution
    python3 testing_tool.py python3 solution.py
    python3 testing_tool.py --test samples/1.interaction java Main

On a test NAME.interaction, it plays the jury's side of that dialogue, where `<` marks the jury's
lines and `>` yours. A right solution may ask other questions: write a dialogue of your own for it.
Where the folder `interactor` is here, a test NAME.in is judged by the jury's real program.
No time or memory limit is checked. Exit status: 0 passed, 1 failed, 2 could not tell.
"""

from __future__ import annotations

import argparse
import json
import os
import queue
import runpy
import subprocess
import sys
import tempfile
import threading
from contextlib import ExitStack, suppress
from pathlib import Path
from subprocess import PIPE
from typing import IO

PASSED, FAILED, UNDECIDED = 0, 1, 2
ACCEPTED, REJECTED = 42, 43
HERE = Path(__file__).resolve().parent
INTERACTOR = HERE / "interactor"
AS_JURY = "--as-jury"

Result = tuple[int, str]
Lines = queue.Queue["str | None"]  # in quotes, for Python 3.9
Process = subprocess.Popen[bytes]


def try_test(test: Path, command: list[str], seconds: float) -> Result:
    about = {"protocol": "replay"}
    if test.suffix != ".interaction":
        about = json.loads((INTERACTOR / "about.json").read_text("utf-8"))
    lines: Lines = queue.Queue()
    with tempfile.TemporaryDirectory() as folder, ExitStack() as running:
        jury_command = prepare_jury(about, test.resolve(strict=True), Path(folder))
        solution = subprocess.Popen(command, stdin=PIPE, stdout=PIPE)
        running.callback(solution.kill)
        home = HERE if about["protocol"] == "replay" else INTERACTOR
        jury = subprocess.Popen(jury_command, stdin=PIPE, stdout=PIPE, cwd=home)
        running.callback(jury.kill)
        for ends in (("<", jury.stdout, solution.stdin), (">", solution.stdout, jury.stdin)):
            threading.Thread(target=relay, args=(*ends, lines), daemon=True).start()
        try:
            while (line := lines.get(timeout=seconds)) is not None:
                print(line)
            return judge_endings(about, jury, solution, Path(folder), seconds)
        except queue.Empty:
            return FAILED, f"nothing was written for {seconds:g} s: did it flush its output?"
        except subprocess.TimeoutExpired as error:
            if error.cmd == jury_command:
                return UNDECIDED, "the interactor did not end: is the test valid?"
            return FAILED, "it did not end after the dialogue"


def prepare_jury(about: dict[str, str], input: Path, folder: Path) -> list[str]:
    answer = input.with_suffix(".ans")
    files = [str(input), str(answer) if answer.exists() else os.devnull]
    if about["protocol"] in ("api", "replay"):
        start = [sys.executable, str(Path(__file__).resolve()), AS_JURY]
    elif about["language"] == "python":
        start = [sys.executable, about["entry"]]
    else:
        start = [str(folder / "interactor")]
        subprocess.run(
            ["g++", "-O2", "-std=c++2a", "-o", *start, about["entry"]], cwd=INTERACTOR, check=True
        )
    if about["protocol"] == "testlib":
        return [*start, files[0], str(folder / "output"), files[1]]
    return [*start, *files, f"{folder}{os.sep}"]


def relay(mark: str, source: IO[bytes], target: IO[bytes], lines: Lines) -> None:
    """Passes one side's lines to the other. `lines` gets them too, and None when the jury ends."""
    for raw in source:
        line = raw.rstrip(b"\r\n")
        lines.put(f"{mark} {line.decode(errors='replace')}")
        with suppress(OSError):  # it has ended
            target.write(line + b"\n")
            target.flush()
    if mark == "<":
        lines.put(None)
    with suppress(OSError):
        target.close()


def judge_endings(
    about: dict[str, str], jury: Process, solution: Process, folder: Path, seconds: float
) -> Result:
    has_crashed_first = solution.poll()
    status = jury.wait(seconds)
    said = folder / "judgemessage.txt"
    message = said.read_text("utf-8", "replace").strip() if said.exists() else ""
    is_testlib = about["protocol"] == "testlib"
    if status in ((0, 7) if is_testlib else (ACCEPTED,)):
        if solution.wait(seconds):
            return FAILED, f"it exited with status {solution.returncode}"
        return PASSED, message or "the interactor accepts it"
    if status in ((1, 2, 4, 8) if is_testlib else (REJECTED,)):
        crash = f"; it exited with status {has_crashed_first}" if has_crashed_first else ""
        return FAILED, (message or "the interactor rejects it") + crash
    return UNDECIDED, message or f"the interactor failed with status {status}: is the test valid?"


def be_jury(test: str, answer: str, folder: str) -> int:
    """This file is also the jury's process, where that needs no other program."""
    is_dialogue = test.endswith(".interaction")
    status, message = replay(Path(test)) if is_dialogue else interact(Path(test), Path(answer))
    Path(folder, "judgemessage.txt").write_text(message, "utf-8")
    return status


def replay(dialogue: Path) -> Result:
    written = filter(None, map(bytes.split, sys.stdin.buffer))
    for step in dialogue.read_text("utf-8-sig").splitlines():
        if step.startswith("<"):
            os.write(1, f"{step[1:].removeprefix(' ')}\n".encode())
        elif step.startswith(">") and (expected := step[1:].encode().split()):
            if not (words := next(written, None)):
                return REJECTED, "it ended too early"
            if words != expected:
                return (
                    UNDECIDED,
                    f"the dialogue has {step[1:].strip()!r} here, and no reply to this",
                )
    return ACCEPTED, "it wrote just what the dialogue has"


def interact(input: Path, answer: Path) -> Result:
    """Runs an interactor that is written with the jury's library."""
    about = json.loads((INTERACTOR / "about.json").read_text("utf-8"))
    sys.path[:0] = [str((INTERACTOR / about["entry"]).parent), str(INTERACTOR / "library.zip")]
    from checkers import Dialogue, Rejected
    from checkers.api import Interactor

    solution = Dialogue(0, os.dup(1))
    os.dup2(2, 1)
    found = runpy.run_path(about["entry"]).values()
    run = next(value for value in found if isinstance(value, Interactor))
    gives_value = about["gives_value"]
    try:
        score = run(input.read_bytes(), solution, answer.read_bytes(), gives_value)
    except Rejected as rejected:
        return REJECTED if rejected.stream == "output" else UNDECIDED, str(rejected)
    message = f"its {'value' if gives_value else 'score'} is {score:.15g}"
    return ACCEPTED if score or gives_value else REJECTED, message


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--test", action="append", type=Path, help="default: the samples")
    parser.add_argument("--seconds", type=float, default=10, help="how long to wait for a line")
    parser.add_argument("command", nargs=argparse.REMAINDER, help="what starts your solution")
    options = parser.parse_args()
    command = options.command[1:] if options.command[:1] == ["--"] else options.command
    if not command:
        parser.error("say what starts your solution, as in ./solution or python3 solution.py")
    has_interactor = (INTERACTOR / "about.json").exists()
    pattern = "*.in" if has_interactor else "*.interaction"
    if not (tests := options.test or sorted((HERE / "samples").rglob(pattern))):
        parser.error("there is no sample: name a test with --test")
    statuses = set()
    for test in tests:
        if test.suffix != ".interaction" and not has_interactor:
            parser.error("the interactor is secret, so a test must be a NAME.interaction")
        try:
            status, message = try_test(test, command, options.seconds)
        except (OSError, ValueError, subprocess.CalledProcessError) as error:
            status, message = UNDECIDED, str(error)
        print(f"{test.name}: {('passed', 'FAILED', 'cannot tell')[status]}: {message}\n")
        statuses.add(status)
    return FAILED if FAILED in statuses else max(statuses)


if __name__ == "__main__":
    sys.exit(be_jury(*sys.argv[2:]) if sys.argv[1:2] == [AS_JURY] else main())
