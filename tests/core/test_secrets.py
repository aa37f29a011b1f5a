"""What contestants, and the machine's other users, cannot read."""

import stat

import pytest

from judge import contestant_view
from support import needs
from support.project import SECRET
from support.sharing import open_judge

SAMPLE = {"samples/1.in": "2 2\n", "samples/1.ans": "4\n"}
GRADERS = {
    "grader.py": f"import solution  # {SECRET}\nprint(solution.add(*map(int, input().split())))\n",
    "grader.c": f'#include <stdio.h>\nint add(int, int);\nint main() {{ /* {SECRET} */ int a, b; scanf("%d%d", &a, &b); printf("%d", add(a, b)); }}\n',
}
SPIES = {
    "Prints/sum.py": "print(open('grader.py').read().split('#')[1])\ndef add(a, b): return 0\n",
    "Raises/sum.py": "raise ValueError(open('grader.py').read())\n",
    "Includes/sum.c": '#define main (\n#include "grader.c"\n',
    "Points/sum.c": '#line 3 "grader.c"\nint add(int a, int b) { return a / 0; }\n',
    "Assembles/sum.c": 'asm(".include \\"grader.c\\"");\n#line 3 "grader.c"\nint add(int a, int b) { return a / 0; }\n',
}


def list_open_paths(store):
    paths = [path for path in store.rglob("*") if path.name != ".gitignore"]
    assert len(paths) > 10
    return [path for path in paths if path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO)]


def test_the_store_is_its_owners_alone_and_an_open_one_is_closed(project):
    project.problem()
    project.run()
    store = project.folder / ".judge"
    assert list_open_paths(store) == [] and stat.S_IMODE(store.stat().st_mode) == 0o700
    for name in ("blobs", "results"):
        (store / name).chmod(0o755)
    project.run()
    assert list_open_paths(store) == []


@pytest.mark.parametrize("ending", ["sys.exit(b + 40)", "os.kill(os.getpid(), (0, 6, 11)[b])"])
def test_how_a_program_ends_tells_nothing_of_a_secret_test(project, ending):
    source = f"import os, sys\na, b = map(int, input().split())\n{ending}\n"
    project.problem(files={"data/1.in": "3 1\n"})
    with open_judge() as judge:
        judged = judge.submit("sum", source=source, language="python", all_tests=True).result()
    view = contestant_view(judged)
    assert [test.verdict for test in view.tests] == ["RE", "RE"]
    assert judged.tests[0].message != judged.tests[1].message
    assert view.tests[0].message == view.tests[1].message != ""
    project.write({"class/Ann/sum.py": source})
    project.grade("--feedback", "f")
    feedback = (project.folder / "f/Ann.txt").read_text()
    assert "it crashed" in feedback and "41" not in feedback and "SIG" not in feedback


@pytest.mark.parametrize("is_public", [True, False])
def test_a_secret_grader_cannot_be_read_back(project, is_public):
    needs.language("c")
    spec = "tests: [samples/*.in]\ngrader: {python: grader.py, c: grader.c}\n"
    project.problem(f"{spec}handout: {{grader: {is_public}}}", {}, SAMPLE | GRADERS)
    sent = SPIES | {"Typo/sum.c": "int add(int a, int b) { return a + c; }\n"}
    project.write({f"class/{name}": source for name, source in sent.items()})
    project.grade("--feedback", "f", "--show-tests")
    feedback = {path.stem: path.read_text() for path in (project.folder / "f").iterdir()}
    leaks = {name for name, text in feedback.items() if SECRET in text}
    assert leaks == ({name.partition("/")[0] for name in SPIES} if is_public else set())
    assert "undeclared" in feedback["Typo"] and "2 2" in feedback["Prints"]
