"""`judge stress` with no validator, `judge infer`, and the audit of a statement."""

import shutil
from pathlib import Path

import pytest

from support import needs

PROBLEMS = Path(__file__).parent / "problems"
STATEMENT = "The first line has n (1≤n≤100). The second line has n integers ai (−109≤ai≤109).\n"
READS = "n = int(input())\na = list(map(int, input().split()))\n"
FILES = {
    "1.in": "3\n5 -1 7\n",
    "1.out": "7\n",
    "brute.py": READS + "print(max(a))",
    "a.py": READS + "print(max(0, *a))",
}
# Each reads `n k`, and then a list.
COUNTS_BY_K = (
    "import sys\nn, k, *a = map(int, sys.stdin.read().split())\nprint([a[i] for i in range(k)])"
)
TAKES_THE_LINE = "input()\nprint(list(map(int, input().split())))"


def stress(project, *args):
    return project.judge("stress", "a.py", "--against=brute.py", "--seed=1", "--json=-", *args)


def flatten(text):
    return " ".join(text.split())


def read_failure(ran):
    return Path(ran.json["failures"][0]["input"]).read_text()


def test_a_sample_and_a_statement_are_enough_and_the_guess_is_shown(project):
    project.write(FILES | {"Statement.txt": STATEMENT.replace("\n", "\r\n").encode("utf-16")})
    ran = stress(project)
    assert (ran.code, read_failure(ran)) == (1, "1\n-1\n")
    assert list(map(flatten, ran.json["guess"]["format"])) == [
        "n 1 ≤ n ≤ 100",
        "a[n] -10^9 ≤ a ≤ 10^9",
    ]
    assert "guess this format, from Statement.txt and 1.in n 1 ≤ n ≤ 100" in flatten(ran.err)


def test_a_bound_takes_the_statements_name_and_no_finding_shows_the_guess_too(project):
    project.write(FILES | {"other.md": STATEMENT})
    ran = stress(project, "--statement=other.md", "--bound=a=0..9", "--runs=8")
    assert ran.code == 0 and "guess this format, from other.md" in flatten(ran.err)


def test_the_solutions_tell_which_number_counts_the_list(project):
    project.write({"1.in": "3 3\n4 9 2\n", "a.py": TAKES_THE_LINE, "brute.py": COUNTS_BY_K})
    ran = stress(project, "--runs=4")
    header, items = ran.json["guess"]["format"]
    assert ran.code == 0 and items.startswith(f"a[{header.split()[1]}]")


def test_a_tie_that_the_solutions_do_not_settle_stops_the_search(project):
    project.write({"1.in": "3 3\n4 9 2\n", "a.py": TAKES_THE_LINE, "brute.py": TAKES_THE_LINE})
    ran = stress(project)
    assert ran.code == 2 and "the samples fit several formats" in ran.err


def test_a_brute_force_that_crashes_on_the_format_stops_the_search(project):
    project.write(FILES | {"brute.py": READS + "assert sum(a) == 11\nprint(max(a))"})
    ran = stress(project)
    assert ran.code == 2 and "brute.py crashes on an input" in ran.err


def test_a_crash_of_the_suspect_is_a_finding_and_refutes_no_format(project):
    project.write(FILES | {"a.py": READS + "assert sum(a) == 11\nprint(max(a))"})
    assert stress(project, "--shrink=0").json["failures"][0]["verdict"] == "RE"


@pytest.mark.parametrize("sentence", ["Print any of them.", "The absolute error may be 1e-6."])
def test_several_right_outputs_need_a_checker(project, sentence):
    project.write(FILES | {"statement.txt": f"{STATEMENT}Output\n{sentence}"})
    assert project.judge("infer", "--out=validator.py").code == 0
    ran = stress(project)
    assert ran.code == 2 and "--checker" in ran.err and sentence in ran.err


def test_letter_case_is_no_fault_where_the_statement_says_so(project):
    programs = {"a.py": READS + "print('Yes')", "brute.py": READS + "print('YES')", "1.out": "YES"}
    project.write(FILES | programs | {"statement.txt": f"{STATEMENT}Output\nYES, in any case."})
    assert stress(project, "--runs=3").code == 0


def test_a_promise_stops_the_search_until_the_inferred_validator_is_edited(project):
    promise = "It is guaranteed that the largest value is not -1."
    project.write(FILES | {"statement.txt": STATEMENT + promise})
    ran = stress(project)
    assert ran.code == 2 and promise in ran.err
    assert project.judge("infer", "--out=validator.py").code == 0
    written = Path("validator.py").read_text()
    assert written.splitlines()[1:] == [
        f"# TODO: {promise}",
        "from checkers import validator",
        "",
        "",
        "@validator",
        "def validate(inp):",
        '    n = inp.line().int(1, 100, "n")',
        '    a = inp.line().ints(n, -(10**9), 10**9, "a")',
    ]
    edited = written + "    if max(a) == -1:\n        inp.reject('it is -1')\n"
    project.write({"validator.py": edited})
    ran = stress(project)
    assert (read_failure(ran), ran.json["guess"]) == ("1\n-2\n", None)
    assert project.judge("infer", "--out=validator.py").code == 2
    assert Path("validator.py").read_text() == edited


def test_a_broken_validator_beside_the_samples_is_not_passed_over(project):
    project.write(FILES | {"validator.py": "def validate(inp:"})
    ran = stress(project)
    assert ran.code == 2 and "validator.py refuses the samples" in ran.err


def test_infer_drafts_a_problems_validator_on_standard_output(project):
    project.problem(files={"samples/1.in": FILES["1.in"], "statement.md": STATEMENT})
    assert 'inp.line().int(1, 100, "n")' in project.judge("infer", "sum").out


@pytest.mark.parametrize(
    ("files", "arguments", "message"),
    [
        ({}, [], "found no samples"),
        ({}, ["nowhere"], "there is no folder nowhere"),
        ({"1.in": "\n"}, [], "no sample"),
        ({"1.in": "1\n"}, ["--statement=missing.txt"], "missing.txt"),
        ({"1.in": "1\n", "s.pdf": "%PDF-1.7"}, ["--statement=s.pdf"], "paste its text"),
    ],
)
def test_bad_input_to_infer_gets_a_clear_error(project, files, arguments, message):
    project.write(files)
    ran = project.judge("infer", *arguments)
    assert ran.code == 2 and message in ran.err


@pytest.mark.slow
@pytest.mark.parametrize("has_statement", [False, True])
@pytest.mark.parametrize("name", sorted(path.name for path in PROBLEMS.iterdir()))
def test_a_planted_bug_is_found_and_shrunk_to_a_legal_input(project, name, has_statement):
    needs.language("cpp")
    shutil.copytree(PROBLEMS / name, project.folder, dirs_exist_ok=True)
    if not has_statement:
        next(project.folder.glob("statement.*")).unlink()
    source = next(project.folder.glob("a.*")).name
    ran = project.judge(
        "stress", source, "--against=brute.py", "--seed=1", "--runs=300", "--json=-"
    )
    assert ran.json["failures"][0]["verdict"] == "WA"
    assert len(read_failure(ran)) <= 30


def audit_bounds(project, header, protocol="{}"):
    statement = "## Input\n\n$n$ and $k$ ($1 \\le k \\le n \\le 10^5$), then $n$ letters.\n"
    files = {
        "v.py": header,
        "statement.md": statement,
        "w/1.in": "7 3\nabacaba\n",
        "w/1.ans": "4\n",
    }
    project.problem(f"tests: [w/*.in]\nvalidator: {protocol.format('v.py')}", {}, files)
    report = project.judge("audit", "--only=bounds", "--json=-").json
    return [finding["message"] for finding in report["findings"]]


def write_validator(n, k):
    return (
        "from checkers import validator\n@validator\ndef validate(inp):\n"
        f"    line = inp.line(); n = line.int({n}, 'n'); line.int({k}, 'k')\n"
        "    inp.line().word(f'[a-z]{{{n}}}')\n"
    )


def test_the_audit_reports_a_drifted_bound_and_knows_the_maximum_of_k(project):
    assert audit_bounds(project, write_validator("1, 500_000", "1, n")) == [
        "the statement says n ≤ 10^5, but the validator allows n = 5·10^5",
        "no test has n = 1",
        "no test has k = 1",
        "no test has k = n",
    ]


def test_the_audit_reports_a_tighter_bound_and_a_missing_relation(project):
    assert audit_bounds(project, write_validator("1, 50_000", "0, 100"))[:3] == [
        "the statement says n ≤ 10^5, but the validator refuses n = 10^5",
        "the statement says k ≥ 1, but the validator allows k = 0",
        "the statement says k ≤ n, but the validator allows k = 8 where n = 7",
    ]


@pytest.mark.parametrize(("maximum", "findings"), [("10**5", 0), ("10**5 + 1", 1)])
def test_the_audit_compares_with_a_validator_that_gives_no_reasons(project, maximum, findings):
    silent = (
        "import sys\nn, k, word = sys.stdin.read().split()\n"
        f"sys.exit(42 if 1 <= int(k) <= int(n) == len(word) <= {maximum} else 43)\n"
    )
    messages = audit_bounds(project, silent, "{{icpc: {}}}")
    assert messages == findings * [
        "the statement says n ≤ 10^5, but the validator allows n = 100,001"
    ]
