"""Checkers, validators and generators, as the judge runs them."""

import pytest

from support import needs
from support.project import PRODUCT, SUM
from support.wall_limit import shorten_wall_limit


def api_checker(body):
    return f"import os, sys, time\nfrom checkers import checker\n@checker\ndef check(inp, out, ans):\n    {body}\n"


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("1 / 0", "the checker checker.py failed: ZeroDivisionError: division by zero"),
        ("sys.exit(0)", "SystemExit"),
        ("os._exit(0)", "its report cannot be read"),
        ("os.abort()", "SIGABRT"),
        ("while True: pass", "CPU time passed the limit of 0.1 s"),
        ("time.sleep(60)", "wall time"),
        ("ans.ints(2)", "the checker rejects the jury's answer: answer line 1, token 2"),
        ("return 7", "from 0 to 1"),
        ("this is no Python", "SyntaxError"),
    ],
)
def test_a_checker_that_fails_is_a_judge_error(project, body, message, monkeypatch):
    shorten_wall_limit(monkeypatch, 100, 400)
    project.problem(
        "checker: checker.py\nlimits: {checking: 100ms}", files={"checker.py": api_checker(body)}
    )
    ran = project.run("-j1")
    assert (ran.code, ran.only["verdict"], ran.only["score"]) == (3, "JE", None)
    assert message in ran.only["message"]
    assert "hosted.py" not in ran.err


def test_a_checker_may_print_import_its_neighbours_and_keep_no_state(project):
    body = "import lib; print('debug'); lib.calls += 1; assert lib.calls == 1; return out.int() == ans.int() + int(open('offset.txt').read())"
    project.problem(
        "checker: checker.py\nfiles: [offset.txt]",
        files={
            "checker.py": "import lib\n" + api_checker(body),
            "lib.py": "calls = 0",
            "offset.txt": "0",
        },
    )
    assert project.run("-j1").only["verdict"] == "AC"


@pytest.mark.parametrize(
    ("spec", "score"),
    [
        ("tests: [data/*.in]", 0),
        ("groups: {a: {points: 10, tests: [data/*.in]}}", 2.5),
        ("groups: {a: {points: 10, scoring: each, tests: [data/*.in]}}", 3.75),
    ],
)
def test_partial_scores(project, spec, score):
    project.problem(
        f"{spec}\nchecker: checker.py",
        files={"checker.py": api_checker("return 0.25 if out.int() == 4 else 0.5")},
    )
    submission = project.run().only
    assert (submission["verdict"], submission["score"]) == ("PA", score)


def test_every_test_is_validated_before_use(project):
    validator = "from checkers import validator\n@validator\ndef validate(inp): inp.line().ints(2, 2, 9, 'term')"
    project.problem("validator: validator.py", files={"validator.py": validator})
    ran = project.judge("run")
    assert (ran.code, ran.out) == (3, "")
    assert (
        "test data/2: the input is not valid: input line 1, token 1: term is 1, below the minimum 2"
        in ran.err
    )


@pytest.mark.parametrize(
    ("files", "main", "message"),
    [
        (
            {"gen.py": "raise SystemExit('no room')"},
            SUM,
            "the generator gen.py failed: exited with status 1\n  1 | tests: [gen.py]\n  | no room",
        ),
        ({"gen.py": "print(1, 2)"}, "assert False", "the reference solution fails with RE"),
        ({"gen.py": "print(1, 2)"}, "(", "does not compile"),
    ],
)
def test_a_test_that_cannot_be_built_is_a_judge_error(project, files, main, message):
    project.problem("tests: [gen.py]\nsolutions: {sum.py: main}", {"sum.py": main}, files)
    ran = project.judge("run")
    assert ran.code == 3
    assert message in ran.err


def test_generators_are_deterministic_even_through_sets_and_random(project, monkeypatch):
    generators = """
        import random
        from judge.generators import generator
        @generator
        def words(rng): yield hash(tuple({"a", "b", "c"})) % 1000, random.randrange(10**9)
    """
    project.problem(
        "tests: [generators.py]\nsolutions: {sum.py: main}", files={"generators.py": generators}
    )
    for name in "ab":
        monkeypatch.setenv("JUDGE_CACHE", f"store-{name}")
        project.judge("generate", "sum", "--out", name)
    assert (project.folder / "a/generators.in").read_bytes() == (
        project.folder / "b/generators.in"
    ).read_bytes()


def test_a_generator_in_another_language_brings_its_headers(project):
    needs.language("c")
    files = {
        "gen/gen.c": '#include <stdio.h>\n#include "../b.h"\nint main(int n, char **v) { printf("%s %d", v[1], B); }',
        "b.h": "#define B 5",
    }
    project.problem(
        "tests: [gen/gen.c 4]\nsolutions: {sum.py: main, product.py: WA}",
        {"sum.py": SUM, "product.py": PRODUCT},
        files,
    )
    assert project.run().by_name["product.py"]["message"].endswith("expected '9', found '20'")


def test_check_validates_and_checks(project):
    project.judge("new", "terms")
    project.write({"in": "10\r\n", "bad": "1", "right": "4 6", "wrong": "4 7"})
    assert project.judge("check", "terms", "in")[:2] == (0, "valid  in\n")
    assert project.judge("check", "terms", "bad")[:2] == (
        1,
        "invalid  bad: input line 1, token 1: n is 1, below the minimum 2\n",
    )
    assert project.judge("check", "terms", "in", "right")[:2] == (0, "AC  right\n")
    assert project.judge("check", "terms", "in", "wrong", "right")[:2] == (
        1,
        "WA  output line 1, token 1: 4 + 7 is not 10\n",
    )
    assert project.judge("check", "terms", "nothing").code == 2
