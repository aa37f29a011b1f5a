"""Many tests are saved at once, with one line in the spec for each group."""

import gzip
import os
import shutil
import signal
from itertools import count
from pathlib import Path

import pytest
from formats.reading import list_groups, read_problem, read_tests
from stress.test_killed_saves import stop_at

from judge import model
from judge.errors import UsageError
from judge.problems.native.saving_many import require_room, save_tests
from judge.store import Store

pytestmark = pytest.mark.quick

DATA = {"p/data/1.in": "1 1\n", "p/data/1.ans": "2\n"}
GROUPS = "groups:\n  a:\n    tests:\n      - data/1.in\n  b:\n    tests: [data/*.in]\n"
AT_LIMIT = b"1\n" * (32 << 10)
LARGE = AT_LIMIT + b"\n"
SMALL = ("s", b"5 5\n", b"10\n")


def save(**groups):
    store = Store(Path(".judge"))

    def make_case(name, input, answer):
        files = store.add(input), store.add(answer)
        return model.Case(model.Test(name, *files, ""), *files)

    cases = {group: [make_case(*test) for test in tests] for group, tests in groups.items()}
    paths = save_tests(store, read_problem("p"), cases)
    return {group: [str(path) for path in paths[group]] for group in paths}


def snapshot():
    return {str(path): path.is_file() and path.read_bytes() for path in Path("p").rglob("*")}


def test_each_group_gets_a_folder_and_a_line(project):
    project.write(DATA | {"p/problem.yaml": GROUPS})
    before = snapshot()
    require_room(read_problem("p"), ["a", "b"])
    assert save(a=[]) == {"a": []}
    assert snapshot() == before
    assert save(a=[("z", AT_LIMIT, b"1\n"), ("y", b"1\n", LARGE)], b=[("x", LARGE, b"3\n")]) == {
        "a": ["p/hardened/a/z.in", "p/hardened/a/y.in.gz"],
        "b": ["p/hardened/b/x.in.gz"],
    }
    assert Path("p/problem.yaml").read_text() == (
        "groups:\n  a:\n    tests:\n      - data/1.in\n"
        "      - hardened/a/*.in  # made by judge harden\n"
        "  b:\n    tests: [data/*.in, hardened/b/*.in]\n"
    )
    packed = Path("p/hardened/a/y.ans.gz").read_bytes()
    assert (gzip.decompress(packed), packed[4:8]) == (LARGE, bytes(4))
    assert read_tests("p")["hardened/b/x"] == (LARGE, b"3\n")
    groups = [group[1] for group in list_groups(read_problem("p"))]
    assert groups == ["data/1 hardened/a/y hardened/a/z", "data/1 hardened/b/x"]


def test_a_saved_test_keeps_its_form_and_its_answer(project):
    project.write(DATA | {"p/problem.yaml": "tests: data/*.in\n"})
    paths = save(**{"": [SMALL, ("l", b"1\n", LARGE)]})
    assert paths == {"": ["p/hardened/s.in", "p/hardened/l.in.gz"]}
    before = snapshot()
    assert save(**{"": [("s", b"5 5\n", LARGE), ("l", b"1\n", b"1\n")]}) == paths
    with pytest.raises(UsageError, match="another file has its name"):
        save(**{"": [("new", b"1\n", b"1\n"), ("l", b"2\n", b"2\n")]})
    assert snapshot() == before


def test_no_line_is_added_if_the_groups_own_pattern_takes_the_files(project):
    project.write(DATA | {"p/problem.yaml": "tests: ['**/*.in']\n"})
    save(**{"": [SMALL, ("l", LARGE, b"1\n")]})
    assert Path("p/problem.yaml").read_text() == "tests: ['**/*.in']\n"
    assert list(read_tests("p")) == ["data/1", "hardened/l", "hardened/s"]


def test_any_group_gets_a_secret_folder_of_its_own(project):
    names = ["n <= 5", "n >= 5", "Big", "big", "samples", "..", "[*]", "é", "x" * 300]
    spec = "groups:\n" + "".join(f"  '{name}': {{tests: data/1.in}}\n" for name in names)
    project.write(DATA | {"p/problem.yaml": spec})
    paths = save(**dict.fromkeys(names, (SMALL,)))
    problem = read_problem("p")
    assert len(problem.tests) == 1 + len(names)
    assert not any(test.sample for test in problem.tests)
    for group in problem.groups:
        assert [f"p/{name}.in" for name in group.tests[1:]] == paths[group.name]


@pytest.mark.parametrize(
    ("files", "group", "message"),
    [
        ({"problem.yaml": GROUPS.replace("data/*.in", "'**/*.in'")}, "a", "group b would take"),
        ({"problem.yaml": "tests: {input: '*/*.in', answer: '*/*.out'}"}, "", "look elsewhere"),
        ({"problem.yaml": "groups:\n  a: &a {tests: data}\n  b: *a\n"}, "a", "cannot be added"),
        ({"problem.yaml": GROUPS, "hardened": ""}, "a", "cannot make this folder"),
        ({"problem.yaml": GROUPS}, "c", "has no group c"),
        ({"problem.yaml": "name: A", "data/secret/g/1.in": ""}, "", "--save cannot add"),
    ],
)
def test_a_refusal_comes_before_any_writing(project, files, group, message):
    project.write(DATA | {"p/data/1.out": "2\n"} | {f"p/{name}": files[name] for name in files})
    before = snapshot()
    with pytest.raises(UsageError, match=message):
        require_room(read_problem("p"), [group])
    with pytest.raises(UsageError, match=message):
        save(**{group: [("l", LARGE, b"1\n")]})
    assert snapshot() == before


@pytest.mark.parametrize(("folder", "spec"), [("p", {}), ("p/data/secret", {"p/problem.yaml": ""})])
def test_other_formats_get_plain_files(project, folder, spec):
    project.write({f"{folder}/1.in": "1 1\n", f"{folder}/1.ans": "2\n"} | spec)
    before = snapshot()
    assert save(**{"": [("l", LARGE, b"1\n")]}) == {"": [f"{folder}/l.in"]}
    assert snapshot() == before | {f"{folder}/l.in": LARGE, f"{folder}/l.ans": b"1\n"}


def test_what_a_killed_save_left_in_the_other_form_is_removed(project):
    left = {"p/hardened/.s.judge-writing": "", "p/hardened/s.ans.gz": gzip.compress(b"9\n")}
    project.write(DATA | left | {"p/problem.yaml": "tests: data\n"})
    save(**{"": [SMALL]})
    assert read_tests("p")["hardened/s"] == SMALL[1:]


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("spec", ["tests: data\n", "tests: '**/*.in'\n"])
def test_a_killed_save_leaves_only_whole_tests(project, spec, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)  # only the process is stopped, not the machine
    store = Store(Path(".judge"))
    whole = {"data/1": (b"1 1\n", b"2\n"), "hardened/l": (LARGE, b"1\n"), "hardened/s": SMALL[1:]}
    files = {name: tuple(map(store.add, whole[f"hardened/{name}"])) for name in "ls"}
    cases = {"": [model.Case(model.Test(name, *pair, ""), *pair) for name, pair in files.items()]}
    project.write(DATA | {"p/problem.yaml": spec})
    problem = read_problem("p")
    for step in count():
        shutil.rmtree("p")
        project.write(DATA | {"p/problem.yaml": spec})
        if not stop_at(step, signal.SIGKILL, lambda: save_tests(store, problem, cases)):
            break
        assert read_tests("p").items() <= whole.items(), step
        save_tests(store, problem, cases)
        assert read_tests("p") == whole, step
    assert step > 10
