import os
import subprocess
import sys

import pytest

from judge.core.execution.jobs import JudgeTest
from judge.core.execution.verdicts import grace_ms, wall_ms
from support.wall_limit import shorten_wall_limit

SPINNERS = {
    "one thread": "int main() { for (volatile int i = 0;; i = 1); }",
    "four threads": """
        #include <pthread.h>
        void *spin(void *) { for (volatile int i = 0;; i = 1); }
        int main() { pthread_t t; for (int i = 0; i < 4; i++) pthread_create(&t, 0, spin, 0); pthread_exit(0); }
    """,
    "children never waited for": """
        #include <unistd.h>
        int main() { for (int k = 0; k < 3; k++) if (!fork()) for (volatile int i = 0;; i = 1); pause(); }
    """,
}


def burning(ms):
    return f"""
        #include <stdio.h>
        #include <time.h>
        int main() {{ while (clock() < {ms} * (CLOCKS_PER_SEC / 1000)); puts("ok"); }}
    """


@pytest.mark.parametrize("kind", SPINNERS)
def test_spinning_is_tle_and_never_before_the_grace_ends(any_arena, kind):
    outcome = any_arena.judge("cpp", SPINNERS[kind], time_ms=50)
    assert outcome.verdict == "TLE"
    assert "CPU time" in outcome.message
    assert outcome.cpu_ms >= 50 + grace_ms(50)
    assert not outcome.doubtful


def test_ignoring_sigchld_hides_no_time(arena):
    source = """
        #include <signal.h>
        #include <stdio.h>
        #include <sys/wait.h>
        #include <time.h>
        #include <unistd.h>
        int main() {
            signal(SIGCHLD, SIG_IGN);
            for (int k = 0; k < 100; k++) {
                if (!fork()) { while (clock() < CLOCKS_PER_SEC / 200); _exit(0); }
                wait(0);
            }
            puts("ok");
        }
    """
    assert arena.judge("c", source, time_ms=100).verdict == "TLE"


@pytest.mark.parametrize(
    ("arena", "body"),
    [
        ("namespaces", "sleep(100);"),
        ("landlock", "int p[2]; char c; return pipe(p) + read(p[0], &c, 1);"),
    ],
    ids=["sleeps", "waits"],
    indirect=["arena"],
)
def test_idling_is_tle_by_wall_time(arena, body, monkeypatch):
    shorten_wall_limit(monkeypatch, 50, 150)
    outcome = arena.judge("c", f"#include <unistd.h>\nint main() {{ {body} }}", time_ms=50)
    assert outcome.verdict == "TLE"
    assert "wall time" in outcome.message
    assert outcome.wall_ms >= 150


def test_the_wall_limit_is_twice_the_time_limit_and_a_second():
    assert [wall_ms(50), wall_ms(2000)] == [1100, 5000]


def test_a_run_under_the_limit_is_accepted(any_arena):
    outcome = any_arena.judge("c", burning(100), time_ms=200)
    assert outcome.verdict == "AC"
    assert outcome.cpu_ms >= 100


def test_a_near_miss_is_run_again(one_arena, monkeypatch):
    reruns, perform = [], one_arena.engine.perform

    def note_and_perform(job, step):
        if isinstance(job, JudgeTest):
            reruns.append(step.reruns)
        return perform(job, step)

    monkeypatch.setattr(one_arena.engine, "perform", note_and_perform)
    outcome = one_arena.judge("c", burning(210), time_ms=200)
    assert outcome.verdict == "TLE"
    assert "CPU time was 0.2" in outcome.message
    assert reruns == [0, 1]


def test_waiting_for_a_busy_core_is_not_the_programs_wall_time(arena, monkeypatch):
    """With a ninth of a core, 0.08 s of work takes longer than the wall limit of 0.4 s."""
    shorten_wall_limit(monkeypatch, 300, 400)
    pin = f"import os, time\nos.sched_setaffinity(0, [{min(os.sched_getaffinity(0))}])\n"
    solution = f"{pin}while time.process_time() < 0.08: pass\nprint('ok')"
    arena.build("python", solution)
    hog = [sys.executable, "-S", "-c", f"{pin}while time.process_time() < 3: pass"]
    hogs = [subprocess.Popen(hog, start_new_session=True) for _ in range(8)]
    try:
        outcome = arena.judge("python", solution, time_ms=300)
    finally:
        for each in hogs:
            each.kill()
            each.wait()
    assert outcome.verdict == "AC", outcome
