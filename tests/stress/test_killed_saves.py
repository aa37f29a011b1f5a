"""A save that is stopped at any step leaves the problem as it was, or with the whole test."""

import os
import random
import shutil
import signal
import sys
from contextlib import ExitStack
from itertools import count
from pathlib import Path

import pytest

from judge import model
from judge.problems.native import saving
from judge.problems.workspace import Workspace
from judge.store import Store
from judge.stress.placing import choose_folder

pytestmark = pytest.mark.quick

FILE_OPERATIONS = {"open", "os.rename", "os.remove", "os.mkdir", "os.chmod", "os.chown", "os.utime"}
LISTS = [
    "[data/*.in]",
    "[data/*.in, tests/*.in]",
    "tests/*",
    "tests",
    "['**/*.in']",
    "\n    - data/1.in  # first\n    - tests/*.in",
    "{input: tests/*.in, answer: tests/*.ans}",
    "[{input: '*/1.in', answer: '*/1.ans'}, {input: tests/*.in, answer: right/*.out}]",
]
SPECS = [
    "tests: LIST\n",
    "groups:\n  a:\n    tests: data/1.in\n  b:\n    tests: LIST\n    points: 5\n",
    "groups:\n  a:\n    tests: &shared data/*.in\n  b:\n    tests: [*shared]\n  c:\n    tests: LIST\n",
]


def draw_problem(seed):
    test = {"1.in": "1 1\n", "1.ans": "2\n"}
    if seed == "bare":
        return test
    if seed == "icpc":
        data = {f"data/secret/{name}": text for name, text in test.items()}
        return data | {"problem.yaml": "name: Sum\n", ".timelimit": "1\n"}
    rng = random.Random(seed)
    spec = rng.choice(SPECS).replace("LIST", LISTS[seed % len(LISTS)])
    spec = spec.replace("\n", rng.choice(["\n", "\r\n"])).encode(rng.choice(["utf-8", "utf-16"]))
    files = {f"data/{name}": text for name, text in test.items()}
    files |= {"tests/2.in": "2 2\n", "tests/2.ans": "4\n", "right/2.out": "4\n"}
    return files | {"problem.yaml": spec}


def stop_at(step, how, save):
    """Returns False if the save has fewer steps."""
    if pid := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        assert status in (0, 130, -signal.SIGKILL)
        return status != 0
    steps, status = count(), 1

    def stop(event, _):
        if event in FILE_OPERATIONS and next(steps) == step:
            signal.raise_signal(how)

    try:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        sys.addaudithook(stop)
        save()
        status = 0
    except KeyboardInterrupt:
        status = 130
    finally:
        os._exit(status)


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.slow
@pytest.mark.parametrize(
    ("seed", "how"),
    [
        *((seed, signal.SIGKILL) for seed in ("bare", "icpc", *range(len(LISTS)))),
        # Ctrl-C differs only in what is cleaned up, which does not depend on the list's spelling.
        *((seed, signal.SIGINT) for seed in ("bare", "icpc", 0)),
    ],
)
def test_a_stopped_save_leaves_all_of_the_test_or_none(project, seed, how, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)  # only the process is stopped, not the machine
    store = Store(Path(".judge"))
    workspace = Workspace(Path(), store=store)
    files = store.add(b"5 5\n"), store.add(b"10\n")
    case = model.Case(model.Test("new", *files, ""), *files)

    def reset():
        shutil.rmtree("p", ignore_errors=True)
        project.write({f"p/{name}": text for name, text in draw_problem(seed).items()})

    def describe():
        read = workspace.read_problem("p", ExitStack())
        tests = {test.name: (test.input, test.answer) for test in read.tests}
        groups = {group.name: set(group.tests) for group in read.groups}
        return tests, groups, read.warnings, read.notes

    def save():
        saving.save(store, problem, case, "why", folder=choose_folder(problem, case, {}))

    reset()
    problem, before = workspace.read_problem("p", ExitStack()), describe()
    save()
    after = describe()
    assert [pair for name, pair in after[0].items() if name not in before[0]] == [files]
    assert after[2:] == before[2:]
    for step in count():
        reset()
        if not stop_at(step, how, save):
            break
        assert describe() in (before, after), step
        save()
        assert describe() == after, step
    assert step > 10
