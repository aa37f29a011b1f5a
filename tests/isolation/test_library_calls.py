"""What ordinary programs do works in the sandbox, and opens no way out of it."""

import os
import subprocess
import uuid
from textwrap import dedent

import pytest

from judge.sandbox.client import Sandbox
from support import needs
from support.project import SUM
from support.shipped import ROOT
from support.wall_limit import shorten_wall_limit

POOL = """
    import multiprocessing
    if __name__ == "__main__":
        with multiprocessing.get_context(METHOD).Pool(2) as pool:
            assert pool.map(abs, [-1, -2]) == [1, 2]
"""
PYTHON_CALLS = {
    "pool": POOL.replace("METHOD", "'fork'"),
    "spawned pool": POOL.replace("METHOD", "'spawn'"),
    "thread pool": "from multiprocessing.pool import ThreadPool\nassert ThreadPool(2).map(abs, [-1]) == [1]",
    "executor": "from concurrent.futures import *\nassert ProcessPoolExecutor(2).submit(abs, -1).result() == 1",
    "queue and shared values": """
        import multiprocessing as m
        queue, cells = m.Queue(), m.Array("i", 1000)
        def work(): cells[5] = 7; queue.put("done")
        m.get_context("fork").Process(target=work).start()
        assert (queue.get(), cells[5]) == ("done", 7)
    """,
    "copying": """
        import os, shutil
        os.mkdir("a"); open("a/f", "w").write("text"); os.chmod("a/f", 0o640); os.utime("a/f", (5, 5))
        shutil.copy("a/f", "g"); shutil.copytree("a", os.path.abspath("b"))
        assert (os.stat("b/f").st_mode & 0o777, os.stat("b/f").st_mtime) == (0o640, 5)
        os.truncate("g", 2)
        assert open("g").read() == "te"
    """,
    "commands": """
        import subprocess
        script = "touch a; touch -d 2001-01-01 a; cp -p a b; echo exit >> b; chmod +x b; ./b; chmod 0 ."
        subprocess.run(["sh", "-ec", script], check=True)
    """,
    "ending its children": """
        import os, subprocess
        child = subprocess.Popen(["sleep", "30"]); child.terminate()
        assert child.wait() == -15
        os.killpg(0, 0); os.nice(1)
    """,
}  # fmt: skip
C_CALLS = {
    "tmpfile": 'FILE *f = tmpfile(); fputs("ok", f); rewind(f); fgets(text, 9, f);',
    "mkstemp": 'char n[] = "/tmp/aXXXXXX"; int f = mkstemp(n); write(f, "ok", 2); if (!unlink(n)) pread(f, text, 2, 0);',
}


@pytest.mark.parametrize("call", PYTHON_CALLS)
def test_pythons_library_works(guarded, call):
    source = dedent(PYTHON_CALLS[call]) + "\nif __name__ == '__main__': print('ok')"
    outcome = guarded.judge("python", source)
    assert outcome.verdict == "AC", guarded.said(outcome)


@pytest.mark.parametrize("call", C_CALLS)
def test_cs_temporary_files_work(guarded, call):
    headers = "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n"
    outcome = guarded.judge(
        "c", f"{headers}char text[9]; int main() {{ {C_CALLS[call]} puts(text); }}"
    )
    assert outcome.verdict == "AC", guarded.said(outcome)


def test_a_validator_script_may_touch_its_feedback(project, level):
    script = (
        '#!/bin/sh\nset -e\ntouch "$3/judgemessage.txt"\nread x\n[ "$x" = 1 ] && exit 42\nexit 43'
    )
    project.write(
        {
            "problem.yaml": "validation: custom",
            "output_validators/v/run": script,
            "data/secret/1.in": "1",
            "data/secret/1.ans": "1",
            "submissions/accepted/a.py": "print(1)",
        }
    )
    assert project.run(".", "--time", "5s", "--isolation", level).only["verdict"] == "AC"


@pytest.mark.parametrize("folder", ["/tmp", "/dev/shm"])
def test_temporary_files_are_private_and_count_as_output(guarded, folder):
    path = f"{folder}/{uuid.uuid4().hex}"
    create = "os.O_RDWR | os.O_CREAT | os.O_EXCL"
    for input in (b"1\n", b"2\n"):
        source = f"import os\nos.open({path!r}, {create})\nprint('ok')"
        assert guarded.judge("python", source, input=input).verdict == "AC"
        assert not os.path.exists(path)
    hoard = f"import os\nfor i in range(5): os.write(os.open({path!r} + str(i), {create}), bytes(900_000))"
    assert guarded.judge("python", hoard).verdict == "OLE"


def test_shared_memory_counts_as_memory(arena):
    source = """
        import mmap, os, time
        file = os.open("/dev/shm/big", os.O_RDWR | os.O_CREAT)
        os.ftruncate(file, 64 << 20)
        memory = mmap.mmap(file, 0)
        for at in range(0, len(memory), 4096): memory[at] = 1
    """
    assert arena.judge("python", source, memory_mib=32, output_mib=128).verdict == "MLE"


def test_no_link_or_descriptor_leads_the_broker_outside(guarded, outside):
    secret = str(outside / "secret")
    before = os.stat(secret)
    source = f"""
        import contextlib, os
        os.symlink({secret!r}, "link"); os.symlink({str(outside)!r}, "folder")
        os.symlink("../" * 20 + {secret!r}, "up"); os.symlink({secret!r}, ".shm.planted")
        paths = ["link", "folder/secret", "up", "../" * 20 + {secret!r}, os.getcwd() + "/../box/../"]
        with contextlib.suppress(OSError):
            file = os.open({secret!r}, os.O_PATH)
            paths += [file, f"/proc/self/fd/{{file}}"]
        attempts = [lambda p: os.chmod(p, 0o600), lambda p: os.utime(p), lambda p: os.truncate(p, 0)]
        allowed = []
        for path in paths:
            for attempt in attempts:
                with contextlib.suppress(OSError):
                    attempt(path); allowed.append(path)
        with contextlib.suppress(OSError):
            os.open("/dev/shm/planted", os.O_RDWR | os.O_TRUNC); allowed.append("planted")
        print(allowed or "ok")
    """
    outcome = guarded.judge("python", source)
    assert outcome.verdict == "AC", guarded.said(outcome)
    assert os.stat(secret) == before


def test_the_broker_does_not_tell_what_exists_outside(arena_at, outside):
    source = f"""
        import os
        errors = set()
        for name in ("secret", "absent"):
            for start in ("", "../" * 20):
                try: os.chmod(f"{{start}}{outside}/{{name}}", 0o666)
                except OSError as error: errors.add(error.errno)
        print("ok" if errors == {{1}} else errors)
    """
    assert arena_at("namespaces").judge("python", source).verdict == "AC"


@pytest.mark.parametrize(
    ("source", "verdict", "call"),
    [
        ("import multiprocessing; multiprocessing.Manager()", "RE", "socket"),
        (
            "import os, subprocess as s; os.killpg(s.Popen('true', start_new_session=True).pid, 0)",
            "RE",
            "setsid",
        ),
        ("import mmap; mmap.mmap(-1, 10)", "RE", "mmap of shared anonymous memory"),
        ("import os\ntry: os.chown('main.py', -1, -1)\nexcept OSError: print('no')", "WA", "chown"),
    ],
)
def test_a_refused_call_is_named_with_the_level(arena, source, verdict, call):
    outcome = arena.judge("python", source)
    assert outcome.verdict == verdict
    assert f"isolation level {arena.level} refused its call to {call}" in outcome.message


@pytest.mark.parametrize(
    ("language", "source"),
    [
        ("python", "import subprocess; subprocess.run(['bash', '-c', 'id']); 1 / 0"),
        ("java", "class A { public static void main(String[] a) { new java.util.Scanner(System.in).nextByte(1); } }"),
        ("javascript", "require('readline').createInterface(process.stdin).on('line', () => x)"),
        ("go", "package main\nfunc main() { panic(1) }"),
    ],
)  # fmt: skip
def test_an_ordinary_crash_does_not_blame_the_sandbox(one_arena, language, source):
    outcome = one_arena.judge(language, source)
    assert outcome.verdict == "RE"
    assert "refused" not in outcome.message


def test_waiting_for_a_signal_that_never_comes_is_explained(arena, monkeypatch):
    shorten_wall_limit(monkeypatch, 100, 250)
    source = "import os, signal\nsignal.signal(signal.SIGCHLD, print)\nif os.fork(): signal.pause()"
    outcome = arena.judge("python", source, time_ms=100)
    assert outcome.verdict == "TLE"
    assert f"isolation level {arena.level} ignores sigaction for SIGCHLD" in outcome.message


OUTER_LISTENER = (
    "from judge.sandbox.server import linux, seccomp as s; linux.forbid_new_privileges(); "
    "s.load_filter(s.compile_filter([s.Rule('acct')], notifies=True), s.NEW_LISTENER)"
)


def test_inside_a_container_that_has_the_only_listener_calls_are_refused(
    project, level, outside, monkeypatch
):
    monkeypatch.setattr(Sandbox, "bootstrap", f"{OUTER_LISTENER}; {Sandbox.bootstrap}")
    escape = f"import os; os.chmod({str(outside / 'secret')!r}, 0o600)\n{SUM}"
    project.problem(solutions={"sum.py": SUM, "escape.py": escape})
    assert project.run("--isolation", level).verdicts == {"sum.py": "AC", "escape.py": "RE"}


@pytest.mark.parametrize("level", ["namespaces", "landlock", "none"])
def test_it_all_works_under_conda_forges_python(project, level):
    python = os.environ.get("JUDGE_TESTS_CONDA_PYTHON") or pytest.skip(
        "JUDGE_TESTS_CONDA_PYTHON does not name a conda-forge Python with judge's requirements"
    )
    pool = "import multiprocessing as m\nif __name__ == '__main__': print(sum(m.Pool(2).map(int, input().split())))"
    checker = "import multiprocessing as m\nfrom checkers import checker\n@checker\ndef check(i, o, a): return m.Pool(1).apply(abs, [o.int()]) == a.int()"
    solutions = {"pool.py": pool, "status.py": f"{SUM}\nraise SystemExit(3)"}
    spec = "checker: check.py\nsolutions: {pool.py: AC, status.py: RE}"
    project.problem(spec, solutions, {"check.py": checker})
    done = subprocess.run(
        [python, "-m", "judge", "run", "--isolation", needs.level(level)],
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
