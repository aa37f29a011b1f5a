"""How `judge serve` starts, and when it will not."""

import io
import os
import shutil
import socket
import sqlite3
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from support import needs
from support.clusters import Cluster
from support.project import SUM, zipped
from support.serving import Client, on_both_databases

ROOT = Path(__file__).parents[2]


def refuse(server, *flags):
    ran = server.run("serve", "--port", "0", *flags)
    assert ran.code in (2, 3)
    return ran.err


def test_no_other_command_loads_django_and_serve_says_how_to_get_it(project, monkeypatch):
    loads = "import sys, judge.cli.run, judge.cli.grade, judge.cli.serve; print('django' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", loads], text=True) == "False\n"
    monkeypatch.setitem(sys.modules, "django", None)
    for command in (["serve"], ["accounts", "a.csv", "--out", "b"], ["backup", "--out", "b"]):
        ran = project.judge(*command)
        assert (ran.code, "judge-harness[serve]" in ran.err) == (2, True)


@pytest.mark.slow
def test_the_migrations_match_the_models():
    command = ["-m", "django", "makemigrations", "--check", "--skip-checks"]
    subprocess.run([sys.executable, *command, "--settings", "judge.web.settings"], check=True)


@pytest.mark.slow
def test_it_will_not_start_on_what_would_go_wrong_later(server, project):
    assert "without isolation" in refuse(server, "--isolation", "none")
    assert "takes the URL of a PostgreSQL" in refuse(server, "--database", "mysql://x/y")
    assert "with no path" in refuse(server, "--url", "https://example.org/contest")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "already in use" in refuse(server, "--port", str(taken.getsockname()[1]))
    for spec, problems, words in [
        ("", "sun", "contest.yaml:3: there is no problem sun"),
        ("", "sum, problems/sum", "two problems have the id sum"),
        ("languages: [pyton]\n", "sum", "contest.yaml:4: unknown language pyton"),
    ]:
        server.write_spec(spec, problems)
        assert words in refuse(server)
    server.write_spec()
    assert "in SQLite" in refuse(server, "--database", "postgresql://127.0.0.1:1/x")
    project.write({"other.yaml": "id: other\nproblems: [sum]\n"})
    assert "data of the contest round" in refuse(server, "other.yaml")
    with sqlite3.connect("data/contest.sqlite3") as data:
        data.execute(
            "INSERT INTO django_migrations VALUES (999, 'data', '0099_later', '2030-01-01')"
        )
    data.close()
    assert "later release" in refuse(server)
    Path("data/contest.sqlite3").write_text("damaged" * 999)
    assert "cannot open the database" in refuse(server)
    server.data_flags = ["--data", ".judge/data"]
    assert "only a cache" in refuse(server)


@pytest.mark.slow
@on_both_databases
def test_the_password_is_shown_once_and_one_server_has_the_data(server, database):
    first = server.start(is_forked=False).organiser.password
    assert Path("data").stat().st_mode & 0o077 == 0
    assert "another `judge serve`" in refuse(server)
    if database:
        flags, server.data_flags = server.data_flags, ["--data", "data"]
        assert "in PostgreSQL" in refuse(server)
        server.data_flags = ["--data", "other", "--database", database]
        assert "another `judge serve`" in refuse(server)
        server.data_flags = flags
    server.stop()
    assert first not in server.start().printed
    server.stop()
    assert server.start("--new-password").organiser.password != first


@pytest.mark.slow
def test_behind_a_proxy_it_knows_its_name_and_each_clients_address(server):
    server.start("--url", "https://Contest.example.org:443")
    proxied = {"Host": "contest.example.org", "Origin": "https://contest.example.org"}

    def sign_in(password, address):
        headers = proxied | {"X-Forwarded-For": f"192.0.2.99, {address}"}
        return server.stranger.post(
            "/sign-in", headers=headers, username="organiser", password=password
        )

    assert [sign_in("guess", "192.0.2.1").status for _ in range(11)][-1] == 429
    cookies = sign_in(server.organiser.password, "192.0.2.2").headers.get_all("Set-Cookie")
    assert len(cookies) == 2 and all("Secure" in cookie for cookie in cookies)


@pytest.mark.slow
def test_a_package_is_named_by_its_path_and_may_have_only_a_pdf(server, project):
    package = {
        "problem.yaml": "name: Zipped Sum\n",
        "domjudge-problem.ini": "timelimit=1\n",
        "problem.pdf": "%PDF-1.4 made up",
        "data/sample/1.in": "2 2\n",
        "data/sample/1.ans": "4\n",
        "data/secret/1.in": "1 2\n",
        "data/secret/1.ans": "3\n",
    }
    spec = "id: round\nlanguages: python\nproblems: [sum, packages/a b.zip]\n"
    project.write({"round/packages/a b.zip": zipped(package), "round/contest.yaml": spec})
    (ann,) = server.start("round").add_people("Ann")
    assert "Zipped Sum Time limit 1 s" in ann.get("/problems/a%20b").words
    assert ann.get("/problems/a%20b/pdf").text == package["problem.pdf"]
    assert ann.solve(SUM, "a b") == "AC"
    assert "0 would change" in server.preview_rejudge("a%20b").words


@pytest.mark.slow
def test_a_cms_task_has_its_pdf_and_attachments_and_takes_its_own_names(server, project):
    task = {
        "task.yaml": "name: echo\noutput_only: true\nn_input: 1\n",
        "input/input0.txt": "7\n",
        "output/output0.txt": "8\n",
        "testo/testo.pdf": "%PDF-1.4 made up",
        "att/viewer.py": "print()\n",
    }
    project.write({f"round/echo/{name}": text for name, text in task.items()})
    project.write({"round/contest.yaml": "id: round\nproblems: [sum, echo]\nlanguages: python\n"})
    (ann,) = server.start("round").add_people("Ann")
    assert ann.get("/problems/echo/pdf").text == task["testo/testo.pdf"]
    handout = zipfile.ZipFile(io.BytesIO(ann.get("/problems/echo/files").body))
    assert handout.namelist() == ["inputs/000.in", "viewer.py"]
    assert ann.solve("", "echo", "", files=[("file", "output_000.txt", b"8\n")]) == "AC"


@pytest.mark.slow
def test_it_judges_on_a_cluster(server, tmp_path):
    cluster = Cluster(tmp_path)
    try:
        cluster.add_workers(one={})
        (ann,) = server.start("--cluster", cluster.address).add_people("Ann")
        before = cluster.files_at("one")
        assert ann.solve(SUM) == "AC"
        assert cluster.files_at("one") > before
        ann.post("/problems/sum/submit", source=SUM, language="python", action="try", input="8 9")
        ann.await_words("/problems/sum", "Output 17")
        assert server.stop() == 0
    finally:
        cluster.close()


@pytest.mark.slow
def test_a_wheel_serves_the_shipped_problems_from_an_empty_folder(server, tmp_path, monkeypatch):
    needs.language("cpp")
    build = [
        sys.executable,
        "-m",
        "hatchling",
        "build",
        "--target",
        "wheel",
        "--directory",
        tmp_path,
    ]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "installed")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "installed"))
    shutil.rmtree("problems")
    os.unlink("contest.yaml")
    server.id = "practice"
    ann = Client(server.start(is_forked=False), "ann", "long enough")
    ann.do("/register", name="Ann", username="ann", password="long enough")
    assert [one["id"] for one in ann.call("problems").json] == ["bcs", "cards", "knight"]
    assert ann.solve((ROOT / "solutions/cards/two_phase.py").read_text(), "cards") == "AC"
    assert not list((tmp_path / "installed").rglob(".judge"))
