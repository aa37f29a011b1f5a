"""A real scheduler and real workers on the loopback address, each with a store of its own."""

import json
import shutil
import socket
import time
from contextlib import closing
from pathlib import Path

import pytest

import checkers
import judge
from support import maxima, needs
from support.clusters import Cluster
from support.maxima import FORGETS_THE_THIRD, solution
from support.project import SUM
from support.sleepers import SLEEPER, sleepers
from support.waiting import eventually

CONNECTING_SECONDS = "judge.core.engines.cluster._CONNECTING_SECONDS"
WEAK = "import judge.sandbox.levels as levels; levels.LEVELS = ('none',)"


@pytest.fixture
def cluster(project, tmp_path):
    started = Cluster(tmp_path)
    yield started
    started.close()


@pytest.fixture(scope="module")
def lasting(tmp_path_factory):
    """A cluster with the worker `first`, for the tests that leave both running."""
    with closing(Cluster(tmp_path_factory.mktemp("cluster"))) as started:
        started.add_workers(first={})
        yield started


def verdicts_by_test(report):
    return {
        each["name"]: [(test["verdict"], test["message"]) for test in each["tests"]]
        for each in report["submissions"]
    }


@pytest.mark.slow
def test_two_workers_give_the_local_verdicts_and_one_may_die(project, lasting):
    lasting.add_workers(second={})
    solutions = {"wrong.c": FORGETS_THE_THIRD, "crashes.c": solution("abort();"), "broken.c": "?"}
    maxima.write(project, maxima.SPEC.replace("data/*.in", "generators.py n={1..6}"), solutions)
    remote = project.run("--all-tests", "--cluster", lasting.address)
    assert verdicts_by_test(remote.json) == verdicts_by_test(project.run("--all-tests").json)
    assert remote.rerun == {"right.c", "wrong.c", "crashes.c"}
    assert not project.run("--all-tests", "--cluster", lasting.address).rerun
    assert lasting.files_at("first") and lasting.files_at("second")

    stress = ("stress", "max", "wrong.c", "--seed", 1, "--shrink", 0, "--json", "-")
    assert (
        project.judge(*stress, "--cluster", lasting.address).json["failures"]
        == project.judge(*stress).json["failures"]
    )

    tests = {
        f"naps/{n}.{end}": f"{n} 1\n" if end == "in" else f"{n + 1}\n"
        for n in range(12)
        for end in ("in", "ans")
    }
    project.write(tests | {"class/ann.py": f"import time; time.sleep(0.1)\n{SUM}"})
    before = lasting.files_at("second")
    grading = project.start(
        "grade", "class", "--problem", "naps", "--cluster", lasting.address, "--json", "-"
    )
    while lasting.files_at("second") < before + 3:
        assert grading.poll() is None
        time.sleep(0.01)
    lasting.processes["second"].kill()
    assert verdicts_by_test(json.loads(grading.communicate()[0])) == {"ann.py": [("AC", "")] * 12}


@pytest.mark.slow
def test_deleting_a_workers_store_costs_only_time(project, lasting):
    before = lasting.files_at("first")
    project.problem(solutions={f"{n}.py": f"{SUM}# {n}" for n in range(12)})
    running = project.start("run", "--cluster", lasting.address, "--json", "-")
    eventually(lambda: lasting.files_at("first") > before + 5)
    shutil.rmtree(lasting.folder / "first/.judge", ignore_errors=True)
    submissions = json.loads(running.communicate()[0])["submissions"]
    assert [each["verdict"] for each in submissions] == ["AC"] * 12
    shutil.rmtree(lasting.folder / "first/.judge")
    assert set(project.run("--cluster", lasting.address, "--rejudge").verdicts.values()) == {"AC"}


def test_the_api_runs_and_cancels_on_a_cluster(project, lasting):
    project.problem("limits: {time: 600s}")
    with judge.Judge(cluster=lasting.address) as opened:
        sleeper = opened.submit("sum", source=SLEEPER, language="python")
        eventually(lambda: sleepers(lasting.processes["first"].pid))
        assert sleeper.cancel()
        events = []
        result = opened.submit("sum", "solutions/sum/sum.py", on_event=events.append).result(50)
    assert (result.verdict, len(events)) == ("AC", 2)


@pytest.mark.slow
def test_an_open_judge_outlives_its_scheduler(project, cluster, monkeypatch):
    cluster.add_workers(first={})
    project.problem()
    with judge.Judge(cluster=cluster.address) as opened:
        problem = opened.problem("sum")
        cluster.close()
        with monkeypatch.context() as patch:
            patch.setattr(CONNECTING_SECONDS, 0.3)
            during = opened.submit(problem, source=SUM, language="python").result(50)
        assert during.verdict == "JE" and "NoneType" not in during.message
        cluster.start_scheduler("restarted", cluster.address.rpartition(":")[2])
        cluster.add_workers(second={})
        assert opened.submit(problem, source=SUM, language="python").result(50).verdict == "AC"


def test_an_unfit_worker_is_named_and_gives_no_verdict(project, cluster, tmp_path):
    needs.level("namespaces")
    for package in (judge, checkers):
        shutil.copytree(Path(package.__file__).parent, tmp_path / "other" / package.__name__)
    with open(tmp_path / "other/judge/store.py", "a") as file:
        file.write("# another version\n")
    (tmp_path / "weakening").mkdir()
    (tmp_path / "weakening/sitecustomize.py").write_text(WEAK)
    cluster.add_workers(
        other_version={"PYTHONPATH": str(tmp_path / "other")},
        weak={"PYTHONPATH": str(tmp_path / "weakening")},
        no_compiler={"PATH": str(tmp_path / "nothing")},
    )
    project.problem(solutions={"sum.py": SUM, "sum.c": "int main() {}"})
    ran = project.run("--cluster", cluster.address)
    assert (ran.verdicts, ran.json["isolation"]) == (
        {"sum.py": "AC", "sum.c": "SKIP"},
        "namespaces",
    )
    assert (
        "C is not installed: there is no gcc on PATH (on the worker tcp://"
        in ran.by_name["sum.c"]["message"]
    )
    assert "is not used: it has another version of judge" in ran.err
    assert "is not used: its isolation is none" in ran.err
    assert not cluster.files_at("weak") + cluster.files_at("other_version")


@pytest.mark.slow
def test_an_unreachable_scheduler_is_a_clear_error(project, monkeypatch):
    monkeypatch.setattr(CONNECTING_SECONDS, 0.3)
    project.problem()
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        ran = project.judge("run", "--cluster", address)
    assert (ran.code, f"the cluster at {address} failed" in ran.err) == (3, True)
