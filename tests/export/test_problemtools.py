"""problemtools finds no error in an exported package, and gives each solution our score."""

import os
import re
import subprocess
import zipfile

import pytest

from support import needs
from support.random_problems import draw_problem

pytestmark = pytest.mark.slow

PARTS = ["config", "data", "graders", "submissions"]
"""Its check of the statement is left out, since that needs all of LaTeX."""
CHECKER = "from checkers import checker\n@checker\ndef check(inp, out, ans):\n return out.int() == ans.int()"
INTERACTOR = "from checkers import interactor\n@interactor\ndef talk(inp, sol, ans):\n sol.send(inp.ints(2))\n return sol.line().int() == ans.int()"


def verify(project, id, parts):
    """Exports the problem, and returns what verifyproblem prints of it."""
    verifyproblem = os.environ.get("JUDGE_TESTS_VERIFYPROBLEM") or pytest.skip(
        "JUDGE_TESTS_VERIFYPROBLEM does not name the verifyproblem of problemtools"
    )
    needs.language("pypy")
    exported = project.judge("export", id, "--out", "exported.zip")
    assert exported.code == 0, exported.err
    # Like many ways of unpacking, this loses the permissions of the scripts.
    zipfile.ZipFile("exported.zip").extractall(id)
    done = subprocess.run([verifyproblem, id, "-p", *parts], capture_output=True, text=True)
    assert f"{id} tested: 0 errors" in done.stdout, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize(
    ("role", "source"),
    [("checker", CHECKER), ("interactor", INTERACTOR)],
    ids=["checker", "interactor"],
)
def test_the_validators_bear_junk(project, role, source):
    """It tries two dozen outputs on a test, so the problem has only one."""
    spec = f"{role}: jury.py\ntests: [data/1.in]\nsolutions: {{sum.py: main}}"
    project.problem(spec, files={"jury.py": source, "statement.md": "Add."})
    assert "gets AC" not in verify(project, "sum", ["validators"])


@pytest.mark.parametrize("seed", [18, 22, 35], ids=["subtasks", "partial scores", "interactive"])
def test_problemtools_gives_our_scores(project, seed):
    id = f"p{seed}"
    project.write(draw_problem(seed))
    printed = verify(project, id, PARTS)
    found = re.findall(r"/(\w+\.py) .* OK: \w+(?: \(([\d.]+)\))?", printed)
    theirs = {name: float(score or 0) for name, score in found}
    ours = {name: each["score"] for name, each in project.run(id).by_name.items()}
    assert len(theirs) > 1
    assert theirs == {name: round(ours[name]) for name in theirs}  # it prints whole numbers
