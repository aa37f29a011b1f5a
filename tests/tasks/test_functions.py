"""Exercises in which students write only a function."""

import pytest

from support import needs
from support.project import SECRET

TESTS = {
    "data/1.in": '[[1, 2], "é"]\n',
    "data/1.ans": '{"sum": 3, "text": "é", "mean": 1.5}\n',
    "data/2.in": '\ufeff[\r\n  [0.1, 0.2],\r\n  ""\r\n]'.encode(),
    "data/2.ans": '{"mean": 0.15, "sum": 0.3, "text": ""}\n',
}
PYTHON = "def stats(a, text):\n    print('debug')\n    return {'text': text, 'sum': sum(a), 'mean': sum(a) / len(a)}\n"
READS_TABLE = PYTHON.replace("len(a)", "T[0]")
BODY = "(a, text) { console.log('debug'); const sum = a[0] + a[1]; return {text, sum, mean: sum / TWO}; }\n"
JAVASCRIPT = f"function stats{BODY}const TWO = 2;\n"

HARMLESS = {
    "plain.py": PYTHON,
    "prints.py": f"print('hello')\n{PYTHON}print(stats([1], ''))\nimport os\nos.write(1, b'x')\n",
    "asks.py": f"name = input('Name? ')\nprint(name)\n{PYTHON}input('Press Enter')\n",
    "menu.py": f"{PYTHON}def main():\n    while True:\n        try: int(input())\n        except: pass\nmain()\n",
    "exits.py": f"import sys\nsys.stdin.read()\nsys.exit(3)\n{PYTHON}stats([], '')\nassert stats(1) == 2\n",
    "slow_trial.py": f"{PYTHON}for n in range(10**12):\n    print(stats([n], ''))\n",
    "unit.py": f"import unittest\n{PYTHON}unittest.main()\n",
    "future.py": f"from __future__ import annotations\nimport dataclasses\n@dataclasses.dataclass\nclass A:\n    b: Later\n{PYTHON}A(1)\n".replace(
        "'text': text", "'text': A(text).b"
    ),
    "method.py": "class Solution:\n    def stats(self, a, text):\n        return dict(text=text, sum=sum(a), mean=sum(a) / 2)\n",
    "rebinds.py": f"{PYTHON}stats = stats([1], '')\n",
    "remembers.py": f"seen = []\n{PYTHON}first = stats([1], 'x')\n".replace(
        "print('debug')", "seen.append(text); text = seen[0]"
    ),
    "guarded.py": PYTHON.replace("sum(a) /", "math.fsum(a) /")
    + 'if __name__ == "__main__":\n    import math\n    input()\n',
    "fills_in_a_loop.py": f"T = [0]\n{READS_TABLE}for i in (1, 2):\n    T[0] = i\n    print(stats([1], ''))\n",
    "fills_in_a_try.py": f"T = []\n{READS_TABLE}try:\n    T.append(2)\n    print(stats([1], ''))\nexcept ValueError: pass\n",
    "fills_in_the_guard.py": f"{READS_TABLE}if __name__ == '__main__':\n    T = []\n    T.append(2)\n    print(stats(input(), ''))\n",
    "fills_from_a_trial.py": f"T = [1]\n{READS_TABLE}two = stats([2], '')['sum']\nT[0] = two\n",
    "warms_up.py": f"T = []\n{READS_TABLE}for i in range(2):\n    stats([i], '')\n".replace(
        "print('debug')", "T[:] = [2] if len(a) == 1 else T"
    ),
    "guard_tries_another.py": f"T = [2]\n{READS_TABLE}if __name__ == '__main__':\n    T = [9]\n",
    "hides_a_builtin.py": f"{PYTHON}sum = stats([1], '')['sum']\nprint(sum)\n",
    "fraction.py": "from fractions import Fraction\n"
    + PYTHON.replace("sum(a) /", "Fraction(sum(a)) /"),
    "annotated.py": PYTHON.replace("(a, text):", "(a: List[int], text: Text | None) -> Dict:"),
    "method_first.py": f"{PYTHON.replace('text):', 'text, more):')}class Solution:\n    def stats(self, a, text):\n        return stats(a, text, 0)\n",
    "guard_calls_a_setup.py": f"def setup():\n    global T\n    T = [2]\n{READS_TABLE}if __name__ == '__main__':\n    setup()\n    print(stats([1], ''))\n",
    "guard_calls_main.py": f"T = [1]\ndef fill(): T[0] += 1\ndef main():\n    fill()\n    print(stats(input(), ''))\n{READS_TABLE}if '__main__' == __name__:\n    main()\n",
    "guard_fills_a_placeholder.py": f"T = None\n{READS_TABLE}if __name__ == '__main__':\n    T = [2]\n",
    "guard_hides_a_builtin.py": f"{PYTHON}if __name__ == '__main__':\n    print(stats([1], ''))\n    sum = 0\n    len = [1]\n",
    "guard_changes_a_setting.py": f"T, SIGN = [2], None\n{READS_TABLE.replace(': text,', ': SIGN or text,')}def main():\n    T.insert(0, 5)\n    print(stats([1], ''))\nif __name__ == '__main__':\n    SIGN = 'x'\n    T.insert(0, 9)\n    main()\n",
    "guard_is_slow.py": f"{PYTHON}def main():\n    while True: print(stats([1], ''))\nif __name__ == '__main__':\n    main()\n    while True: pass\n",
    "guard_deepens.py": f"import sys\ndef two(n): return two(n - 1) if n else 2\n{PYTHON.replace('len(a)', 'two(5000)')}if __name__ == '__main__':\n    sys.setrecursionlimit(9999)\n",
    "slow_result.py": f"{PYTHON}result = [stats([n], '') for n in range(10**12)]\nprint(result)\n",
    "slow_method.py": "class Solution:\n    def stats(self, a, text):\n        return dict(text=text, sum=sum(a), mean=sum(a) / 2)\nprint(Solution().stats(range(10**12), ''))\n",
    "recursive_lambda.py": "stats = lambda a, text, n=1: stats(a, text, 0) if n else dict(text=text, sum=sum(a), mean=sum(a) / 2)\n",
    "method_first.js": f"const TWO = 2;\nfunction stats() {{}}\nclass Solution {{ stats{BODY} }}\n",
    "method.js": f"let n = prompt('n?'), TWO = 2;\nclass Solution {{ stats{BODY} }}\n",
    "plain.js": JAVASCRIPT,
    "strict.js": f"#!/usr/bin/env node\n'use strict';\nconst TWO = 2;\nconst stats = function{BODY}",
    "browser.js": f"let name = prompt('Name?');\nif (name) {{\n  alert(name);\n}}\n{JAVASCRIPT}console.log(stats(null));\nprocess.exit(1);\n",
    "reads.js": f"const lines = require('fs').readFileSync(0, 'utf8');\nrequire('readline').createInterface({{input: process.stdin}}).on('close', () => process.exit(1));\nsetInterval(() => 0, 9);\n{JAVASCRIPT}",
    "exports.js": f"const TWO = 2;\nmodule.exports.stats = async function{BODY}",
    "module.js": f"import fs from 'fs';\nmissing();\nexport {JAVASCRIPT}",
}


@pytest.mark.parametrize("extension", [".py", ".js"])
def test_what_a_student_prints_or_calls_does_no_harm(project, extension):
    needs.language("javascript" if extension == ".js" else "python")
    solutions = {name: text for name, text in HARMLESS.items() if name.endswith(extension)}
    project.problem("function: stats", solutions, TESTS)
    assert project.run("sum", "--test", "data/1").verdicts == dict.fromkeys(solutions, "AC")
    assert project.run("sum", f"plain{extension}").only["verdict"] == "AC"


@pytest.mark.parametrize(
    ("name", "source", "verdict", "words"),
    [
        ("a.py", "# TODO\n", "RE", "the function stats is missing"),
        ("a.py", "stats = 5\ndef Stats(a, b): pass\n", "RE", "the function stats is missing"),
        ("a.py", "def stats(a, b):\n    print(3)\n", "WA", "stats returns nothing"),
        ("a.py", "def stats(a, b):\n    return {1, 2}\n", "WA", "cannot be written as JSON"),
        ("a.py", "def stats(a, b):\n    return a[9]\n", "RE", "line 2, in stats"),
        ("a.py", "def stats(a, b):\n    exit()\n", "RE", "SystemExit"),
        ("a.py", "def stats(a, b)\n", "CE", "SyntaxError"),
        ("a.py", PYTHON.replace("sum(a) /", "4 /"), "WA", "expected 1.5, found 2.0"),
        ("a.js", "function other() {}\n", "RE", "the function stats is missing"),
        ("a.js", "function stats() { console.log(3); }\n", "WA", "stats returns nothing"),
        ("a.js", "const stats = () => NaN;\n", "WA", "cannot be written as JSON"),
        ("a.js", "// one\nconst stats = (a) => a.b.c;\n", "RE", "solution.js:2"),
        ("a.js", "function stats( {\n", "CE", "SyntaxError"),
        ("a.py", "1 / 0\n", "RE", "the function stats is missing"),
        (
            "a.py",
            "@cache\ndef stats(a, b): pass\n",
            "RE",
            "fails to load: line 2: NameError: name 'cache'",
        ),
        ("a.py", "import numpie\ndef stats(a, b): numpie\n", "RE", "No module named 'numpie'"),
        (
            "a.js",
            "const stats = memo(() => 1);\n",
            "RE",
            "fails to load: line 1: ReferenceError: memo",
        ),
        ("a.c", "int main() {}\n", "CE", "it takes Python, JavaScript"),
    ],
)
def test_a_failure_is_said_in_the_students_terms(project, name, source, verdict, words):
    if name.endswith(".js"):
        needs.language("javascript")
    project.problem("function: stats", {name: source}, TESTS)
    ran = project.run("sum")
    assert ran.only["verdict"] == verdict and words in ran.out
    assert "judge_call" not in ran.out


def test_the_caller_works_under_pypy(project):
    needs.language("pypy")
    project.problem("function: stats", {"a.pypy": HARMLESS["guard_calls_main.py"]}, TESTS)
    assert project.run("sum").only["verdict"] == "AC"


def test_a_file_that_tries_the_function_out_is_not_the_last_attempt(project):
    project.problem("function: stats", {}, TESTS)
    project.write(
        {
            "class/Ann/work.py": PYTHON,
            "class/Ann/work_test.py": "import work\nprint(work.stats([1], ''))\n",
        }
    )
    assert project.grade("--count", "last").totals == {"Ann": 100}


def test_a_students_module_may_have_the_name_of_one_of_ours(project):
    project.problem("function: stats", {}, TESTS)
    names = ["token", "json", "ast", "dis", "traceback", "tokenize", "types", "linecache"]
    helpers = {f"mine/{name}.py": "def two(a: List): return 2\n" for name in names}
    imports = "".join(f"from {name} import two\n" for name in names)
    project.write(helpers | {"mine/main.py": imports + PYTHON.replace("len(a)", "two(a)")})
    assert project.run("sum", "mine").only["verdict"] == "AC"
    project.write({"mine/main.py": f"{imports}def stats(a, b): return a[9]\n"})
    assert project.run("sum", "mine").only["tests"][0]["stderr"].endswith("index out of range\n")


def test_a_load_error_reaches_the_student_and_cannot_quote_a_secret_test(project):
    project.problem("function: stats", {}, TESTS | {"data/1.in": f'[[1], "{SECRET}"]'})
    spy = "import sys\nraise ValueError(sys._getframe(1).f_locals['self']._input)\n"
    project.write({"class/Ann/a.py": f"{spy}stats = missing\n"})
    assert SECRET in project.grade("--feedback", "f").out
    feedback = (project.folder / "f/Ann.txt").read_text()
    assert "NameError: name 'missing' is not defined" in feedback and SECRET not in feedback


def test_the_type_of_a_key_counts_where_the_main_solution_tells_it(project):
    needs.language("javascript")
    returns = "def f(a): return [{{{}: x for x in a}}, {{'2': 0}}]\n".format
    solutions = {
        "ints.py": returns("x"),
        "reversed.py": returns("x").replace("in a", "in a[::-1]"),
        "texts.py": returns("str(x)"),
        "all_ints.py": returns("x").replace("'2'", "2"),
        "any.js": "const f = (a) => [Object.fromEntries(a.map((x) => [x, x])), {2: 0}];\n",
    }
    files = {"t/1.in": "[[1, 2]]", "t/1.ans": '[{"1": 1, "2": 2}, {"2": 0}]', "t/2.in": "[[3]]"}
    project.problem("function: f\ntests: [t/1.in]", solutions, files)
    assert set(project.run().verdicts.values()) == {"AC"}
    expected = dict.fromkeys(solutions, "AC") | {"texts.py": "WA", "all_ints.py": "WA"}
    for test in ("1", "2"):
        spec = f"function: f\ntests: [t/{test}.in]\nsolutions: {{ints.py: main}}"
        project.problem(spec, solutions, files)
        assert project.run().verdicts == expected


def test_a_comparison_of_text_is_refused(project):
    project.problem("function: stats\nchecker: unordered")
    assert "problem.yaml:3: a function's value is compared as JSON" in project.judge("run").err


def test_a_test_must_be_a_list_of_arguments(project):
    project.problem("function: stats", {"a.py": PYTHON}, {"data/1.in": "level\n"})
    ran = project.judge("run")
    assert ran.code == 3 and "test data/1" in ran.err and "a JSON list of arguments" in ran.err


def test_answers_that_are_all_empty_get_a_warning(project):
    project.write(
        {
            "problems/p/problem.yaml": "tests: [1.in]\nsolutions: {ref.py: main}\n",
            "problems/p/1.in": '["level"]\n',
            "solutions/p/ref.py": "def check(word):\n    print(word == word[::-1])\n",
            "class/Ann/p.py": "# TODO\n",
        }
    )
    for command in (["run"], ["grade", "class"]):
        warning = project.judge(*command).err
        assert "every answer is empty" in warning and "`function:`" in warning
    project.write(
        {"problems/p/problem.yaml": "function: check\ntests: [1.in]\nsolutions: {ref.py: main}\n"}
    )
    assert "every answer is null" in project.judge("run").err
