"""Small Polygon packages. Their programs follow testlib's conventions without its header."""

import shutil

import pytest
from formats.reading import list_groups, read_problem, read_refusal, read_remarks

from judge.model import FileIO
from support import needs
from support.project import PRODUCT, SUM

CHECKER = "import sys\nout, ans = (open(path).read().split() for path in sys.argv[2:4])\nsys.exit(out != ans)"
SMALL_ONLY = "a, b = map(int, input().split())\nprint(a + b if a < 10 else 0)"
TESTS = """
    <tests>
      <test method="manual" sample="true" {0}/>
      <test method="generated" cmd="echo 1 2" {1}/>
      <test method="generated" cmd="echo 3 4" {2}/>
      <test method="generated" cmd="many" from-file="4" {3}/>
    </tests>
"""


def write(project, tests=None, solutions=None, judging="", files=None, assets=""):
    tests = tests or TESTS.format(*[""] * 4)
    solutions = {"main.py": ("main", SUM)} | (solutions or {})
    listed = (
        f'<solution tag="{tag}"><source path="solutions/{name}"/></solution>'
        for name, (tag, _) in solutions.items()
    )
    xml = f"""<?xml version="1.0" encoding="utf-8" standalone="no"?>
    <problem short-name="sum">
      <names><name language="russian" value="Сумма"/></names>
      <judging {judging}>
        <testset name="pretests"><test-count>0</test-count></testset>
        <testset name="tests">
          <time-limit>500</time-limit><memory-limit>134217728</memory-limit>
          <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
          {tests}
        </testset>
      </judging>
      <files><executables>
        <executable><source path="files/echo.py"/><binary path="files/echo.exe"/></executable>
        <executable><source path="files/many.py"/></executable>
      </executables></files>
      <assets>
        <checker type="testlib"><source path="files/check.py"/><testset><test-count>9</test-count></testset></checker>
        <validators><validator><source path="files/val.py"/></validator></validators>
        <solutions>{"".join(listed)}</solutions>{assets}
      </assets>
    </problem>"""
    own = {
        "problem.xml": xml,
        "tests/01": "2 2\r\n",
        "files/echo.py": "import sys; print(*sys.argv[1:])",
        "files/many.py": "print(50, 50, file=open('4', 'w'))",
        "files/check.py": CHECKER,
        "files/val.py": "import sys; sys.exit(b'\\r' in sys.stdin.buffer.read() or sys.argv[1:3] != ['--testset', 'tests'])",
        **{f"solutions/{name}": text for name, (_, text) in solutions.items()},
    }
    project.write({f"pkg/{name}": text for name, text in (own | (files or {})).items()})


def test_a_checkers_points_with_no_full_marks_are_refused(project):
    checker = "def quitp(points):\n    exit(7)\nquitp(10)"
    write(project, TESTS.format(*['points="0.0"'] * 4), files={"files/check.py": checker})
    assert "every test is worth 0" in read_refusal("pkg")


def test_a_python_grader_finds_an_upload_of_any_name(project):
    write(project, solutions={"main.py": ("main", "def add(a, b):\n    return a + b\n")})
    resource = '<file for-types="python.*" path="files/__main__.py"><assets><asset name="solution"/></assets></file>'
    xml = project.folder / "pkg/problem.xml"
    xml.write_text(xml.read_text().replace("<files>", f"<files><resources>{resource}</resources>"))
    project.write(
        {
            "pkg/files/__main__.py": "import solution\nprint(solution.add(*map(int, input().split())))",
            "class/leeann_101_9001_sum.py": "def add(a, b):\n    return b + a\n",
            "class/leeann_101_9002_sum.c": "int main() {}",
        }
    )
    assert project.grade("--problem", "pkg", "--count", "last").totals == {"leeann": 100}


def test_a_standard_package_is_built_from_its_sources(project):
    solutions = {
        "product.py": ("wrong-answer", PRODUCT),
        "crashes.py": ("rejected", "1 / 0"),
        "quick.py": ("time-limit-exceeded", SUM),
        "either.py": ("time-limit-exceeded-or-accepted", SUM),
        "draft.py": ("do-not-run", "?"),
    }
    write(project, solutions=solutions)
    ran = project.run(shutil.make_archive("sum-3$linux", "zip", "pkg"))
    assert {name: (each["verdict"], each["as_expected"]) for name, each in ran.by_name.items()} == {
        "main.py": ("AC", True),
        "product.py": ("WA", True),
        "crashes.py": ("RE", True),
        "quick.py": ("AC", False),
        "either.py": ("AC", True),
        "draft.py": ("SKIP", None),
    }
    assert "Сумма  4 tests, 0.5 s, 128 MiB" in ran.err
    assert "the testset pretests is not judged" in ran.err


@pytest.mark.parametrize(
    ("described", "groups"),
    [
        ("", [("a", "1 2", 10, "each"), ("b", "3 4", 90, "each")]),
        (
            '<group name="a" points-policy="complete-group"/><group name="b" points-policy="complete-group"/>',
            [("a", "1 2", 10, "all"), ("b", "3 4", 90, "all")],
        ),
        (
            '<group name="b" points-policy="each-test"><dependencies><dependency group="a"/></dependencies></group>',
            [("a", "1 2", 10, "each"), ("b", "3 4", 90, "each", "a")],
        ),
    ],
)
def test_groups_points_and_dependencies(project, described, groups):
    tests = TESTS.format(
        'group="a"', 'group="a" points="10.0"', 'group="b" points="30"', 'group="b" points="60"'
    )
    write(project, f"{tests}<groups>{described}</groups>")
    problem = read_problem("pkg")
    assert list_groups(problem) == groups
    if not described:
        assert [group.weights for group in problem.groups] == [
            {"1": 0, "2": 10},
            {"3": 30, "4": 60},
        ]


def test_a_checkers_points_are_the_tests_own(project):
    checker = "import sys\nprint('points', open(sys.argv[2]).read(), file=sys.stderr)\nsys.exit(7)"
    write(project, TESTS.format(*['points="100"'] * 4), files={"files/check.py": checker})
    assert project.run("pkg").only["score"] == 4 + 3 + 7 + 100


def test_named_files(project):
    write(project, judging='input-file="input.txt" output-file="output.txt"')
    problem = read_problem("pkg")
    assert {test.rules.task.io for test in problem.tests} == {FileIO("input.txt", "output.txt")}


def test_an_interactor_beside_an_empty_checker(project):
    talk = "import sys\na, b = map(int, open(sys.argv[1]).read().split())\nsys.exit(int(input(f'{a} {b}\\n')) != a + b)"
    assets = '<interactor><source path="files/talk.py"/></interactor>'
    write(
        project,
        None,
        {"product.py": ("wrong-answer", PRODUCT)},
        "",
        {"files/check.py": "", "files/talk.py": talk},
        assets,
    )
    assert project.run("pkg").verdicts == {"main.py": "AC", "product.py": "WA"}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"judging": 'run-count="2"'}, "run-count"),
        ({"judging": 'input-file="../in"'}, "write a plain file name"),
        ({"files": {"files/check.py": ""}}, "has no checker"),
        ({"tests": "<test-count>2</test-count>"}, "there is no file pkg/tests/02"),
        ({"tests": '<tests><test/><test cmd="gone 1"/></tests>'}, "no generator gone"),
        ({"files": {"problem.xml": "<problem>"}}, "not valid XML"),
        ({"files": {"problem.xml": '<!DOCTYPE p [<!ENTITY a "b">]><problem/>'}}, "entities"),
    ],
)
def test_refusals(project, change, message):
    write(project, **change)
    assert message in read_refusal("pkg")


ECHOING_CHECKER = """
import sys
status, *words = open(sys.argv[2]).read().split()
print(*words, file=sys.stderr)
sys.exit(int(status))
"""
TWO_GROUPS = (
    '<tests><test group="1" points="10"/><test group="2" points="90" cmd="echo 1"/></tests>'
)


def change_xml(project, old, new):
    xml = project.folder / "pkg/problem.xml"
    assert old in xml.read_text()
    xml.write_text(xml.read_text().replace(old, new))


@pytest.mark.parametrize(
    ("is_percent", "ending", "verdict", "score"),
    [
        ("true", "7 points 100", "AC", 100),
        ("true", "7 points 50", "PA", 50),
        ("true", "7 points 101", "JE", None),
        ("false", "7 points 5", "PA", 10),
        ("true", "100 partially correct (100)", "PA", 50),
        ("false", "200 partially correct (200)", "AC", 100),
    ],
)
def test_the_scale_of_a_checkers_points(project, is_percent, ending, verdict, score):
    write(
        project,
        TWO_GROUPS,
        {"main.py": ("main", f"print({ending!r})")},
        f'treat-points-from-checker-as-percent="{is_percent}"',
        {"files/check.py": ECHOING_CHECKER},
    )
    judged = project.run("pkg").only
    assert (judged["verdict"], judged["score"]) == (verdict, score)


def test_only_a_checker_that_asks_for_its_group_is_told(project):
    lenient = "import sys\nsys.exit(sys.argv[sys.argv.index('--group') + 1] != '1')"
    solutions = {"main.py": ("main", "print(1)")}
    write(project, TWO_GROUPS, solutions, files={"files/check.py": lenient})
    assert project.run("pkg").only["score"] == 10
    like_old_testlib = "import sys\nsys.exit(0 if len(sys.argv) == 4 else 3)"
    write(project, TWO_GROUPS, solutions, files={"files/check.py": like_old_testlib})
    assert project.run("pkg").only["score"] == 100


def test_the_declared_standard_of_cpp_is_used(project):
    needs.language("cpp")
    kinds = {"cpp.g++14": 2014, "cpp.g++17": 2017, "cpp.gcc14-64-msys2-g++23": 2021}
    source = '#include <cstdio>\nint main() {{ std::printf("%d", __cplusplus / 100 >= {0} && __cplusplus / 100 < {0} + 3 ? 4 : 0); }}'
    solutions = {f"{year}.cpp": ("accepted", source.format(year)) for year in kinds.values()}
    write(project, "<tests><test/></tests>", solutions)
    for kind, year in kinds.items():
        change_xml(project, f'{year}.cpp"', f'{year}.cpp" type="{kind}"')
    assert list(project.run("pkg").verdicts.values()) == ["AC"] * 4


def test_a_tag_for_one_group(project):
    write(project, TWO_GROUPS, {"main.py": ("main", "print(1)")})
    tags = '<extra-tags><extra-tag group="2" tag="wrong-answer"/></extra-tags>'
    change_xml(project, "</solution>", f"{tags}</solution>")
    ran = project.judge("run", "pkg")
    assert (ran.code, "expected WA or PA on 2" in ran.out) == (1, True)


@pytest.mark.parametrize(
    ("old", "new", "read", "message"),
    [
        (
            "<judging ",
            '<judging twist="yes" ',
            read_refusal,
            "attribute twist of <judging> is unknown",
        ),
        (
            '<test method="manual"',
            '<test heap="1"',
            read_refusal,
            "attribute heap of <test> is unknown",
        ),
        (
            "<time-limit>",
            "<idleness>1</idleness><time-limit>",
            read_refusal,
            "<idleness> of <testset>",
        ),
        (
            '<checker type="testlib"',
            '<checker type="ejudge"',
            read_refusal,
            'type="ejudge" on <checker>',
        ),
        (
            "<names>",
            "<mascot/><names>",
            read_remarks,
            "<mascot> of <problem> in problem.xml is unknown",
        ),
    ],
)
def test_what_is_unknown_is_noted_or_refused(project, old, new, read, message):
    write(project)
    change_xml(project, old, new)
    assert message in read("pkg")


def test_a_test_past_the_count_is_named(project):
    write(project, files={"tests/05": "1 1", "tests/05.a": "2"})
    assert "are not used: tests/05, tests/05.a" in read_remarks("pkg")
