"""Other tools' checkers, by their exit codes and what they print."""

import pytest

PRELUDE = "import sys\ndef say(text, status): print(text, file=sys.stderr); sys.exit(status)\ndef write(name, text): open(sys.argv[3] + name, 'w').write(text)\n"


@pytest.mark.parametrize(
    ("dialect", "body", "verdict", "score", "message"),
    [
        (
            "testlib",
            "say(open(sys.argv[2]).read() + open(sys.argv[3]).read(), 0)",
            "AC",
            1,
            "4 jury",
        ),
        ("testlib", "say('wrong answer no', 1)", "WA", 0, "wrong answer no"),
        ("testlib", "say('wrong output format', 2)", "WA", 0, "format"),
        ("testlib", "say('FAIL bad jury', 3)", "JE", 0, "FAIL bad jury"),
        ("testlib", "say('debug\\npoints 0.25 so-so', 7)", "PA", 0.25, "so-so"),
        ("testlib", "say('points 25', 7)", "JE", 0, "{testlib: check.py, points: 100}"),
        ("testlib", "say('partially correct (3) hm', 3)", "PA", 0.03, "hm"),
        ("testlib", "1 / 0", "JE", 0, "ZeroDivisionError"),
        (
            "icpc",
            "write('judgemessage.txt', input() + open(sys.argv[2]).read()); sys.exit(42)",
            "AC",
            1,
            "4jury",
        ),
        ("icpc", "write('teammessage.txt', 'no'); sys.exit(43)", "WA", 0, "no"),
        ("icpc", "write('score_multiplier.txt', '0.5'); sys.exit(42)", "PA", 0.5, ""),
        ("icpc", "write('score.txt', '0.5'); sys.exit(42)", "PA", 0.5, ""),
        ("icpc", "pass", "JE", 0, "42 or 43"),
        ("cms", "print(0.5); say(open(sys.argv[2]).read(), 0)", "PA", 0.5, "jury"),
        ("cms", "print(0); say('translate:wrong', 0)", "WA", 0, "wrong"),
        ("cms", "print('nan')", "JE", 0, "not a number"),
        ("cms", "print(1); sys.exit(1)", "JE", 0, "status 1"),
    ],
)
def test_a_checkers_verdict(project, dialect, body, verdict, score, message):
    files = {"check.py": PRELUDE + body, "data/1.ans": "jury\n"}
    project.problem(f"checker: {{{dialect}: check.py}}\ntests: [data/1.in]", files=files)
    (test,) = project.run().only["tests"]
    assert (test["verdict"], test["score"]) == (verdict, score)
    assert message in test["message"]


@pytest.mark.parametrize(
    ("points", "verdict", "score"), [(50, "PA", 0.5), (100, "AC", 1), (101, "JE", 0)]
)
def test_a_spec_states_a_checkers_full_points(project, points, verdict, score):
    files = {"check.py": f"{PRELUDE}say('points {points}', 7)"}
    project.problem("checker: {testlib: check.py, points: 100}\ntests: [data/1.in]", files=files)
    (test,) = project.run().only["tests"]
    assert (test["verdict"], test["score"]) == (verdict, score)


@pytest.mark.parametrize("body", ["1 / 0", "say('points 25', 7)", "say('FAIL', 3)"])
def test_a_testlib_checker_that_fails_is_a_judge_error_when_exported_too(project, body):
    project.problem(
        "checker: {testlib: check.py}\nsolutions: {sum.py: AC}", files={"check.py": PRELUDE + body}
    )
    assert project.judge("export", "sum", "--out", "exported.zip").code == 0
    assert project.run("exported.zip").only["verdict"] == "JE"
