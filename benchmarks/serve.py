"""A real `judge serve` under the load of a contest, from a second process on loopback.

Usage: serve.py [--people N] [--stored N] [--seconds S] [--language ID] [--database URL] ...
"""

import argparse
import asyncio
import itertools
import multiprocessing
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from urllib.parse import urlencode

import psutil

PROBLEMS, TESTS = [f"sum{number}" for number in range(10)], 20
SOURCES = {
    "python": "print(sum(map(int, input().split())))  # ",
    "c": "#include <stdio.h>\n"
    'int main() { int a, b; scanf("%d%d", &a, &b); printf("%d", a + b); } // ',
    "cpp": "#include <bits/stdc++.h>\n"
    "int main() { int a, b; std::cin >> a >> b; std::cout << a + b; } // ",
}
PAGES = ("/scoreboard", "/scoreboard", "/problems/sum0", "/submissions", "/")
TOKEN = "t" * 32


def write_contest(folder: Path, language: str) -> None:
    for id in PROBLEMS:
        (tests := folder / "problems" / id / "samples").mkdir(parents=True)
        (tests.parent / "statement.md").write_text("Add $a$ and $b$. " * 100)
        for number in range(TESTS):
            own = tests.parent if number else tests
            (own / f"{number}.in").write_text(f"{number} 1\n")
            (own / f"{number}.ans").write_text(f"{number + 1}\n")
    start = datetime.now(UTC) - timedelta(hours=3)
    (folder / "contest.yaml").write_text(
        f"id: load\nproblems: {PROBLEMS}\nlanguages: [{language}]\n"
        f"start: {start:%Y-%m-%d %H:%M}Z\nduration: 5h\nfreeze: 1h\n"
    )


def fill_database(folder: Path, options: argparse.Namespace) -> list[str]:
    """Stores accounts and judged submissions directly, and returns each account's cookies."""
    from judge.web.data.opening import open_data

    open_data(folder / "data", options.database, "load")
    from django.conf import settings
    from django.contrib.auth.hashers import make_password
    from django.contrib.sessions.backends.db import SessionStore
    from django.db import transaction
    from django.db.models import OuterRef, Subquery

    from judge.web.data.models import Account, Judging, Submission, SubmittedFile

    chance, hashed, now = random.Random(1), make_password("one-for-all"), datetime.now(UTC)
    with transaction.atomic():
        accounts = Account.objects.bulk_create(
            Account(username=f"user{number}", name=f"Contestant {number}", password=hashed)
            for number in range(options.people)
        )
        submissions = Submission.objects.bulk_create(
            Submission(
                account=chance.choice(accounts),
                problem=chance.choice(PROBLEMS),
                language=options.language,
                sent_at=now - timedelta(seconds=chance.uniform(0, 10_000)),
            )
            for _ in range(options.stored)
        )
        SubmittedFile.objects.bulk_create(
            SubmittedFile(submission=one, content=chance.randbytes(1000)) for one in submissions
        )
        Judging.objects.bulk_create(
            Judging(
                submission=one,
                started_at=one.sent_at,
                ended_at=one.sent_at,
                verdict=(verdict := chance.choice(("AC", "WA", "WA", "TLE", "CE"))),
                score=100 if verdict == "AC" else 0,
                details=chance.randbytes(2500),
            )
            for one in submissions
        )
        own = Judging.objects.filter(submission=OuterRef("id")).values("id")
        Submission.objects.update(judging=Subquery(own))
        sessions = []
        for account in accounts:
            session = SessionStore()
            session["_auth_user_id"] = str(account.id)
            session["_auth_user_backend"] = "django.contrib.auth.backends.ModelBackend"
            session["_auth_user_hash"] = account.get_session_auth_hash()
            session.create()
            cookie = f"{settings.SESSION_COOKIE_NAME}={session.session_key}"
            sessions.append(f"{cookie}; {settings.CSRF_COOKIE_NAME}={TOKEN}")
    return sessions


class Load:
    def __init__(self, port: int, server: psutil.Process, options: argparse.Namespace) -> None:
        self.port, self.server, self.options = port, server, options
        self.seconds: dict[str, list[float]] = defaultdict(list)
        self.errors: Counter[str] = Counter()
        self.megabytes = 0.0

    async def fetch(
        self, label: str, path: str, session: str, form: str = "", is_poll: bool = False
    ) -> str:
        head = f"{'POST' if form else 'GET'} {path} HTTP/1.1\r\nHost: localhost\r\n"
        head += f"Cookie: {session}\r\nConnection: close\r\n"
        if is_poll:
            head += "X-Live: shown\r\n"
        if form:
            head += "Content-Type: application/x-www-form-urlencoded\r\n"
            head += f"Content-Length: {len(form)}\r\n"
        start = time.monotonic()
        try:
            reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
            writer.write(f"{head}\r\n{form}".encode())
            reply = (await reader.read()).decode()
            writer.close()
        except OSError as error:
            reply = repr(error)
        self.seconds[label].append(time.monotonic() - start)
        if not reply.startswith(f"HTTP/1.1 {302 if form else 200}"):
            self.errors[reply[:40]] += 1
        return reply

    async def submit(self, number: int, session: str) -> None:
        """The verdict's time runs until the submission's page, which asks each second, shows it."""
        start, language = time.monotonic(), self.options.language
        fields = {"source": f"{SOURCES[language]}{number}", "language": language}
        form = urlencode(fields | {"csrfmiddlewaretoken": TOKEN})
        path = f"/problems/{PROBLEMS[number % len(PROBLEMS)]}/submit"
        if found := re.search(r"Location: (\S+)", await self.fetch("submit", path, session, form)):
            page = await self.fetch("page", found[1], session)
            while "data-pending" in page:
                await asyncio.sleep(1)
                page = await self.fetch("page", found[1], session, is_poll=True)
            self.seconds["verdict"].append(time.monotonic() - start)
            if "accepted" not in page:
                self.errors["a verdict other than AC"] += 1

    async def repeat(self, per_second: float, make_request) -> None:
        """Requests keep to their times, however late the replies are."""
        start = time.monotonic()
        async with asyncio.TaskGroup() as tasks:
            for number in range(round(self.options.seconds * per_second)):
                await asyncio.sleep(start + number / per_second - time.monotonic())
                tasks.create_task(make_request(number))

    async def flood(self, session: str) -> None:
        end = time.monotonic() + self.options.seconds
        while time.monotonic() < end:
            await self.fetch("the flood's page", "/scoreboard", session)

    async def measure_memory(self, _: int) -> None:
        total = 0
        for process in (self.server, *self.server.children(recursive=True)):
            with suppress(psutil.Error):
                total += process.memory_info().rss
        self.megabytes = max(self.megabytes, total / 1e6)

    async def run(self, sessions: list[str]) -> None:
        options, chance = self.options, random.Random(2)
        flooder, *others = sessions
        readers = itertools.cycle(others)
        api = "/api/contests/load/scoreboard"

        async def refresh(_: int) -> None:
            path = chance.choice(PAGES)
            await self.fetch("scoreboard" if path == "/scoreboard" else "page", path, next(readers))

        await asyncio.gather(
            self.repeat(options.pages, refresh),
            self.repeat(options.submissions, lambda n: self.submit(n, chance.choice(others))),
            self.repeat(0.2, lambda _: self.fetch("API scoreboard", api, "")),
            self.repeat(1, self.measure_memory),
            *(self.flood(flooder) for _ in range(options.flood)),
        )


def report(load: Load) -> None:
    load.seconds["all pages"] = load.seconds.pop("page") + load.seconds["scoreboard"]
    for label, seconds in sorted(load.seconds.items()):
        ordered = sorted(1000 * one for one in seconds)
        print(
            f"{label:<17}{len(ordered):>6} requests: median {statistics.median(ordered):.0f} ms, "
            f"95% {ordered[int(0.95 * len(ordered))]:.0f} ms, slowest {ordered[-1]:.0f} ms"
        )
    print(f"errors: {dict(load.errors) or 'none'}")
    print(f"peak resident memory, with all sandboxes and programs: {load.megabytes:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=500)
    parser.add_argument("--stored", type=int, default=5000, help="submissions at the start")
    parser.add_argument("--seconds", type=float, default=120)
    parser.add_argument("--pages", type=float, default=100, help="a second")
    parser.add_argument("--submissions", type=float, default=2, help="a second")
    parser.add_argument(
        "--flood", type=int, default=0, help="connections that one person keeps busy"
    )
    parser.add_argument("--language", choices=SOURCES, default="python")
    parser.add_argument("--database", help="the URL of an empty PostgreSQL database")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        write_contest(folder := Path(scratch), options.language)
        with multiprocessing.Pool(1) as pool:
            sessions = pool.apply(fill_database, (folder, options))
        command = [sys.executable, "-m", "judge", "serve", "--port", "0", "--data", "data"]
        command += ["--database", options.database] if options.database else []
        start = time.monotonic()
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
        with subprocess.Popen(command, cwd=folder, **pipes) as server:
            try:
                address = next(line for line in server.stdout if "http://" in line)
                print(f"ready after {time.monotonic() - start:.1f} s")
                port = int(address.strip().rstrip("/").rpartition(":")[2])
                load = Load(port, psutil.Process(server.pid), options)
                before, start = sum(load.server.cpu_times()[:2]), time.monotonic()
                asyncio.run(load.run(sessions))
                cores = (sum(load.server.cpu_times()[:2]) - before) / (time.monotonic() - start)
            finally:
                server.terminate()
                server.communicate()
    report(load)
    print(f"the server's own process took {cores:.2f} cores")


if __name__ == "__main__":
    main()
