"""`judge run --debug`."""

import pytest

from judge.core.judging.debugging import diagnosing
from judge.core.judging.debugging.traces import find_fault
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


def debug_each(project, name, header, faults):
    """Puts the faults on consecutive lines of one program, since builds are what takes time.

    Checks the kind and the line that are found for each, and returns the diagnoses.
    """
    cases = [f"if (m == {number}) {{ {code} }}" for number, (code, _) in enumerate(faults)]
    project.write({name: c_program("\n".join(cases), header), "1.out": "42"})
    found = []
    for number, (_, kind) in enumerate(faults):
        project.write({"1.in": f"5 {number}"})
        ran = project.run(name, "--debug")
        line = BODY_LINE + header.count("\n") + number
        is_in_header = kind in ("stack overflow", "missing return")
        assert place_of(ran) == (kind, name, BEFORE_LINE if is_in_header else line)
        found.append(ran.only["debug"])
    return found


@slow
def test_faults_in_c(project):
    needs.sanitizers("c")
    header = "int a[5], *volatile p; void f(int x) { if (x) f(x + 1); putchar(x); }"
    faults = [
        ("p = malloc(8); free(p); *p = n;", "use after free"),
        ("a[n] = m;", "index out of range"),
        ('printf("%d", m / (n - 5));', "division by zero"),
        ("assert(n < m);", "failed assertion"),
        ("*p = n;", "null pointer"),
        ("f(n);", "stack overflow"),
        # The report must be found behind more than is kept of standard error.
        ('for (n = 0; n < 100; n++) fprintf(stderr, "%5000d", n); assert(!n);', "failed assertion"),
    ]
    freed, *_ = debug_each(project, "a.c", header, faults)
    assert freed["message"] == "use after free: a write of 4 bytes"
    assert [line["note"] for line in freed["lines"]] == ["", "freed at", "allocated at"]


def test_faults_in_cpp(project):
    needs.sanitizers("cpp")
    header = "int f(int x) { if (x < 0) return 1; }\n#include <vector>"
    faults = [
        ('std::vector<int> v(n); v.reserve(99); printf("%d", v[n]);', "index out of range"),
        ("m = f(n);", "missing return"),
        ("std::vector<int>().pop_back();", "empty container"),
        ("std::vector<int>().at(n);", "uncaught exception"),
        ("std::vector<int> v(n); auto it = v.begin(); v.resize(99); m = *it;", "invalid iterator"),
    ]
    index, *_ = debug_each(project, "a.cpp", header, faults)
    assert "index 5, but container only holds 5 elements" in index["message"]


@pytest.mark.parametrize(
    ("trace", "kind", "detail", "lines"),
    [
        (
            'Exception in thread "main" java.lang.RuntimeException: x\n\tat A.main(A.java:9)\n'
            "Caused by: java.lang.ArithmeticException: / by zero\n\tat A.f(A.java:3)\n",
            *("ArithmeticException", "/ by zero", [3]),
        ),
        ("thread 'main' panicked at 'it's bad', a.rs:2:5\n", "panic", "it's bad", [2]),
        ("thread 'main' panicked at a.rs:2:5:\nit's bad\n", "panic", "it's bad", [2]),
        ("thread 'main' has overflowed its stack\n", "stack overflow", "", []),
        (
            "An unhandled exception occurred at $01:\nEInOutError: Bad\n  $01 line 4 of a.pas\n",
            *("EInOutError", "Bad", [4]),
        ),
        ("\nUnhandled Exception:\nSystem.FormatException: Bad\n", "FormatException", "Bad", []),
    ],
    ids=["chained", "old rust", "rust", "rust's stack", "pascal", "mono"],
)
def test_a_trace_is_known_by_its_form(trace, kind, detail, lines):
    fault = find_fault(trace)
    assert (fault.kind, fault.detail, [one.line for one in fault.frames]) == (kind, detail, lines)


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
    needs.sanitizers("c")
    grader = "int add(int);\nint main(int count, char **args) { return add(count); }"
    project.problem("grader: {c: grader.c}", {}, {"grader.c": grader})
    project.write({"mine.c": "int add(int n) {\n return 1 << 40 * n; }"})
    ran = project.run("sum", "mine.c", "--debug")
    assert place_of(ran) == ("invalid shift", "mine.c", 2)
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
    ran = project.run("guess", "mine.c", "--debug", "--test", "samples/1")
    assert place_of(ran) == ("index out of range", "mine.c", 4)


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
