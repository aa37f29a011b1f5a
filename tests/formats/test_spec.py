import zipfile

import jsonschema
import pytest
import yaml
from formats.reading import read_problem, read_refusal, read_tests

from checkers.comparisons import COMPARISONS
from judge.model import Problem
from judge.problems.native import spec as native
from judge.problems.native.groups import GROUP_KEYS
from judge.problems.native.solutions import EXPECTABLE
from judge.problems.native.spec import with_tools
from judge.problems.native.tasks import HANDOUT_KEYS, IO_KEYS
from judge.problems.native.testlist import parse_gen_option
from judge.problems.workspace import Workspace
from support.project import SUM
from support.shipped import ROOT

GENERATORS = """
    from judge.generators import generator
    @generator
    def pair(rng, a=1, b=2): yield a, b
    @generator
    def other(rng): yield 0, 0
"""

MISTAKES = [
    ("tests: [data/*.in]\nlimit: {time: 1s}", 2, "unknown key limit", "did you mean limits?"),
    ("tests: [data/*.in]\nChecker: lines", 2, "unknown key Checker", "did you mean checker?"),
    ("name: a\ntests: [data/*.in]\nname: b", 3, "the key name is repeated", "first on line 1"),
    ("tests: [data/*.in]\nlimits:\n  time: 2", 3, "2 has no unit", "2s or 500ms"),
    ("tests: [data/*.in]\nlimits:\n  memory: 256", 3, "256 has no unit", "256MiB"),
    ("tests: [data/*.in]\nlimits: {time: 0s}", 2, "outside the range", "1ms"),
    ("tests: [data/*.in]\nlimits: {time:2s}", 2, "unknown key time:2s", "put a space after the colon"),
    ("tests: [data/*.in]\nlimits: {languages: {pyton: 4s}}", 2, "unknown key pyton", "did you mean python?"),
    ("tests: [data/*.in]\nlimits: 2s", 2, "limits must be key: value pairs", "'2s'"),
    ("tests: [data/*.in]\nchecker: token", 2, "unknown checker token", "did you mean tokens?"),
    ("tests: [data/*.in]\nchecker: float", 2, "needs a tolerance", "{float: 1e-6}"),
    ("tests: [data/*.in]\nchecker: {float: nan}", 2, "nan is not a number", ""),
    ("tests: [data/*.in]\nchecker: generator.py", 2, "there is no checker", "did you mean generators.py?"),
    ("tests: [data/*.in]\nio: {input: ../x}", 2, "../x cannot be used", "plain file name"),
    ("tests:\n  - data/*.in\n  - data/*.txt", 3, "the pattern data/*.txt matches no file", "holds 1.ans, 1.in"),
    ("tests:\n  - date/*.in", 2, "matches no file", "did you mean data?"),
    ("tests:\n  - data/3.in", 2, "there is no file problems/sum/data/3.in", "did you mean"),
    ("tests:\n  - *.in", 2, "not valid YAML", "in quotes"),
    ("tests:\n\t- data/*.in", 2, "not valid YAML", "not tabs"),
    ("tests:\n  - generator.py pair", 2, "there is no generator", "did you mean generators.py?"),
    ("tests:\n  - generators.py pair a={1...3}", 2, "cannot read {1...3}", "{1..9}"),
    ("tests:\n  - generators.py pair a={1,2", 2, "do not pair up", ""),
    ("tests: [data/*.in]\nsolutions:\n  sun.py: AC", 3, "there is no solution", "did you mean sum.py?"),
    ("tests: [data/*.in]\nsolutions:\n  sum.py: TL", 3, "unknown verdict TL", "did you mean TLE?"),
    ("tests: [data/*.in]\nsolutions:\n  sum.py:", 3, "no verdict is given", "main, AC, WA"),
    ("groups:\n  small: {tests: [data/1.in]}\n  big: {needs: [smal], tests: [data/2.in]}", 3, "not a group above it", "did you mean small?"),
    ("groups:\n  small: {tests: [data/1.in]}\nsolutions:\n  sum.py: {smal: AC}", 4, "unknown key smal", "did you mean small?"),
    ("groups:\n  a: {tests: [data/1.in]}\ntests: [data/2.in]", 3, "both tests and groups", ""),
    ("tests: [data/*.in]\n---\nname: b", 3, "a second YAML document", ""),
]  # fmt: skip
MISTAKES_IN_BUILDING = [
    ("tests:\n  - generators.py pear", 2, "there is no generator pear", "did you mean pair?"),
    ("tests:\n  - generators.py pair c=1", 2, "pair does not take 'c=1'", "a=... b=..."),
    ("tests:\n  - generators.py pair", 2, "no main solution", "solve.py: main"),
]  # fmt: skip

LAUGHS = "a0: &a0 [x, x]\n" + "".join(
    f"a{i + 1}: &a{i + 1} [{f'*a{i}, ' * 9}]\n" for i in range(20)
)
TOO_BIG = {
    "size": ("# " + "x" * 2_000_000, "limit of 1 MiB"),
    "nesting": ("tests: " + "[" * 500, "limit of 32 levels"),
    "aliases": (LAUGHS, "limit of 500,000 values"),
    "recursive alias": ("tests: &a [*a]", "there is no anchor &a"),
    "braces": ("tests:\n  - generators.py pair a={1..1e30} b={1..999}", "limit of 100,000 tests"),
}


@pytest.mark.parametrize(
    ("spec", "line", "cause", "fix"), MISTAKES, ids=[each[2] for each in MISTAKES]
)
def test_a_mistake_gets_its_line_its_cause_and_a_fix(project, spec, line, cause, fix):
    project.problem(spec, files={"generators.py": GENERATORS})
    refusal = read_refusal("sum")
    assert refusal.startswith(f"problems/sum/problem.yaml:{line}: ")
    assert cause in refusal
    assert fix in refusal


@pytest.mark.parametrize(("spec", "line", "cause", "fix"), [MISTAKES[0], *MISTAKES_IN_BUILDING])
def test_a_command_shows_the_line_the_cause_and_the_fix(project, spec, line, cause, fix):
    project.problem(spec, files={"generators.py": GENERATORS})
    ran = project.judge("run")
    assert (ran.code, ran.out) == (2, "")
    assert f"problems/sum/problem.yaml:{line}: " in ran.err
    assert cause in ran.err
    assert fix in ran.err


@pytest.mark.parametrize("kind", TOO_BIG)
def test_a_spec_past_a_limit_is_refused(project, kind):
    spec, limit = TOO_BIG[kind]
    project.problem(files={"problem.yaml": spec, "generators.py": GENERATORS})
    assert limit in read_refusal("sum")


def test_a_source_past_the_limit_is_refused(project):
    project.problem(solutions={"sum.py": SUM, "big.py": "#" * 5_000_000})
    assert "limit of 4 MiB" in project.judge("run", "sum", "solutions/sum/big.py").err
    assert project.run().verdicts == {"big.py": "SKIP", "sum.py": "AC"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_files_as_windows_saves_them(project, encoding):
    def saved(text):
        return text.replace("\n", "\r\n").encode(encoding)

    source = "# Сумма двух чисел\nimport sys\nassert sys.stdin.buffer.read() == b'1 2\\n'\nprint('Ответ: три')\n"
    spec = "name: Сумма двух чисел\ntests: [data/*.in]\nlimits: {time: 2 S, memory: 64 mb}\nsolutions: {SUM.PY.txt: ac}\n"
    project.write(
        {"problems/sum/Problem.yml": saved(spec), "solutions/sum/SUM.PY.txt": saved(source)}
    )
    project.write(
        {
            "problems/sum/data/1.IN": "1 2".encode(encoding),
            "problems/sum/data/1.OUT": "Ответ: три\r\n",
        }
    )
    ran = project.run()
    assert (ran.code, ran.only["verdict"]) == (0, "AC")
    assert "Сумма двух чисел" in ran.err


def test_generator_lines_expand_and_are_named(project):
    spec = """
        tests:
          - generators.py pair a={1, 5} b={0..10..10}
          - generators.py pair a=1 b=0
          - echo.py {2..1} {seed}
        solutions: {sum.py: main}
    """
    echo = "import sys\nprint(*sys.argv[1:], end='\\r\\n')"
    project.problem(spec, files={"generators.py": GENERATORS, "echo.py": echo})
    names = [test.name for test in read_problem("sum").tests]
    assert names == [
        "pair-a=1-b=0",
        "pair-a=1-b=10",
        "pair-a=5-b=0",
        "pair-a=5-b=10",
        "echo-2",
        "echo-1",
    ]
    assert project.judge("generate", "sum", "--out", "out").code == 0
    assert (project.folder / "out/pair-a=5-b=10.ans").read_bytes() == b"15\n"
    assert (project.folder / "out/echo-1.in").read_bytes() == b"1 986932240\n"


def test_a_bare_folder_needs_no_spec(project):
    files = {
        "t/10.in": "1 2",
        "t/10.out": "3",
        "t/9.IN": "2 2\r\n",
        "t/9.ans": "4",
        "t/more/a.in": "0 0",
        "t/more/a.ans": "0",
    }
    project.write({**files, "t/._9.in": "litter", "t/notes.md": ""})
    with zipfile.ZipFile("tests.zip", "w") as archive:
        for name in files:
            archive.write(name)
    for problem in ("t", "tests.zip"):
        assert [*read_tests(problem).items()] == [
            ("9", (b"2 2\n", b"4\n")),
            ("10", (b"1 2\n", b"3\n")),
            ("more/a", (b"0 0\n", b"0\n")),
        ]


@pytest.mark.parametrize(
    ("stray", "message"),
    [("2.in", "t/2.in: this test has no answer"), ("2.ans", "t/2.ans: this answer has no input")],
)
def test_a_bare_folder_drops_no_test_silently(project, stray, message):
    project.write({"t/1.in": "1 2", "t/1.ans": "3", f"t/{stray}": "1"})
    assert message in read_refusal("t")


def test_the_schema_knows_what_the_reader_knows(project):
    schema = project.judge("schema").json
    fields = schema["properties"]
    assert set(fields) == set(native.KEYS)
    assert set(fields["limits"]["properties"]) == set(native.LIMIT_KEYS)
    assert set(fields["io"]["properties"]) == set(IO_KEYS)
    assert set(fields["handout"]["properties"]) == set(HANDOUT_KEYS)
    assert set(fields["groups"]["additionalProperties"]["properties"]) == set(GROUP_KEYS)
    assert schema["definitions"]["verdict"]["enum"] == list(EXPECTABLE)
    names, _, keyed, _ = fields["checker"]["anyOf"]
    for name, checker in COMPARISONS.items():
        assert (name in names["enum"]) == (checker.tolerance != "required")
        assert (name in keyed["properties"]) == (checker.tolerance != "none")
    for spec in [*ROOT.glob("problems/*/problem.yaml"), *ROOT.glob("judge/**/problem.yaml")]:
        jsonschema.validate(yaml.safe_load(spec.read_text()), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"tests": ["a.in"], "limits": {"time": 2}}, schema)


def test_a_flag_s_program_is_found_in_the_workspace_from_another_folder(tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    for name in ("v.py", "gen.py", "here/check.py"):
        (tmp_path / name).write_text("pass\n")
    monkeypatch.chdir(tmp_path / "here")
    programs, empty = Workspace(tmp_path).programs, Problem("p", "", "p", (), ())
    problem = with_tools(empty, {"validator": "{icpc: v.py}", "checker": "check.py"}, programs)
    assert problem.validators[0].program.entry == "v.py"
    assert problem.task.checker.program.entry == "check.py"
    assert parse_gen_option(programs, "gen.py 5", empty).generator.program.entry == "gen.py"
