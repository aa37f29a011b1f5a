"""What an interactive run costs over two bare pipes, and whether each ending has one verdict."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from judge import Judge
from judge.core.engines.steps import Step
from judge.core.execution.jobs import JudgeTest
from judge.core.runner import Runner
from judge.languages.table import Languages
from judge.model import Interactive, Limits, Program, Tool
from judge.store import Store

HEAD = "#include <stdio.h>\n#include <stdlib.h>\nint n, x;\n"
HEAD += '#define SAY(v) (printf("%d\\n", v), fflush(stdout))\n#define HEAR (scanf("%d", &x) == 1)\n'
INTERACTOR = """int main(int count, char **args) {
    for (fscanf(fopen(args[1], "r"), "%d", &n); n; n--) {
        if (SAY(n), !HEAR || x != n) return x == -2 ? (abort(), 0) : 43;
    }
    SAY(0);
    return 42;
}"""
ECHO = "while (HEAR && x) SAY(x);"
ENDINGS = {
    "accepts": ECHO,
    "rejects, then the solution crashes": "HEAR; SAY(-1); HEAR; abort();",
    "rejects, as the solution crashes": "SAY(-1); abort();",
    "rejects, then the solution spins": "SAY(-1); for (;;);",
    "the solution quits early": "HEAR; SAY(x);",
    "the solution crashes early": "HEAR; SAY(x); abort();",
    "deadlock": "HEAR; HEAR;",
    "the interactor crashes": "SAY(-2); HEAR; HEAR;",
}


def job(store: Store, body: str, exchanges: int, time_ms: int) -> JudgeTest:
    def program(source: str) -> Program:
        return Program(C, (("main.c", store.add((HEAD + source).encode())),), "main.c")

    files = store.add(b"%d\n" % exchanges), store.add(b"")
    solution, interactor = (
        program(f"int main() {{ {body} }}"),
        Tool("icpc", program(INTERACTOR), 60_000),
    )
    return JudgeTest(solution, Limits(time_ms), Interactive(interactor), *files)


def verdict(runner: Runner, work: JudgeTest) -> str:
    """Of a first run: neither the store nor a second run may hide a race."""
    try:
        return runner.engine.perform(work, Step(lambda: None)).verdict
    except Exception:
        return "JE"


def over_bare_pipes(folder: Path) -> None:
    (their_input, our_output), (our_input, their_output) = os.pipe(), os.pipe()
    pair = [
        subprocess.Popen(
            [folder / "interactor", folder / "count"], stdin=our_input, stdout=our_output
        ),
        subprocess.Popen([folder / "solution"], stdin=their_input, stdout=their_output),
    ]
    assert [process.wait() for process in pair] == [42, 0]


def exchange(runner: Runner, count: int) -> None:
    folder = runner.workspace.root
    (folder / "count").write_text(f"{count}\n")
    for name, source in (("interactor", INTERACTOR), ("solution", f"int main() {{ {ECHO} }}")):
        subprocess.run(
            ["gcc", "-O2", "-w", "-xc", "-", "-o", folder / name], input=HEAD + source, text=True
        )
    bare, ours = [], []
    for _ in range(8):
        start = time.monotonic()
        over_bare_pipes(folder)
        bare.append((middle := time.monotonic()) - start)
        assert verdict(runner, job(runner.store, ECHO, count, 60_000)) == "AC"
        ours.append(time.monotonic() - middle)
    bare_s, ours_s = (statistics.median(times[1:]) for times in (bare, ours))  # the first compiles
    print(f"{count:,} exchanges: {ours_s:.2f} s, bare pipes {bare_s:.2f} s: {ours_s / bare_s:.2f}x")


def repeat_endings(runner: Runner, times: int) -> None:
    spinners = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(2)]
    try:
        for name, body in ENDINGS.items():
            jobs = [job(runner.store, body, 3, 100)] * times
            verdicts = runner.map(lambda work: str(verdict(runner, work)), jobs)
            print(f"{name}: {dict(Counter(verdicts))}")
    finally:
        for spinner in spinners:
            spinner.kill()


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--exchanges", type=int, default=100_000)
parser.add_argument("--times", type=int, default=200, help="how often each ending is tried")
options = parser.parse_args()
with tempfile.TemporaryDirectory() as name, Judge(name, jobs=16) as judge:
    C = Languages(Store(Path(name)), Path(name))["c"]
    judge.perform(exchange, options.exchanges)
    judge.perform(repeat_endings, options.times)
