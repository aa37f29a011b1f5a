"""Small ICPC packages, with the oddities that real ones have."""

import io
import os
import shutil
from pathlib import Path

import pytest
from formats.reading import list_groups, read_problem, read_refusal, read_remarks

from checkers import Rejected, icpc
from support import needs
from support.project import PRODUCT, SUM, zipped

DATA = {
    "data/sample/1.in": "2 2\n",
    "data/sample/1.ans": "4\n",
    "data/secret/1.in": "1 2\r\n",
    "data/secret/1.ans": "3\r\n",
    "data/secret/2.in": "50 50\n",
    "data/secret/2.ans": "100\n",
}
NEW = "problem_format_version: 2025-09\nlimits: {time_limit: 0.5}\n"
VALIDATOR = "import sys\nsys.exit(42 if sys.stdin.read().split() == open(sys.argv[2]).read().split() else 43)"
SMALL_ONLY = "a, b = map(int, input().split())\nprint(a + b if a < 10 else 0)"
WRONG_THEN_CRASHES = "a, b = map(int, input().split())\nprint(a * b + 0 // (a - 50))"


@pytest.fixture(autouse=True)
def without_pypy(monkeypatch, request):
    """It starts slowly, and only one test is about it."""
    if "pypy" not in request.node.name:
        monkeypatch.setattr("judge.languages.solutions.is_installed", lambda language: False)


def write(project, spec, files=None, data=DATA):
    own = {"problem.yaml": spec, "submissions/accepted/sum.py": SUM, **data, **(files or {})}
    project.write({f"pkg/{name}": text for name, text in own.items()})


def standings(ran):
    judged = ran.json["submissions"]
    return {
        each["path"].partition("submissions/")[2]: (each["verdict"], each["as_expected"])
        for each in judged
    }


def test_a_legacy_package_in_place_and_as_a_zip(project):
    files = {
        "submissions/wrong_answer/sum.py": PRODUCT,
        "submissions/wrong_answer/crashes_later.py": WRONG_THEN_CRASHES,
        "submissions/run_time_error/crashes_later.py": WRONG_THEN_CRASHES,
        "submissions/run_time_error/hoards.py": "x = b'x' * (300 << 20)",
        "submissions/accepted/parts/__main__.py": "import helper",
        "submissions/accepted/parts/helper.py": SUM,
        "submissions/accepted/sum.hs": "main = undefined",
        "submissions/mixed/says.py": f"# @EXPECTED_RESULTS@: CORRECT, WRONG-ANSWER\n{PRODUCT}",
        "submissions/unofficial/sum.py": SUM,
        "output_validators/README.md": "stray",
        "output_validators/check/validate.py": VALIDATOR,
        "input_format_validators/shape.ctd": "INT(1, 50)",
        "input_format_validators/check.py": "import sys; sys.exit(42)",
    }
    write(project, "name:\r\nlimits:\r\n  memory: 128\r\nvalidation: custom\r\n", files)
    os.symlink("../sample/1.in", "pkg/data/secret/3.in")
    os.symlink("../sample/1.ans", "pkg/data/secret/3.ans")
    before = sorted(Path("pkg").rglob("*"))
    ran = project.run("pkg")
    assert standings(ran) == {
        "accepted/parts": ("AC", True),
        "accepted/sum.hs": ("SKIP", None),
        "accepted/sum.py": ("AC", True),
        "mixed/says.py": ("WA", True),
        "run_time_error/crashes_later.py": ("WA", True),
        "run_time_error/hoards.py": ("MLE", True),
        "unofficial/sum.py": ("AC", None),
        "wrong_answer/crashes_later.py": ("WA", False),
        "wrong_answer/sum.py": ("WA", True),
    }
    assert "4 tests, 1 s (derived), 128 MiB" in ran.err
    assert "shape.ctd is run only on generated inputs" in ran.err
    assert "expected only AC or WA, got RE on secret/2" in ran.err
    assert sorted(Path("pkg").rglob("*")) == before

    def describe(problem):
        tests = [(test.name, test.input, test.answer, test.rules) for test in problem.tests]
        return tests, [(one.label, one.program, one.expected) for one in problem.solutions]

    packed = read_problem(shutil.make_archive("pkg", "zip", ".", "pkg"))
    assert describe(packed) == describe(read_problem("pkg"))


def test_constants_included_files_arguments_and_flags(project):
    files = {
        "include/python3/lib.py": "OFFSET = {{offset}}",
        "data/secret/test_group.yaml": "output_validator_args: [float_tolerance, '{{eps.value}}']",
        "data/secret/2.yaml": "args: ['7']",
        "data/secret/2.files/more.txt": "-7.4",
        "submissions/accepted/sum.py": "import lib, sys\ns = sum(map(int, input().split())) + lib.OFFSET - {{offset}}\nprint(s + int(sys.argv[1]) + float(open('more.txt').read()) if sys.argv[1:] else s)",
    }
    write(project, NEW + "constants: {offset: 5, eps: {value: 0.01}}", files)
    assert project.run("pkg").only["verdict"] == "AC"


def test_an_included_driver_calls_a_contestants_code(project):
    driver = "from solve import add\nprint(add(*map(int, input().split())))"
    write(project, NEW + "languages: [python3]", {"include/python3/__main__.py": driver})
    project.write(
        {"class/ann/solve.py": "def add(a, b): return a + b", "class/bo/solve.c": "int x;"}
    )
    ran = project.judge("grade", "class", "--problem", "pkg", "--json", "-")
    assert ran.verdicts == {"solve.py": "AC", "solve.c": "CE"}


def test_submissions_yaml(project):
    config = """
        wrong_answer: {permitted: [AC, WA, RTE]}
        "other/{a,b}.py":
          secret/*1: {permitted: [AC]}
          secret/2: {required: [WA], message: "found '0'"}
    """
    files = {
        "submissions/submissions.yaml": config,
        "submissions/wrong_answer/w.py": WRONG_THEN_CRASHES,
        "submissions/other/a.py": SMALL_ONLY,
        "submissions/other/b.py": PRODUCT,
        "submissions/time_limit_exceeded/quick.py": SUM,
    }
    write(project, NEW, files)
    met = {name for name, (_, as_expected) in standings(project.run("pkg")).items() if as_expected}
    assert met == {"accepted/sum.py", "wrong_answer/w.py", "other/a.py"}


GROUPED = {
    f"data/{folder}/{at}.{end}": text
    for folder, pairs in {
        "sample": [(2, 2)],
        "secret/a": [(1, 2), (2, 3)],
        "secret/b": [(3, 3), (50, 50)],
    }.items()
    for at, (a, b) in enumerate(pairs)
    for end, text in (("in", f"{a} {b}\n"), ("ans", f"{a + b}\n"))
}
LEGACY_TOP = {
    "data/testdata.yaml": "grader_flags: ignore_sample\non_reject: continue",
    "data/secret/testdata.yaml": "grader_flags: accept_if_any_accepted\nrange: 0 100",
    "data/secret/a/testdata.yaml": "accept_score: 30\ngrader_flags: min\non_reject: break",
}


DRAFT = "problem_format_version: 2023-07-draft\n"
SAMPLE = ("sample", "sample/0", 0, "all")
A, B = ("secret/a", "secret/a/0 secret/a/1"), ("secret/b", "secret/b/0 secret/b/1")


@pytest.mark.parametrize(
    ("settings", "scoring"),
    [
        ("accept_score: 70\ngrader_flags: min", "all"),
        ("accept_score: 35\ngrader_flags: always_accept", "each"),
        ("accept_score: 35\ngrader_flags: sum", "each"),
    ],
)
def test_legacy_groups(project, settings, scoring):
    files = LEGACY_TOP | {"data/secret/b/testdata.yaml": settings}
    write(project, f"{DRAFT}type: scoring", files, GROUPED)
    problem = read_problem("pkg")
    assert list_groups(problem) == [SAMPLE, (*A, 30, "all"), (*B, 70, scoring)]
    assert not any(group.breaks for group in problem.groups)


@pytest.mark.parametrize(
    ("files", "groups"),
    [
        ({}, [("secret", f"{A[1]} {B[1]}", 100, "each")]),
        (
            {
                "data/secret/a/test_group.yaml": "max_score: 30",
                "data/secret/b/test_group.yaml": "max_score: 70\nscore_aggregation: sum\nrequire_pass: secret/a",
            },
            [(*A, 30, "all"), (*B, 70, "each", "secret/a")],
        ),
        (
            {
                "data/secret/a/testdata.yaml": "scoring: {score: 40, aggregation: min}",
                "data/secret/b/testdata.yaml": "scoring: {score: 60}",
            },
            [(*A, 40, "all"), (*B, 60, "all")],
        ),
    ],
)
def test_current_groups(project, files, groups):
    write(project, f"{NEW}type: scoring", files, GROUPED)
    assert list_groups(read_problem("pkg")) == [SAMPLE, *groups]


def test_by_default_each_legacy_test_earns_a_point_until_one_fails(project):
    others = {
        "submissions/x/1small.py": SMALL_ONLY,
        "submissions/x/2large.py": SMALL_ONLY.replace("a < 10", "a > 1"),
    }
    write(project, "type: scoring", others | {".timelimit": "2"}, GROUPED)
    assert [each["score"] for each in project.run("pkg").json["submissions"]] == [5, 4, 1]


def test_a_validators_points_are_the_tests_score(project):
    validator = "import sys\nopen(sys.argv[3] + 'score.txt', 'w').write(input())\nsys.exit(42)"
    write(
        project,
        NEW + "type: scoring",
        {"output_validator/v.py": validator, "data/secret/test_group.yaml": "max_score: 200"},
    )
    judged = project.run("pkg").only
    assert (judged["verdict"], judged["score"], judged["as_expected"]) == ("PA", 103, True)


@pytest.mark.parametrize("is_interactive", [False, True])
def test_passes_share_only_the_feedback_folder(project, is_interactive):
    validator = f"""
        import os, sys
        given, feedback = open(sys.argv[1]).read(), sys.argv[3]
        if {is_interactive}: print(given, end="", flush=True)
        reply = input()
        if os.path.exists(feedback + "first"):
            sys.exit(42 if reply == open(feedback + "first").read().strip() else 43)
        open(feedback + "first", "w").write(given)
        open(feedback + "nextpass.in", "w").write(reply + "\\n")
        sys.exit(42)
    """
    files = {
        "output_validator/v.py": validator,
        "submissions/accepted/sum.py": "print(input()[::-1])",
        "submissions/wrong_answer/cheats.py": "import os\nt = input()\nprint(open('t').read() if os.path.exists('t') else open('t', 'w').write(t))",
    }
    write(project, NEW + f"type: [multi-pass{', interactive' * is_interactive}]", files)
    assert project.run("pkg").verdicts == {"sum.py": "AC", "cheats.py": "WA"}


def test_build_and_run_scripts(project):
    build = "#!/bin/sh\nset -e\necho 'exec python3 v.py \"$@\"' > run\nchmod +x run"
    files = {
        "output_validator/build": build,
        "output_validator/v.py": VALIDATOR,
        "submissions/wrong_answer/w.py": PRODUCT,
    }
    write(project, NEW, files)
    assert project.run("pkg").verdicts == {"sum.py": "AC", "w.py": "WA"}


def test_python_runs_under_pypy_if_it_can(project):
    needs.language("pypy")
    write(project, NEW, {"submissions/accepted/new.py": f"from itertools import pairwise\n{SUM}"})
    assert {one.name: one.program.language.id for one in read_problem("pkg").solutions} == {
        "new.py": "python",
        "sum.py": "pypy",
    }


@pytest.mark.parametrize(
    ("spec", "files", "message"),
    [
        ("validation: custom", {}, "needs an output validator"),
        ("validator_flags: float_tolerance", {}, "a number must follow"),
        (
            "type: scoring",
            {"data/secret/testdata.yaml": "grading: custom"},
            "a custom grader program",
        ),
        (
            "type: scoring",
            {"data/secret/testdata.yaml": "grader_flags: max"},
            "the grader flag max",
        ),
        ("type: scoring\ngrading: {objective: min}", {}, "minimised"),
        (NEW + "type: submit-answer", {}, "submit-answer"),
        (NEW, {"static_validator/v.py": ""}, "a static validator"),
        ("problem_format_version: 2031-01", {}, "unknown version"),
    ],
)
def test_what_is_not_supported_is_refused_by_name(project, spec, files, message):
    write(project, spec, files)
    assert message in read_refusal("pkg")


def test_a_link_out_of_the_package_matters_only_where_it_is_needed(project):
    write(project, NEW)
    project.write({"outside.in": "1 1\n"})
    os.symlink("../outside.in", "pkg/unused.tex")
    assert len(read_problem("pkg").tests) == 3
    os.symlink("../../../outside.in", "pkg/data/secret/3.in")
    assert "3.in: this leads out of the package" in read_refusal("pkg")


def test_a_package_of_samples_says_so(project):
    files = {name: text for name, text in DATA.items() if "sample" in name}
    project.write(
        {"p.kpp": zipped(files | {"submissions/accepted/s.py": SUM, ".timelimit": "1.5"})}
    )
    problem = read_problem("p.kpp")
    assert (len(problem.tests), problem.limits.time_ms) == (1, 1500)
    assert "no secret tests" in read_remarks("p.kpp")


@pytest.mark.parametrize(
    ("flags", "output", "answer", "is_right"),
    [
        ("", "yes  1\r\n", "YES\n1", True),
        ("", "1.0", "1", False),
        ("case_sensitive", "yes", "YES", False),
        ("space_change_sensitive", "a B\n", "A b\n", True),
        ("space_change_sensitive", "a b", "a b\n", False),
        ("space_change_sensitive", " a b\n", "a b\n", False),
        ("float_absolute_tolerance 0.5", "100.5 X", "100 x", True),
        ("float_absolute_tolerance 0.5", "101", "100", False),
        ("float_relative_tolerance 0.01", "101", "1e2", True),
        ("float_relative_tolerance 0.01", "0.001", "0", False),
        ("float_tolerance 0.01", "0.001 101", "0 100", True),
        ("float_tolerance 9", "nan", "1", False),
    ],
)
def test_the_default_validator(flags, output, answer, is_right):
    try:
        icpc.compare(io.BytesIO(output.encode()), io.BytesIO(answer.encode()), *flags.split())
    except Rejected:
        assert not is_right
    else:
        assert is_right
