"""Grades classes of distinct submissions, opens their pages in Chromium, and prints medians.

Usage: class_size.py [SIZE...]
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

TESTS = 5
ROUNDS = 3


def write_class(folder: Path, size: int) -> None:
    (folder / "sum").mkdir()
    for test in range(TESTS):
        (folder / f"sum/{test}.in").write_text(f"{test} 7\n")
        (folder / f"sum/{test}.ans").write_text(f"{test + 7}\n")
    (folder / "class").mkdir()
    for number in range(size):
        # Half are wrong, each with an output of its own.
        fault = f"{number + 1} * (a == {number % (2 * TESTS)})"
        source = f"a, b = map(int, input().split())\nprint(a + b + {fault})\n" + "# filler\n" * 150
        (folder / f"class/Student {number}.py").write_text(source)


def grade(folder: Path) -> tuple[float, float]:
    """Seconds, and the peak of the judge's own process in MB."""
    words = "grade class --problem sum --csv c.csv --json j.json --html page.html --feedback notes"
    start, peak = time.monotonic(), 0
    judge = psutil.Popen(
        [sys.executable, "-m", "judge", *words.split()], cwd=folder, stdout=subprocess.DEVNULL
    )
    while os.waitid(os.P_PID, judge.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT) is None:
        peak = max(peak, judge.memory_info().rss)
        time.sleep(0.02)
    assert judge.wait() == 0
    return time.monotonic() - start, peak / 1e6


def open_page(path: Path) -> float:
    """Seconds until it is loaded and painted."""
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        start = time.monotonic()
        page.goto(path.as_uri())
        page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        return time.monotonic() - start


def measure(size: int) -> tuple[float, float, float]:
    """Grades a new class with an empty store."""
    with tempfile.TemporaryDirectory() as name:
        write_class(Path(name), size)
        seconds, megabytes = grade(Path(name))
        return seconds, megabytes, open_page(Path(name, "page.html"))


os.environ.pop("JUDGE_CACHE", None)
for size in map(int, sys.argv[1:] or (200, 2000)):
    rounds = [measure(size) for _ in range(ROUNDS)]
    seconds, megabytes, page_seconds = map(statistics.median, zip(*rounds, strict=True))
    print(
        f"{size:>5} submissions: {seconds:.1f} s, judge {megabytes:.0f} MB; "
        f"the page opens in {page_seconds:.2f} s"
    )
