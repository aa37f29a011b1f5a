import gc
import os

import pytest
from hypothesis import settings

from judge.store import Store
from support.project import Project
from support.sharing import SANDBOXES, share_builds

QUICK_FILES = (
    "test_edits.py",
    "test_intake.py",
    "test_store.py",
    "test_dialects.py",
    "test_line_comparisons.py",
)
"""These need no compiler, and take a few seconds together."""
SLOW_LANGUAGES = ("java", "kotlin", "csharp", "go", "rust", "pascal", "javascript", "pypy")
"""Their rows in a matrix of languages are left to `make test-slow`."""

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def cache_home(tmp_path_factory):
    """Keeps head starts out of the real home folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def shared_store(tmp_path_factory):
    """All of pytest's workers use this one."""
    is_worker = "PYTEST_XDIST_WORKER" in os.environ
    top = tmp_path_factory.getbasetemp()
    yield Store((top.parent if is_worker else top) / "builds")
    SANDBOXES.close()


@pytest.fixture
def project(tmp_path, monkeypatch, capfd, shared_store, request):
    """An empty workspace, as the current folder."""
    if not request.node.get_closest_marker("compiles_anew"):
        share_builds(monkeypatch, shared_store)
    folder = tmp_path / "workspace"
    folder.mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.delenv("JUDGE_CACHE", raising=False)
    return Project(folder, capfd)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name == "checkers" or item.path.name in QUICK_FILES:
            item.add_marker(pytest.mark.quick)
        row = item.callspec.params if hasattr(item, "callspec") else {}
        if row.get("language") in SLOW_LANGUAGES:
            item.add_marker(pytest.mark.slow)
    gc.freeze()  # or each collection would go through all the tests again
    gc.set_threshold(20_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("JUDGE_TESTS_FORBID_SKIPS"):
        report.outcome, report.longrepr = "failed", f"skipped, which CI forbids: {report.longrepr}"
    return report
