"""How promptly a runaway is stopped, and whether many runs in a row stay right and leak nothing."""

import statistics
import sys
import tempfile
from pathlib import Path

import psutil

from judge import Judge
from judge.core.execution.jobs import JudgeTest
from judge.core.execution.verdicts import grace_ms
from judge.core.runner import Runner
from judge.languages.table import Languages
from judge.model import Batch, Limits, Outcome, Program
from judge.store import Store

SPIN = "for (volatile int i = 0;; i = 1);"
SPINNERS = {
    "one thread": f"int main() {{ {SPIN} }}",
    "four threads": f"#include <pthread.h>\nvoid *f(void *p) {{ {SPIN} }}\n"
    "int main() { pthread_t t; for (int k = 3; k--;) pthread_create(&t, 0, f, 0); f(0); }",
    "children": "#include <unistd.h>\n"
    f"int main() {{ for (int k = 3; k--;) if (!fork()) {SPIN} pause(); }}",
}
BY_REMAINDER = """#include <stdio.h>
int main() { int n; scanf("%d", &n); fopen("litter", "w"); puts(n % 3 ? "ok" : "no"); return n % 3 == 2; }"""  # noqa: E501


def judge(runner: Runner, source: str, number: int, time_ms: int) -> Outcome:
    store = runner.store
    program = Program(C, (("main.c", store.add(source.encode())),), "main.c")
    files = store.add(b"%d\n" % number), store.add(b"ok\n")
    return runner.run(JudgeTest(program, Limits(time_ms), Batch(), *files))


def held() -> str:
    processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
    mounts = sum(
        Path(f"/proc/{process.pid}/mountinfo").read_text().count("\n") for process in processes
    )
    memory = " + ".join(f"{process.memory_info().rss / 2**20:.1f}" for process in processes)
    # Since Linux 6.2 this counts them, also where they may not be listed.
    descriptors = sum(Path(f"/proc/{process.pid}/fd").stat().st_size for process in processes)
    return f"{descriptors} descriptors, {mounts} mounts, {memory} MiB"


def measure(runner: Runner, runs: int) -> None:
    for kind, source in SPINNERS.items():
        late = [judge(runner, source, n, 100).cpu_ms - 100 - grace_ms(100) for n in range(21)]
        median = statistics.median(late)
        print(f"  {kind}: stopped {median:.1f} ms of CPU after the grace")
    wrong = 0
    for number in range(runs):
        wrong += judge(runner, BY_REMAINDER, number, 1000).verdict != ("WA", "AC", "RE")[number % 3]
        if number + 1 in (100, runs):
            print(f"  after {number + 1:,} runs: {wrong} wrong, {held()}")


with tempfile.TemporaryDirectory() as folder:
    C = Languages(Store(Path(folder)), Path(folder))["c"]
    for level in ("namespaces", "landlock"):
        print(level)
        with Judge(folder, isolation=level, jobs=1) as opened:
            opened.perform(measure, int(sys.argv[1]) if sys.argv[1:] else 10_000)
