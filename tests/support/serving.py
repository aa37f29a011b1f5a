"""A real `judge serve` in a process of its own, and people who use it over HTTP."""

import base64
import csv
import html
import http.client
import io
import json
import os
import re
import shlex
import shutil
import signal
import sys
import tempfile
from functools import cache
from http.cookies import SimpleCookie
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, urlencode, urlsplit

import pytest
from django import db

from judge.web.data.opening import DATABASE_FILE, open_data
from support import forking
from support.project import Ran, zipped
from support.waiting import eventually

on_both_databases = pytest.mark.parametrize(
    "database", ["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)], indirect=True
)


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def text(self):
        return self.body.decode(errors="replace")

    @property
    def words(self):
        """The page as it is read, without its markup."""
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", self.text)).split())

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def rows(self):
        return list(csv.DictReader(io.StringIO(self.body.decode("utf-8-sig"))))


def encode_form(fields, files):
    """`files` has triples of a field, a file's name and its content."""
    parts = [(f'name="{name}"', str(value).encode()) for name, value in fields.items()]
    parts += [(f'name="{field}"; filename="{name}"', data) for field, name, data in files]
    body = b"".join(
        f"--cut-here\r\nContent-Disposition: form-data; {head}\r\n\r\n".encode() + data + b"\r\n"
        for head, data in parts
    )
    return body + b"--cut-here--\r\n", "multipart/form-data; boundary=cut-here"


class Client:
    """It keeps cookies, as a browser does, and follows no redirect but that to new passwords."""

    def __init__(self, server, username="", password=""):
        self.server, self.username, self.password = server, username, password
        self.cookies = {}

    def send(self, method, path, body=None, headers=None):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        connection = http.client.HTTPConnection("127.0.0.1", self.server.port, timeout=60)
        try:
            connection.request(method, path, body, {"Cookie": cookies, **(headers or {})})
            response = connection.getresponse()
            reply = Reply(response.status, response.headers, response.read())
        finally:
            connection.close()
        for header in reply.headers.get_all("Set-Cookie", ()):
            self.cookies |= {name: one.coded_value for name, one in SimpleCookie(header).items()}
        return reply

    def get(self, path, **headers):
        return self.send("GET", path, headers=headers)

    def post(self, path, files=(), headers=None, **fields):
        if not self._token:
            self.get("/sign-in")
        fields.setdefault("csrfmiddlewaretoken", self._token)
        body, kind = urlencode(fields).encode(), "application/x-www-form-urlencoded"
        if files:
            body, kind = encode_form(fields, files)
        reply = self.send("POST", path, body, {"Content-Type": kind, **(headers or {})})
        return self.get(reply.headers["Location"]) if reply.status == 303 else reply

    @property
    def _token(self):
        return next((value for name, value in self.cookies.items() if "token-" in name), None)

    def do(self, path, **fields):
        """Posts a form that must be carried out, and confirms it if that is asked for."""
        reply = self.post(path, **fields)
        assert reply.status == 302, reply.words
        if reply.headers["Location"].startswith(f"{path}?"):
            return self.confirm(self.get(reply.headers["Location"]))
        return reply

    def preview(self, path, **fields):
        """Posts a form that must ask first, and returns the page that does."""
        location = self.post(path, **fields).headers["Location"]
        assert location.startswith(f"{path}?"), location
        return self.get(location)

    def confirm(self, page):
        path, form = re.search(r'(?s)<form [^>]*action="([^"]*)"(.*?)</form>', page.text).groups()
        fields = re.findall(r'name="(\w+)" value="([^"]*)"', form)
        reply = self.post(path, **{name: html.unescape(value) for name, value in fields})
        assert reply.status == 302 and "?" not in reply.headers["Location"], reply.words
        return reply

    def sign_in(self):
        self.do("/sign-in", username=self.username, password=self.password)
        return self

    def call(self, endpoint, body=None, kind="application/json", **headers):
        """Uses the API. `endpoint` is within the contest's, unless it starts with a slash."""
        path = f"/api/contests/{self.server.id}/{endpoint}".rstrip("/")
        if self.username:
            secret = base64.b64encode(f"{self.username}:{self.password}".encode()).decode()
            headers["Authorization"] = f"Basic {secret}"
        if isinstance(body, dict):
            body = json.dumps(body).encode()
        method = "GET" if body is None else "POST"
        path = endpoint if endpoint.startswith("/") else path
        return self.send(method, path, body, {"Content-Type": kind, **headers})

    def call_submit(self, files, problem="sum", language="python", **others):
        archive = {"data": base64.b64encode(zipped(files)).decode()}
        fields = {"problem_id": problem, "language_id": language, "files": [archive]}
        return self.call("submissions", fields | others)

    def submit(self, source="", problem="sum", language="python", **fields):
        """Returns the submission's id."""
        path = f"/problems/{quote(problem)}/submit"
        reply = self.do(path, source=source, language=language, **fields)
        return int(reply.headers["Location"].rpartition("/")[2])

    def await_judgement(self, id):
        listed = lambda: self.call(f"judgements?submission_id={id}").json  # noqa: E731
        return eventually(lambda: [one for one in listed() if one["current"]])[0]

    def solve(self, source="", *arguments, **fields):
        """Returns the verdict, as the API spells it."""
        return self.await_judgement(self.submit(source, *arguments, **fields))["judgement_type_id"]

    def await_words(self, path, words):
        return eventually(lambda: words in (reply := self.get(path)).words and reply)

    @property
    def id(self):
        return self.call("account").json["id"]


@cache
def make_empty_data():
    """Returns a temporary folder with the tables of the contest `round`, which are slow to make."""
    folder = tempfile.TemporaryDirectory(prefix="judge-data-")
    assert forking.wait(forking.fork(_make_tables, Path(folder.name))) == 0
    return folder


def _make_tables(folder):
    open_data(folder, None, "round")
    db.connection.close()


class Server:
    def __init__(self, project, database=None):
        self.project = project
        self.id = "round"
        self.data_flags = ["--data", "data", *(["--database", database] if database else [])]
        self.process = self.organiser = None
        self.printed = ""
        self._log = project.folder.parent / "server.log"

    def write_spec(self, spec="", problems="sum"):
        languages = "" if "languages:" in spec else "languages: [python]\n"
        text = f"id: round\nname: Test Round\nproblems: [{problems}]\n{languages}{spec}"
        self.project.write({"contest.yaml": text})

    def start(self, *flags, is_forked=True, before=""):
        """A forked server skips much of its start, and hashes passwords weakly.

        `before` is a script that runs first, in a mount namespace that the server shares.
        """
        words = ["judge", "serve", "--port", "0", *self.data_flags, *flags]
        if before or not is_forked:
            words = [sys.executable, "-m", *words]
        elif self.data_flags == ["--data", "data"] and not Path("data").exists():
            Path("data").mkdir(0o700)
            shutil.copy(Path(make_empty_data().name, DATABASE_FILE), "data")
        if before:
            words = ["unshare", "-Urm", "sh", "-c", f"{before} && exec {shlex.join(words)}"]
        out = self._make_file()
        self.process = forking.fork(forking.run_command, words, out, self._log)
        eventually(lambda: "Ctrl-C" in out.read_text() or not self.process.is_alive())
        assert self.process.is_alive(), self.log
        self.printed = out.read_text()
        self.url = re.search(r"http://127\.0\.0\.1:\d+", self.printed)[0]
        self.port = urlsplit(self.url).port
        if found := re.search(r"password +(\S+)  \(shown", self.printed):
            self.organiser = Client(self, "organiser", found[1]).sign_in()
        return self

    def stop(self, how=signal.SIGTERM):
        process, self.process = self.process, None
        os.kill(process.pid, how)
        return forking.wait(process)

    def run(self, *arguments):
        """Runs another command on the same data."""
        words, out, err = (
            ["judge", *arguments, *self.data_flags],
            self._make_file(),
            self._make_file(),
        )
        code = forking.wait(forking.fork(forking.run_command, words, out, err))
        ran = Ran(code, out.read_text(), err.read_text())
        assert 'Traceback (most recent call last):\n  File "/' not in ran.err, ran.err
        assert "a fault in the judge itself" not in ran.err, ran.err
        return ran

    def restart(self, *spec, **problems):
        """Starts again with this contest.yaml."""
        self.stop()
        self.write_spec(*spec, **problems)
        return self.start()

    def add_people(self, *names):
        page = self.organiser.post("/organiser/people/add", names="\n".join(names))
        table = base64.b64decode(re.search(r"base64,([^\"]+)", page.text)[1])
        rows = page._replace(body=table).rows
        return [Client(self, row["username"], row["password"]).sign_in() for row in rows]

    def set_clock(self, action, **fields):
        self.organiser.do("/organiser/clock", action=action, **fields)

    def preview_rejudge(self, problem="sum", **fields):
        self.organiser.do(f"/organiser/rejudges/{problem}/change", action="begin", **fields)
        return self.organiser.await_words(f"/organiser/rejudges/{problem}", "would change.")

    def apply_rejudge(self, page, problem="sum"):
        seen = re.search(r'name="seen" value="(\w+)"', page.text)[1]
        path = f"/organiser/rejudges/{problem}/change"
        return self.organiser.post(path, action="apply", seen=seen)

    @property
    def results(self):
        rows = self.organiser.get("/organiser/results.csv").rows
        return {row["contestant"]: row for row in rows}

    @property
    def stranger(self):
        return Client(self)

    @property
    def log(self):
        return self._log.read_text()

    def _make_file(self):
        with tempfile.NamedTemporaryFile(dir=self._log.parent, delete=False) as file:
            return Path(file.name)
