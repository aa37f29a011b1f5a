"""--save changes a spec by one insertion, however that is written or encoded."""

from contextlib import ExitStack
from pathlib import Path

import pytest

from judge import model
from judge.errors import UsageError
from judge.problems.native import saving
from judge.problems.native.testlist import would_match
from judge.problems.workspace import Workspace
from judge.store import Store

NEW = "tests/new.in"
EDITS = [
    (
        "# Сумма двух чисел, которые даны\ntests:\n  - data/1.in  # first\n  - data/2.in  # last\n\n# below\nname: A\n",
        ("# last\n", f"# last\n  - {NEW}  # why\n"),
    ),
    ("tests:\n- data/*.in", ("*.in", f"*.in\n- {NEW}  # why\n")),
    ("name: Сумма двух чисел\ntests: [data/*.in]  # all\n", ("*.in]", f"*.in, {NEW}]")),
    ("tests: [\n  data/1.in,\n  data/2.in,\n]\n", ("2.in", f"2.in, {NEW}")),
    ("tests: data/{1,2}.in\n", ("data/{1,2}.in", f'["data/{{1,2}}.in", {NEW}]')),
    (
        "groups:\n  a: {tests: &all [data/*.in]}\n  b: {tests: *all, points: 5}\n",
        ("*all", f"[*all, {NEW}]"),
    ),
    (
        "groups:\n  a: {tests: [data/1.in]}\n  b:\n    tests:\n      - data/2.in\n    points: 5\n",
        ("2.in\n", f"2.in\n      - {NEW}  # why\n"),
    ),
]


def save(group=""):
    store = Store(Path(".judge"))
    workspace = Workspace(Path(), store=store)
    files = store.add(b"5 5\n"), store.add(b"10\n")
    case = model.Case(model.Test("new", *files, ""), *files)
    saving.save(store, workspace.read_problem("sum", ExitStack()), case, "why", group)
    return {
        test.name: (test.input, test.answer) == files
        for test in workspace.read_problem("sum", ExitStack()).tests
    }


@pytest.mark.parametrize(
    ("encoding", "newline"),
    [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1251", "\r\n")],
)
@pytest.mark.parametrize(("spec", "change"), EDITS)
def test_only_the_new_line_is_added(project, spec, change, encoding, newline):
    project.problem(files={"problem.yaml": spec.replace("\n", newline).encode(encoding)})
    for _ in range(2):
        assert save() == {"data/1": False, "data/2": False, "tests/new": True}
        expected = spec.replace(*change).replace("\n", newline).encode(encoding)
        assert Path("problems/sum/problem.yaml").read_bytes() == expected


def test_a_bare_folder_takes_the_two_files(project):
    project.write({"problems/sum/1.in": "1 1\n", "problems/sum/1.ans": "2\n"})
    assert save() == {"1": False, "new": True}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        (" &all [data/*.in]  # both", f" [&all [data/*.in], {NEW}]  # both"),
        (" &all data/{1,2}.in", f' [&all "data/{{1,2}}.in", {NEW}]'),
        (
            " &all  # both\n    - data/1.in  # first\n\n    - data/2.in  # last",
            "\n    - &all  # both\n      - data/1.in  # first\n\n      - data/2.in  # last"
            f"\n    - {NEW}  # why",
        ),
        (
            " &all\n      - input: data/*.in\n        answer: data/*.ans",
            "\n      - &all\n        - input: data/*.in\n          answer: data/*.ans"
            f"\n      - {NEW}  # why",
        ),
        (" &all >-\n      data/*.in", f' [&all "data/*.in", {NEW}]'),
        (
            "\n      - &all\n        - data/*.in",
            f"\n      - &all\n        - data/*.in\n      - {NEW}  # why",
        ),
    ],
)
def test_a_list_that_an_anchor_shares_grows_in_one_group_only(project, old, new, newline):
    def spell(tests):
        spec = f"groups:\n  a:\n    tests:{tests}\n    points: 1\n  b: {{tests: *all, points: 5}}\n"
        return spec.replace("\n", newline).encode("utf-8-sig")

    project.problem(files={"problem.yaml": spell(old)})
    save("a")
    assert Path("problems/sum/problem.yaml").read_bytes() == spell(new)
    a, b = Workspace(Path()).read_problem("sum", ExitStack()).groups
    assert (a.tests, b.tests) == (("data/1", "data/2", "tests/new"), ("data/1", "data/2"))


@pytest.mark.parametrize("group", ["a", "b"])
def test_a_group_that_an_anchor_shares_is_refused_with_nothing_changed(project, group):
    spec = "groups:\n  a: &same {tests: [data/*.in], points: 5}\n  b: *same\n"
    project.problem(spec)
    with pytest.raises(UsageError, match="the test is not saved"):
        save(group)
    assert Path("problems/sum/problem.yaml").read_text() == spec
    assert not Path("problems/sum/tests").exists()


def test_a_saved_test_that_was_edited_is_never_replaced(project):
    project.problem(files={NEW: "5 5\n", "tests/new.ans": "ten\n"})
    assert "tests/new" in save()
    assert Path("problems/sum/tests/new.ans").read_text() == "ten\n"
    project.write({f"problems/sum/{NEW}": "6 6\n"})
    with pytest.raises(UsageError, match="another file has its name"):
        save()
    assert Path("problems/sum", NEW).read_text() == "6 6\n"


@pytest.mark.parametrize(
    ("line", "matches"),
    [
        *(
            (line, True)
            for line in ("*/*.in", "**/*.IN", ".", "{data,tests}/n*", "../p/*/*", "../link/*/*")
        ),
        *((line, False) for line in ("*.in", "data", "tests/a*.in", "gen.py {1..3} {seed}")),
    ],
)
def test_a_pattern_is_matched_against_a_file_that_is_not_there_yet(project, line, matches):
    project.write({"p/data/1.in": ""})
    Path("link").symlink_to("p")
    assert would_match(Path("p"), line, Path("p", NEW)) == matches
