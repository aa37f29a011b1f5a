"""problemtools finds no error in an exported package, and gives each solution our score."""

import os
import re
import subprocess
import zipfile

import pytest

from support import needs
from support.random_problems import draw_problem

pytestmark = pytest.mark.slow

PARTS = ["config", "data", "graders", "submissions", "validators"]
"""Its check of the statement is left out, since that needs all of LaTeX."""


@pytest.mark.parametrize("seed", [18, 22, 17], ids=["subtasks", "partial scores", "interactive"])
def test_problemtools_gives_our_scores(project, seed):
    verifyproblem = os.environ.get("JUDGE_TESTS_VERIFYPROBLEM") or pytest.skip(
        "JUDGE_TESTS_VERIFYPROBLEM does not name the verifyproblem of problemtools"
    )
    needs.language("pypy")
    id = f"p{seed}"
    project.write(draw_problem(seed))
    exported = project.judge("export", id, "--out", "exported.zip")
    assert exported.code == 0, exported.err
    # Like many ways of unpacking, this loses the permissions of the scripts.
    zipfile.ZipFile("exported.zip").extractall(id)
    done = subprocess.run([verifyproblem, id, "-p", *PARTS], capture_output=True, text=True)
    assert f"{id} tested: 0 errors" in done.stdout, done.stdout + done.stderr
    found = re.findall(r"/(\w+\.py) .* OK: \w+(?: \(([\d.]+)\))?", done.stdout)
    theirs = {name: float(score or 0) for name, score in found}
    ours = {name: each["score"] for name, each in project.run(id).by_name.items()}
    assert len(theirs) > 1
    assert theirs == {name: round(ours[name]) for name in theirs}  # it prints whole numbers
