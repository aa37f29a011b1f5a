"""What can be done with a contest's data: open it to serve it, add accounts, and back it up.

A module that uses the tables can be imported only after `open_data` has set Django up.
"""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from django.db import DatabaseError, transaction

from judge.api import Judge
from judge.contest.enrolment import AccountPlan, plan_accounts
from judge.contest.finding import FoundContest
from judge.contest.people import read_people, render_people
from judge.errors import JudgeError, Place, UsageError
from judge.files.destinations import has_content, make_writable_folder, require_writable
from judge.files.writing import write_file
from judge.model import Progress
from judge.web.data.backup import BackupSummary, copy_data
from judge.web.data.opening import KEY_FILE, open_data, serving_alone
from judge.web.site import Site

if TYPE_CHECKING:
    from judge.web.live.contest import LiveContest

_PASSWORD_IN_URL = re.compile(r"://[^/]*:[^/]*@|[?&]password=")


@contextmanager
def open_contest(
    judge: Judge, found: FoundContest, site: Site, warn: Callable[[str], None]
) -> Iterator["LiveContest"]:
    """Takes the data for this process alone, and prepares the problems."""
    if judge.isolation == "landlock" and _PASSWORD_IN_URL.search(found.database or ""):
        raise UsageError(
            "under landlock a program can read this command line, with the database's password",
            hint="take it out of the URL, and set PGPASSWORD or write it in ~/.pgpass",
        )
    open_data(found.data_folder, found.database, found.spec.id, site.make_settings())
    from judge.web.live.contest import LiveContest

    with serving_alone(found.data_folder):
        judge.hide([found.data_folder, found.spec.folder])
        yield LiveContest(found.spec, judge, found.data_folder, warn)


def add_accounts(found: FoundContest, people: Path, out: Path, progress: Progress) -> AccountPlan:
    """Makes one for each listed person who has none, and writes their passwords to `out`."""

    def refuse_guess(guess: str) -> None:
        hint = "no account is made from a guess: name the encoding with --encoding"
        raise UsageError(guess, Place(str(people)), hint)

    listed = read_people(people, found.workspace.programs.encoding, refuse_guess)
    open_data(found.data_folder, found.database, found.spec.id)
    from judge.web.live.accounts import build_accounts, list_holders, save_accounts

    try:
        plan = plan_accounts(listed, list_holders())
    except ValueError as error:
        raise UsageError(str(error), Place(str(people))) from None
    if not plan.newcomers:
        return plan
    if has_content(out):
        message = "this file exists, and may hold the only copy of some passwords"
        raise UsageError(message, Place(str(out)), "give another --out")
    require_writable(out)
    progress.begin("hashing the passwords", None)
    accounts = build_accounts(plan.newcomers)
    progress.end()
    passwords = render_people(newcomer.person for newcomer in plan.newcomers)
    try:
        with transaction.atomic():  # no account is made unless its password is written down
            save_accounts("judge accounts", accounts)
            write_file(out, passwords.encode(), mode=0o600)
    except DatabaseError as error:
        raise JudgeError(f"no account was made: {error}", Place(str(found.data_folder))) from None
    return plan


def back_up(found: FoundContest, out: Path) -> BackupSummary:
    if not (found.data_folder / KEY_FILE).exists():
        hint = "give the contest and the --data that `judge serve` has"
        raise UsageError("there is no contest's data here", Place(str(found.data_folder)), hint)
    if os.path.lexists(out):
        raise UsageError("this exists, and a backup replaces nothing", Place(str(out)))
    make_writable_folder(out.parent)
    open_data(found.data_folder, found.database, found.spec.id)
    return copy_data(found.data_folder, out)
