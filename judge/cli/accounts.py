"""`judge accounts`."""

from pathlib import Path

from judge.cli import contests
from judge.cli.context import Context
from judge.cli.outputs import has_content, require_writable
from judge.contest.people import read_people, render_people
from judge.errors import JudgeError, Place, UsageError
from judge.formats.writing import write_file
from judge.units import counted


def main(context: Context) -> int:
    contests.require_extra()
    from judge.web.data.opening import open_data

    options, out = context.options, Path(context.options.out or "")
    contest, workspace = contests.open_contest(options)
    listed = read_people(Path(options.people), options.encoding, context.warn)
    folder = contests.locate_data(options, contest, workspace)
    open_data(folder, options.database, contest.id)
    from django.db import DatabaseError, transaction

    from judge.web.data.models import Account
    from judge.web.live.accounts import build_accounts, plan_accounts

    try:
        planned = plan_accounts(listed)
    except ValueError as error:
        raise UsageError(str(error), Place(options.people)) from None
    if not planned:
        context.screen.print_line(f"Everyone on the list has an account in {folder} already.")
        return 0
    if has_content(out):
        message = "this file exists, and may hold the only copy of some passwords"
        raise UsageError(message, Place(str(out)), "give another --out")
    require_writable(out)
    with context.progress() as progress:
        progress.begin("hashing the passwords", None)
        accounts = build_accounts(planned)
    try:
        with transaction.atomic():  # no account is made unless its password is written down
            Account.objects.bulk_create(accounts)
            write_file(out, render_people(planned).encode(), mode=0o600)
    except DatabaseError as error:
        raise JudgeError(f"no account was made: {error}", Place(str(folder))) from None
    known = len(listed) - len(planned)
    context.screen.print_line(
        f"Made {counted(len(planned), 'account')} in {folder}, with the passwords in {out}.",
        f" Left {known:,} that existed as they were." if known else "",
    )
    return 0
