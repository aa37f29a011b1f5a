"""A real `judge serve` under the load of a contest, from a second process on loopback.

Usage: serve.py [--people N] [--seconds S] [--runs N] [--busy-loop] [--database URL] ...

Every 5 s each person loads a whole page, which costs the server more than the script's poll does.
"""

import argparse
import asyncio
import multiprocessing
import random
import re
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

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
REFRESH_SECONDS, PENDING_SECONDS = 5, 1
TOKEN = "t" * 32
BOUNDARY = "cut-here"
BROWSER_HEADERS = (
    "Host: localhost\r\n"
    "Connection: keep-alive\r\n"
    'sec-ch-ua: "Chromium";v="140", "Not=A?Brand";v="24"\r\n'
    "sec-ch-ua-mobile: ?0\r\n"
    'sec-ch-ua-platform: "Linux"\r\n'
    "User-Agent: Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 Chrome/140.0.0.0\r\n"
    "Accept: text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8\r\n"
    "Sec-Fetch-Site: same-origin\r\n"
    "Sec-Fetch-Mode: navigate\r\n"
    "Sec-Fetch-Dest: document\r\n"
    "Referer: http://localhost/\r\n"
    "Accept-Encoding: gzip, deflate, br, zstd\r\n"
    "Accept-Language: en-US,en;q=0.9\r\n"
)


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

    async def exchange(self, request: bytes) -> bytes:
        """It does without asyncio's streams, since it takes its CPU time from the server."""
        loop, chunks = asyncio.get_running_loop(), []
        with socket.socket() as connection:
            connection.connect(("127.0.0.1", self.port))
            connection.sendall(request)
            connection.setblocking(False)
            while chunk := await loop.sock_recv(connection, 1 << 17):
                chunks.append(chunk)
        return b"".join(chunks)

    async def fetch(
        self, label: str, path: str, session: str, form: str = "", is_script: bool = False
    ) -> bytes:
        head = f"{'POST' if form else 'GET'} {path} HTTP/1.1\r\n{BROWSER_HEADERS}"
        head += f"Cookie: {session}\r\n"
        if is_script:
            head += "X-Live: shown\r\n"
        if form:
            head += f"Content-Type: multipart/form-data; boundary={BOUNDARY}\r\n"
            head += f"Content-Length: {len(form)}\r\n"
        start = time.monotonic()
        try:
            reply = await self.exchange(f"{head}\r\n{form}".encode())
        except OSError as error:
            reply = repr(error).encode()
        self.seconds[label].append(time.monotonic() - start)
        if not reply.startswith(b"HTTP/1.1 200"):
            self.errors[reply[:40].decode()] += 1
        return reply

    async def submit(self, number: int, session: str) -> None:
        """The verdict's time runs until the problem's page, which asks each second, shows it."""
        start, language = time.monotonic(), self.options.language
        fields = {"source": f"{SOURCES[language]}{number}", "language": language, "nonce": number}
        form = encode_form(fields | {"csrfmiddlewaretoken": TOKEN})
        path = f"/problems/{PROBLEMS[number % len(PROBLEMS)]}"
        receipt = await self.fetch("submit", f"{path}/submit", session, form, is_script=True)
        if not (found := re.search(rb"Submission (\d+)", receipt)):
            return
        while b"data-pending" in await self.fetch("page", path, session, is_script=True):
            await asyncio.sleep(PENDING_SECONDS)
        self.seconds["verdict"].append(time.monotonic() - start)
        if b"accepted" not in await self.fetch("page", f"/submissions/{int(found[1])}", session):
            self.errors["a verdict other than AC"] += 1

    async def repeat(self, period: float, offsets: list[float], make_request) -> None:
        """In each period there is a request at each offset, however late the replies are."""
        start, number = time.monotonic(), 0
        async with asyncio.TaskGroup() as tasks:
            while True:
                periods, index = divmod(number, len(offsets))
                if (due := periods * period + offsets[index]) >= self.options.seconds:
                    return
                await asyncio.sleep(start + due - time.monotonic())
                tasks.create_task(make_request(number))
                number += 1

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
        offsets = sorted(chance.uniform(0, REFRESH_SECONDS) for _ in sessions)
        api = "/api/contests/load/scoreboard"

        async def refresh(number: int) -> None:
            path, session = chance.choice(PAGES), sessions[number % len(sessions)]
            await self.fetch("scoreboard" if path == "/scoreboard" else "page", path, session)

        async def submit(number: int) -> None:
            await self.submit(number, chance.choice(others))

        await asyncio.gather(
            self.repeat(REFRESH_SECONDS, offsets, refresh),
            self.repeat(1 / options.submissions, [0], submit),
            self.repeat(REFRESH_SECONDS, [0], lambda _: self.fetch("API scoreboard", api, "")),
            self.repeat(REFRESH_SECONDS, [1.1], self.measure_memory),
            *(self.flood(flooder) for _ in range(options.flood)),
        )


def encode_form(fields: dict[str, object]) -> str:
    parts = (
        f'--{BOUNDARY}\r\nContent-Disposition: form-data; name="{name}"\r\n\r\n{value}\r\n'
        for name, value in fields.items()
    )
    return f"{''.join(parts)}--{BOUNDARY}--\r\n"


@contextmanager
def running(command: list[str], **options) -> Iterator[subprocess.Popen]:
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
            process.communicate()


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


def measure(folder: Path, options: argparse.Namespace) -> None:
    write_contest(folder, options.language)
    with multiprocessing.Pool(1) as pool:
        sessions = pool.apply(fill_database, (folder, options))
    command = [sys.executable, "-m", "judge", "serve", "--port", "0", "--data", "data"]
    command += ["--database", options.database] if options.database else []
    start = time.monotonic()
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with running(command, cwd=folder, **pipes) as server:
        address = next(line for line in server.stdout if "http://" in line)
        print(f"ready after {time.monotonic() - start:.1f} s")
        port = int(address.strip().rstrip("/").rpartition(":")[2])
        load = Load(port, psutil.Process(server.pid), options)
        processes = {"the server's own process": load.server, "the load": psutil.Process()}
        for process in processes.values():
            process.cpu_percent()
        asyncio.run(load.run(sessions))
        cores = {name: process.cpu_percent() / 100 for name, process in processes.items()}
    report(load)
    print(", ".join(f"{name} took {share:.2f} cores" for name, share in cores.items()), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=500)
    parser.add_argument("--stored", type=int, default=5000, help="submissions at the start")
    parser.add_argument("--seconds", type=float, default=120)
    parser.add_argument("--submissions", type=float, default=2, help="a second")
    parser.add_argument(
        "--flood", type=int, default=0, help="connections that one person keeps busy"
    )
    parser.add_argument("--language", choices=SOURCES, default="python")
    parser.add_argument("--database", help="the URL of an empty PostgreSQL database")
    parser.add_argument("--busy-loop", action="store_true", help="run one beside the server")
    parser.add_argument("--runs", type=int, default=1, help="each has a new contest and server")
    options = parser.parse_args()
    if options.database and options.runs > 1:
        parser.error("each run needs an empty database, so --database allows only one")
    busy_loop = [sys.executable, "-c", "while True: pass"]
    with running(busy_loop) if options.busy_loop else nullcontext():
        for number in range(1, options.runs + 1):
            print(f"run {number} of {options.runs}", flush=True)
            with tempfile.TemporaryDirectory() as scratch:
                measure(Path(scratch), options)


if __name__ == "__main__":
    main()
