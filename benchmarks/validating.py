"""Times whole commands that validate a large input, and that draw the largest from a validator.

Given the path of another `judge`, it times that one too, taking turns.
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import textwrap
import time
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

N = 200_000
Rows = Iterator[Iterable[object]]


class Style(NamedTuple):
    validator: str
    """The body of the function."""
    make_rows: Callable[[random.Random, int], Rows]


def make_tree(rng: random.Random, n: int) -> list[tuple[int, int]]:
    labels = rng.sample(range(1, n + 1), n)
    edges = [(labels[rng.randrange(child)], labels[child]) for child in range(1, n)]
    return rng.sample(edges, len(edges))


def make_queries(rng: random.Random, n: int) -> Rows:
    yield n, n
    yield [rng.randint(1, 10**9) for _ in range(n)]
    yield from make_tree(rng, n)
    for _ in range(n):
        yield rng.randint(1, 2), rng.randint(1, n), rng.randint(1, n)


def make_graph(rng: random.Random, n: int) -> Rows:
    yield n // 2, n
    edges = dict.fromkeys(tuple(sorted(edge)) for edge in make_tree(rng, n // 2))
    while len(edges) < n:
        edges[tuple(sorted(rng.sample(range(1, n // 2 + 1), 2)))] = None
    for edge in edges:
        yield *edge, rng.randint(1, 10**9)


def make_points(rng: random.Random, n: int) -> Rows:
    yield (n,)
    for _ in range(n):
        name = "".join(rng.choices("abcdef", k=rng.randint(1, 10)))
        yield name, f"{rng.uniform(0, 1000):.3f}", f"{rng.uniform(0, 1000):.3f}"


def make_cases(rng: random.Random, n: int) -> Rows:
    yield (n // 4,)
    for _ in range(n // 4):
        yield (4,)
        yield [rng.randint(1, 10**9) for _ in range(4)]


STYLES = {
    "tree": Style(
        f"""
        line = inp.line()
        n, q = line.int(2, {N}, "n"), line.int(1, {N}, "q")
        inp.line().ints(n, 1, 10**9, "a")
        inp.tree(n)
        for _ in range(q):
            line = inp.line()
            line.int(1, 2, "kind")
            line.int(1, n, "u")
            line.int(1, n, "v")
        """,
        make_queries,
    ),
    "graph": Style(
        f"""
        line = inp.line()
        n = line.int(2, {N // 2}, "n")
        m = line.int(n - 1, min({N}, n * (n - 1) // 2), "m")
        inp.graph(n, m, weights=(1, 10**9), connected=True)
        """,
        make_graph,
    ),
    "points": Style(
        f"""
        for _ in range(inp.line().int(1, {N}, "n")):
            line = inp.line()
            line.word("[a-z]{{1,10}}", "name")
            line.float(0, 1000, "x", places=3)
            line.float(0, 1000, "y", places=3)
        """,
        make_points,
    ),
    "cases": Style(
        f"""
        total = 0
        for _ in range(inp.line().int(1, {N // 4}, "t")):
            n = inp.line().int(1, {N}, "n")
            inp.line().ints(n, 1, 10**9, "a")
            total += n
        inp.within(total, 1, {N}, "sum of n")
        """,
        make_cases,
    ),
}
SPEC = """
limits: {time: 2s, memory: 256MiB}
validator: validator.py
tests: [samples/*.in]
solutions: {main.cpp: main}
"""


@lru_cache(maxsize=1)
def make_input(name: str, n: int, seed: int) -> str:
    rows = STYLES[name].make_rows(random.Random(seed), n)
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)


def write_problem(workspace: Path, name: str) -> None:
    body = textwrap.indent(textwrap.dedent(STYLES[name].validator), "    ")
    files = {
        f"problems/{name}/problem.yaml": SPEC,
        f"problems/{name}/validator.py": (
            f"from checkers import validator\n\n@validator\ndef validate(inp):{body}"
        ),
        f"solutions/{name}/main.cpp": "int main() {}",
        f"problems/{name}/samples/1.in": make_input(name, 12, seed=0),
    }
    for path, text in files.items():
        (workspace / path).parent.mkdir(parents=True, exist_ok=True)
        (workspace / path).write_text(text)


def run_judge(judge: str, workspace: Path, *words: object) -> tuple[float, str]:
    """Returns the seconds that the command took, and its output. Each judge has its own store."""
    store = workspace / "stores" / judge.replace(os.sep, "-")
    start = time.perf_counter()
    done = subprocess.run(
        [judge, *map(str, words), "--isolation", "namespaces"],
        cwd=workspace,
        env=os.environ | {"JUDGE_CACHE": str(store)},
        capture_output=True,
        text=True,
    )
    if done.returncode:
        sys.exit(done.stdout + done.stderr)
    return time.perf_counter() - start, done.stdout


def time_validating(workspace: Path, name: str, judge: str, seed: int) -> float:
    """Each seed gives another input, so that the store does not know the result."""
    (workspace / "large.in").write_text(make_input(name, N, seed))
    return run_judge(judge, workspace, "check", name, "large.in")[0]


def time_drawing(workspace: Path, name: str, seconds: float, judge: str, seed: int) -> float:
    """Returns the seconds for each input, which is generated, validated and given to a solution."""
    flags = ("--slowest", "--seconds", seconds, "--seed", seed, "--json", "-")
    taken, report = run_judge(judge, workspace, "stress", name, "main.cpp", *flags)
    return taken / json.loads(report)["runs"]


def compare(
    title: str, judges: list[str], rounds: int, measure: Callable[[str, int], float]
) -> None:
    times = [[measure(judge, seed) for judge in judges] for seed in range(1, rounds + 1)]
    ours, *others = map(statistics.median, zip(*times, strict=True))
    beside = "".join(
        f"; the other {other:.2f} s, {other / ours:.1f} times that" for other in others
    )
    print(f"{title}: {ours:.2f} s{beside}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", nargs="?", type=os.path.abspath, help="another judge executable")
    parser.add_argument("--styles", nargs="+", choices=STYLES, default=list(STYLES))
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=15, help="how long to draw inputs, or 0")
    options = parser.parse_args()
    judges = [str(Path(sys.executable).with_name("judge")), *filter(None, [options.other])]
    with tempfile.TemporaryDirectory() as folder:
        workspace = Path(folder)
        for name in options.styles:
            write_problem(workspace, name)
            for judge in judges:  # this compiles the solution and the validator
                run_judge(judge, workspace, "stress", name, "main.cpp", "--runs", 1, "--seed", 1)
            validate = partial(time_validating, workspace, name)
            compare(f"{name}: validating a large input", judges, options.rounds, validate)
            if options.seconds:
                draw = partial(time_drawing, workspace, name, options.seconds)
                compare(f"{name}: each of the largest inputs", judges, options.rounds, draw)


if __name__ == "__main__":
    main()
