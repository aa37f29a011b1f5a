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
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

PASSED, FAILED, UNDECIDED = 0, 1, 2
ACCEPTED, REJECTED = 42, 43
HERE = Path(__file__).resolve().parent
INTERACTOR = HERE / "interactor"
AS_INTERACTOR = "--as-interactor"

Result = tuple[int, str]


class Process:
    """A running program. Each line that it writes goes to `lines`, and then None."""

    def __init__(
        self, command: list[str], lines: queue.Queue[Any], folder: Path | None = None
    ) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, cwd=folder)
        assert self.process.stdin and self.process.stdout
        self._input = self.process.stdin
        threading.Thread(
            target=self._listen, args=(self.process.stdout, lines), daemon=True
        ).start()

    def send(self, line: str | None) -> None:
        """None ends its input."""
        with suppress(OSError, ValueError):  # it has ended
            if line is None:
                self._input.close()
            else:
                self._input.write(f"{line}\n".encode())
                self._input.flush()

    def wait(self, seconds: float) -> int | None:
        """Returns its exit status, or None if it had to be stopped."""
        self.send(None)
        try:
            return self.process.wait(seconds)
        except subprocess.TimeoutExpired:
            self.process.kill()
            return None

    def _listen(self, output: IO[bytes], lines: queue.Queue[Any]) -> None:
        for line in output:
            lines.put((self, line.decode(errors="replace").rstrip("\r\n")))
        lines.put((self, None))


def replay(test: Path, command: list[str], seconds: float) -> Result:
    lines: queue.Queue[Any] = queue.Queue()
    script = test.read_text("utf-8-sig").splitlines()
    solution = Process(command, lines)
    try:
        for step in script:
            if step.startswith("<"):
                print(f"< {step[1:].strip()}")
                solution.send(step[1:].removeprefix(" "))
            elif step[1:].strip() and step.startswith(">"):
                if (line := read_line(lines, seconds)) is None:
                    status = solution.wait(seconds)
                    return FAILED, f"it ended too early, with status {status}"
                print(f"> {line}")
                if line.split() != step[1:].split():
                    return (
                        UNDECIDED,
                        f"the dialogue has {step[1:].strip()!r} here, and no reply to this",
                    )
        return describe_ending(solution.wait(seconds), "it wrote just what the dialogue has")
    except queue.Empty:
        return FAILED, describe_silence(seconds)
    finally:
        solution.process.kill()


def read_line(lines: queue.Queue[Any], seconds: float) -> str | None:
    """Returns the next line that is not empty, or None at the end."""
    line = ""
    while line is not None and not line.strip():
        line = lines.get(timeout=seconds)[1]
    return line


def interact(test: Path, command: list[str], seconds: float) -> Result:
    about = json.loads((INTERACTOR / "about.json").read_text("utf-8"))
    lines: queue.Queue[Any] = queue.Queue()
    with tempfile.TemporaryDirectory() as folder:
        jury_command = prepare_interactor(about, test.resolve(), Path(folder))
        solution = Process(command, lines)
        jury = Process(jury_command, lines, INTERACTOR)
        try:
            relay(jury, solution, lines, seconds)
            return judge_endings(about, jury, solution, Path(folder), seconds)
        except queue.Empty:
            return FAILED, describe_silence(seconds)
        finally:
            jury.process.kill()
            solution.process.kill()


def prepare_interactor(about: dict[str, str], input: Path, folder: Path) -> list[str]:
    answer = input.with_suffix(".ans")
    files = [str(input), str(answer) if answer.exists() else os.devnull]
    if about["protocol"] == "api":
        start = [sys.executable, str(Path(__file__).resolve()), AS_INTERACTOR]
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


def relay(jury: Process, solution: Process, lines: queue.Queue[Any], seconds: float) -> None:
    """Passes each side's lines to the other, until the jury has finished."""
    while True:
        writer, line = lines.get(timeout=seconds)
        if line is not None:
            print("<" if writer is jury else ">", line)
        elif writer is jury:
            return
        (solution if writer is jury else jury).send(line)


def judge_endings(
    about: dict[str, str], jury: Process, solution: Process, folder: Path, seconds: float
) -> Result:
    has_crashed_first = solution.process.poll()
    status = jury.wait(seconds)
    said = folder / "judgemessage.txt"
    message = said.read_text("utf-8", "replace").strip() if said.exists() else ""
    is_testlib = about["protocol"] == "testlib"
    if status in ((0, 7) if is_testlib else (ACCEPTED,)):
        return describe_ending(solution.wait(seconds), message or "the interactor accepts it")
    if status in ((1, 2, 4, 8) if is_testlib else (REJECTED,)):
        crash = f"; it exited with status {has_crashed_first}" if has_crashed_first else ""
        return FAILED, (message or "the interactor rejects it") + crash
    return UNDECIDED, f"the interactor failed with status {status}: is the test valid?"


def be_interactor(input: str, answer: str, folder: str) -> int:
    """Runs an interactor that is written with the jury's library."""
    import runpy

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
        score = run(Path(input).read_bytes(), solution, Path(answer).read_bytes(), gives_value)
        message = f"its {'value' if gives_value else 'score'} is {score:.15g}"
        status = ACCEPTED if score or gives_value else REJECTED
    except Rejected as rejected:
        message, status = str(rejected), REJECTED if rejected.stream == "output" else FAILED
    Path(folder, "judgemessage.txt").write_text(message, "utf-8")
    return status


def describe_ending(status: int | None, praise: str) -> Result:
    if status is None:
        return FAILED, "it did not end after the dialogue"
    return (FAILED, f"it exited with status {status}") if status else (PASSED, praise)


def describe_silence(seconds: float) -> str:
    return f"nothing was written for {seconds:g} s: did it flush its output?"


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
        run = replay if test.suffix == ".interaction" else interact
        try:
            status, message = run(test, command, options.seconds)
        except (OSError, ValueError, subprocess.CalledProcessError) as error:
            status, message = UNDECIDED, str(error)
        print(f"{test.name}: {('passed', 'FAILED', 'cannot tell')[status]}: {message}\n")
        statuses.add(status)
    return FAILED if FAILED in statuses else max(statuses)


if __name__ == "__main__":
    sys.exit(be_interactor(*sys.argv[2:]) if sys.argv[1:2] == [AS_INTERACTOR] else main())
