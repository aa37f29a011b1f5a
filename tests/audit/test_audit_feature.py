"""An audit from Python."""

import pytest

from judge.errors import JudgeError, UsageError
from support import maxima
from support.sharing import open_judge


def audit(project, problems=(), **flags):
    with open_judge(project.folder) as judge:
        return judge.audit(*problems, **flags)


def test_it_returns_findings_and_skips_and_prints_nothing(project, monkeypatch, capfd):
    maxima.write(project, files={"data/2.in": "2\n5 1000\n"})
    monkeypatch.chdir(project.folder.parent)
    report = audit(project, problems=["max"], only=["bounds", "checker"])
    found = [(one.problem, one.check, one.severity, one.message) for one in report.findings]
    assert found == [("max", "bounds", "warning", "no test has n = 40")]
    assert [(skip.check, skip.partly) for skip in report.skipped] == [("checker", False)]
    assert (report.mutants, capfd.readouterr()) == ({}, ("", ""))


def test_a_broken_problem_raises_in_python_and_the_command_goes_on(project):
    project.problem("validator: v.py", files={"v.py": "raise SystemExit(9)"}, id="broken")
    project.problem(files={"data/3.in": "2 2\n", "data/3.ans": "4\n"})
    with pytest.raises(JudgeError):
        audit(project, only=["tests"])
    ran = project.judge("audit", "--only", "tests", "--json", "-")
    assert (ran.code, [finding["problem"] for finding in ran.json["findings"]]) == (3, ["sum"])


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ({"only": ["bound"]}, "unknown check bound"),
        ({"only": "bounds"}, "not valid: .*only"),
        ({"mutants": 0}, "not valid: .*mutants"),
    ],
)
def test_a_bad_value_is_a_usage_error(project, flags, message):
    with pytest.raises(UsageError, match=message):
        audit(project, **flags)
