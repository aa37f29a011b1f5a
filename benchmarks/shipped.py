"""The median time of `judge run` on the shipped problems, with an empty store and a full one."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ROUNDS = 3


def time_run(store: str) -> float:
    start = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "judge", "run", *sys.argv[1:], "--isolation", "namespaces"],
        cwd=ROOT,
        env=os.environ | {"JUDGE_CACHE": store},
        stdout=subprocess.DEVNULL,
        check=True,
    )
    return time.perf_counter() - start


first, again = [], []
for _ in range(ROUNDS):
    with tempfile.TemporaryDirectory() as store:
        first.append(time_run(store))
        again.append(time_run(store))
print(f"empty store: {statistics.median(first):.1f} s; again: {statistics.median(again):.2f} s")
