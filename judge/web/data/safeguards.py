"""Keeps a running contest's SQLite files from being lost or damaged unnoticed."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from django.db import connection, transaction

from judge.web.data.opening import DATABASE_FILE, MAX_LOG_BYTES


class DataFiles:
    """Make it while a connection is open, which keeps the write-ahead log there."""

    def __init__(self, folder: Path) -> None:
        self.are_lost = False
        """What `check` last found."""
        self._database = Path(os.path.abspath(folder / DATABASE_FILE))
        self._log = self._database.with_name(f"{DATABASE_FILE}-wal")
        self._statuses = {}
        if connection.vendor == "sqlite":
            self._statuses = {path: path.stat() for path in (self._database, self._log)}

    def check(self) -> bool:
        """Tells whether they are lost. SQLite would go on writing to a file that was removed."""
        are_there = False
        with suppress(OSError):
            statuses = self._statuses.items()
            are_there = all(os.path.samestat(path.stat(), old) for path, old in statuses)
        self.are_lost = not are_there
        return self.are_lost

    def checkpoint(self) -> None:
        """Copies a long log into the database, while holding the lock that every writer needs.

        Before 3.51.3, SQLite can lose a commit that is made just as another connection begins a
        checkpoint. So no connection makes one by itself, and none can commit during this one.
        """
        if not self._statuses or self._log.stat().st_size <= MAX_LOG_BYTES:
            return
        with transaction.atomic(), closing(sqlite3.connect(self._database)) as second:
            second.execute("PRAGMA wal_checkpoint(PASSIVE)")
