"""A server has SQLite. Where the database matters, a test asks for a PostgreSQL too."""

import os
import shutil
import socket
import subprocess
import tempfile
import uuid
from pathlib import Path

import psycopg
import pytest
from playwright.sync_api import expect, sync_playwright

from support import needs
from support.browsing import enter
from support.serving import Server

POLL_OFTEN = """addEventListener("DOMContentLoaded", () => {
    if (typeof POLL_MS === "object") Object.assign(POLL_MS, { pending: 200, usual: 700 });
})"""
# Chromium would load its address bar's menus in each window, at a third of a short test's cost.
# The flag takes the place of Playwright's own, which names all but the first three.
NEEDLESS_FEATURES = (
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"),
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "PaintHolding"),
    *("HttpsUpgrades", "OptimizationHints", "NetworkTimeServiceQuerying", "PreconnectToSearch"),
    *("AimEnabled", "LensOverlay", "MediaRouter"),
)


class PostgreSQL:
    def __init__(self, programs, folder):
        self._programs, self._folder = programs, folder
        # It refuses to run as root.
        self._user = {"user": "nobody", "cwd": folder} if os.geteuid() == 0 else {}
        if self._user:
            shutil.chown(folder, "nobody")
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._port = free.getsockname()[1]
        self._run("initdb", "--username=judge", "--auth=trust", "--encoding=UTF8", "--no-sync")

    def start(self):
        options = f"-h 127.0.0.1 -p {self._port} -k {self._folder} -c fsync=off"
        self._run("pg_ctl", "start", "--wait", "--log", f"{self._folder}/log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=fast")

    def create_database(self):
        name, url = f"test_{uuid.uuid4().hex}", f"postgresql://judge@127.0.0.1:{self._port}"
        with psycopg.connect(f"{url}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{url}/{name}"

    def _run(self, program, *arguments):
        command = [self._programs / program, *arguments, "-D", f"{self._folder}/data"]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, **self._user)


@pytest.fixture(scope="session")
def postgresql():
    debians = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    if not (initdb := debians[-1] if debians else shutil.which("initdb")):
        pytest.skip("PostgreSQL is not installed")
    with tempfile.TemporaryDirectory(prefix="judge-postgresql-") as folder:
        started = PostgreSQL(Path(initdb).parent, folder)
        started.start()
        yield started
        started.stop()


@pytest.fixture
def database(request):
    if getattr(request, "param", "sqlite") == "sqlite":
        return None
    return request.getfixturevalue("postgresql").create_database()


@pytest.fixture
def server(project, database):
    """It is not started yet. Its workspace has the problem `sum`, whose first test is a sample."""
    spec = "name: Two Numbers\ntests: [samples/*.in, data/2.in]\n"
    files = {"statement.md": "Add $a$ and $b$.\n", "samples/1.in": "2 2\n", "samples/1.ans": "4\n"}
    project.problem(spec, files=files)
    for name in ("1.in", "1.ans"):
        (project.folder / "problems" / "sum" / "data" / name).unlink()
    made = Server(project, database)
    made.write_spec()
    yield made
    if made.process:
        assert made.stop() == 0
        assert "Traceback" not in made.log, made.log


@pytest.fixture(scope="module")
def browser():
    chromium = needs.command("chromium", "chromium-browser", "google-chrome")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", f"--disable-features={','.join(NEEDLESS_FEATURES)}"]
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture
def sign_in(browser, server):
    """Each page has cookies of its own. It may ask only our server, and must meet no fault."""
    contexts, faults = [], []

    def open_page(username, password, width=1280, url=None, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": 800}, **options))
        contexts[-1].add_init_script(POLL_OFTEN)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda it: "//127.0.0.1:" in it.url or faults.append(it.url))
        page.on(
            "dialog", lambda it: it.accept() if it.type == "confirm" else faults.append(it.message)
        )
        page.goto(url or server.url)
        enter(page, username, password)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
