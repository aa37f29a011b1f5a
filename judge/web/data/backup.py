"""Copies a contest's data, as it is at one moment, into a folder that can be served."""

import shutil
import sqlite3
import tempfile
from contextlib import closing
from itertools import islice
from pathlib import Path

from django.contrib.sessions.models import Session
from django.db import DatabaseError, connection, connections, models, transaction

from judge.errors import JudgeError, Place
from judge.web.data.models import (
    Account,
    ContestState,
    Judging,
    LogEntry,
    Message,
    Submission,
    SubmittedFile,
)
from judge.web.data.opening import DATABASE_FILE, KEY_FILE, describe_sqlite, migrate

TABLES: tuple[type[models.Model], ...] = (
    *(ContestState, Account, Session, Message, LogEntry),
    *(Submission, SubmittedFile, Judging),
)
_BATCH = 100


def back_up(data: Path, destination: Path) -> None:
    """The folder appears only when the copy is whole."""
    with tempfile.TemporaryDirectory(prefix=".backup-", dir=destination.parent) as scratch:
        (draft := Path(scratch) / "data").mkdir(0o700)
        shutil.copy(data / KEY_FILE, draft)
        (draft / DATABASE_FILE).touch(0o600)
        try:
            if connection.vendor == "sqlite":
                _copy_sqlite(draft)
            else:
                _copy_rows(draft)
        except (DatabaseError, sqlite3.Error) as error:
            raise JudgeError(f"the backup failed: {error}", Place(str(destination))) from None
        draft.rename(destination)


def _copy_sqlite(folder: Path) -> None:
    connection.ensure_connection()
    with closing(sqlite3.connect(folder / DATABASE_FILE)) as copy:
        connection.connection.backup(copy)


def _copy_rows(folder: Path) -> None:
    described = connections.configure_settings({"default": describe_sqlite(folder)})
    connections.settings["backup"] = described["default"]
    with closing(connections["backup"]):
        migrate("backup")
        with transaction.atomic(), transaction.atomic("backup"):
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            for table in TABLES:
                rows = table._default_manager.iterator(_BATCH)
                while batch := list(islice(rows, _BATCH)):
                    table._default_manager.using("backup").bulk_create(batch)
