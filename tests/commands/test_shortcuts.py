"""No cache or fast path changes a verdict."""

import os
import random
import shutil

import pytest

from judge.core.execution.compilers.user_cache import CacheEntry, empty_user_cache
from support import needs
from support.project import PRODUCT, SUM
from support.sharing import open_judge
from support.wall_limit import shorten_wall_limit

BITS = "#include <bits/stdc++.h>\n"
CPP_SUM = "int main() { int a, b; std::cin >> a >> b; std::cout << a + b; }\n"
AFTER_THE_PRECOMPILED_HEADER = {
    "twice.cpp": BITS * 2 + CPP_SUM,
    "quoted.cpp": BITS + '#include "bits/stdc++.h"\n' + CPP_SUM,
    "through/main.cpp": BITS + '#include "mine.h"\n' + CPP_SUM,
    "through/mine.h": BITS,
    "own/main.cpp": BITS + "int main() { int a, b; std::cin >> a >> b; std::cout << a PLUS b; }",
    "own/bits/stdc++.h": "#include <iostream>\n#define PLUS +",
    "shadow/main.cpp": BITS + CPP_SUM.replace("+", "PLUS"),
    "shadow/assert.h": "#include_next <assert.h>\n#define PLUS +",
}


@pytest.fixture
def user_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache/judge/head-starts"


@pytest.mark.slow
@pytest.mark.compiles_anew
def test_the_precompiled_header_changes_no_verdict(project, user_cache):
    needs.language("cpp")
    project.write({"languages.yaml": "cpp: {flags: -O0}"})  # only to be quick
    early = {f"{number}.cpp": f"// {number}\n{BITS}{CPP_SUM}" for number in range(2)}
    project.problem(solutions=early | AFTER_THE_PRECOMPILED_HEADER)
    ran = project.run("-j1")
    assert list(ran.verdicts.values()) == ["AC"] * 7, ran.out
    assert len(list(user_cache.rglob("*.gch"))) == 1


def test_a_head_start_that_breaks_a_compile_is_left_out(project):
    needs.language("c")
    spoiler = "{files: {stdio.h: '#error'}, compile: gcc|clang|cc --version, keep: [stdio.h]}"
    project.write({"languages.yaml": f"c: {{flags: -I., head_start: {spoiler}}}"})
    project.problem("tests: [data/1.in]", {"a.c": '#include <stdio.h>\nint main() { puts("4"); }'})
    assert project.run().only["verdict"] == "AC"


@pytest.fixture
def uses_head_start(project, user_cache):
    """Tells whether one more compile finds the head start's file beside its source."""
    needs.language("c")
    plan = "{files: {made.h: made}, compile: gcc|clang|cc --version, keep: [made.h]}"
    project.write({"languages.yaml": f"c: {{head_start: {plan}}}"})
    source = '#if __has_include("made.h")\nint main() { puts("4"); }\n#endif'
    project.problem("tests: [data/1.in]", {"a.c": source})

    def compile_again():
        shutil.rmtree(".judge", ignore_errors=True)
        return project.run().only["verdict"] == "AC"

    return compile_again


@pytest.mark.compiles_anew
def test_a_head_start_is_kept_for_the_user_until_it_is_damaged(uses_head_start, user_cache):
    assert uses_head_start()
    (made,) = user_cache.rglob("made.h")
    assert uses_head_start() and list(user_cache.rglob("made.h")) == [made]
    made.write_text("")
    assert uses_head_start() and not made.exists()


@pytest.mark.compiles_anew
def test_clean_all_removes_head_starts(project, uses_head_start, user_cache):
    assert uses_head_start()
    project.judge("clean")
    assert list(user_cache.rglob("made.h"))
    assert "of head starts" in project.judge("clean", "--all").out and not user_cache.exists()


@pytest.mark.compiles_anew
def test_a_head_start_can_be_turned_off(uses_head_start, user_cache, monkeypatch):
    monkeypatch.setenv("JUDGE_NO_SHORTCUTS", "head-start")
    assert not uses_head_start() and not user_cache.exists()


@pytest.mark.compiles_anew
def test_a_cache_that_others_can_write_to_is_not_used(uses_head_start, user_cache):
    user_cache.mkdir(parents=True)
    user_cache.chmod(0o777)
    assert uses_head_start() and not list(user_cache.iterdir())


@pytest.mark.compiles_anew
def test_a_head_start_that_makes_nothing_is_not_tried_again(project, uses_head_start, user_cache):
    plan = "{files: {}, compile: gcc|clang|cc --version, keep: [made.h]}"
    project.write({"languages.yaml": f"c: {{head_start: {plan}}}"})
    assert not uses_head_start() and not uses_head_start()
    assert [path.stat().st_size for path in user_cache.glob("*/wanted")] == [1]


def test_the_users_cache_drops_what_was_used_least(user_cache, tmp_path, monkeypatch):
    monkeypatch.setattr("judge.core.execution.compilers.user_cache._MAX_BYTES", 250)
    entries = [CacheEntry(key) for key in "abc"]
    for age, (key, entry) in enumerate(zip("abc", entries, strict=True)):
        (tmp_path / "file").write_bytes(bytes(100))
        entry.count_request()
        entry.fill({"file": str(tmp_path / "file")})
        os.utime(user_cache / key, (age, age))
        entries[0].find()
    assert [bool(entry.find()) for entry in entries] == [True, False, True]
    assert sum(empty_user_cache()) == 202 and not user_cache.exists()


@pytest.mark.parametrize("language", ["cpp", "cpp17"])
def test_an_edit_to_a_readable_header_is_seen(project, tmp_path, language):
    needs.language("cpp")
    (header := tmp_path / "library/deep/answer.h").parent.mkdir(parents=True)
    library = header.parents[1]
    project.write({"languages.yaml": f"cpp: {{flags: -I{library}, readable: [{library}]}}"})
    source = '#include <cstdio>\n#include <deep/answer.h>\nint main() { printf("%d", ANSWER); }'
    project.problem("tests: [data/1.in]", {"a.cpp": source})
    verdicts = [project.run("sum", "a.cpp", "--language", language).only["verdict"]]
    for answer in (4, 5):
        header.write_text(f"#define ANSWER {answer}")
        verdicts.append(project.run("sum", "a.cpp", "--language", language).only["verdict"])
    assert verdicts == ["CE", "AC", "WA"]


def test_a_build_made_without_isolation_is_not_used_with_it(project, tmp_path):
    needs.language("c")
    (tmp_path / "outside.h").write_text('#include <stdio.h>\nint main() { puts("4"); }')
    project.problem("tests: [data/1.in]", {"a.c": f'#include "{tmp_path}/outside.h"'})
    assert project.run("--isolation", "none").only["verdict"] == "AC"
    assert project.run("--isolation", needs.level("landlock")).only["verdict"] == "CE"


@pytest.mark.slow
def test_the_run_that_sets_a_time_limit_excuses_no_sleeper(project, monkeypatch):
    shorten_wall_limit(monkeypatch, 1000, 200)
    project.write(
        {
            "problem.yaml": "name: Sleep",
            "data/secret/1.in": "1 2",
            "data/secret/1.ans": "3",
            "submissions/accepted/sleeps.py": f"import time; time.sleep(0.5)\n{SUM}",
        }
    )
    assert project.run(".").only["verdict"] == "TLE"


def test_no_time_limit_is_derived_from_runs_that_failed(project):
    files = {"data/secret/1.in": "1 2", "data/secret/1.ans": "3", "submissions/accepted/a.py": SUM}
    project.write(files | {"problem.yaml": "validation: custom", "output_validators/v.py": "1 / 0"})
    ran = project.run(".")
    assert (ran.code, ran.out) == (3, "")
    assert "cannot be derived" in ran.err


MIXED_CLASS = [
    *[(".cpp", f"// {number}\n{BITS}{CPP_SUM}", "AC") for number in range(4)],
    (".cpp", BITS * 2 + CPP_SUM, "AC"),
    (".cpp", BITS + "int concept;\n" + CPP_SUM, "AC"),
    (".cpp", BITS + CPP_SUM.replace("a + b", 'a + b + std::string("x").contains("y")'), "AC"),
    (".cpp", "#define _GLIBCXX_DEBUG\n" + BITS + "int main() { std::vector<int> v; v[0]++; }", "RE"),
    (".cpp", BITS + CPP_SUM.replace("+ b", "* b"), "WA"),
    (".cpp", BITS + "int main() { nonsense; }", "CE"),
    (".c", "int main() { for (volatile int i = 0;; i = 1); }", "TLE"),
    (".py", SUM, "AC"),
    (".py", SUM, "AC"),
    (".py", PRODUCT, "WA"),
    (".py", "a = b'x' * (400 << 20)", "MLE"),
    (".py", "import multiprocessing.dummy as m\nprint(sum(m.Pool(2).map(int, input().split())))", "AC"),
    (".java", "class A { public static void main(String[] a) { var s = new java.util.Scanner(System.in); System.out.print(s.nextInt() + s.nextInt()); } }", "AC"),
    (".go", 'package main\nimport "fmt"\nfunc main() { var a, b int; fmt.Scan(&a, &b); fmt.Print(a + b) }', "AC"),
    (".go", "package main\nfunc main() { unused := 1 }", "CE"),
]  # fmt: skip


@pytest.mark.slow
@pytest.mark.compiles_anew
def test_a_class_gets_one_set_of_verdicts_in_any_order(project):
    for language in ("cpp", "java", "go"):
        needs.language(language)
    project.write({"languages.yaml": "cpp: {flags: -O0}"})  # only to be quick
    project.problem("limits: {time: 1s, memory: 128MiB}", {})
    shuffler = random.Random(1)
    for store, jobs in (("cold", 2), ("warm", 2), ("warm builds only", 1)):
        entries = shuffler.sample(MIXED_CLASS, len(MIXED_CLASS))
        shutil.rmtree("class", ignore_errors=True)
        project.write(
            {f"class/p{at:02}/sum{end}": text for at, (end, text, _) in enumerate(entries)}
        )
        flags = ["--rejudge"] if store == "warm builds only" else []
        graded = project.judge("grade", "class", "-j", jobs, "--json", "-", *flags)
        verdicts = {each["contestant"]: each["verdict"] for each in graded.json["submissions"]}
        assert verdicts == {f"p{at:02}": entry[2] for at, entry in enumerate(entries)}, store


RANDOM_CHECKER = "import os\nfrom checkers import checker\n@checker\ndef check(i, o, a): o.reject(os.urandom(8).hex())"


@pytest.mark.parametrize(("turned_off", "checks"), [("", 2), ("check-once", 4)])
def test_a_checker_is_asked_once_about_equal_outputs(project, monkeypatch, turned_off, checks):
    monkeypatch.setenv("JUDGE_NO_SHORTCUTS", turned_off)
    solutions = {"a.py": "print(1)", "b.py": "print(3 - 2)"}
    project.problem("checker: check.py", solutions, {"check.py": RANDOM_CHECKER})
    submissions = project.run("-j1", "--all-tests").json["submissions"]
    assert len({test["message"] for one in submissions for test in one["tests"]}) == checks


def test_a_rejudge_asks_the_checker_again(project):
    project.problem("checker: check.py", files={"check.py": RANDOM_CHECKER})
    with open_judge() as judge:
        results = [judge.submit("sum", "solutions/sum/sum.py", rejudge=True).result() for _ in "12"]
    assert results[0].message != results[1].message
