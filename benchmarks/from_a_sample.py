"""Times `judge stress` on ten planted bugs, from one sample and a brute force, in new folders."""

import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PROBLEMS = Path(__file__).resolve().parents[1] / "tests" / "guess" / "problems"
SEEDS = range(1, 6)


def time_search(problem: Path, seed: int, has_statement: bool) -> tuple[float, int | None]:
    """Returns the seconds of the whole command, and the bytes of the input that it has found."""
    with tempfile.TemporaryDirectory() as folder:
        hidden = shutil.ignore_patterns("" if has_statement else "statement.*")
        shutil.copytree(problem, folder, ignore=hidden, dirs_exist_ok=True)
        flags = ["--against", "brute.py", "--seed", str(seed), "--json", "-"]
        command = [sys.executable, "-m", "judge", "stress", next(problem.glob("a.*")).name, *flags]
        start = time.monotonic()
        report = subprocess.run(command, cwd=folder, capture_output=True).stdout
        seconds = time.monotonic() - start
        failures = json.loads(report)["failures"] if report else []
        wrong = [failure["input"] for failure in failures if failure["verdict"] == "WA"]
        return seconds, Path(folder, wrong[0]).stat().st_size if wrong else None


for has_statement in (False, True):
    print("With the statement:" if has_statement else "With one sample alone:")
    medians = []
    for problem in sorted(PROBLEMS.iterdir()):
        runs = [time_search(problem, seed, has_statement) for seed in SEEDS]
        medians.append(statistics.median(seconds for seconds, _ in runs))
        sizes = " ".join(str(size or "none") for _, size in runs)
        print(f"  {problem.name:<16}{medians[-1]:.1f} s, bytes: {sizes}", flush=True)
    print(f"  median {statistics.median(medians):.1f} s")
