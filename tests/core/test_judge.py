"""The public API, as docs/api.md describes it."""

import json
import logging
import os
import resource
import shutil
import threading
from concurrent.futures import CancelledError, ThreadPoolExecutor, as_completed, wait
from pathlib import Path

import msgspec
import pytest

from judge import Judge, JudgeError, Judgement, UsageError, contestant_view
from judge.core.runner import Runner
from judge.sandbox import levels
from support import needs
from support.project import PRODUCT, SECRET, SUM
from support.sharing import open_judge
from support.sleepers import SLEEPER, sleepers
from support.waiting import eventually

GROUPS = """
    groups:
      first: {points: 30, tests: [data/1.in]}
      second: {points: 70, tests: [data/2.in]}
"""


@pytest.fixture
def judge(project):
    needs.level("landlock")
    project.problem(GROUPS)
    with open_judge(jobs=2) as opened:
        yield opened
        opened.close(cancel=True)


def submit(judge, source, problem="sum", **options):
    return judge.submit(problem, source=source, language="python", **options)


@pytest.mark.quick
def test_a_judgement_is_plain_data_with_group_scores(judge):
    result = submit(judge, PRODUCT).result()
    assert (result.verdict, result.score, result.max_score) == ("WA", 30, 100)
    assert [(group.name, group.verdict, group.score) for group in result.groups] == [
        ("first", "AC", 30),
        ("second", "WA", 0),
    ]
    assert (result.failed_test, judge.read(result.tests[1].output)) == ("data/2", b"2\n")
    assert judge.read(result.source[0][1]) == PRODUCT.encode()
    stored = json.dumps(msgspec.to_builtins(result))
    assert msgspec.json.decode(stored, type=Judgement) == result
    with pytest.raises(KeyError):
        judge.read("../../problems/sum/problem.yaml")


@pytest.mark.quick
def test_every_rejudge_runs_and_nothing_else_runs_twice(judge):
    def cached(**options):
        return [test.cached for test in submit(judge, SUM, **options).result().tests]

    assert [cached(), cached()] == [[False, False], [True, True]]
    assert [cached(rejudge=True), cached(rejudge=True)] == [[False, False]] * 2


@pytest.mark.quick
def test_a_problem_is_prepared_once_and_stays_as_it_was(judge, project):
    before = judge.problem("sum")
    assert judge.problem("problems/sum") is before
    project.write({"problems/sum/data/2.ans": "2"})
    after = judge.problem("sum")
    old, new = (submit(judge, PRODUCT, problem).result() for problem in (before, after))
    assert (old.verdict, new.verdict) == ("WA", "AC")
    assert old.problem_digest != new.problem_digest


@pytest.mark.quick
def test_the_workspace_may_be_anywhere(project, tmp_path, monkeypatch):
    project.problem()
    (elsewhere := tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(elsewhere)
    with Judge(project.folder, isolation="none") as judge:
        pending = judge.submit("sum", "solutions/sum/sum.py")
    assert pending.done()  # leaving the block has waited for it
    assert pending.result().verdict == "AC"
    assert (os.listdir(), (project.folder / ".judge").is_dir()) == ([], True)
    with pytest.raises(RuntimeError, match="closed"):
        judge.submit("sum", "solutions/sum/sum.py")


@pytest.mark.quick
def test_each_test_has_one_event_in_order(judge, project, caplog):
    files = {
        f"many/{n}.{end}": text
        for n in range(8)
        for end, text in (("in", f"{n} 0"), ("ans", f"{n}"))
    }
    project.write(files)
    events = []

    def note_and_fail(event):
        events.append((event.test.name, event.test.verdict, event.done, event.total))
        raise ValueError("the caller's own fault")

    source = "n = int(input().split()[0]); print(-1 if n == 3 else n)"
    result = submit(judge, source, "many", on_event=note_and_fail).result()
    assert [test.verdict for test in result.tests] == ["AC"] * 3 + ["WA"] + ["SKIP"] * 4
    assert events == [(test.name, test.verdict, n, 8) for n, test in enumerate(result.tests, 1)]
    assert "the caller's own fault" in caplog.text


@pytest.mark.quick
@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({}, "either a path or a source"),
        ({"path": "a.py", "source": ""}, "either a path or a source"),
        ({"source": ""}, "needs its language"),
        ({"source": "", "language": "pyton"}, "unknown language"),
        ({"path": "absent.py"}, "there is no file"),
        ({"path": "print(1); " * 500, "language": "python"}, "too long"),
        ({"source": "", "language": "python", "priority": None}, "not a whole number"),
        ({"source": "#" * (5 << 20), "language": "python"}, "over the limit"),
    ],
)
def test_a_bad_submission_is_refused_at_once(judge, arguments, words):
    with pytest.raises(UsageError, match=words):
        judge.submit("sum", **arguments)


@pytest.mark.quick
def test_it_refuses_to_run_without_isolation_unless_told(project, monkeypatch):
    monkeypatch.setattr(levels, "LEVELS", ("none",))
    with pytest.raises(UsageError, match="no isolation works here"):
        Judge()
    with Judge(isolation="none") as judge:
        assert judge.isolation == "none"


def test_it_hides_the_workspace_and_the_store_under_a_readable_folder(project, tmp_path):
    needs.level("landlock")
    project.problem()
    project.write({"secret": SECRET, "../store/secret": SECRET, "../shared": "4"})
    project.write({"languages.yaml": f"python: {{readable: [{tmp_path}]}}"})
    tmp_path.chmod(0o755)
    with open_judge(store=tmp_path / "store") as judge:
        for name, verdict in (("shared", "AC"), ("workspace/secret", "RE"), ("store/secret", "RE")):
            result = submit(judge, f"print(open('{tmp_path}/{name}').read())").result()
            assert result.tests[0].verdict == verdict


@pytest.mark.parametrize("spell", [str, Path, lambda folder: [folder]])
def test_it_hides_a_folder_that_it_is_told_to(project, tmp_path, spell):
    needs.level("landlock")
    project.problem()
    project.write({"../keys/4": "4", "languages.yaml": f"python: {{readable: [{tmp_path}]}}"})
    tmp_path.chmod(0o755)
    source = f"print(open('{tmp_path}/keys/4').read())"
    with open_judge() as judge:
        assert submit(judge, source).result().tests[0].verdict == "AC"
        judge.hide(spell(tmp_path / "keys"))
        assert submit(judge, source, rejudge=True).result().tests[0].verdict == "RE"


def test_many_threads_may_submit(judge):
    def judge_one(number):
        return submit(judge, f"{(SUM, PRODUCT)[number % 2]}# {number // 4}").result().verdict

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(judge_one, range(16))) == ["AC", "WA"] * 8


def test_a_higher_priority_goes_first(project):
    project.problem("limits: {time: 30s}")
    order = []
    with open_judge(jobs=1) as judge:
        problem = judge.problem("sum")
        blocker = submit(judge, SLEEPER, problem)
        eventually(sleepers)
        for name, priority in (("low", -1), ("first", 0), ("high", 5), ("second", 0)):
            pending = submit(judge, f"{SUM}# {name}", problem, priority=priority)
            pending.add_done_callback(lambda _, name=name: order.append(name))
        blocker.cancel()
    assert order == ["high", "first", "second", "low"]


def test_cancelling_stops_a_running_program_and_stores_nothing(judge):
    problem = judge.problem("sum", time_ms=60_000)
    running = submit(judge, SLEEPER, problem)
    eventually(sleepers)
    assert running.running()
    assert running.cancel()
    assert wait([running], timeout=30).done == {running}
    with pytest.raises(CancelledError):
        running.result()
    eventually(lambda: not sleepers())
    again = submit(judge, SLEEPER, problem)
    eventually(sleepers)
    finished = submit(judge, SUM, problem)
    assert finished.result().verdict == "AC"
    assert not finished.cancel()
    judge.close(cancel=True)
    assert again.cancelled()
    assert not sleepers()


def test_a_sleeper_gives_up_the_cores_that_it_took_to_run_ahead(judge):
    problem = judge.problem("sum", time_ms=60_000)
    sleeper = submit(judge, SLEEPER, problem)
    eventually(lambda: len(sleepers()) == 2)
    others = [submit(judge, f"{SUM}# {number}", problem) for number in range(3)]
    assert [pending.result().verdict for pending in as_completed(others, 50)] == ["AC"] * 3
    assert not sleeper.done()


def test_a_callback_may_use_the_judge(project):
    project.problem(
        "tests: [gen.py]\nsolutions: {sum.py: main}", files={"gen.py": "print(1, 2)"}, id="other"
    )
    project.problem()
    later, is_submitted = [], threading.Event()
    with open_judge(jobs=1) as judge:

        def submit_another(event):
            later.append(submit(judge, SUM, "other"))
            is_submitted.set()

        submit(judge, SUM, on_event=submit_another)
        assert is_submitted.wait(50)
        assert later[0].result(50).verdict == "AC"


def test_no_error_is_remembered(project, monkeypatch, tmp_path):
    project.problem()
    toy = "toy: {extensions: [.toy], run: 'toy {entry}', hello: echo hello}"
    project.write({"languages.yaml": toy, "../bin/.keep": ""})
    monkeypatch.setenv("PATH", f"{tmp_path}/bin:{os.environ['PATH']}")
    with Judge(isolation="none") as judge:

        def verdict():
            source = "read a b; echo $((a + b))"
            return judge.submit("sum", source=source, language="toy").result().verdict

        verdicts = [verdict()]
        for script in ("exit 9", 'exec sh "$@"'):
            (tmp_path / "bin/toy").write_text(f"#!/bin/sh\n{script}\n")
            (tmp_path / "bin/toy").chmod(0o755)
            verdicts.append(verdict())
    assert verdicts == ["SKIP", "JE", "AC"]


def test_a_problem_whose_generator_fails_raises_and_can_be_fixed(judge, project):
    spec = "tests: [gen.py]\nsolutions: {sum.py: main}"
    project.problem(spec, files={"gen.py": "1 / 0"})
    with pytest.raises(JudgeError, match="the generator"):
        judge.problem("sum")
    project.write({"problems/sum/gen.py": "print(1, 2)"})
    assert judge.problem("sum").test_names == ["gen"]


def test_deleting_the_store_costs_only_time(judge, project):
    spec = "tests: [data/1.in, gen.py]\nsolutions: {sum.py: main}"
    project.problem(spec, files={"gen.py": "print(1, 2)"})
    problem = judge.problem("sum")
    pendings = [submit(judge, f"{(SUM, PRODUCT)[n % 2]}# {n}", problem) for n in range(8)]
    for pending in pendings[1:5:3]:
        pending.result()
        shutil.rmtree(".judge", ignore_errors=True)
    assert [pending.result().verdict for pending in pendings] == ["AC", "WA"] * 4
    project.write({"problems/sum/gen.py": "print(5, 5)"})
    shutil.rmtree(".judge", ignore_errors=True)  # all may have ended before the last deletion
    lost = submit(judge, SUM, problem).result()
    assert (lost.verdict, lost.score) == ("JE", None)
    assert "prepare the problem again" in lost.message


def test_a_damaged_test_is_made_again(judge, project):
    problem = judge.problem("sum")
    digest = submit(judge, PRODUCT, problem).result().tests[0].answer
    (project.folder / ".judge/blobs" / digest[:2] / digest).write_text("5\n")
    assert submit(judge, SUM, problem).result().verdict == "AC"


def test_a_tests_name_need_not_be_utf8(judge, project):
    project.write(
        {os.fsdecode(b"odd/caf\xe9" + end): text for end, text in ((b".in", "1 2"), (b".ans", "3"))}
    )
    assert submit(judge, SUM, "odd").result(50).verdict == "AC"


@pytest.mark.slow
def test_a_near_miss_that_never_ran_alone_is_not_stored(judge, monkeypatch):
    monkeypatch.setitem(Runner.__init__.__kwdefaults__, "patience_seconds", 0)
    submit(judge, SLEEPER, judge.problem("sum", time_ms=60_000))
    eventually(sleepers)
    near_miss = "import time\nwhile time.process_time() < 0.11: pass"
    problem = judge.problem("sum", time_ms=100)
    for _ in range(2):
        first = submit(judge, near_miss, problem).result().tests[0]
        assert (first.verdict, first.cached) == ("TLE", False)


def test_descriptors_past_1023_work(project):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= hard < 2048:
        pytest.skip("this user may not open 2,048 files")
    talk = "from checkers import interactor\n@interactor\ndef talk(i, s, a): s.send(i.ints(2)); return s.int() == a.int()"
    project.problem("interactor: talk.py", files={"talk.py": talk})
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2048), hard))
    held = [os.open(os.devnull, os.O_RDONLY) for _ in range(1100)]
    try:
        with Judge(isolation="none") as judge:
            assert [submit(judge, source).result().verdict for source in (SUM, PRODUCT)] == [
                "AC",
                "WA",
            ]
    finally:
        for descriptor in held:
            os.close(descriptor)
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))


@pytest.mark.quick
def test_it_logs_and_prints_nothing(judge, caplog, capfd):
    with caplog.at_level(logging.INFO, "judge"):
        submit(judge, PRODUCT).result()
    assert "sum: prepared 2 tests" in caplog.text
    assert "sum: solution.py: WA data/2" in caplog.text
    assert capfd.readouterr() == ("", "")


@pytest.mark.quick
def test_a_contestant_sees_nothing_of_a_secret_test(judge, project):
    files = {
        "samples/1.in": "1 1",
        "samples/1.ans": "2",
        f"{SECRET}.in": "7001 1",
        f"{SECRET}.ans": "7002",
    }
    project.problem(f"tests: [samples, {SECRET}.in]", files=files)
    leaky = "import sys; text = input(); print(text, file=sys.stderr); print(text)"
    full = submit(judge, leaky, all_tests=True).result()
    view = contestant_view(full)
    assert (view.tests[0].stderr, view.tests[0].input) == ("1 1\n", full.tests[0].input)
    assert (view.tests[1].name, view.tests[1].verdict) == ("test 2", "WA")
    secret = full.tests[1]
    for text in (SECRET, "'7001'", "7001 1", "'7002'", secret.input, secret.answer, secret.output):
        assert text in repr(full)
        assert text not in repr(view)
    only_secret = contestant_view(submit(judge, "print(2)").result())
    assert (only_secret.message, only_secret.failed_test) == ("test 2", "test 2")
