"""An edit reruns what depends on it, and nothing else."""

import os
from pathlib import Path

import pytest

from judge.files.reading import read_yaml
from judge.model import Outcome, Verdict
from judge.store import Store
from support.project import PRODUCT, SUM

SPEC = """
    checker: checker.py
    tests: [data/1.in, gen.py]
    solutions: {sum.py: main, product.py: WA}
"""
CHECKER = """
    from checkers import checker
    from rule import agrees
    @checker
    def check(inp, out, ans): return agrees(out.int(), ans.int())
"""
EVERYTHING = {"sum.py", "product.py"}


@pytest.fixture
def judged(project):
    files = {
        "checker.py": CHECKER,
        "rule.py": "from operator import eq as agrees",
        "gen.py": "print(1, 2)",
    }
    project.problem(SPEC, {"sum.py": SUM, "product.py": PRODUCT}, files)
    assert project.run().rerun == EVERYTHING
    return project


def test_nothing_changed_reruns_nothing_unless_asked(judged):
    assert judged.run().rerun == set()
    assert judged.run("--rejudge").rerun == EVERYTHING


def test_an_edit_that_keeps_size_and_time_is_still_seen(judged):
    path = judged.folder / "solutions/sum/product.py"
    before = path.stat()
    path.write_text(PRODUCT.replace("*", "+"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    ran = judged.run()
    assert (ran.rerun, ran.verdicts["product.py"]) == ({"product.py"}, "AC")


def test_editing_the_main_solution_reruns_others_only_if_answers_change(judged):
    judged.write({"solutions/sum/sum.py": SUM + "# the same\n"})
    assert judged.run().rerun == {"sum.py"}
    judged.write({"solutions/sum/sum.py": PRODUCT + "# now the jury multiplies\n"})
    assert judged.run().verdicts["product.py"] == "AC"


def test_a_file_that_the_checker_imports_counts(judged):
    judged.write({"problems/sum/rule.py": "agrees = lambda a, b: True"})
    assert judged.run().verdicts["product.py"] == "AC"


def test_editing_a_generator_reruns_only_tests_that_change(judged):
    judged.write({"problems/sum/gen.py": "print('1 2')"})
    assert judged.run().rerun == set()
    judged.write({"problems/sum/gen.py": "print(0, 0)"})
    tests = judged.run().by_name["product.py"]["tests"]
    assert [(test["verdict"], test["cached"]) for test in tests] == [("AC", True), ("AC", False)]


def test_limits_and_flags_count(judged):
    assert judged.run("--time", "3s").rerun == EVERYTHING
    judged.write({"languages.yaml": "python: {flags: -O}"})
    assert judged.run().rerun == EVERYTHING


def test_only_the_store_is_written(judged):
    assert sorted(os.listdir()) == [".judge", "problems", "solutions"]
    assert sorted(os.listdir("problems/sum")) == [
        "checker.py",
        "data",
        "gen.py",
        "problem.yaml",
        "rule.py",
    ]


def stored_files():
    return set(Path(".judge").glob("*/*/*"))


@pytest.mark.compiles_anew
def test_clean_keeps_just_what_the_problems_use(judged):
    in_use = stored_files()
    judged.write({"solutions/sum/gone.py": "print(7)", "problems/sum/gen.py": "print(5, 6)"})
    judged.run()
    os.unlink("solutions/sum/gone.py")
    judged.write({"problems/sum/gen.py": "print(1, 2)"})
    assert stored_files() > in_use
    assert judged.judge("clean").out.startswith("Removed ")
    assert stored_files() == in_use
    assert judged.run().rerun == set()


def test_clean_all_removes_the_store_and_nothing_else(judged):
    judged.write({".judge/results/my/thesis.txt": "mine"})
    assert judged.judge("clean", "--all").code == 0
    assert stored_files() == {Path(".judge/results/my/thesis.txt")}
    os.unlink(".judge/results/my/thesis.txt")
    judged.judge("clean", "--all")
    assert judged.judge("clean").out == "There is no store in .judge.\n"
    assert judged.run().rerun == EVERYTHING


def test_a_result_takes_the_place_of_a_longer_one(tmp_path):
    store = Store(tmp_path)
    for message in ("long" * 50_000, "short"):
        store.record("ab", outcome := Outcome(Verdict.WA, message))
        assert Store(tmp_path).recall("ab", Outcome) == outcome


def test_a_remembered_spec_is_the_parsed_one(tmp_path):
    (path := tmp_path / "a.yaml").write_text("a: &x [1, '2', ~]\nb:\n  c: *x\n  d:\n    é\n")
    store = Store(tmp_path / "store")
    parsed, remembered = (read_yaml(path, "", store=store) for _ in range(2))
    assert len(list(store.root.glob("results/*/*"))) == 1
    assert repr(remembered) == repr(parsed)
    path.write_text("a: 1")
    assert read_yaml(path, "", store=store).to_python() == {"a": "1"}
