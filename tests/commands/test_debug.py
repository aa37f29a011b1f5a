"""`judge run --debug`."""

import pytest

from judge.core.judging.debugging import diagnosing
from support import needs
from support.project import PRODUCT, SUM

slow = pytest.mark.slow

C_MAIN = """\
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
{before}
int main(void) {{
    int n, m;
    if (scanf("%d %d", &n, &m) != 2) return 1;
    {body}
    return 0;
}}
"""
BEFORE_LINE, BODY_LINE = 4, 8


@pytest.fixture
def debug(project):
    """Debugs a source on the input `5 100000`, whose answer is 42."""
    project.write({"1.in": "5 100000", "1.out": "42"})

    def run(name, source, *flags):
        project.write({name: source})
        return project.run(name, "--debug", *flags)

    return run


def c_program(body, before=""):
    return C_MAIN.format(before=before, body=body)


def place_of(ran):
    found = ran.only["debug"]
    return found["kind"], found["file"], found["line"]


def test_an_overflow_behind_a_wrong_answer_is_shown_and_changes_nothing_else(project, debug):
    needs.sanitizers("c")
    project.write(
        {"my sum.c": c_program('printf("%d", square(m));', "int square(int x) { return x * x; }")}
    )
    project.run("my sum.c")
    before = project.run("my sum.c")
    ran = project.run("my sum.c", "--debug")
    assert place_of(ran) == ("signed integer overflow", "my sum.c", BEFORE_LINE)
    assert "100000 * 100000 cannot be represented in type 'int'" in ran.err
    assert "at my sum.c:4:  int square(int x) { return x * x; }\n" in ran.err
    assert 'called from my sum.c:8:  printf("%d", square(m));\n' in ran.err
    assert "main.c" not in ran.only["debug"]["report"]
    assert (ran.code, ran.only["verdict"]) == (1, "WA")
    assert ran.only | {"debug": None} == before.only == project.run("my sum.c").only


def test_the_checked_library_finds_a_bad_index(debug):
    needs.sanitizers("cpp")
    body = 'std::vector<int> v(n); v.reserve(m); printf("%d", v[n]);'
    ran = debug("a.cpp", c_program(body, "#include <vector>"))
    assert place_of(ran) == ("index out of range", "a.cpp", BODY_LINE)
    assert "index 5, but container only holds 5 elements" in ran.only["debug"]["message"]


@slow
@pytest.mark.parametrize(
    ("before", "body", "kind", "line"),
    [
        ("int a[5];", "a[n] = m;", "index out of range", BODY_LINE),
        ("", 'printf("%d", m / (n - 5));', "division by zero", BODY_LINE),
        ("", "assert(n > m);", "failed assertion", BODY_LINE),
        ("int *volatile p;", "*p = n;", "null pointer", BODY_LINE),
        ("int *volatile p;", "p = malloc(8); free(p); *p = n;", "use after free", BODY_LINE),
        ("void f(int x) { if (x) f(x + 1); putchar(x); }", "f(n);", "stack overflow", BEFORE_LINE),
        # The report must be found behind more than is kept of standard error.
        ("", 'while (m--) fputs("noise", stderr); assert(!n);', "failed assertion", BODY_LINE),
    ],
)
def test_faults_in_c(debug, before, body, kind, line):
    needs.sanitizers("c")
    assert place_of(debug("a.c", c_program(body, before))) == (kind, "a.c", line)


@slow
@pytest.mark.parametrize(
    ("before", "body", "kind", "line"),
    [
        ("int f(int x) { if (x < 0) return 1; }", "m = f(n);", "missing return", BEFORE_LINE),
        ("#include <stack>", "std::stack<int>().pop();", "empty container", BODY_LINE),
        ("#include <array>", "std::array<int, 5>().at(n);", "uncaught exception", BODY_LINE),
        (
            "#include <vector>",
            'std::vector<int> v(n); auto it = v.begin(); v.resize(m); printf("%d", *it);',
            "invalid iterator",
            BODY_LINE,
        ),
    ],
)
def test_faults_in_cpp(debug, before, body, kind, line):
    needs.sanitizers("cpp")
    assert place_of(debug("a.cpp", c_program(body, before))) == (kind, "a.cpp", line)


JAVA = "public class Main {\n static int f(int i) { return %s; }\n public static void main(String[] a) { f(5); } }"


@slow
@pytest.mark.parametrize(
    ("language", "name", "source", "kind"),
    [
        ("java", "my-a.java", JAVA % "(new int[2])[i]", "ArrayIndexOutOfBoundsException"),
        (
            "rust",
            "a.rs",
            'fn main() { let m: i32 = "99999".parse().unwrap();\n print!("{}", m * m); }',
            "panic",
        ),
        ("go", "a.go", "package main\nfunc main() { var v []int; println(v[3]) }", "panic"),
        ("javascript", "a.js", "const a = {};\na.b.c = 1;", "TypeError"),
        (
            "pascal",
            "a.pas",
            "var a: array[1..3] of byte; n: byte;\nbegin read(n); a[n] := 1\nend.",
            "range check error",
        ),
    ],
)
def test_faults_in_other_languages(debug, language, name, source, kind):
    needs.language(language)
    assert place_of(debug(name, source)) == (kind, name, 2)


def test_python_shows_its_own_trace_with_the_users_name(debug):
    ran = debug("mine.py", "import json\ndef f():\n    return json.loads('')\nf()\n")
    assert place_of(ran) == ("json.decoder.JSONDecodeError", "mine.py", 3)
    assert [line["line"] for line in ran.only["debug"]["lines"]] == [3, 4]
    assert 'File "mine.py", line 3, in f' in ran.only["debug"]["report"]
    assert "main.py" not in ran.err


def test_a_language_without_checks_says_so(debug):
    found = debug("a.py", PRODUCT + "import sys; print('panic: debugging', file=sys.stderr)").only[
        "debug"
    ]
    assert (found["status"], found["line"]) == ("unavailable", None)
    assert "Python has no checked build" in found["message"]


def test_with_a_grader_the_line_is_the_contestants(project):
    grader = "from solution import add\nprint(add(*map(int, input().split())))"
    project.problem("grader: {python: grader.py}", {}, {"grader.py": grader})
    project.write({"mine.py": "def add(a, b):\n    return a // 0"})
    ran = project.run("sum", "mine.py", "--debug")
    assert place_of(ran) == ("ZeroDivisionError", "mine.py", 2)
    assert len(ran.only["debug"]["lines"]) == 1
    assert "solution.py" not in ran.err
    project.write({"work/adding.py": "def add(a, b):\n    return a // 0"})
    assert place_of(project.run("sum", "work", "--debug"))[1:] == ("work/adding.py", 2)


@slow
def test_with_a_compiled_grader_the_line_is_the_contestants(project):
    needs.sanitizers("cpp")
    project.start_from("grader", "median")
    project.write(
        {"mine.cpp": '#include "median.h"\nint median(int n, int a[]) { return 1 << 40 * n; }'}
    )
    ran = project.run("median", "mine.cpp", "--debug")
    assert place_of(ran) == ("invalid shift", "mine.cpp", 2)
    assert len(ran.only["debug"]["lines"]) == 1


def test_a_program_of_several_files_names_the_right_one(project):
    project.problem()
    project.write({"mine/main.py": "import lib.helper", "mine/lib/helper.py": "pass\n1 / 0"})
    assert place_of(project.run("sum", "mine", "--debug"))[1:] == ("mine/lib/helper.py", 2)


@slow
def test_an_interactive_solution_is_debugged_in_its_dialogue(project):
    needs.sanitizers("c")
    project.start_from("interactive", "guess")
    source = 'int a[1];\nint main() { int n; scanf("%d", &n);\n a[n] = 1; puts("?"); }'
    project.write({"mine.c": "#include <stdio.h>\n" + source})
    assert place_of(project.run("guess", "mine.c", "--debug")) == (
        "index out of range",
        "mine.c",
        4,
    )


def test_only_unexpected_failures_are_debugged_unless_the_solution_is_named(project):
    project.problem("solutions: {sum.py: main, bad.py: RE}", {"sum.py": SUM, "bad.py": "1 / 0"})
    ran = project.run("--debug")
    assert [one["debug"] for one in ran.json["submissions"]] == [None, None]
    assert "--debug had no failed run to explain" in ran.err
    ran = project.run("sum", "bad.py", "--debug")
    assert ran.code == 0
    assert "at solutions/sum/bad.py:1:  1 / 0" in ran.err


@slow
def test_an_input_with_no_answer_is_checked_too(project):
    needs.sanitizers("c")
    project.write({"in.txt": "5 100000", "a.c": c_program('printf("%d", m * m);')})
    ran = project.run("a.c", "--debug")
    assert (ran.code, ran.only["verdict"]) == (0, "SKIP")
    assert f"at a.c:{BODY_LINE}:" in ran.err


def test_a_sample_that_passes_by_luck_is_checked_too(project, debug):
    needs.sanitizers("c")
    ran = debug("a.c", c_program('volatile int area = m * m; puts("42");'))
    assert (ran.code, ran.only["verdict"]) == (0, "AC")
    assert "a.c passes 1, but with a fault" in ran.err and f"at a.c:{BODY_LINE}:" in ran.err


def test_finding_nothing_is_said_with_the_compilers_warnings(project, debug):
    needs.sanitizers("c")
    project.write({"languages.yaml": "c: {flags: -O2 -static}"})
    ran = debug("a.c", c_program("f(n);", "int f(int x) { if (x < 0) return 1; }"))
    found = ran.only["debug"]
    assert (found["status"], found["kind"], found["lines"]) == ("nothing found", None, [])
    assert [warning["line"] for warning in found["warnings"]] == [BEFORE_LINE]
    assert "the checked build found no fault" in ran.err


def test_missing_sanitizers_are_named_with_what_to_install(project, debug):
    needs.language("c")
    project.write({"languages.yaml": "c: {debug: {flags: [-lno-asan], install: get libasan}}"})
    ran = debug("a.c", c_program(""))
    assert (ran.code, ran.only["verdict"], ran.only["debug"]["status"]) == (1, "WA", "unavailable")
    assert "install them: get libasan" in ran.err


@pytest.mark.parametrize(
    ("builds", "status", "message"),
    [
        ("[-DSLOW=1]", "too slow", "the checked build is too slow"),
        ("[-DSLOW=1, -g]", "nothing found", "one with fewer checks found no fault"),
    ],
)
def test_a_build_that_is_too_slow_gives_way_to_the_next(
    project, debug, monkeypatch, builds, status, message
):
    needs.language("c")
    monkeypatch.setattr(diagnosing, "_MIN_TIME_MS", 0)
    monkeypatch.setattr(diagnosing, "_TIME_FACTOR", 1)
    project.write({"languages.yaml": f"c: {{debug: {{flags: {builds}}}}}"})
    source = c_program("\n#ifdef SLOW\nfor (;;);\n#endif")
    found = debug("a.c", source, "--time", "200ms").only["debug"]
    assert found["status"] == status
    assert message in found["message"]
