"""What contestants are given, and the testing tool among it."""

import io
import subprocess
import sys
import zipfile

import pytest

from judge.handout.serving import make_public_material
from support import needs
from support.sharing import open_judge
from support.shipped import ROOT

KINDS = ("batch", "subtasks", "interactive", "grader", "function", "output-only")
SECRET_INTERACTOR = {"handout: {interactor: true}\n": ""}
FEWER_TESTS = {
    "batch": {"{2,3,1000000000}": "1000000000", "{1..3}": "1"},
    "subtasks": {
        "n={1,100} top={1,5}": "n=100 top=5",
        "{1,100000}": "200",
        "n=100000 top={0,5,1000000000}": "n=200 top=5",
    },
    "interactive": {"  - generators.py secret n=1 x=1\n": "", "{1,500,999,1000}": "999"},
    "grader": {"{0,1,10,49999}": "10"},
    "function": {"{0,1}": "1"},
}


def start_small(project, kind, id, change=None):
    """Adds a template with few generated tests, and no statement to typeset."""
    project.start_from(kind, id, FEWER_TESTS.get(kind, {}) | (change or {}))
    (project.folder / "problems" / id / "statement.md").unlink()


def hand_out(project, *problems):
    ran = project.judge("handout", *problems, "--out", "handout.zip")
    assert ran.code == 0, ran.err
    with zipfile.ZipFile("handout.zip") as archive:
        archive.extractall("handout")
        return {name: archive.read(name) for name in archive.namelist()}


def test_a_handout_holds_no_secret_test_solution_or_checker(project):
    for kind in KINDS:
        change = SECRET_INTERACTOR if kind == "interactive" else {}
        project.start_from(kind, kind, FEWER_TESTS.get(kind, {}) | change)
        assert project.judge("generate", kind, "--out", f"built/{kind}").code == 0
    # Every file that is not meant for contestants carries a mark, wherever it might be copied.
    private = list(project.folder.glob("solutions/*/*.py"))
    private += [path for path in project.folder.glob("problems/*/*.py") if path.name != "grader.py"]
    private += project.folder.glob("problems/*/problem.yaml")
    for path in private:
        path.write_text(f"{path.read_text()}# top-secret\n")
    project.write({"problems/batch/attachments/notes.txt": "for everyone\n"})

    files = hand_out(project)
    assert not [name for name, content in files.items() if b"top-secret" in content]
    tests = {name for name in files if "statement" not in name}
    assert tests == {
        *(
            f"{kind}/samples/1.{end}"
            for kind in KINDS
            if kind != "interactive"
            for end in ("in", "ans")
        ),
        *("function/samples/2.in", "function/samples/2.ans", "batch/notes.txt"),
        *("interactive/samples/1.interaction", "interactive/testing_tool.py"),
        *("grader/c/grader.c", "grader/c/median.h", "grader/cpp/grader.cpp", "grader/cpp/median.h"),
        *("grader/python/grader.py", "grader/java/Grader.java"),
        *(f"output-only/inputs/0{number}.in" for number in (1, 2, 3)),
    }
    for path in project.folder.glob("built/*/**/*.*"):
        is_public = "samples" in path.parts or (
            "output-only" in path.parts and path.suffix == ".in"
        )
        if not is_public and len(secret := path.read_bytes().strip()) > 8:
            assert not [name for name, content in files.items() if secret in content], path


@pytest.mark.parametrize(
    ("source", "what"),
    [
        ("solutions/p/heaviest_first.py", "the solution heaviest_first.py"),
        ("problems/p/checker.py", "the checker"),
        ("solutions/p/one_truck/03.out", "the solution one_truck"),
    ],
)
def test_a_secret_among_the_attachments_is_refused(project, source, what):
    start_small(project, "output-only", "p")
    as_saved = (project.folder / source).read_bytes().replace(b"\n", b"\r\n")
    project.write({"problems/p/attachments/template": as_saved})
    ran = project.judge("handout", "--out", "handout.zip")
    assert ran.code == 2 and f"would hold {what}, as template" in ran.err
    assert not (project.folder / "handout.zip").exists()


def test_a_generated_test_among_the_attachments_is_refused(project):
    start_small(project, "batch", "p")
    project.write({"problems/p/attachments/large.in": "1000000000\n"})
    assert (
        "would hold the secret test number-n=1000000000"
        in project.judge("handout", "--out", "h.zip").err
    )


def test_comments_in_a_statement_stay_out_or_are_warned_of(project):
    start_small(project, "batch", "p")
    hidden = "---\nidea: a heap\n---\n# P\n\n<!-- a heap -->\n\n$$\nx % a heap\n$$\n"
    project.write({"problems/p/statement.md": hidden})
    assert b"heap" not in hand_out(project)["statements.html"]
    project.write({"problems/p/statement.md": "# P\n\nText.\n\n    <!-- a heap -->\n"})
    assert "a comment is shown as text" in project.judge("handout", "--out", "h.zip").err


def test_a_server_gets_the_statement_and_the_public_files(project):
    files = {"statement.md": "# Add\n\nTwo *numbers*. ![](no.png)", "attachments/a.txt": "hi"}
    project.problem(files=files)
    project.problem(files={"statement.pdf": "%PDF-"}, id="printed")
    with open_judge() as judge:
        written = judge.perform(make_public_material, judge.problem("sum"))
        printed = judge.perform(make_public_material, judge.problem("printed"))
    assert written.chapter.name == "Add" and "<em>numbers</em>" in written.body
    assert zipfile.ZipFile(io.BytesIO(written.handout)).namelist() == ["a.txt"]
    assert written.pdf == b"" and "no.png is left out" in written.warnings[0]
    assert (printed.pdf, printed.handout, printed.warnings) == (b"%PDF-", b"", [])


def test_a_grader_may_be_kept_secret_or_replaced(project):
    start_small(project, "grader", "p", {"\ntests:": "\nhandout: {grader: false}\ntests:"})
    assert not [name for name in hand_out(project) if "grader" in name.lower()]
    start_small(project, "grader", "q")
    project.write({"problems/q/attachments/python/grader.py": "# a sample grader\n"})
    assert hand_out(project, "q")["q/python/grader.py"] == b"# a sample grader\n"


def try_with_tool(*args):
    """Without site-packages, as on a machine that has only Python."""
    tool = [sys.executable, "-I", "-S", "handout/p/testing_tool.py"]
    done = subprocess.run([*tool, *args], capture_output=True, text=True, timeout=60)
    return done.returncode, done.stdout


def test_the_tool_replays_the_samples_where_the_interactor_is_secret(project):
    start_small(project, "interactive", "p", SECRET_INTERACTOR)
    dialogue = hand_out(project)["p/samples/1.interaction"].decode()
    assert dialogue.startswith("< 10\n> 5\n< higher\n")
    code, out = try_with_tool(sys.executable, "solutions/p/halving.py")
    assert code == 0 and out.startswith(dialogue)
    code, out = try_with_tool(sys.executable, "solutions/p/counting.py")
    assert code == 2 and "cannot tell" in out
    code, out = try_with_tool(sys.executable, "-c", "")
    assert code == 1 and "it ended too early" in out
    code, out = try_with_tool("--seconds", "0.2", sys.executable, "-c", "input(); input()")
    assert code == 1 and "did it flush" in out


ICPC = """
    import sys
    n, x = map(int, open(sys.argv[1]).read().split())
    print(n, flush=True)
    for _ in range(10):
        guess = int(input())
        print("right" if guess == x else "higher" if x > guess else "lower", flush=True)
        if guess == x:
            sys.exit(42)
    sys.exit(43)
"""


@pytest.mark.parametrize("interactor", ["interactor.py", "{icpc: talk.py}"])
def test_the_tool_runs_a_public_interactor(project, interactor):
    start_small(
        project, "interactive", "p", {"interactor: interactor.py": f"interactor: {interactor}"}
    )
    project.write({"problems/p/talk.py": ICPC, "mine.in": "1000 999\n"})
    hand_out(project)
    assert try_with_tool(sys.executable, "solutions/p/counting.py")[0] == 0
    assert try_with_tool("--test", "mine.in", sys.executable, "solutions/p/halving.py")[0] == 0
    assert try_with_tool("--test", "mine.in", sys.executable, "solutions/p/counting.py")[0] == 1


def test_a_dialogue_is_shown_whatever_the_verdict(project):
    start_small(project, "interactive", "p")
    ran = project.judge("run", "p", "halving.py", "--dialogue", "--test", "samples/1")
    words = " ".join(ran.out.split())
    assert ran.code == 0 and "on samples/1: AC jury 10 solution 5 jury higher solution 8" in words
    start_small(project, "batch", "q")
    assert project.judge("run", "q", "--dialogue").code == 2


def test_the_tool_starts_under_an_older_python():
    """Debian's PyPy follows Python 3.9."""
    tool = ROOT / "judge/handout/testing_tool.py"
    done = subprocess.run([needs.command("pypy3"), tool, "--help"], capture_output=True)
    assert done.returncode == 0, done.stderr
