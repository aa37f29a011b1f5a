"""The commands that generate inputs from the validator."""

from pathlib import Path

import pytest

VALIDATOR = """
    from checkers import validator
    @validator
    def validate(inp):
        for _ in range(inp.line().int(1, 50, "t")):
            n = inp.line().int(1, 3000, "n")
            inp.line().ints(n, 1, 9, "a")
"""
EACH_CASE = (
    "for _ in range(int(input())):\n    input()\n    a = list(map(int, input().split()))\n    %s\n"
)
RIGHT = EACH_CASE % "print(max(a))"
FORGETS_THE_THIRD = EACH_CASE % "print(max(a[:2] + a[3:]))"
CRASHES_ON_SEVEN = EACH_CASE % "print(max(a) + 0 // (7 not in a))"
SLOW_IF_SORTED = (
    EACH_CASE
    % "print(max(a), '' * sum(range(len(a) ** 2 if a == sorted(a) and a[0] < a[-1] else 0)))"
)
ONE_CASE = VALIDATOR.replace("1, 50", "1, 1")


def stress(project, *args):
    return project.judge("stress", "--seed", 1, "--runs", 60, "--json", "-", *args)


def only_failure(ran):
    (failure,) = ran.json["failures"]
    return failure["verdict"], Path(failure["input"]).read_text()


def write_problem(project, solutions=None, spec="", validator=VALIDATOR):
    project.write(
        {
            "problems/max/problem.yaml": f"validator: v.py\ntests: [samples/*.in]\nsolutions: {{right.py: main}}\n{spec}",
            "problems/max/v.py": validator,
            "problems/max/samples/1.in": "1\n2\n4 5\n",
            **{
                f"solutions/max/{name}": text
                for name, text in {"right.py": RIGHT, **(solutions or {})}.items()
            },
        }
    )


@pytest.mark.slow
def test_a_validator_and_a_brute_force_are_the_whole_set_up(project):
    project.write({"v.py": VALIDATOR, "brute.py": RIGHT, "fast.py": FORGETS_THE_THIRD})
    findings = set()
    for jobs in (1, 3):
        ran = stress(project, "fast.py", "--against", "brute.py", "--validator", "v.py", "-j", jobs)
        assert (ran.code, only_failure(ran)) == (1, ("WA", "1\n3\n1 1 2\n"))
        findings.add(ran.json["runs"])
    assert len(findings) == 1


@pytest.mark.slow
def test_five_cases_from_a_generator_become_one_and_a_crash_needs_no_reference(project):
    generator = "import random, sys\nrandom.seed(sys.argv[1])\nprint(5)\nfor _ in range(5):\n    print(9)\n    print(*random.choices(range(1, 10), k=9))\n"
    project.write({"v.py": VALIDATOR, "gen.py": generator, "a.py": CRASHES_ON_SEVEN})
    ran = stress(project, "a.py", "--gen", "gen.py {seed}", "--validator", "v.py")
    assert only_failure(ran) == ("RE", "1\n1\n7\n") and ran.json["failures"][0]["answer"] is None
    assert "with a --validator" in stress(project, "a.py", "--gen", "gen.py {seed}").err


def test_without_a_reference_finding_nothing_says_what_was_not_looked_for(project):
    project.write({"v.py": ONE_CASE, "a.py": FORGETS_THE_THIRD})
    ran = stress(project, "a.py", "--validator", "v.py", "--runs", 1)
    assert ran.code == 0 and "only crashes and limits were looked for" in ran.err


def test_a_search_goes_on_where_a_foreign_validator_accepts_what_the_main_solution_cannot(project):
    project.write(
        {
            "problems/half/problem.yaml": "validator: {icpc: v.py}\ntests: [1.in]\nsolutions: {right.py: main}",
            "problems/half/v.py": "assert 0 <= int(input()) <= 9\nraise SystemExit(42)",
            "problems/half/1.in": "4\n",
            "solutions/half/right.py": "n = int(input())\nassert n not in (0, 1, 2, 3, 9)\nprint(n)",
            "solutions/half/wrong.py": "print(input().replace('7', '1'))",
            "solutions/half/same.py": "print(input())",
        }
    )
    ran = stress(project, "half", "wrong.py", "--runs", 200, "--shrink", 0)
    assert (ran.code, only_failure(ran)) == (1, ("WA", "7\n"))
    assert "may accept more than the statement allows" in " ".join(ran.err.split())
    assert project.judge("stress", "half", "same.py", "--seed=1", "--runs=6").code == 3
    assert project.judge("stress", "half", "wrong.py", "--seed=1", "--save").code == 3


def test_the_flags_take_the_place_of_a_packages_validator_and_checker(project):
    project.write(
        {
            "p/problem.yaml": "name: Echo",
            "p/input_validators/v.py": "assert 0 <= int(input()) <= 9\nraise SystemExit(42)",
            "p/data/sample/1.in": "4\n",
            "p/data/sample/1.ans": "4\n",
            "p/submissions/accepted/right.py": "print(input())",
            "v.py": "from checkers import validator\n@validator\ndef validate(inp): inp.line().int(2, 9)",
            "a.py": "print(max(2, int(input())))",
            "brute.py": "print(float(input()))",
        }
    )
    flags = ("--against=brute.py", "--validator=v.py", "--checker={float: 1e-6}", "--runs=6")
    ran = stress(project, "p", "a.py", *flags)
    assert ran.code == 0 and "gets WA" not in ran.err


def test_a_source_that_opens_files_gets_the_input_there(project):
    opens = "import sys\nsys.stdin, sys.stdout = open('input.txt'), open('output.txt', 'w')\n"
    project.write({"v.py": ONE_CASE, "plain.py": RIGHT, "opens.py": opens + RIGHT})
    for suspect, reference in (("opens.py", "plain.py"), ("plain.py", "opens.py")):
        ran = stress(project, suspect, "--against", reference, "--validator=v.py", "--runs=1")
        assert ran.code == 0


def test_samples_beside_the_source_are_tidied_and_a_stray_one_stops_nothing(project):
    project.write({"v.py": VALIDATOR + "            assert n != 7\n", "brute.py": RIGHT})
    project.write({"A/a.py": RIGHT, "A/1.in": "\n1 \n1\n4 \n\n", "A/1.out": "5", "A/2.in": ""})
    project.write({"A/3.in": "1\n7\n1 1 1 1 1 1 1\n", "A/3.out": "2"})
    ran = stress(project, "A/a.py", "--against=brute.py", "--validator=v.py", "--runs=1")
    assert ran.code == 0 and "refuses A/3.in" in ran.err and "gets WA on A/1.in" in ran.err


def test_a_warning_that_names_the_cause_comes_before_the_error(project):
    project.write({"v.py": "raise SystemExit(0)", "a.py": RIGHT, "1.in": "1\n1\n1\n"})
    ran = project.judge("stress", "a.py", "--validator={icpc: v.py}")
    assert ran.code == 2 and "refuses 1.in" in ran.err and "only 42 means valid" in ran.err


@pytest.mark.slow
def test_a_brute_force_that_answers_nothing_is_an_error(project):
    project.write({"v.py": ONE_CASE, "brute.py": "while True: pass", "a.py": FORGETS_THE_THIRD})
    ran = project.judge("stress", "a.py", "--against=brute.py", "--validator=v.py", "--runs=2")
    assert ran.code == 3 and "on every input, so nothing was compared" in ran.err


def test_pasted_samples_check_the_validator_and_the_brute_force(project):
    project.write({"v.py": VALIDATOR, "brute.py": FORGETS_THE_THIRD, "a.py": RIGHT})
    project.write({"in1.txt": "1\n3\n1 2 9\n", "out1.txt": "9\n", "in2.txt": "1\n1\n10\n"})
    ran = stress(project, "a.py", "--against", "brute.py", "--validator", "v.py", "--runs", 1)
    assert "the reference gets WA on in1.txt" in ran.err
    assert "the validator refuses in2.txt" in ran.err
    project.write({"brute.py": RIGHT, "in2.txt": "1\n1\n9\n"})
    ran = stress(project, "a.py", "--against", "brute.py", "--validator", "v.py", "--runs", 1)
    assert "warning" not in ran.err and "1 input of up to " in ran.err


@pytest.mark.parametrize(
    ("validator", "words"),
    [
        ("import sys\nint(input())\nsys.exit(42)", "name it as {icpc: v.py}"),
        (VALIDATOR.replace("ints(n, 1, 9,", "ints(1, 9,"), "v.py:6: TypeError"),
    ],
)
def test_a_validator_that_cannot_be_generated_from_is_told_why(project, validator, words):
    project.write({"v.py": validator, "a.py": RIGHT})
    assert words in stress(project, "a.py", "--validator", "v.py", "--runs", 2).err


def test_a_value_that_must_stay_equal_across_rows_is_lowered_everywhere(project):
    validator = """
        from checkers import validator
        @validator
        def validate(inp):
            inp.line().ints(3, 1, 10**9)
            inp.line().int(1, 10**9)
    """
    crashes = "a, x = input().split(), input()\nassert x != a[1] or x in (a[0], a[2], '1')"
    project.write({"v.py": validator, "a.py": crashes, "big.txt": "1 70007 1\n70007\n"})
    ran = stress(project, "a.py", "--validator", "v.py", "--input", "big.txt")
    assert only_failure(ran) == ("RE", "1 2 1\n2\n")


def test_a_brute_force_that_gives_out_on_large_inputs_is_no_fault(project):
    brute = EACH_CASE % "assert len(a) < 2000; print(max(a))"
    project.write({"v.py": ONE_CASE, "brute.py": brute, "a.py": RIGHT})
    ran = stress(project, "a.py", "--against", "brute.py", "--validator", "v.py", "--runs", 4)
    assert ran.code == 0 and "only at sizes of up to 1,000" in ran.err


def test_a_rule_that_nothing_passes_is_named(project):
    project.write({"v.py": VALIDATOR + "        inp.reject('never')\n", "a.py": RIGHT})
    ran = stress(project, "a.py", "--validator", "v.py", "--runs", 3)
    assert ran.code == 2 and "v.py:7: never" in ran.err and "--gen" in ran.err


def test_a_second_validator_has_the_last_word(project):
    write_problem(project, {"a.py": CRASHES_ON_SEVEN})
    project.write({"no7.py": "import sys\nsys.exit('7' in sys.stdin.read())"})
    validators = "[problems/max/v.py, {testlib: no7.py}]"
    ran = stress(project, "max", "a.py", "--validator", validators, "--runs", 6)
    assert ran.code == 0 and ran.json["passed_over"] > 0


@pytest.mark.slow
def test_a_package_is_stressed_as_it_is_with_its_last_groups_flags(project):
    validator = """
        import sys
        n, a = int(input()), list(map(int, input().split()))
        assert 1 <= n <= int(sys.argv[1])
        assert len(a) == n
        assert all(1 <= value <= 9 for value in a)
        sys.exit(42)
    """
    files = {
        "problem.yaml": "limits: {time_limit: 5}\n",
        "input_validators/v.py": validator,
        "input_validators/format.viva": "<n>;\n",
        "data/sample/testdata.yaml": "input_validator_flags: 2\n",
        "data/secret/all/testdata.yaml": "input_validator_flags: 50\n",
        **{
            f"data/{name}.{end}": text
            for name in ("sample/1", "secret/all/1")
            for end, text in (("in", "2\n4 5\n"), ("ans", "5\n"))
        },
        "submissions/accepted/a.py3": "input()\nprint(max(input().split()))\n",
    }
    project.write({f"p/{name}": text for name, text in files.items()})
    project.write({"b.py": "input()\nprint(max(input().split()[:2]))\n"})
    ran = stress(project, "p", "b.py")
    assert only_failure(ran) == ("WA", "3\n1 1 2\n") and "may not be valid" in ran.err


@pytest.mark.slow
def test_a_rule_that_is_not_inferred_is_met_by_staying_near_a_sample(project):
    validator = """
        import sys
        a = list(map(int, input().split()))
        assert len(a) == 6 and all(0 <= value <= 1000 for value in a)
        assert a[0] * a[1] * a[2] == 101 * 307 * 503
        assert not sys.stdin.read()
    """
    right = "print(*input().split()[3:])\n"
    project.write({"v.py": validator, "1.in": "101 307 503 709 907 500\n", "right.py": right})
    project.write({"a.py": "print(709, 907, 500)\n"})
    flags = ("--against", "right.py", "--validator", "{testlib: v.py}", "--shrink", 0)
    verdict, text = only_failure(stress(project, "a.py", *flags))
    assert verdict == "WA" and sorted(text.split()[:3]) == ["101", "307", "503"]


@pytest.mark.slow
def test_where_no_format_fits_a_sample_is_mutated_and_shrunk_as_text(project):
    validator = (
        "import sys\nsys.exit(42 if all(map(str.isdigit, sys.stdin.read().split())) else 43)"
    )
    crashes = "import sys\nassert '77' not in sys.stdin.read().split()"
    project.write({"v.py": validator, "a.py": crashes})
    project.write({"1.in": "7\n", "2.in": "71 17\n3\n47 75 6 7\n\n79\n"})
    ran = stress(project, "a.py", "--validator={icpc: v.py}")
    assert only_failure(ran) == ("RE", "77\n")


@pytest.mark.slow
def test_auto_generates_within_a_group(project):
    write_problem(project, {"a.py": FORGETS_THE_THIRD})
    groups = "groups: {small: {points: 1, bounds: {a: [4, 5], t: 1}, tests: [samples/*.in]}}"
    spec = project.folder / "problems/max/problem.yaml"
    spec.write_text(spec.read_text().replace("tests: [samples/*.in]", groups))
    ran = stress(project, "max", "a.py", "--group", "small")
    assert (only_failure(ran), ran.json["passed_over"]) == (("WA", "1\n3\n4 4 5\n"), 0)


def test_random_tests_need_no_generator(project):
    write_problem(project, validator=ONE_CASE)
    assert project.judge("generate", "max", "--random", 5, "--seed", 1, "--out", "out").code == 0
    texts = [path.read_text() for path in sorted(Path("out").glob("*.in"))]
    assert len(set(texts)) == 5 and texts[-1].startswith("1\n3000\n")


@pytest.mark.slow
def test_the_slowest_input_is_found_and_saved_and_the_audit_misses_it_no_more(project):
    write_problem(
        project,
        {"right.py": SLOW_IF_SORTED},
        "limits: {time: 2s}",
        ONE_CASE.replace("3000", "6000"),
    )
    audit = project.judge("audit", "max", "--only", "limits")
    assert "over twice as long as on its slowest test" in audit.out
    (slowest,) = stress(project, "max", "--slowest", "--save", "--runs", 8).json["slowest"]
    values = Path(slowest["saved"]).read_text().split()[2:]
    assert len(values) == 6000 and values == sorted(values) and slowest["cpu_ms"] > 0
    assert Path(slowest["saved"]).with_suffix(".ans").read_text().split() == [values[-1]]
    assert "over twice as long" not in project.judge("audit", "max", "--only", "limits").out


@pytest.mark.slow
def test_the_audit_finds_a_hole_with_no_generator(project):
    main = EACH_CASE % "print(max(a) if len(a) < 3 else sorted(a)[len(a) - 1])"
    write_problem(project, {"right.py": main})
    ran = project.judge("audit", "max", "--only", "mutants", "--mutants", 6, "--json", "-")
    assert ran.code == 1 and ran.json["mutants"]["max"]["holes"] > 0


def write_problem_that_promises_no_sevens(project):
    write_problem(project, {"second.py": CRASHES_ON_SEVEN})
    spec = Path("problems/max/problem.yaml")
    spec.write_text(spec.read_text().replace("main}", "main, second.py: AC}"))


@pytest.mark.slow
def test_a_finding_that_a_right_solution_fails_too_gets_a_warning(project):
    write_problem_that_promises_no_sevens(project)
    project.write({"mine.py": CRASHES_ON_SEVEN, "wrong.py": FORGETS_THE_THIRD})
    ran = stress(project, "max", "mine.py", "wrong.py")
    assert (ran.code, len(ran.json["failures"])) == (1, 2)
    assert "second.py should be right, and fails too on the input that breaks mine.py" in ran.err
    assert "breaks wrong.py" not in ran.err
    for name in ("second.py", "solutions/max/second.py"):
        assert "should be right" not in stress(project, "max", name).err


def test_a_reference_that_fails_on_a_generated_input_casts_doubt_on_the_validator(project):
    write_problem(project, {"right.py": CRASHES_ON_SEVEN, "other.py": RIGHT})
    ran = stress(project, "max", "other.py")
    assert ran.code == 3 and "the validator should refuse it" in ran.err


@pytest.mark.slow
def test_a_challenge_does_not_save_an_input_that_a_right_solution_fails_too(project):
    write_problem_that_promises_no_sevens(project)
    project.write({"class/Ann/max.py": CRASHES_ON_SEVEN, "class/Bob/max.py": FORGETS_THE_THIRD})
    ran = project.grade("--challenge", 600, "--seed", 1, "--save")
    assert ran.totals == {"Ann": 100, "Bob": 0} and "--save leaves it out" in ran.err
    listed = {one["contestant"]: one for one in ran.json["challenges"]}
    assert (listed["Ann"]["disputed"], listed["Ann"]["saved"]) == (True, None)
    assert not listed["Bob"]["disputed"] and Path(listed["Bob"]["saved"]).is_file()


@pytest.mark.slow
def test_a_challenge_changes_grades_only_with_save(project):
    write_problem(project)
    project.write(
        {
            "class/Ann/max.py": FORGETS_THE_THIRD,
            "class/Bob/max.py": FORGETS_THE_THIRD,
            "class/Cy/max.py": "print(0)",
        }
    )
    ran = project.grade("--challenge", 600, "--seed", 1)
    assert (ran.code, ran.totals) == (0, {"Ann": 100, "Bob": 100, "Cy": 0})
    broken = {one["contestant"]: one["input"] for one in ran.json["challenges"]}
    assert broken == dict.fromkeys(["Ann", "Bob"], "1\n3\n1 1 2\n")
    assert "Ann, max" in ran.err and not Path("problems/max/tests").exists()
    assert set(project.grade("--challenge", 600, "--seed", 1, "--save").totals.values()) == {0}
    assert len(list(Path("problems/max/tests").glob("*.in"))) == 1
    project.write({"class/Di/max.py": RIGHT})
    ran = project.grade("--challenge", 0.5)
    assert ran.totals["Di"] == 100 and "broke no submission" in ran.err
    assert "max: challenged 1 submission on " in ran.err and "--seconds" not in ran.err
