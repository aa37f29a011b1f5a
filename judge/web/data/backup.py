"""Copies a contest's data, as it is at one moment, into a folder that can be served."""

import shutil
import sqlite3
import tempfile
from contextlib import closing
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from django.apps import apps
from django.db import DatabaseError, connection, connections, models, transaction

from judge.errors import JudgeError, Place
from judge.web.data.opening import DATABASE_FILE, KEY_FILE, describe_sqlite, migrate

_BATCH = 100
_COPY = "backup"
"""The alias of the connection to it."""


class BackupSummary(NamedTuple):
    accounts: int
    submissions: int
    last_at: datetime | None


def copy_data(data: Path, destination: Path) -> BackupSummary:
    """The folder appears only when the copy is whole."""
    with tempfile.TemporaryDirectory(prefix=".backup-", dir=destination.parent) as scratch:
        draft = Path(scratch, "data")
        draft.mkdir(0o700)
        shutil.copy(data / KEY_FILE, draft)
        (draft / DATABASE_FILE).touch(0o600)
        described = connections.configure_settings({"default": describe_sqlite(draft)})
        connections.settings[_COPY] = described["default"]
        try:
            if connection.vendor == "sqlite":
                with closing(sqlite3.connect(draft / DATABASE_FILE)) as copy:
                    connection.connection.backup(copy)
            else:
                _copy_rows()
            contents = _count_contents()
        except (DatabaseError, sqlite3.Error) as error:
            raise JudgeError(f"the backup failed: {error}", Place(str(destination))) from None
        draft.rename(destination)
    return contents


def _count_contents() -> BackupSummary:
    """It reads the copy, since the server may have gone on meanwhile."""
    with closing(connections[_COPY]):
        submissions = apps.get_model("data.Submission").objects.using(_COPY)
        last_at = submissions.aggregate(last=models.Max("sent_at"))["last"]
        accounts = apps.get_model("data.Account").objects.using(_COPY)
        return BackupSummary(accounts.count(), submissions.count(), last_at)


def _copy_rows() -> None:
    tables = [*apps.get_app_config("data").get_models(), apps.get_model("sessions.Session")]
    with closing(connections[_COPY]):
        migrate(_COPY)
        with transaction.atomic(), transaction.atomic(_COPY):
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            for table in tables:
                rows = table._default_manager.iterator(_BATCH)
                while batch := list(islice(rows, _BATCH)):
                    table._default_manager.using(_COPY).bulk_create(batch)
