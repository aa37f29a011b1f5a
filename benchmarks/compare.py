"""Whole commands side by side: the judge, a bash loop, and online-judge-tools.

The rounds are interleaved, so that a busy moment hits all alike, and medians are reported.
Usage: compare.py OJ [PART...], where OJ is the program of online-judge-tools.
"""

import io
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path

from checkers.standard import tokens
from judge import Judge

ROUNDS = 9
BENCHMARKS = Path(__file__).resolve().parent
PYTHON = sys.executable
JUDGE = str(Path(sys.executable).with_name("judge"))
OJ = os.path.abspath(sys.argv[1])
ISOLATION = ["--isolation", "namespaces"]

SOLUTION = """#include <iostream>
int main() { long long a, b; std::cin >> a >> b; std::cout << %s << '\\n'; }"""
GENERATOR = """#include <iostream>
#include <random>
int main(int, char **args) {
    std::mt19937 next(std::stoul(args[1]));
    std::cout << next() << ' ' << next() << '\\n';
}"""
COPY = """#include <cstdio>
char piece[1 << 16];
int main() { while (size_t n = fread(piece, 1, sizeof piece, stdin)) fwrite(piece, 1, n, stdout); }
"""
PYTHON_SOLUTION = """import sys, math, re, random, heapq, bisect, itertools
from collections import Counter, defaultdict, deque
from functools import lru_cache
from typing import List
a, b = map(int, sys.stdin.readline().split())
print(%s)
"""
PYTHON_GENERATOR = """import random, sys
random.seed(int(sys.argv[1]))
print(random.randint(1, 10**9), random.randint(1, 10**9))
"""
FUNCTION = """from typing import List
def add(a: int, b: int) -> int:
    return a + b
"""
CALLER = """import json, sys, student
print(json.dumps(student.add(*json.load(sys.stdin))))
"""
TEST_LOOP = "for t in {tests}/*.in; do {command} < $t | cmp -s - ${{t%.in}}.out || exit 1; done"
STRESS_LOOP = (
    "for ((i = 0; i < {inputs}; i++)); do "
    "{gen} $i > $1/in; {fast} < $1/in > $1/out; {brute} < $1/in > $1/ans; "
    "cmp -s $1/out $1/ans || exit 1; done"
)


def run(*command: str) -> float:
    """Returns the peak memory in MB, of the command or of its largest child."""
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    assert not status, command
    return usage.ru_maxrss / 1000


def medians(rounds: int, **contenders: Callable[[], object]) -> dict[str, float]:
    """In seconds, after a round that compiles and warms up."""
    times: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(1 + rounds):
        for name, work in contenders.items():
            start = time.perf_counter()
            work()
            times[name].append(time.perf_counter() - start)
    return {name: statistics.median(rounds_s[1:]) for name, rounds_s in times.items()}


def report(title: str, took: dict[str, float], target: float, name: str = "judge") -> None:
    share = took[name] / took["bash"]
    print(f"{title}: {took[name]:.3f} s, {share:.2f} of the loop's {took['bash']:.3f} s", end="")
    print(f" (target {target})", flush=True)


def compile_cpp(name: str, source: str) -> None:
    Path(f"{name}.cpp").write_text(source)
    run("g++", "-O2", f"{name}.cpp", "-o", name)


def set_up() -> None:
    compile_cpp("fast", SOLUTION % "a + b")
    compile_cpp("brute", SOLUTION % "b + a + 0 * a")
    compile_cpp("gen", GENERATOR)
    for count in (200, 2000, 20_000):
        Path(f"sum{count}").mkdir()
        for number in range(count):
            Path(f"sum{count}/{number}.in").write_text(f"{number} {count}\n")
            Path(f"sum{count}/{number}.out").write_text(f"{number + count}\n")
    # A time far in the future keeps online-judge-tools from looking for updates.
    os.environ["XDG_CACHE_HOME"] = os.path.abspath("cache")
    Path("cache/online-judge-tools").mkdir(parents=True)
    packages = ("online-judge-tools", "online-judge-api-client")
    seen = {name: {"time": 1 << 40, "version": "0.0.0"} for name in packages}
    Path("cache/online-judge-tools/pypi.json").write_text(json.dumps(seen))


def judge(count: int, *flags: str) -> float:
    return run(JUDGE, "run", f"sum{count}", "fast.cpp", *ISOLATION, *flags)


def rejudge() -> None:
    def oj(*flags: str) -> Callable[[], object]:
        return lambda: run(OJ, "test", "-c", "./fast", "-d", "sum200", *flags)

    with Judge(isolation="namespaces") as opened:
        problem = opened.problem("sum200")

        def submit() -> None:
            assert opened.submit(problem, "fast.cpp", rejudge=True).result().verdict == "AC"

        took = medians(
            ROUNDS,
            bash=lambda: run("bash", "-c", TEST_LOOP.format(tests="sum200", command="./fast")),
            rejudge=lambda: judge(200, "--rejudge"),
            open=submit,
            unchanged=lambda: judge(200),
            oj=oj(),
            oj_j2=oj("-j", "2"),
            oj_j4=oj("-j", "4"),
        )
    best = min((name for name in took if name.startswith("oj")), key=took.__getitem__)
    report("200 tests again, C++", took, target=0.8, name="rejudge")
    print(f"  online-judge-tools, at its best ({best}): {took[best]:.3f} s")
    print(f"  through an open Judge: {took['open']:.3f} s")
    report("200 tests, nothing changed", took, target=0.3, name="unchanged")


def stress() -> None:
    took = time_stress("./gen", "./fast", "./brute", "cpp", inputs=1000)
    report("Stress, 1,000 inputs, C++", took, target=0.4)


def stress_python() -> None:
    Path("gen.py").write_text(PYTHON_GENERATOR)
    Path("fast.py").write_text(PYTHON_SOLUTION % "a + b")
    Path("brute.py").write_text("print(sum(map(int, input().split())))\n")
    commands = (f"{PYTHON} {name}.py" for name in ("gen", "fast", "brute"))
    report("Stress, 200 inputs, Python", time_stress(*commands, "py", inputs=200), target=0.12)


def time_stress(gen: str, fast: str, brute: str, ending: str, inputs: int) -> dict[str, float]:
    loop = STRESS_LOOP.format(inputs=inputs, gen=gen, fast=fast, brute=brute)
    words = [f"fast.{ending}", "--against", f"brute.{ending}", "--gen", f"gen.{ending} {{seed}}"]
    return medians(
        3,
        bash=lambda: run("bash", "-c", loop, "loop", in_memory),
        judge=lambda: run(JUDGE, "stress", *words, "--runs", str(inputs), *ISOLATION),
    )


def time_python(tests: str, script: str, *words: str) -> dict[str, float]:
    loop = TEST_LOOP.format(tests=tests, command=f"{PYTHON} {script}")
    return medians(
        5,
        bash=lambda: run("bash", "-c", loop),
        judge=lambda: run(JUDGE, "run", *words, "--rejudge", *ISOLATION),
    )


def python() -> None:
    Path("usual.py").write_text(PYTHON_SOLUTION % "a + b")
    took = time_python("sum200", "usual.py", "sum200", "usual.py")
    report("200 tests, Python with the usual imports", took, target=0.1)


def function() -> None:
    Path("adding/tests").mkdir(parents=True)
    Path("adding/problem.yaml").write_text("function: add\ntests: [tests/*.in]\n")
    for number in range(200):
        Path(f"adding/tests/{number}.in").write_text(f"[{number}, 200]\n")
        Path(f"adding/tests/{number}.out").write_text(f"{number + 200}\n")
    Path("student.py").write_text(FUNCTION)
    Path("call.py").write_text(CALLER)
    took = time_python("adding/tests", "call.py", "adding", "student.py")
    report("200 tests, a Python function", took, target=0.1)


def large_tests() -> None:
    """The program only copies, so that all that is timed is the handling of the files."""
    Path("large").mkdir()
    compile_cpp("copy", COPY)
    for number in range(10):
        lines = b"".join(b"%09d\n" % (value * 7919 + number) for value in range(100_000))
        for ending in ("in", "out"):
            with open(f"large/{number}.{ending}", "wb") as file:
                file.writelines([lines] * 20)
    os.sync()
    loop = TEST_LOOP.format(tests="large", command="./copy")
    took = medians(
        5,
        bash=lambda: run("bash", "-c", loop),
        judge=lambda: run(JUDGE, "run", "large", "copy.cpp", "--rejudge", *ISOLATION),
    )
    report("10 tests of 20 MB in and out", took, target=2.5)


def large_output() -> None:
    answer = b"".join(b"%d\n" % (number * 7919 % 10**9) for number in range(5_100_000))
    output = answer.replace(b"\n", b" ")

    def compare() -> None:
        tokens(io.BytesIO(output), io.BytesIO(answer))

    def peak_mb(size: int) -> float:
        streams = io.BytesIO(output[:size]), io.BytesIO(answer[:size])
        tracemalloc.start()
        tokens(*streams)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak / 1e6

    took = medians(3, ours=compare, split=lambda: output.split() == answer.split())
    ours, split = took.values()
    print(
        f"{len(answer) / 1e6:.0f} MB: {ours:.2f} s, {ours / split:.2f} of split()'s time, "
        f"in {peak_mb(len(answer)):.1f} MB ({peak_mb(len(answer) // 10):.1f} MB for a tenth)"
    )


def growth() -> None:
    peaks: list[float] = []
    took = medians(
        1,
        small=lambda: judge(200, "--rejudge"),
        middle=lambda: judge(2000, "--rejudge"),
        large=lambda: peaks.append(judge(20_000, "--rejudge")),
    )
    small, middle, large = took.values()
    print(
        f"200, 2,000 and 20,000 tests: {small:.2f} s, {middle:.2f} s ({middle / small:.1f}x), "
        f"{large:.1f} s ({large / middle:.1f}x), in {max(peaks):.0f} MB"
    )


def start_up() -> None:
    took = medians(
        5 * ROUNDS, bare=lambda: run(sys.executable, "-c", ""), help=lambda: run(JUDGE, "--help")
    )
    ratio = took["help"] / took["bare"]
    print(f"judge --help: {1000 * took['help']:.0f} ms, {ratio:.1f}x a bare interpreter")


def run_script(name: str, *words: str) -> None:
    print(f"{name} {' '.join(words)}", flush=True)
    subprocess.run([PYTHON, BENCHMARKS / name, *words], check=True)


def classes() -> None:
    run_script("compiling.py")


def validator() -> None:
    run_script("validating.py", "--styles", "tree")


def shipped() -> None:
    run_script("shipped.py")


def server() -> None:
    for words in (["--runs", "5"], ["--busy-loop"], ["--people", "2000"]):
        run_script("serve.py", "--seconds", "30", *words)


# A child's peak memory starts at ours, so the large output comes last.
ROWS = (rejudge, python, function, large_tests, stress, stress_python)
SCRIPTS = (classes, validator, shipped, server)
PARTS = {part.__name__: part for part in (*ROWS, *SCRIPTS, growth, start_up, large_output)}

# Overwriting a file makes some file systems flush it, which would slow the loop down unfairly.
with (
    tempfile.TemporaryDirectory() as folder,
    tempfile.TemporaryDirectory(dir="/dev/shm") as in_memory,
):
    os.chdir(folder)
    os.environ.pop("JUDGE_CACHE", None)
    set_up()
    for name in sys.argv[2:] or PARTS:
        PARTS[name]()
