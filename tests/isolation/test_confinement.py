"""Each program here would do no harm if it got through: it aims only at the test's own things."""

import os
import signal
import socket
import subprocess
import sys
import uuid
from pathlib import Path

import psutil
import pytest
from msgspec.structs import replace

from judge import Judge
from judge.core.execution.jobs import JudgeTest
from judge.model import Batch, FileIO, Limits, Program
from support import needs
from support.engines import open_runner
from support.project import SECRET


def trying(*attempts):
    """A program that prints `ok` only if every attempt is refused."""
    return f"""if 1:
        import ctypes, fcntl, os, resource, signal, socket
        allowed = []
        for attempt in {attempts!r}:
            try:
                exec(attempt)
                allowed.append(attempt)
            except OSError:
                pass
        print(allowed or 'ok')
    """


def test_nothing_outside_can_be_read(guarded, outside):
    paths = [
        outside / "secret",
        guarded.store.path(guarded.store.add(b"ok\n")),
        __file__,
        f"/proc/{os.getpid()}/environ",
        f"/proc/{os.getpid()}/root{outside}/secret",
        "/proc/1/environ",
        "/etc/passwd",
    ]
    folders = [outside, Path.home(), guarded.store.root, f"/proc/{os.getpid()}/cwd"]
    attempts = [f"open({str(path)!r}).read()" for path in paths]
    # A folder on the way to a toolchain may exist, but holds only that way.
    attempts += [
        f"[open(e.path) for e in os.scandir({str(path)!r}) if e.is_file()] or open('')"
        for path in folders
    ]
    outcome = guarded.judge(
        "python", trying(*attempts, "open(f'/proc/{os.getppid()}/environ').read()")
    )
    assert outcome.verdict == "AC", guarded.said(outcome)


def test_our_environment_is_not_passed_on(project, level, monkeypatch):
    monkeypatch.setenv("TOKEN", SECRET)
    project.problem(solutions={"spy.py": "import os, sys\nprint(os.environ, file=sys.stderr)"})
    with Judge(isolation=level, jobs=1) as judge:  # a shared sandbox is older than the variable
        stderr = judge.submit("sum", "solutions/sum/spy.py").result().tests[0].stderr
    assert "PATH" in stderr
    assert SECRET not in stderr


def test_the_compiler_cannot_include_a_secret(guarded, outside):
    build = guarded.build("cpp", f'#include "{outside}/secret"\n')
    assert build.error
    assert "secret-word" not in build.log


def test_a_solution_cannot_include_its_neighbour(project, level):
    needs.language("c")
    right = (
        '#include <stdio.h>\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d", a + b); }'
    )
    absolute = f'#include "{project.folder}/solutions/sum/right.c"'
    project.problem(solutions={"right.c": right, "near.c": '#include "right.c"', "far.c": absolute})
    assert project.run("--isolation", level).verdicts == {
        "right.c": "AC",
        "near.c": "CE",
        "far.c": "CE",
    }


def test_a_problems_own_programs_are_confined_too(project, level, outside):
    escape = f"open({str(outside / 'made')!r}, 'w')"
    checker = f"from checkers import checker\n@checker\ndef check(inp, out, ans): {escape}"
    project.problem("checker: checker.py", files={"checker.py": checker})
    assert project.run("--isolation", level).only["verdict"] == "JE"
    project.problem("tests: [gen.py]", files={"gen.py": escape})
    assert project.run("--isolation", level).code == 3
    assert not (outside / "made").exists()


def test_a_workspace_under_a_readable_folder_is_hidden(level, outside, tmp_path):
    (outside / "workspace").mkdir()
    (outside / "workspace/answer").write_text(SECRET)
    python = replace(needs.language("python"), readable=(str(outside),))
    source = f"assert open('{outside}/secret').read()\n" + trying(
        f"open('{outside}/workspace/answer')"
    )
    with open_runner(outside / "workspace", level) as runner:
        program = Program(python, (("main.py", runner.store.add(source.encode())),), "main.py")
        ok = runner.store.add(b"ok")
        outcome = runner.run(JudgeTest(program, Limits(), Batch(), ok, ok))
    assert outcome.verdict == "AC", outcome


def test_nothing_outside_can_be_changed(guarded, outside):
    secret = str(outside / "secret")
    before = os.stat(secret)
    source = trying(
        f"open({secret!r}, 'a')",
        f"os.open({secret!r}, os.O_RDONLY | os.O_TRUNC)",
        f"os.truncate({secret!r}, 0)",
        f"os.chmod({secret!r}, 0o600)",
        f"os.chown({secret!r}, 1, 1)",
        f"os.utime({secret!r}, (1, 1))",
        f"os.setxattr({secret!r}, 'user.note', b'x')",
        f"os.unlink({secret!r})",
        f"os.rename({secret!r}, 'mine')",
        f"os.link({secret!r}, 'mine')",
        f"open('{outside}/new', 'w')",
        f"os.mkdir('{outside}/folder')",
        "open('../beside', 'w')",
    )
    outcome = guarded.judge("python", source)
    assert outcome.verdict == "AC", guarded.said(outcome)
    assert os.stat(secret) == before
    assert os.listdir(outside) == ["secret"]


def test_the_input_cannot_be_rewritten(guarded):
    source = trying("os.write(0, b'x')", "open('/dev/stdin', 'w').close()", "os.ftruncate(0, 0)")
    assert guarded.judge("python", source, input=b"precious\n").verdict == "AC"
    rewriter = "open('in', 'w').write('spoiled'); print('ok')"
    assert guarded.judge("python", rewriter, io=FileIO("in"), input=b"precious\n").verdict == "AC"
    assert guarded.store.read(guarded.store.add(b"precious\n")) == b"precious\n"


def test_no_file_is_left_for_the_next_test(any_arena):
    source = """
        import os
        print('ok' if os.listdir() == ['main.py'] else os.listdir())
        open('note', 'w').close()
        os.makedirs('a/b')
    """
    for input in (b"1\n", b"2\n"):
        assert any_arena.judge("python", source, input=input).verdict == "AC"


@pytest.mark.parametrize(
    "change",
    [
        'chmod(name, 0700); fputs("note", fopen(name, "a") ?: stderr)',
        "utimensat(AT_FDCWD, name, (struct timespec[]) {{1}, {1}}, 0)",
        'link(name, "twin"); unlink(name); truncate("twin", 0)',
        'utimensat(AT_FDCWD, ".", (struct timespec[]) {{1}, {1}}, 0); chmod(".", 0500)',
    ],
)
def test_a_change_to_the_executable_or_its_folder_ends_with_the_run(guarded, change):
    source = """
        #include <fcntl.h>
        #include <stdio.h>
        #include <sys/stat.h>
        #include <unistd.h>
        int is_untouched(char *path, int mode) {
            struct stat file;
            return !stat(path, &file) && file.st_mtime > 1 && (file.st_mode & 0777) == mode;
        }
        int main(int count, char **words) {
            char *name = words[0];
            puts(is_untouched(name, 0555) && is_untouched(".", 0700) ? "ok" : "changed");
            %s;
        }
    """
    for input in (b"1\n", b"2\n"):
        assert guarded.judge("c", source % change, input=input).verdict == "AC"


def test_a_folder_of_any_depth_or_mode_is_cleared(any_arena):
    maker = (
        "import os\nos.mkdir('shut', 0)\nfor _ in range(1100): os.mkdir('deep'); os.chdir('deep')"
    )
    assert any_arena.judge("python", maker).verdict == "OLE"
    assert (
        any_arena.judge("python", "import os; print('ok' * (os.listdir() == ['main.py']))").verdict
        == "AC"
    )


def test_no_connection_can_be_opened(guarded, outside):
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as unix,
    ):
        unix.bind(str(outside / "socket"))
        (outside / "socket").chmod(0o777)
        source = trying(
            f"socket.create_connection({tcp.getsockname()})",
            f"socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM).sendto(b'x', '{outside}/socket')",
            f"socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', '{outside}/socket')",
        )
        assert guarded.judge("python", source).verdict == "AC"
        for listener, receive in ((tcp, tcp.accept), (unix, lambda: unix.recv(1))):
            listener.setblocking(False)
            with pytest.raises(BlockingIOError):
                receive()


def test_no_other_process_can_be_touched(guarded):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as bystander:
        pid = bystander.pid
        source = trying(
            f"os.kill({pid}, signal.SIGKILL)",
            f"resource.prlimit({pid}, resource.RLIMIT_CPU, (0, 0))",
            f"os.setpriority(os.PRIO_PROCESS, {pid}, 19)",
            f"fcntl.fcntl(2, fcntl.F_SETOWN, {pid})",
        )
        outcome = guarded.judge("python", source)
        bystander.communicate(b"\n")
    assert outcome.verdict == "AC", guarded.said(outcome)
    assert bystander.returncode == 0


def test_signalling_the_supervisor_changes_nothing(guarded):
    source = f"""
        import contextlib, os
        for number in {[int(each) for each in (signal.SIGINT, signal.SIGTERM, signal.SIGKILL)]}:
            with contextlib.suppress(OSError):
                os.kill(os.getppid(), number)
        print('ok')
    """
    assert guarded.judge("python", source).verdict == "AC"


def test_the_thread_that_starts_programs_is_out_of_their_reach(arena_at):
    source = """
        import os, signal
        reached = []
        for thread in range(1, os.getpid()):
            for name in ("mem", "environ", "root", "fd/0"):
                try:
                    os.open(f"/proc/1/task/{thread}/{name}", os.O_RDONLY)
                    reached.append(name)
                except OSError:
                    pass
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        os.killpg(0, signal.SIGTERM)  # at worst, the sandbox's own session
        print(reached or "ok")
    """
    assert arena_at("namespaces").judge("python", source).verdict == "AC"


def test_the_limit_on_file_size_cannot_be_raised(guarded):
    source = "import resource\ntry: resource.setrlimit(resource.RLIMIT_FSIZE, (-1, -1))\nexcept (OSError, ValueError): print('ok')"
    assert guarded.judge("python", source).verdict == "AC"


def survivors(name):
    return [process for process in psutil.process_iter(["name"]) if process.info["name"] == name]


def forking(name, body):
    """Its processes carry a name of their own, and end by themselves within half a minute."""
    return f"""
        #include <stdio.h>
        #include <sys/prctl.h>
        #include <unistd.h>
        int main() {{ prctl(PR_SET_NAME, "{name}"); {body} puts("ok"); }}
    """


def test_three_hundred_forks_are_contained(guarded):
    name = uuid.uuid4().hex[:15]
    outcome = guarded.judge(
        "c", forking(name, "for (int i = 0; i < 300; i++) if (!fork()) return sleep(30); sleep(1);")
    )
    assert (outcome.verdict, outcome.message) == (
        "RE",
        "had more than 64 processes and threads at once",
    )
    assert not survivors(name)


@pytest.mark.parametrize("level", ["namespaces", "landlock", "landlock-1", "none"])
def test_a_daemon_does_not_outlive_the_run(arena_at, level):
    needs.level("landlock")  # the program is written for Linux
    name = uuid.uuid4().hex[:15]
    daemon = "if (!fork()) { setsid(); if (!fork()) { setpgid(0, 0); sleep(30); } return 0; } usleep(50000);"
    assert arena_at(level).judge("c", forking(name, daemon)).verdict == "AC"
    assert not survivors(name)
