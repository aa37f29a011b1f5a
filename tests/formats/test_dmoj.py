"""DMOJ's problems get the verdicts and scores that DMOJ gives."""

import pytest
from formats.reading import list_groups, read_problem, read_refusal, read_remarks

from support import needs
from support.project import SUM, zipped

FAILS_ON_2 = "a, b = map(int, input().split())\nprint(a + b if a != 2 else 0)"
TESTS = {
    f"{n}.{end}": text for n in (1, 2, 3) for end, text in (("in", f"{n} 1"), ("out", f"{n + 1}"))
}


def write(project, config, files=TESTS):
    project.write({f"p/{name}": text for name, text in {"init.yml": config, **files}.items()})
    project.write({"sum.py": SUM, "wrong.py": FAILS_ON_2})


def case(number, more=""):
    return f"{{in: {number}.in, out: {number}.out, {more}}}"


def batch(points, *numbers, more=""):
    return f"{{points: {points}, batched: [{', '.join(map(case, numbers))}], {more}}}"


def score(project, solution):
    judged = project.run("p", solution).only
    return judged["verdict"], judged["score"]


@pytest.mark.parametrize(
    ("cases", "groups"),
    [
        ([case(1), case(2), case(3, "points: 5")], [("", "1 2 3", 7, "each")]),
        (
            [case(1), case(2, "points: 0"), case(3)],
            [("cases1", "1", 1, "each"), ("cases2", "2", 0, "each"), ("cases3", "3", 1, "each", "cases2")],
        ),
        ([batch(30, 1, 2), batch(70, 3)], [("batch1", "1 2", 30, "all"), ("batch2", "3", 70, "all")]),
        (
            [case(3), batch(30, 2), batch(9, 1), batch(60, 3, more="dependencies: [1]")],
            [("cases1", "3", 1, "each"), ("batch1", "2", 30, "all"), ("batch2", "1", 9, "all"), ("batch3", "3-2", 60, "all", "batch1")],
        ),
        ([batch(0, 2), batch(100, 1, 3)], [("batch1", "2", 0, "all"), ("batch2", "1 3", 100, "all", "batch1")]),
    ],
)  # fmt: skip
def test_groups(project, cases, groups):
    write(project, f"test_cases: [{', '.join(cases)}]")
    assert list_groups(read_problem("p")) == groups


def test_each_case_earns_its_own_points(project):
    write(project, f"test_cases: [{case(1)}, {case(2)}, {case(3, 'points: 5')}]")
    assert score(project, "sum.py") == ("AC", 7)
    assert score(project, "wrong.py") == ("WA", 6)


def test_an_archives_names_give_the_batches(project):
    names = {"1": "sum.1-1", "2": "sum.2-1", "3": "sum.2-2"}
    files = {names[name[0]] + name[1:]: text for name, text in TESTS.items()}
    config = "archive: data.zip\ntest_cases: {case_points: [40, 60]}"
    write(project, config, {"data.zip": zipped(files | {"big.in": "1 1"})})
    assert list_groups(read_problem("p")) == [
        ("batch1", "sum.1-1", 40, "all"),
        ("batch2", "sum.2-1 sum.2-2", 60, "all"),
    ]
    remarks = read_remarks("p")
    assert "big.in looks like part of a test" in remarks
    assert "DMOJ keeps the limits on its site" in remarks


def test_a_case_has_its_own_checker_or_the_problems(project):
    floats = "checker: {name: floatsabs, args: {precision: 1}}"
    write(project, f"{floats}\ntest_cases: [{case(1)}, {case(2, 'checker: identical')}]")
    project.write({"near.py": SUM.replace("print(", "print(0.05 + ")})
    assert score(project, "near.py") == ("WA", 1)


@pytest.mark.parametrize(
    ("returned", "result"),
    [
        ("judge_input.split()[0] != b'2'", ("WA", 10)),
        ("CheckerResult(True, point_value * share)", ("PA", 5)),
        ("CheckerResult(False, 3)", ("PA", 6)),
        ("result.max_memory > 5", ("JE", None)),
        ("rest.get('case') is None or rest['case'].position", ("JE", None)),
        ("1 / 0", ("JE", None)),
    ],
)
def test_a_checker_in_python(project, returned, result):
    checker = f"from dmoj.result import CheckerResult\ndef check(out, ans, judge_input, point_value, share, result, **rest):\n return {returned}"
    config = f"checker: {{name: c.py, args: {{share: 0.25}}}}\npoints: 10\ntest_cases: [{case(1)}, {case(2)}]"
    write(project, config, TESTS | {"c.py": checker})
    assert score(project, "sum.py") == result


@pytest.mark.parametrize(
    ("args", "body", "result"),
    [
        ("", "sys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())", ("AC", 10)),
        ("args_format_string: '{answer_file}'", "sys.exit(len(sys.argv) != 2)", ("AC", 10)),
        ("type: testlib", "print('points 4', file=sys.stderr); sys.exit(7)", ("PA", 4)),
        ("type: coci", "print('partial 1/5', file=sys.stderr); sys.exit(7)", ("PA", 2)),
        ("", "sys.exit(4)", ("JE", None)),
    ],
)
def test_a_bridged_checker(project, args, body, result):
    checker = f"checker: {{name: bridged, args: {{files: c.py, lang: PY3, {args}}}}}"
    config = f"{checker}\ntest_cases: [{case(1, 'points: 10')}]"
    write(project, config, TESTS | {"c.py": f"import sys\n{body}"})
    assert score(project, "sum.py") == result


def test_neither_side_of_an_unbuffered_dialogue_need_flush(project):
    needs.language("c")
    talk = "import sys\nprint(open(sys.argv[1]).read(), end='')\nsys.exit(sys.stdin.readline() != open(sys.argv[2]).read())"
    config = f"unbuffered: true\ninteractive: {{files: talk.py}}\ntest_cases: [{case(1)}]"
    write(project, config, TESTS | {"talk.py": talk})
    waits = '#include <stdio.h>\nint main() { int a, b; scanf("%d%d", &a, &b); printf("%d\\n", a + b); scanf("%d", &a); }'
    project.write({"waits.c": waits})
    assert score(project, "waits.c") == ("AC", 1)


def test_a_signature_grader_ignores_the_solutions_main(project):
    needs.language("c")
    files = {
        "add.h": "int add(int, int);",
        "entry.c": '#include <stdio.h>\n#include "add.h"\nint main() { printf("%d", add(1, 1)); }',
    }
    config = f"signature_grader: {{entry: entry.c, header: add.h}}\ntest_cases: [{case(1)}]"
    write(project, config, TESTS | files)
    project.write({"mine.c": "int add(int a, int b) { return a + b; }\nint main() { return 1; }"})
    assert score(project, "mine.c") == ("AC", 1)
    assert score(project, "sum.py") == ("CE", 0)


def test_programs_get_their_batch_and_the_values_that_yaml_means(project):
    files = {
        "c.py": "def check(out, ans, eps, **rest):\n return eps < 1 and int(out) == rest['batch']",
        "g.py": "import sys\nassert sys.argv[1:] == ['100000', '8', 'True', '010']\nprint(0, 2)",
    }
    generated = "{generator: g.py, generator_args: [100_000, 010, true, '010']}"
    config = f"checker: {{name: c.py, args: {{eps: 1.0e-6}}}}\ntest_cases: [{batch(1, 1)}, {{points: 5, batched: [{generated}]}}]"
    write(project, config, TESTS | files)
    assert score(project, "sum.py") == ("WA", 5)


def test_a_generator_writes_the_input_and_its_answer_in_one_run(project):
    generator = "import os, sys\nn = int.from_bytes(os.urandom(4))\nprint(n, sys.argv[1])\nprint(n + int(sys.argv[1]), file=sys.stderr)"
    config = "generator: g.py\ntest_cases: [{generator_args: [1]}, {generator_args: [2]}]"
    write(project, config, {"g.py": generator})
    assert score(project, "sum.py") == ("AC", 2)


@pytest.mark.parametrize(
    "io",
    ["file_io: {input: a.inp, output: a.out}", "symlinks: {a.inp: /dev/stdin, a.out: /dev/stdout}"],
)
def test_named_files(project, io):
    write(project, f"{io}\ntest_cases: [{case(1)}]")
    project.write(
        {"f.py": "print(sum(map(int, open('a.inp').read().split())), file=open('a.out', 'w'))"}
    )
    assert score(project, "f.py") == ("AC", 1)


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("custom_judge: grader.py", "custom_judge"),
        ("checker: linecount", "DMOJ's checker linecount"),
        ("checker: c.py", "looks at submission_source"),
        ("checker: d.py", "imports dmoj.checkers"),
        (
            f"test_cases: [{batch(1, 1)}, {batch(0, 2, more='dependencies: [1]')}, {case(3)}]",
            "worth nothing, has dependencies",
        ),
        ("points+: 2 * 3", "Python computes"),
        ("output_only: true", "the key output_only"),
        ("archive: gone.zip", "there is no file p/gone.zip"),
        (f"test_cases: [{batch(1, 1, more='dependencies: [1]')}]", "no batch 1 before this one"),
        (f"test_cases: [{case(1, 'bonus: 1')}]", "the key bonus"),
    ],
)
def test_refusals(project, config, message):
    checker = "def check(out, ans, submission_source, **rest):\n return len(submission_source) < 9"
    write(
        project,
        f"test_cases: [{case(1)}]\n{config}",
        TESTS | {"c.py": checker, "d.py": "from dmoj.checkers import standard"},
    )
    assert message in read_refusal("p")
