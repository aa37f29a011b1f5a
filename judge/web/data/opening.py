"""Opens a contest's data: sets Django up, and brings the tables up to date."""

import fcntl
import os
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

import dj_database_url
import django
from django.conf import settings
from django.db import DatabaseError, connection, connections

from judge.contest.spec import DATA_FOLDER
from judge.errors import JudgeError, Place, UsageError
from judge.web import settings as fixed_settings

DATABASE_FILE, KEY_FILE = "contest.sqlite3", "secret-key"
MAX_LOG_BYTES = 4 << 20
_POSTGRESQL_MARK = "uses-postgresql"
"""Without it, a forgotten --database would open an empty contest."""
_SERVER_LOCK_FILE = "server.lock"
_SERVER_LOCK = 0x6A75646765


def open_data(
    folder: Path, url: str | None, contest_id: str, extra_settings: Mapping[str, Any] | None = None
) -> None:
    """`url` is PostgreSQL's. A process can open only one contest's data."""
    database = _describe_postgresql(url) if url else describe_sqlite(folder)
    if not url and (folder / _POSTGRESQL_MARK).exists():
        message = "this contest's data is in PostgreSQL"
        raise UsageError(message, Place(str(folder)), "name the database with --database")
    if url and (folder / DATABASE_FILE).exists():
        message = "this contest's data is in SQLite"
        raise UsageError(
            message, Place(str(folder)), "leave out --database, or give another --data"
        )
    _make_private_folder(folder)
    with _explain_failure(folder), open(folder / "setup.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not settings.configured:
            fixed = {key: value for key, value in vars(fixed_settings).items() if key.isupper()}
            secret_key = _read_key(folder)
            fixed |= fixed_settings.name_cookies(secret_key)
            given = {"DATABASES": {"default": database}, "SECRET_KEY": secret_key}
            settings.configure(**{**fixed, **given, **(extra_settings or {})})
            django.setup()
        if not url:
            (folder / DATABASE_FILE).touch(0o600)
        migrate("default")
        _claim(folder, contest_id)
        if url:
            (folder / _POSTGRESQL_MARK).touch()


@contextmanager
def serving_alone(folder: Path) -> Iterator[None]:
    """The scoreboard and the queue are in one server's memory, so there can be no second one."""
    error = UsageError("another `judge serve` is using this data", Place(str(folder)))
    with open(folder / _SERVER_LOCK_FILE, "w") as lock:
        if not _try_locking(lock):
            raise error
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_try_advisory_lock(%s)", [_SERVER_LOCK])
                if not cursor.fetchone()[0]:
                    raise error
        yield


def is_being_served(folder: Path) -> bool:
    with open(folder / _SERVER_LOCK_FILE, "w") as lock:
        return not _try_locking(lock)


def _try_locking(file: TextIO) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _make_private_folder(folder: Path) -> None:
    try:
        if not folder.is_dir():
            folder.mkdir(0o700, parents=True, exist_ok=True)
            (folder / ".gitignore").write_text("*\n")
        if folder.parent.name == DATA_FOLDER:
            _shield_from_git(folder)
    except OSError as error:
        raise UsageError(f"cannot make this folder: {error.strerror}", Place(str(folder))) from None


def _shield_from_git(folder: Path) -> None:
    """`git clean` removes what is ignored, but leaves a repository alone, even an empty one."""
    files = {folder / ".git/HEAD": "ref: refs/heads/main\n", folder.parent / ".gitignore": "*\n"}
    for name in ("objects", "refs"):
        (folder / ".git" / name).mkdir(parents=True, exist_ok=True)
    for path, text in files.items():
        if not path.exists():
            path.write_text(text)


def describe_sqlite(folder: Path) -> dict[str, Any]:
    """With synchronous=FULL, a commit returns only when it is on the disk.

    `DataFiles.checkpoint` says why no connection makes checkpoints by itself.
    """
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": os.path.abspath(folder / DATABASE_FILE),
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; "
                f"PRAGMA wal_autocheckpoint=0; PRAGMA journal_size_limit={MAX_LOG_BYTES}"
            ),
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
        },
    }


def migrate(alias: str) -> None:
    from django.db.migrations.executor import MigrationExecutor

    executor = MigrationExecutor(connections[alias])
    loader = executor.loader
    applied = {key for key in loader.applied_migrations if key[0] == "data"}
    if applied - loader.disk_migrations.keys():
        raise UsageError(
            "the contest's data is from a later release of judge", hint="upgrade judge"
        )
    executor.migrate(loader.graph.leaf_nodes())


def _describe_postgresql(url: str) -> dict[str, Any]:
    example = "write it like postgresql://user@host:5432/name"
    if not url.startswith(("postgresql://", "postgres://")):
        raise UsageError("--database takes the URL of a PostgreSQL database", hint=example)
    try:
        database = dict(dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True))
    except ValueError:
        database = {}
    if not database.get("NAME"):
        raise UsageError("cannot read the URL after --database", hint=example)
    return database


def _read_key(folder: Path) -> str:
    """It signs sessions. A new one only signs everybody out."""
    path = folder / KEY_FILE
    path.touch(0o600)
    if not (key := path.read_text("ascii", "ignore").strip()):
        key = secrets.token_urlsafe(48)
        path.write_text(key)
    return key


def _claim(folder: Path, contest_id: str) -> None:
    from judge.web.data.models import ContestState

    state, _ = ContestState.objects.get_or_create(id=1, defaults={"contest_id": contest_id})
    if state.contest_id != contest_id:
        raise UsageError(
            f"this is the data of the contest {state.contest_id}, not of {contest_id}",
            Place(str(folder)),
            "give each contest its own --data, and its own --database",
        )


@contextmanager
def _explain_failure(folder: Path) -> Iterator[None]:
    try:
        yield
    except PermissionError as error:
        raise UsageError(f"cannot use it: {error.strerror}", Place(error.filename)) from None
    except DatabaseError as error:
        reason = " ".join(str(error).split())
        raise JudgeError(f"cannot open the database: {reason}", Place(str(folder))) from None
