"""Inherited limits and a busy machine give the true verdict or JE, and leave nothing behind."""

import os
import subprocess
import sys
from contextlib import contextmanager

import pytest

from judge import Judge
from judge.sandbox.client import Sandbox
from support import needs
from support.project import PRODUCT, SUM
from support.wall_limit import shorten_wall_limit

DEEP = """
    #include <stdio.h>
    int deep(int n) { volatile char b[150]; b[0] = 0; return n ? deep(n - 1) + b[0] : 0; }
    int main() { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a + b + deep(300000)); }
"""
NEEDY = {
    "-s 8192": ("deep.c", DEEP),
    "-v 2000000": ("reserves.py", f"a = bytes(3 << 30)\n{SUM}"),
    "-d 2000000": ("swallows.py", f"try: a = bytes(3 << 30); {SUM}except MemoryError: pass"),
    "-f 2000": ("writes.py", f"open('f', 'w').write('x' * 5_000_000)\n{SUM}"),
    "-n 100": ("opens.py", f"a = [open('main.py') for _ in range(200)]\n{SUM}"),
}


@pytest.mark.parametrize("limit", NEEDY)
def test_a_hard_limit_is_never_the_contestants_fault(project, limit):
    needs.language("c")
    project.problem("tests: [data/1.in]", dict([NEEDY[limit]]))
    ran = project.run_in_shell(f"ulimit {limit}; judge run --json -")
    assert (ran.code, ran.only["verdict"]) == (3, "JE")
    assert f"`ulimit {limit[:2]}`" in ran.only["message"]
    assert project.run().only["verdict"] == "AC"


def test_soft_limits_are_lifted(project, level):
    needs.language("c")
    project.problem("tests: [data/1.in]", dict(NEEDY.values()))
    script = f"ulimit -S {' '.join(NEEDY)}; judge run --json - --isolation {level}"
    assert list(project.run_in_shell(script).verdicts.values()) == ["AC"] * len(NEEDY)


def test_a_limit_on_processes_is_never_the_contestants_fault(project, level, monkeypatch):
    """The limit is set once the server runs: it counts all that this user has running.

    The count is then held still, since other tests start and end processes.
    """
    limit = (
        "import resource; from judge.sandbox.server import procfs; "
        "tasks = procfs.user_tasks(); procfs.user_tasks = procfs.machine_tasks = lambda: tasks; "
        "resource.setrlimit(resource.RLIMIT_NPROC, (tasks + 30,) * 2)"
    )
    threads = "import threading, time\nfor _ in range(55): threading.Thread(target=time.sleep, args=[0.1]).start()\n"
    project.problem("tests: [data/1.in]", {"threads.py": threads + SUM, "crashes.py": "1 / 0"})
    with monkeypatch.context() as patch:
        patch.setattr(Sandbox, "bootstrap", f"{limit}; {Sandbox.bootstrap}")
        limited = project.run("--isolation", level).verdicts
    assert limited["crashes.py"] == "JE"
    assert limited["threads.py"] in ("AC", "JE")  # the kernel lets root pass this limit
    assert project.run("--isolation", level).verdicts == {"threads.py": "AC", "crashes.py": "RE"}


REFUSAL = """
import resource
real = resource.setrlimit
real(resource.RLIMIT_STACK, (8 << 20, resource.getrlimit(resource.RLIMIT_STACK)[1]))
def refuse(kind, limits):
    if kind == resource.RLIMIT_STACK: raise ValueError("current limit exceeds maximum limit")
    real(kind, limits)
resource.setrlimit = refuse
"""


@pytest.mark.parametrize("level", ["namespaces", "none"])
def test_a_stack_limit_that_the_system_refuses_stops_nothing(project, level, monkeypatch):
    """As macOS does. Only what a small stack could explain is then a judge error."""
    needs.language("c")
    monkeypatch.setattr(Sandbox, "bootstrap", f"exec({REFUSAL!r}); {Sandbox.bootstrap}")
    project.problem(solutions={"sum.py": SUM, "product.py": PRODUCT, "deep.c": DEEP, "bad.c": "?"})
    assert project.run("--isolation", needs.level(level)).verdicts == {
        "sum.py": "AC",
        "product.py": "WA",
        "deep.c": "JE",
        "bad.c": "CE",
    }


def test_a_crash_while_the_system_kills_for_memory_is_a_judge_error(project, level, monkeypatch):
    rising = "import itertools; from judge.sandbox.server import procfs; procfs.out_of_memory_kills = itertools.count().__next__"
    monkeypatch.setattr(Sandbox, "bootstrap", f"{rising}; {Sandbox.bootstrap}")
    project.problem(solutions={"sum.py": SUM, "product.py": PRODUCT, "crashes.py": "1 / 0"})
    verdicts = project.run("--isolation", level).verdicts
    assert verdicts == {"sum.py": "AC", "product.py": "WA", "crashes.py": "JE"}


@contextmanager
def crowded_core():
    """Pins this process, and so all that it starts, to a core with six busy loops."""
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [max(before)])
    loop = [sys.executable, "-S", "-c", "import time\nwhile time.process_time() < 30: pass"]
    loops = [subprocess.Popen(loop, start_new_session=True) for _ in range(6)]
    try:
        yield
    finally:
        os.sched_setaffinity(0, before)
        for each in loops:
            each.kill()
            each.wait()


def interactor(thinking, exchanges):
    return f"""
        import time
        from checkers import interactor
        @interactor
        def interact(inp, sol, ans):
            for i in range({exchanges}):
                until = time.process_time() + {thinking}
                while time.process_time() < until: pass
                sol.send(i)
                if sol.int() != i + 1: sol.reject("bad")
            sol.send(-1)
    """


ECHO = "while (x := int(input())) >= 0: print(x + 1, flush=True)"
THREAD_FOR_EACH_CASE = f"""import threading, time
def work():
    while time.thread_time() < 0.04: pass
for _ in range(5):
    thread = threading.Thread(target=work); thread.start(); thread.join()
{SUM}"""
BUSY_CASES = {
    "many exchanges": (interactor(0, 2_500), ECHO),
    "an interactor that thinks": (interactor(0.04, 6), ECHO),
    "threads that have ended": (None, THREAD_FOR_EACH_CASE),
}


@pytest.mark.slow
@pytest.mark.parametrize("case", BUSY_CASES)
def test_waiting_for_a_core_is_not_sleeping(project, case, monkeypatch):
    needs.level("landlock")
    shorten_wall_limit(monkeypatch, 600, 900)
    talk, solution = BUSY_CASES[case]
    spec = "tests: [data/1.in]\nlimits: {time: 600ms}\n" + ("interactor: talk.py" if talk else "")
    project.problem(spec, {"a.py": solution}, {"talk.py": talk or ""})
    with crowded_core(), Judge() as judge:  # a shared sandbox would not be pinned
        judged = judge.submit("sum", "solutions/sum/a.py").result()
    assert judged.verdict == "AC", judged.message
