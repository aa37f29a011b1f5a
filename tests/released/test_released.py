"""Each folder v* holds a workspace and a store of that released version, and what it gave.

To add one, run the commands below with that version, and keep their output.
"""

import json
import shutil
from pathlib import Path

import msgspec
import pytest

from judge import Judgement, contestant_view
from support.comparing import only_fields_of
from support.sharing import open_judge

VERSIONS = sorted(Path(__file__).parent.glob("v*"))

pytestmark = pytest.mark.quick


@pytest.fixture(params=VERSIONS, ids=lambda path: path.name)
def released(request, project):
    shutil.copytree(request.param / "workspace", project.folder, dirs_exist_ok=True)
    shutil.copytree(request.param / "store", project.folder / ".judge")
    return request.param


def assert_same_json(path, new):
    old = json.loads(path.read_text())
    assert only_fields_of(old, new) == only_fields_of(old, old)


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}


def test_generators_give_the_same_bytes_and_solutions_the_same_verdicts(project, released):
    assert project.judge("generate", "total", "--out", "tests").code == 0
    assert len(old_tests := contents(released / "tests")) > 2
    assert contents(project.folder / "tests") == old_tests
    assert_same_json(released / "run.json", project.run().json)


def test_a_class_gets_the_same_grades(project, released):
    rules = ["--rules", "rules.yaml"] if Path("rules.yaml").exists() else []
    graded = project.judge("grade", "class", *rules, "--csv", "grades.csv", "--json", "-")
    assert Path("grades.csv").read_bytes() == (released / "grades.csv").read_bytes()
    assert_same_json(released / "grade.json", graded.json)


def test_a_stored_judgement_opens_whole():
    path = Path(__file__).parent / "v2/judgement.json"
    judgement = msgspec.json.decode(path.read_bytes(), type=Judgement)
    assert_same_json(path, json.loads(msgspec.json.encode(judgement)))
    assert contestant_view(judgement).score == 20


def test_problems_keep_their_digests(project):
    """With another digest, a stored contest would ask to rejudge the problem."""
    released = Path(__file__).parent / "v2"
    shutil.copytree(released / "workspace", project.folder, dirs_exist_ok=True)
    digests = json.loads((released / "digests.json").read_text())
    with open_judge() as judge:
        assert {name: judge.problem(name).digest for name in digests} == digests


@pytest.mark.parametrize(
    ("checker", "digest"),
    [
        ("check.c", "3ffc0cb6859e47ed476f9a6b842e8ab04fededa3508398a012efdcf9603a1617"),
        ("check.cpp", "e9f6042f9b3d343f656114647b8da0c7744a599bf59d2676e2c6022e2d2aed43"),
        ("check.go", "e57353cfd94e23547f31492ab506f570cae27e3829647f2ff2afa927c286b945"),
        ("check.java", "caeaad958c2776b280b4f20f33179832a04a8f027824311a53087a8df54a0e62"),
    ],
)
def test_problems_with_compiled_checkers_keep_their_digests(project, checker, digest):
    """The digest covers every field of the checker's language."""
    project.problem(f"checker: {{testlib: {checker}}}", files={checker: "//\n"})
    with open_judge() as judge:
        assert judge.problem("sum").digest == digest
