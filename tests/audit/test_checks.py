"""Each check is tried on a problem that is broken in one way."""

import pytest

from judge.audit import mutants
from support import maxima
from support.maxima import SPEC, solution


def audit(project, check, *args):
    ran = project.judge("audit", "max", "--only", check, "--json", "-", *args)
    findings = ran.json["findings"]
    has_error = any(finding["severity"] == "error" for finding in findings)
    assert ran.code == (1 if has_error else 0)
    assert all(finding["check"] in check and finding["mend"] for finding in findings)
    return [f"{finding['severity']}: {finding['message']}" for finding in findings]


def with_tests(*lines):
    return SPEC.replace(
        "- data/*.in", "\n      ".join(f"- {line}" for line in ("data/*.in", *lines))
    )


def test_a_sound_problem_has_no_finding(project, monkeypatch):
    monkeypatch.setattr("judge.audit.generators._CLOCK_TICK_SECONDS", 0)
    checker = "from checkers import checker\n@checker\ndef check(inp, out, ans):\n return out.int() == ans.int()"
    spec = with_tests("gen.c 9 {seed}", "generators.py n=5 seed=1") + "    checker: checker.py\n"
    maxima.write(project, spec, files={"checker.py": checker})
    assert audit(project, "checker,validator,bounds,generators,tests,limits") == []


@pytest.mark.parametrize(
    ("verdict", "finding"),
    [
        ("int(out) == int(ans)", "error: the checker check.py failed"),
        (
            "out.split() == ans.split() or time.sleep(60)",
            "error: the checker check.py failed: wall time",
        ),
        ("out.split() in (ans.split(), [])", "error: the checker accepts an empty output"),
        ("out.split()[:1] == ans.split()", "error: the checker accepts an output with junk"),
        ("out == ans", "error: the checker rejects a right output with Windows line ends"),
        ("out.split() == [b'1']", "error: the checker rejects the jury's answer"),
        ("len(out.split()) == 1", "warning: the checker accepts all 8 outputs"),
    ],
)
def test_checker(project, verdict, finding):
    source = f"import sys, time\nout, ans = sys.stdin.buffer.read(), open(sys.argv[2], 'rb').read()\nsys.exit(42 if {verdict} else 43)"
    spec = SPEC + "    checker: {icpc: check.py}\n    limits: {checking: 200ms}\n"
    # Each test costs dozens of runs of the checker, so there is only one.
    spec = spec.replace("data/*.in", "data/2.in")
    maxima.write(project, spec, files={"check.py": source})
    assert any(line.startswith(finding) for line in audit(project, "checker"))


def test_a_lenient_validator(project):
    source = "import sys\nn, *a = map(int, sys.stdin.read().split())\nsys.exit(42 if 1 <= n <= 40 and all(1 <= x <= 1000 for x in a) else 43)"
    maxima.write(project, SPEC.replace("validator.py", "{icpc: v.py}"), files={"v.py": source})
    accepted = {
        line.partition(": the validator accepts ")[2] for line in audit(project, "validator")
    }
    assert accepted >= {
        "a space at the end of a line",
        "two spaces between tokens",
        "an empty line",
        "an extra line",
        "a leading zero",
        "a missing token",
    }


@pytest.mark.parametrize(
    ("change", "finding"),
    [
        (("1, 1000,", "1, 1001,"), "1001, just past the tests' 1000"),
        (("1, 1000,", "0, 1000,"), "0, just past the tests' 1"),
        (("1, 40,", "1, 41,"), "n=41, just past the generators' sizes"),
        (("1, 1000,", "1, None,"), "1001, just past the tests' 1000"),
        (("1, 1000,", "None, 1000,"), "a number of 40 digits"),
    ],
)
def test_a_validator_with_a_loose_bound(project, change, finding):
    maxima.write(project, files={"validator.py": maxima.VALIDATOR.replace(*change)})
    assert f"warning: the validator accepts {finding}" in audit(project, "validator")


def test_bounds(project):
    maxima.write(project, files={"data/2.in": "2\n5 1000\n"})
    assert audit(project, "bounds") == ["warning: no test has n = 40"]


def test_generators(project):
    source = "#include <time.h>\n" + maxima.OUTSIDE_GENERATOR
    seeds = {"clock.c": "time(0)", "fixed.c": "7"}
    files = {name: source.replace("atoi(args[2])", seed) for name, seed in seeds.items()}
    spec = with_tests("clock.c 9 {seed}", "fixed.c 9 {seed}")
    maxima.write(project, spec.replace("stress: [generators.py values]", ""), files=files)
    by_clock, fixed = sorted(audit(project, "generators"))
    assert by_clock.startswith("error: clock.c 9 ")
    assert fixed.startswith("warning: fixed.c ignores its seed")


def test_tests(project):
    solutions = {
        "lone.c": solution("if (a == 1000) continue;"),
        "free.c": maxima.FORGETS_THE_THIRD,
        "often.c": solution("continue;"),
    }
    spec = SPEC + "".join(f"      {name}: WA\n" for name in solutions)
    maxima.write(project, spec, solutions, {"data/3.in": "1\r\n1"})
    assert audit(project, "tests") == [
        "warning: data/1 has the same input as data/3",
        "warning: only the test data/2 catches lone.c",
        "error: no test catches free.c",
    ]


def busy(ms):
    return "#include <time.h>\n" + solution(f"while (n > 1 && clock() < {ms} * 1000L);")


@pytest.mark.parametrize(
    ("right_ms", "slow_ms", "culprit", "fix"),
    [
        (130, None, "right.c", "set the time limit to 1 s"),
        (20, 250, "slow.c", "set the time limit to 0.1 s"),
        (130, 250, "right.c", "no limit parts them"),
    ],
)
@pytest.mark.slow
def test_limits(project, right_ms, slow_ms, culprit, fix):
    # With no validator, no time goes into a search for slower inputs.
    spec = "tests: [data/2.in]\nsolutions:\n  right.c: main\n"
    spec += "  slow.c: TLE\n" if slow_ms else ""
    maxima.write(project, spec, {"right.c": busy(right_ms), "slow.c": busy(slow_ms or 0)})
    ran = project.judge("audit", "--only", "limits", "--time", "200ms", "--json", "-")
    (finding,) = ran.json["findings"]
    assert f"{culprit} takes" in finding["message"]
    assert finding["mend"].startswith(fix)
    assert "× 2 =" in finding["example"]["right"]


@pytest.mark.slow
def test_mutants_prove_holes_and_saving_closes_them(project, monkeypatch):
    monkeypatch.setattr(mutants, "_PLAN", mutants._PLAN._replace(runs=20))
    spec = SPEC.replace("[generators.py values]", "[generators.py values top=3]")
    right = solution("if (i > 0 && a == best) continue;")
    maxima.write(project, spec, {"right.c": right}, {"data/2.in": "1\n7\n"})
    args = ("audit", "--only", "mutants", "--mutants", 4, "--time", "200ms", "--json", "-")
    before = project.judge(*args, "--save")
    tally = before.json["mutants"]["max"]
    assert (before.code, tally) == (1, {"total": 4, "killed": 1, "holes": 2, "undecided": 1})
    # The edit to `i > 1` is as right as the solution, so no input can tell against it.
    assert {finding["example"]["edit"] for finding in before.json["findings"]} == {
        f"- if (i > 0 && a == best) continue;\n+ if (i > 0 && {edited};"
        for edited in ("a >= best) continue", "a == best) break")
    }
    after = project.judge(*args)
    closed = tally | {"holes": 0, "killed": tally["killed"] + tally["holes"]}
    assert (after.code, after.json["mutants"]["max"]) == (0, closed)
