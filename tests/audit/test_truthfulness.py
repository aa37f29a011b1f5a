"""The audit misses no broken expectation, raises no false alarm, and says what it skips."""

import pytest

from support import maxima
from support.maxima import solution

MANY_CASES = """
    from checkers import validator
    @validator
    def validate(inp):
        total = 0
        for _ in range(inp.line().int(1, 10, "t")):
            header = inp.line()
            n, k = header.int(1, 30000, "n"), header.int(1, 50000, "k")
            inp.line().ints(n, 1, 50000, "a")
            total += n
        inp.within(total, 1, 30000, "the sum of n")
"""
BITS = """
    from checkers import validator
    @validator
    def validate(inp):
        inp.line().word("[01]{1,100}")
"""
GROUPS = """
    validator: validator.py
    groups:
      small: {points: 30, bounds: {n: 5}, tests: [data/1.in]}
      large: {points: 70, tests: [data/2.in]}
    solutions:
      right.c: main
"""


def audit(project, *args):
    report = project.judge("audit", "--json", "-", *args).json
    return [finding["message"] for finding in report["findings"]], report["skipped"]


def test_expectations_by_group(project):
    solutions = {
        "fails.c": solution("continue;"),
        "passes.c": solution("if (n > 1) continue;"),
        "crashes.c": solution("abort();"),
    }
    expected = "fails.c: {small: AC, large: WA}", "passes.c: {small: WA}", "crashes.c: WA"
    maxima.write(project, GROUPS + "".join(f"      {line}\n" for line in expected), solutions)
    messages, _ = audit(project, "--only", "bounds,tests")
    assert messages == [
        "no test of the group small has n = 5",
        "fails.c: expected AC on small, got WA on small",
        "no test of the group small catches passes.c",
        "crashes.c: expected WA, got RE",
    ]


def test_a_skipped_check_gets_no_tick(project):
    project.problem("solutions: {sum.py: main}")
    ran = project.judge("audit", "--only", "checker,bounds,generators,tests,limits", "--json", "-")
    skipped = {skip["check"]: skip["partly"] for skip in ran.json["skipped"]}
    assert skipped == {"checker": False, "bounds": False, "generators": False, "limits": True}
    assert [line.split()[1] for line in ran.err.splitlines() if "✓" in line] == ["tests"]
    assert "- generators skipped: the problem has no generator" in ran.err


@pytest.mark.parametrize(
    ("validator", "inputs"),
    [
        (MANY_CASES, ["1\n2 100\n1 100\n", "1\n30000 50000\n" + "50000 " * 29999 + "1\n"]),
        (BITS, ["1\n", "100\n", "0" * 100 + "\n"]),
    ],
    ids=["a large test has more", "bits"],
)
def test_a_sound_validator_raises_no_alarm(project, validator, inputs):
    files = {f"t/{number}.in": text for number, text in enumerate(inputs)}
    spec = "validator: v.py\ntests: [t/*.in]\nsolutions: {a.py: main}"
    project.problem(spec, {"a.py": "print(0)"}, files | {"v.py": validator})
    assert audit(project, "--only", "validator") == ([], [])


def test_generators_may_be_small_on_purpose(project):
    maxima.write(project, files={"generators.py": maxima.GENERATORS.replace("(1, 40)", "(2, 8)")})
    assert audit(project, "--only", "validator") == ([], [])


def test_a_size_without_a_maximum_is_found(project):
    maxima.write(project, files={"validator.py": maxima.VALIDATOR.replace("1, 40,", "1, None,")})
    messages, _ = audit(project, "--only", "validator")
    assert messages == ["the validator accepts n=1001, far past the largest test"]


@pytest.mark.parametrize("kind", ["function", "output-only"])
def test_the_new_kinds_of_task_raise_no_alarm(project, kind):
    project.judge("new", "p", "--kind", kind)
    messages, skipped = audit(project, "--only", "checker,validator,bounds")
    assert (messages, bool(skipped)) == ([], kind == "function")
    if kind == "output-only":
        timed, stressed = project.judge("time", "p"), project.judge("stress", "p", "--runs", 1)
        assert (timed.code, "no time limit applies" in timed.out) == (0, True)
        assert (stressed.code, "No solution was tried" in stressed.out) == (0, True)


def test_a_grader_is_never_mutated(project):
    grader = "import solution\nprint(solution.add(*map(int, input().split())) + 0 * 1)\n"
    spec = "grader: {python: grader.py}\nsolutions: {mine.py: main}"
    project.problem(spec, {"mine.py": "def add(a, b):\n    return a + b\n"}, {"grader.py": grader})
    tally = project.judge("audit", "--only", "mutants", "--json", "-").json["mutants"]["sum"]
    assert (tally["total"], tally["killed"]) == (1, 1)
