"""The judge itself, stopped, doubled, damaged and starved of disk."""

import json
import os
import random
import shlex
import signal
import subprocess
import sys
import time
from concurrent.futures import wait
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from judge import Judge
from judge.core.isolation import IsolationPolicy
from judge.sandbox import levels
from judge.sandbox.client import Sandbox
from support import needs
from support.project import PRODUCT, SUM
from support.sharing import SANDBOXES
from support.waiting import eventually

SLOW_ON_SECOND_TEST = """
    import ctypes, signal
    a, b = map(int, input().split())
    if a != b:
        signal.signal(signal.SIGURG, lambda *_: None)
        ctypes.CDLL(None).prctl(15, b"slow solution")  # its name
        signal.pause()
    print(a + b)
"""


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def is_sleeping_solution(process):
    with suppress(psutil.Error):
        is_solution = process.name() == "slow solution"
        return is_solution and process.status() == psutil.STATUS_SLEEPING
    return False


def judge_slow_solution(judge):
    """Wakes the solution, which waits for a signal that other programs ignore."""
    pending = judge.submit("sum", "solutions/sum/slow.py")
    while not wait([pending], timeout=0.01).done:
        for process in filter(is_sleeping_solution, psutil.Process().children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                process.send_signal(signal.SIGURG)
    return pending.result()


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_a_stopped_run_leaves_nothing_and_keeps_its_work(project, level, tmp_path, stop, status):
    project.problem(solutions={"slow.py": SLOW_ON_SECOND_TEST})
    (temporary := tmp_path / "tmp").mkdir()
    process = project.start(
        "run", "-j1", "--isolation", level, env=os.environ | {"TMPDIR": str(temporary)}
    )
    family = psutil.Process(process.pid).children
    eventually(lambda: any(map(is_sleeping_solution, family(recursive=True))))
    descendants = family(recursive=True)
    process.send_signal(stop)
    _, err = process.communicate()
    assert process.returncode == status
    assert "Traceback" not in err
    eventually(lambda: not any(map(is_alive, descendants)))
    assert not list(temporary.iterdir())
    with Judge(isolation=IsolationPolicy(level, pool=SANDBOXES)) as judge:
        tests = judge_slow_solution(judge).tests
    assert [(test.verdict, test.cached) for test in tests] == [("AC", True), ("AC", False)]


def test_being_killed_at_any_moment_spoils_nothing(project, level):
    project.problem(solutions={f"{i}.py": f"{(SUM, PRODUCT)[i % 2]}# {i}" for i in range(12)})
    moments = random.Random(level)
    for stop in (signal.SIGKILL, signal.SIGINT):
        process = project.start("run", "--isolation", level)
        time.sleep(moments.uniform(0.2, 0.6))
        descendants = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(stop)
        process.communicate()
        eventually(lambda: not any(map(is_alive, descendants)))  # noqa: B023
    assert list(project.run("--isolation", level).verdicts.values()) == ["AC", "WA"] * 6


def test_two_runs_at_once_are_both_right(project):
    project.problem(solutions={f"{i}.py": f"{(SUM, PRODUCT)[i % 2]}# {i}" for i in range(6)})
    for process in [project.start("run", "--json", "-") for _ in range(2)]:
        submissions = json.loads(process.communicate()[0])["submissions"]
        assert [each["verdict"] for each in submissions] == ["AC", "WA"] * 3


@pytest.mark.parametrize("part", ["blobs", "results"])
@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[: len(data) // 2],
        lambda data: data.replace(b"WA", b"AC").replace(b"2", b"3"),
    ],
    ids=["cut", "changed"],
)
def test_a_damaged_store_is_rebuilt(project, part, damage):
    spec = "tests: [data/1.in, gen.py]\nsolutions: {sum.py: main, product.py: WA}"
    project.problem(spec, {"sum.py": SUM, "product.py": PRODUCT}, {"gen.py": "print(1, 2)"})
    first = project.run()
    for entry in (project.folder / ".judge" / part).glob("*/*"):
        entry.write_bytes(damage(entry.read_bytes()))
    second = project.run()
    assert second.code == 0
    assert [each["message"] for each in second.json["submissions"]] == [
        each["message"] for each in first.json["submissions"]
    ]


@pytest.mark.parametrize(
    ("variable", "level"),
    [("JUDGE_CACHE", "auto"), ("TMPDIR", "namespaces"), ("TMPDIR", "landlock")],
)
def test_a_full_disk_is_never_a_verdict(project, level, tmp_path, variable):
    needs.level(level)
    needs.level("namespaces")  # to mount a small disk that only this test sees
    writer = "open('out', 'w').write(open('in').read().replace('x', 'y') * 4_000_000)"
    project.problem("io: {input: in, output: out}\nsolutions: {big.py: WA}", {"big.py": writer})
    (small := tmp_path / "small").mkdir()
    judge = shlex.join([sys.executable, "-m", "judge", "run", "--json", "-", "--isolation", level])
    script = f"mount -t tmpfs -o size=3m small {small} && {variable}={small} {judge}"
    done = subprocess.run(
        [needs.command("unshare"), "-Urm", "sh", "-c", script], capture_output=True, text=True
    )
    assert done.returncode == 3
    assert "No space left on device" in done.stderr
    assert json.loads(done.stdout)["submissions"][0]["verdict"] == "JE"


def descriptors(process):
    """A server hides them from its own user. The size of its table still grows with a leak."""
    try:
        return process.num_fds()
    except psutil.AccessDenied:
        return int(
            Path(f"/proc/{process.pid}/status").read_text().partition("FDSize:")[2].split()[0]
        )


def test_many_runs_leak_nothing(arena):
    def held():
        processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
        servers = [each for each in processes[1:] if each.name().startswith("python")]
        mounts = sum(len(open(f"/proc/{each.pid}/mountinfo").readlines()) for each in servers)  # noqa: SIM115
        return len(processes), sum(map(descriptors, processes)), mounts

    source = '#include <stdio.h>\nint main() { int n; scanf("%d", &n); fopen("litter", "w"); puts(n % 2 ? "ok" : "no"); }'
    arena.judge("c", source)
    before = held()
    verdicts = [arena.judge("c", source, input=b"%d\n" % n).verdict for n in range(80)]
    assert verdicts == ["WA", "AC"] * 40
    assert held() == before


def test_a_killed_sandbox_is_a_judge_error_that_is_not_remembered(level, project):
    project.problem("tests: [data/2.in]", {"slow.py": SLOW_ON_SECOND_TEST})
    others = set(psutil.Process().children(recursive=True))

    def kill_sandboxes():
        for process in set(psutil.Process().children(recursive=True)) - others:
            with suppress(psutil.NoSuchProcess):
                process.kill()
            eventually(lambda: not is_alive(process))  # noqa: B023

    with Judge(isolation=level, jobs=1) as judge:
        pending = judge.submit("sum", "solutions/sum/slow.py")
        eventually(
            lambda: any(map(is_sleeping_solution, psutil.Process().children(recursive=True)))
        )
        kill_sandboxes()
        assert pending.result().verdict == "JE"
        assert "the sandbox failed" in pending.result().message
        assert judge_slow_solution(judge).verdict == "AC"
        kill_sandboxes()  # while they are idle, that costs nothing
        assert judge.submit("sum", source=SUM, language="python").result().verdict == "AC"


@pytest.fixture
def only_none(monkeypatch):
    """As on macOS: the Linux modules cannot even be imported."""
    poison = "sys.modules['judge.sandbox.server.confined'] = None"
    monkeypatch.setattr(Sandbox, "bootstrap", f"{poison}; {Sandbox.bootstrap}")
    monkeypatch.setattr(levels, "sys", type("System", (), {"platform": "darwin"}))


def test_without_isolation_run_goes_on_with_one_warning(project, only_none):
    project.problem()
    ran = project.run()
    assert (ran.code, ran.json["isolation"], ran.err.count("warning:")) == (0, "none", 1)
    assert "warning" not in project.run("--isolation", "none").err


def test_a_level_that_is_named_and_missing_is_an_error(project, only_none):
    project.problem()
    ran = project.run("--isolation", "landlock")
    assert (ran.code, ran.out) == (3, "")
    assert "isolation level landlock is not available here" in ran.err


def test_auto_falls_back_to_the_next_level_that_passes(project, monkeypatch):
    needs.level("landlock")
    refusal = (
        "import judge.sandbox.server.namespaces as n; n._NEW_PIDS = 1"  # not a flag of unshare
    )
    monkeypatch.setattr(Sandbox, "bootstrap", f"{refusal}; {Sandbox.bootstrap}")
    project.problem()
    assert project.run().json["isolation"] == "landlock"


def test_the_default_is_one_program_for_each_usable_core(project):
    needs.level("landlock")  # affinity is Linux's
    code = "import os; os.sched_setaffinity(0, [min(os.sched_getaffinity(0))]); from judge.core.engines.cores import *; print(usable_cores())"
    assert subprocess.check_output([sys.executable, "-c", code]) == b"1\n"


def test_doctor_proves_what_works_and_says_how_to_get_the_rest(project, level, monkeypatch):
    monkeypatch.setenv("PATH", str(project.folder))
    ran = project.judge("doctor", "--isolation", level)
    assert f"✓ {level}" in ran.out
    assert "✓ python" in ran.out
    assert not os.listdir(project.folder)
    assert "there is no g++ on PATH\n                install it: apt install g++" in ran.out
