"""A stress test from Python, in a workspace that is not the current folder."""

import shlex
from pathlib import Path

import pytest

from judge.errors import UsageError
from judge.model import Progress
from support import maxima
from support.maxima import solution
from support.sharing import open_judge

WRONG = solution("if (i == 0) continue;")


@pytest.fixture
def stress(project, monkeypatch, capfd):
    monkeypatch.chdir(project.folder.parent)
    project.write({"right.c": solution(), "wrong.c": WRONG, "v.py": maxima.VALIDATOR})
    maxima.write(project)

    def perform(*names, progress=None, **flags):
        with open_judge(project.folder, progress=progress) as judge:
            return judge.stress(*names, **{"seed": 1} | flags)

    yield perform
    assert capfd.readouterr() == ("", "")


def test_a_failure_holds_its_counterexample(stress):
    flags = {"against": "right.c", "validator": Path("v.py"), "shrink": 0, "time_ms": 900}
    report = stress("wrong.c", "right.c", runs=8, **flags)
    (failure,) = report.failures
    _, *values = map(int, failure.input.split())
    assert (failure.solution, failure.verdict) == ("wrong.c", "WA")
    assert int(failure.output) < int(failure.answer) == values[0]
    assert Path(failure.paths["input"]).read_text() == failure.input
    assert {failure.paths["input"], "--time", "900ms"} < set(shlex.split(failure.reproduce))
    assert ([entry.solution for entry in report.passed], report.runs) == (["right.c"], 8)


def test_ctrl_c_reaches_the_caller_with_what_was_found(project, stress):
    class Interrupting(Progress):
        def begin(self, stage, total):
            if "shrinking" in stage:
                raise KeyboardInterrupt

    project.write({"given.in": "3\n7 6 5\n"})
    with pytest.raises(KeyboardInterrupt) as raised:
        stress("max", "wrong.c", input="given.in", progress=Interrupting())
    assert [failure.input for failure in raised.value.report.failures] == ["3\n7 6 5\n"]


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("runs", 0),
        ("runs", 1.5),
        ("seconds", -1),
        ("seconds", float("nan")),
        ("shrink", "5"),
        ("seed", -1),
        ("time_ms", 0),
        ("against", b"right.c"),
        ("gen", "gen.py {seed}"),
    ],
)
def test_a_bad_value_is_a_usage_error(stress, field, value):
    with pytest.raises(UsageError, match=f"not valid: .*{field}"):
        stress("max", **{field: value})


def test_a_foreign_validator_and_a_generator_are_found_in_the_workspace(project, stress):
    project.write({"icpc.py": "raise SystemExit(42)", "gen.py": "print('2\\n7 5')"})
    flags = {"validator": "{icpc: icpc.py}", "gen": ["gen.py"], "shrink": 0}
    (failure,) = stress("wrong.c", against="right.c", **flags).failures
    assert failure.input == "2\n7 5\n"


def test_a_relative_folder_for_findings_starts_in_the_workspace(project, stress):
    project.write({"given.in": "3\n7 6 5\n"})
    (failure,) = stress("max", "wrong.c", input="given.in", shrink=0, out="found").failures
    assert Path(failure.paths["input"]).parent == project.folder / "found"
