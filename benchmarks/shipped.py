"""The median time of `judge run` on the shipped problems, with an empty store and a full one.

Other arguments go to `judge run`.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def time_run(judge: str, folder: str, words: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(
        [judge, "run", *words, "--isolation", "namespaces"],
        cwd=ROOT,
        env=os.environ | {"JUDGE_CACHE": f"{folder}/store", "XDG_CACHE_HOME": f"{folder}/cache"},
        stdout=subprocess.DEVNULL,
        check=True,
    )
    return time.perf_counter() - start


def time_twice(judge: str, words: list[str]) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        return time_run(judge, folder, words), time_run(judge, folder, words)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--beside", type=os.path.abspath, help="another judge, to take turns with")
    parser.add_argument("--rounds", type=int, default=3)
    options, words = parser.parse_known_args()
    judges = {"ours": str(Path(sys.executable).with_name("judge"))}
    if options.beside:
        judges["the other"] = options.beside
    times: dict[str, list[tuple[float, float]]] = {name: [] for name in judges}
    for _ in range(options.rounds):
        for name, judge in judges.items():
            times[name].append(time_twice(judge, words))
    for name, rounds in times.items():
        first, again = map(statistics.median, zip(*rounds, strict=True))
        print(f"{name}, with an empty store: {first:.1f} s; again: {again:.2f} s")


if __name__ == "__main__":
    main()
