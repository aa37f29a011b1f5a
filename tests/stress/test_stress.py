import os
import shlex
import signal
import time
from pathlib import Path

import pytest

from support import maxima
from support.maxima import FORGETS_THE_THIRD, solution


def stress(project, *args):
    return project.judge("stress", "--seed", 1, "--runs", 300, "--json", "-", *args)


def only_failure(ran):
    (failure,) = ran.json["failures"]
    return failure["verdict"], Path(failure["input"]).read_text()


@pytest.mark.parametrize("generator", ["generators.py values top=4", "gen.c {1..40} {seed}"])
def test_a_failure_is_shrunk_to_the_smallest_and_can_be_repeated(project, generator):
    # With few values, the small inputs repeat, and those are not run again.
    files = {"gen.c": maxima.OUTSIDE_GENERATOR.replace("1000", "4")}
    maxima.write(project, solutions={"wrong.c": FORGETS_THE_THIRD}, files=files)
    ran = stress(project, "max", "wrong.c", "--gen", generator)
    assert (ran.code, only_failure(ran)) == (1, ("WA", "3\n1 1 2\n"))
    (failure,) = ran.json["failures"]
    assert [Path(failure[name]).read_text() for name in ("output", "answer")] == ["1\n", "2\n"]
    assert "expected '2', found '1'" in failure["message"]
    arguments = shlex.split(failure["reproduce"])
    again = project.judge(*arguments[arguments.index("stress") :], "--json", "-")
    assert (again.code, only_failure(again), again.json["runs"]) == (1, only_failure(ran), 1)


def test_a_line_that_starts_at_a_larger_size_does_not_end_the_shrinking(project):
    spec = maxima.SPEC.replace("validator: validator.py", "")
    maxima.write(project, spec, {"wrong.c": solution("if (n > 1) continue;")})
    lines = ["--gen", "gen.c {6..40} {seed}", "--gen", "gen.c {1..40} {seed}"]
    for seed in (0, 1):
        assert only_failure(stress(project, "max", "wrong.c", *lines, "--seed", seed))[
            1
        ].startswith("2\n")


def test_a_seed_gives_one_finding_at_any_number_of_jobs(project):
    spec = maxima.SPEC.replace("validator: validator.py", "")
    maxima.write(project, spec, {"wrong.c": solution("if (i > 0 && a % 7 == 3) continue;")})
    findings = set()
    for jobs in (1, 3):
        ran = stress(project, "max", "wrong.c", "-j", jobs, "--gen", "generators.py n={2..9}")
        findings.add((only_failure(ran), ran.json["runs"]))
    assert len(findings) == 1


def test_several_solutions_fail_each_in_its_own_way(project):
    solutions = {
        "crashes.c": solution("if (i == 2) abort();"),
        "spins.c": solution("for (volatile int on = n > 1; on;);"),
        "hoards.c": solution("while (n > 1) *(volatile char *)malloc(4000) = 1;"),
        "broken.c": "no C at all",
        "sound.c": solution("a += 0;"),
    }
    maxima.write(project, maxima.SPEC.replace("validator: validator.py", ""), solutions)
    ran = stress(
        project,
        "max",
        *solutions,
        "--time",
        "200ms",
        "--memory",
        "32MiB",
        "--gen",
        "gen.c {1..9} 1",
        "--runs=20",
    )
    failures = {
        failure["solution"]: (
            failure["verdict"],
            failure["input"] and Path(failure["input"]).read_text()[0],
        )
        for failure in ran.json["failures"]
    }
    assert failures == {
        "crashes.c": ("RE", "3"),
        "spins.c": ("TLE", "2"),
        "hoards.c": ("MLE", "2"),
        "broken.c": ("CE", None),
    }


def test_shrinking_does_not_slip_into_another_kind_of_failure(project):
    maxima.write(
        project, solutions={"wrong.c": solution("if (n < 2) abort(); if (i == 2) continue;")}
    )
    project.write({"big.in": "8\r\n5 6 900 8 9 7 3 4\r\n"})
    assert only_failure(stress(project, "max", "wrong.c", "--input", "big.in")) == (
        "WA",
        "3\n1 1 2\n",
    )


def test_the_checker_decides_so_another_right_answer_is_no_alarm(project):
    project.judge("new", "terms")
    ran = stress(project, "terms", "one_and_rest.py", "--runs", 8)
    assert (ran.code, ran.json["runs"], ran.json["failures"]) == (0, 8, [])


def test_it_needs_no_problem(project):
    project.write(
        {
            "gen.py": "import sys; print(sys.argv[1])",
            "brute.py": "print(int(input()) / 3)",
            "fast.py": "n = int(input()); print(round(n / 3, 8) if n < 7 else 0)",
        }
    )
    arguments = ["fast.py", "--against", "brute.py", "--gen", "python3 gen.py {1..20}"]
    ran = stress(project, *arguments, "--checker", "{float: 1e-6}", "--out", "found")
    assert only_failure(ran) == ("WA", "7\n")
    assert len(os.listdir("found")) == 3
    assert project.judge("stress", *arguments, "--save").code == 2
    assert "or give a --validator or a --gen" in project.judge("stress", *arguments[:3]).err


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["--gen", "generators.py values n={41..45}"], "the input is not valid"),
        (["--against", "crashes.c"], "the reference solution fails with RE"),
        (["--against", "broken.c"], "the reference solution does not compile"),
    ],
)
def test_the_problems_own_fault_is_not_the_solutions(project, args, message):
    maxima.write(project, solutions={"crashes.c": solution("abort();"), "broken.c": "?"})
    ran = project.judge("stress", "max", "right.c", *args)
    assert (ran.code, message in ran.err) == (3, True)


def test_a_reference_that_the_checker_rejects_is_the_problems_fault(project):
    project.judge("new", "terms")
    ran = project.judge("stress", "terms", "halves.py", "--against", "rounds_down.py")
    assert (ran.code, "the reference solution fails with WA" in ran.err) == (3, True)


def test_a_saved_failure_is_a_test_from_then_on(project):
    maxima.write(project, solutions={"wrong.c": FORGETS_THE_THIRD})
    assert project.run("max", "wrong.c").code == 0
    flags = ["--gen", "generators.py n=3", "--save", "--shrink", 0]
    assert stress(project, "max", "wrong.c", *flags).code == 1
    assert project.run("max", "wrong.c").only["message"].startswith("tests/stress-")


def test_ctrl_c_keeps_the_best_so_far(project):
    # The reference is quick on the input that is given, and sleeps on any smaller one.
    slow = "import time\nif input() != '3': time.sleep(50)\nprint(max(map(int, input().split())))"
    maxima.write(project, solutions={"slow.py": slow, "wrong.c": solution("continue;")})
    project.write({"given.in": "3\n5 6 7\n"})
    process = project.start("stress", "max", "wrong.c", "--against=slow.py", "--input=given.in")
    while not any(
        file.read_bytes() == b"7\n"
        for file in Path(".judge").glob("blobs/*/*[0-9a-f]")
        if len(file.name) == 64
    ):
        assert process.poll() is None
        time.sleep(0.05)
    time.sleep(0.5)
    process.send_signal(signal.SIGINT)
    assert "wrong.c: WA on an input of 8 bytes" in process.communicate()[0]
    assert process.returncode == 130


def test_random_tests_are_distinct_answered_and_reach_the_largest_size(project):
    maxima.write(project)
    assert project.judge("generate", "max", "--random", 12, "--out", "o", "--seed", 3).code == 0
    inputs = sorted(Path("o").glob("*.in"))
    numbers = [tuple(map(int, path.read_text().split())) for path in inputs]
    assert (len(set(numbers)), numbers[-1][0]) == (12, 40)
    answers = [int(path.with_suffix(".ans").read_text()) for path in inputs]
    assert answers == [max(values) for _, *values in numbers]
