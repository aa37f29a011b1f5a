"""`judge harden`, on problems that are small enough for a search of a few seconds."""

import shutil
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from judge import Judge, UsageError

VALIDATOR = """
    from checkers import validator
    @validator
    def validate(inp):
        n = inp.line().int(1, 300, "n")
        inp.line().ints(n, -9, 9, "a")
"""
CASES = """
    from checkers import validator
    @validator
    def validate(inp):
        for _ in range(inp.line().int(1, 1000, "t")):
            inp.line().int(1, 10**6, "x")
"""
READ = "input()\na = list(map(int, input().split()))\n"
RIGHT = READ + "best = a[0]\nfor x in a:\n    if x > best:\n        best = x\nprint(best)\n"
STARTS_AT_ZERO = READ + "print(max([0] + a))\n"
STOPS_EARLY = READ + "print(max(a[:200]))\n"
SPEC = "validator: v.py\ntests: [samples/*.in]\n"


def write_problem(project, solutions, spec=SPEC, validator=VALIDATOR, sample="2\n4 5\n"):
    """`solutions` has the source and the expected verdict of each, by its name."""
    listed = ", ".join(f"{name}: {verdict}" for name, (_, verdict) in solutions.items())
    project.write(
        {
            "problems/max/problem.yaml": f"{spec}solutions: {{{listed}}}\n",
            "problems/max/v.py": validator,
            "problems/max/samples/1.in": sample,
            **{f"solutions/max/{name}": source for name, (source, _) in solutions.items()},
        }
    )


def write_package(project, wrong):
    files = {
        "problem.yaml": "limits: {time_limit: 5}\n",
        "input_validators/v.ctd": "INT(1,50,n) NEWLINE REP(n,SPACE) INT(-9,9) END NEWLINE\n",
        "data/sample/1.in": "2\n4 5\n",
        "data/sample/1.ans": "5\n",
        "data/secret/1.in": "3\n4 7 1\n",
        "data/secret/1.ans": "7\n",
        "submissions/accepted/a.py3": RIGHT,
        **{f"submissions/{label}": source for label, source in wrong.items()},
    }
    project.write({f"p/{name}": text for name, text in files.items()})


def harden(project, seconds, *args, problem="max"):
    return project.judge("harden", problem, "--seed", 1, "--seconds", seconds, "--json", "-", *args)


def patiently(test):
    """How far a search gets depends on the machine, so a slow one is given more time."""

    def try_ever_longer(project):
        for seconds in (6, 25):
            with suppress(AssertionError):
                return test(project, seconds)
            for name in ("problems", "solutions", "built", "p"):
                shutil.rmtree(project.folder / name, ignore_errors=True)
        return test(project, 100)

    return try_ever_longer


def read_inputs(ran):
    return [Path(test["path"]).read_text() for test in ran.json["tests"]]


def list_gaps(ran, signal):
    return [gap["message"] for gap in ran.json["gaps"] if gap["signal"] == signal]


@pytest.mark.slow
@patiently
def test_saved_tests_catch_solutions_that_it_never_saw_and_are_not_built_again(project, seconds):
    write_problem(project, {"right.py": (RIGHT, "main")})
    project.write({"zero.py": STARTS_AT_ZERO, "early.py": STOPS_EARLY})
    assert set(project.run("max", "zero.py", "early.py").verdicts.values()) == {"AC"}
    first = harden(project, seconds, "--save")
    assert first.code == 0 and first.json["tallies"]["bounds"] == {"met": 4, "total": 4}
    assert first.json["tallies"]["branches"] == {"met": 2, "total": 2}
    assert all(test["reasons"] for test in first.json["tests"])
    assert set(project.run("max", "zero.py", "early.py").verdicts.values()) == {"WA"}
    assert project.run("max").code == 0
    assert (project.folder / "problems/max/problem.yaml").read_text().count("hardened") == 1
    reasons = [test["reasons"][0] for test in harden(project, seconds).json["tests"]]
    assert not {"`n` at its maximum", "`n` at its minimum", "the largest input"} & set(reasons)


@pytest.mark.slow
@patiently
def test_wrong_solutions_are_broken_twice_and_one_that_is_right_is_named(project, seconds):
    solutions = {"zero.py": (STARTS_AT_ZERO, "WA"), "fine.py": (READ + "print(max(a))\n", "WA")}
    write_problem(project, {"right.py": (RIGHT, "main"), **solutions})
    before = sorted(project.folder.glob("problems/**/*"))
    ran = harden(project, seconds, "--tests", 3, "--out", "built")
    assert ran.code == 1 and len(ran.json["tests"]) == 3
    assert sum(max(map(int, text.split()[1:])) < 0 for text in read_inputs(ran)) >= 2
    (gap,) = list_gaps(ran, "wrong solutions")
    assert gap.startswith("no test breaks fine.py")
    assert sorted(project.folder.glob("problems/**/*")) == before


@pytest.mark.slow
@patiently
def test_an_input_on_which_right_solutions_disagree_is_reported_and_never_written(project, seconds):
    write_problem(project, {"right.py": (RIGHT, "main"), "zero.py": (STARTS_AT_ZERO, "AC")})
    ran = harden(project, seconds, "--save")
    (dispute,) = ran.json["disputes"]
    assert (ran.code, dispute["solution"], dispute["verdict"]) == (1, "zero.py", "WA")
    assert max(map(int, Path(dispute["path"]).read_text().split()[1:])) < 0
    assert ran.json["tests"] and project.run("max").code == 0
    shrunk = project.judge("stress", "max", "zero.py", "--input", dispute["path"])
    assert shrunk.code == 1 and "zero.py: WA on an input of 5 bytes" in shrunk.out


@pytest.mark.slow
@patiently
def test_what_is_said_of_a_solution_holds_for_the_tests_that_were_saved(project, seconds):
    solutions = {"zero.py": (STARTS_AT_ZERO, "WA"), "early.py": (STOPS_EARLY, "WA")}
    write_problem(project, {"right.py": (RIGHT, "main"), **solutions})
    ran = harden(project, seconds, "--save", "--tests", 1)
    verdicts = list(project.run("max").verdicts.values())
    assert ran.json["tallies"]["wrong solutions"]["met"] == verdicts.count("WA") > 0


def test_the_group_of_samples_gets_no_tests(project):
    groups = "{samples: {tests: [samples/*.in]}, rest: {points: 100, tests: [samples/*.in]}}"
    write_problem(project, {"right.py": (RIGHT, "main")}, f"validator: v.py\ngroups: {groups}\n")
    ran = harden(project, 1, "--group", "samples", "--save")
    assert ran.code == 2 and "holds only samples" in ran.err


@pytest.mark.slow
@patiently
def test_small_cases_are_packed_and_hold_both_sides_of_a_flip(project, seconds):
    source = (
        "for _ in range(int(input())):\n    print('YES' if int(input()) * 7 > 30002 else 'NO')\n"
    )
    write_problem(project, {"right.py": (source, "main")}, validator=CASES, sample="2\n1\n9000\n")
    ran = harden(project, seconds, "--out", "built")
    assert any("packed" in test["origin"] for test in ran.json["tests"])
    assert {"4286", "4287"} <= {word for text in read_inputs(ran) for word in text.split()}


@pytest.mark.slow
@patiently
def test_each_group_reaches_its_own_bounds(project, seconds):
    groups = """groups:
  samples: {tests: [samples/*.in]}
  small: {points: 40, bounds: {n: 7}, tests: [samples/*.in]}
  large: {points: 60, tests: [samples/*.in]}
"""
    write_problem(project, {"right.py": (RIGHT, "main")}, spec=f"validator: v.py\n{groups}")
    ran = harden(project, seconds, "--save")
    sizes = {"small": [], "large": []}
    for test, text in zip(ran.json["tests"], read_inputs(ran), strict=True):
        sizes[test["group"]].append(int(text.split()[0]))
    assert {group: max(own) for group, own in sizes.items()} == {"small": 7, "large": 300}
    assert project.run("max").code == 0


@pytest.mark.slow
@patiently
def test_a_package_with_only_a_checktestdata_validator(project, seconds):
    write_package(project, {})
    ran = harden(project, seconds, "--out", "built", problem="p")
    numbers = [list(map(int, text.split())) for text in read_inputs(ran)]
    assert max(n for n, *_ in numbers) == 50
    assert all(len(a) == n and max(map(abs, a)) <= 9 for n, *a in numbers)
    answers = [Path(test["path"]).with_suffix(".ans").read_text() for test in ran.json["tests"]]
    assert list(map(int, answers)) == [max(a) for _, *a in numbers]


@pytest.mark.slow
@patiently
def test_breaking_one_solution_of_a_package_says_nothing_of_its_namesake(project, seconds):
    wrong = {"wrong_answer/a.py3": STARTS_AT_ZERO, "time_limit_exceeded/a.py3": RIGHT}
    write_package(project, wrong)
    ran = harden(project, seconds, problem="p")
    assert (ran.code, ran.json["tallies"]["wrong solutions"]) == (1, {"met": 1, "total": 2})
    assert "no test breaks time_limit_exceeded/a.py3" in " ".join(list_gaps(ran, "wrong solutions"))


def test_ctrl_c_writes_nothing(project):
    write_problem(project, {"right.py": (RIGHT, "main")})
    spec = (project.folder / "problems/max/problem.yaml").read_text()
    process = project.start("harden", "max", "--save")
    with pytest.raises(subprocess.TimeoutExpired):
        process.wait(3)
    process.send_signal(signal.SIGINT)
    _, errors = process.communicate(timeout=60)
    assert process.returncode == 130 and "Traceback" not in errors
    assert (project.folder / "problems/max/problem.yaml").read_text() == spec


@pytest.mark.slow
@patiently
def test_with_no_validator_no_input_is_edited_and_old_tests_count(project, seconds):
    generator = "import sys\nprint(2)\nprint(-int(sys.argv[1]), -20)\n"
    spec = "tests: ['g.py {1,2}']\nstress: ['g.py {1..9}']\n"
    solutions = {"right.py": (RIGHT, "main"), "zero.py": (STARTS_AT_ZERO, "WA")}
    write_problem(project, solutions, spec)
    project.write({"problems/max/g.py": generator})
    ran = harden(project, seconds, "--out", "built")
    assert (ran.code, ran.json["disputes"], list_gaps(ran, "wrong solutions")) == (0, [], [])
    assert {f"2\n-{n} -20\n" for n in range(3, 10)} >= set(read_inputs(ran)) != set()
    assert not any("breaks" in reason for test in ran.json["tests"] for reason in test["reasons"])


@pytest.mark.slow
@patiently
def test_the_api_returns_the_tests(project, seconds):
    write_problem(project, {"right.py": (RIGHT, "main")})
    with Judge() as judge:
        built = judge.harden("max", seconds=seconds, tests=2, out="built")
        with pytest.raises(UsageError, match="nowhere"):
            judge.harden("max", group="nowhere")
    assert 1 <= len(built.tests) <= 2
    assert all(Path(test.path).stat().st_size == test.bytes for test in built.tests)


@pytest.mark.parametrize(
    ("solutions", "spec", "message"),
    [
        ({"right.py": (RIGHT, "main")}, "tests: [samples/*.in]\n", "no validator"),
        ({"zero.py": (STARTS_AT_ZERO, "WA")}, SPEC, "no main solution"),
    ],
)
def test_what_is_missing_is_named(project, solutions, spec, message):
    write_problem(project, solutions, spec)
    project.write({"problems/max/samples/1.ans": "5\n"})
    ran = harden(project, 1)
    assert ran.code == 2 and message in ran.err
