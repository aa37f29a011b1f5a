"""`judge accounts`."""

from pathlib import Path
from typing import TYPE_CHECKING

from judge.cli import contests
from judge.cli.context import Context
from judge.contest.people import read_people, render_people
from judge.errors import JudgeError, Place, UsageError
from judge.files.destinations import has_content, require_writable
from judge.files.writing import write_file
from judge.units import counted

if TYPE_CHECKING:
    from judge.contest.enrolment import Enrolment


def main(context: Context) -> int:
    contests.require_extra()
    from judge.contest.enrolment import plan_accounts
    from judge.web.data.opening import open_data

    options, out = context.options, Path(context.options.out or "")

    def refuse_guess(guess: str) -> None:
        hint = "no account is made from a guess: name the encoding with --encoding"
        raise UsageError(guess, Place(options.people), hint)

    contest, workspace = contests.open_contest(options)
    listed = read_people(Path(options.people), options.encoding, refuse_guess)
    folder = contests.locate_data(options, contest, workspace)
    open_data(folder, options.database, contest.id)
    from django.db import DatabaseError, transaction

    from judge.web.live.enrolment import build_accounts, list_holders, save_accounts

    try:
        plan = plan_accounts(listed, list_holders())
    except ValueError as error:
        raise UsageError(str(error), Place(options.people)) from None
    if not plan.newcomers:
        _tell_of_namesakes(context, plan)
        context.screen.print_line(f"Every name on the list has an account in {folder} already.")
        return 0
    if has_content(out):
        message = "this file exists, and may hold the only copy of some passwords"
        raise UsageError(message, Place(str(out)), "give another --out")
    require_writable(out)
    context.progress.begin("hashing the passwords", None)
    accounts = build_accounts(plan.newcomers)
    context.progress.end()
    passwords = render_people(newcomer.person for newcomer in plan.newcomers)
    try:
        with transaction.atomic():  # no account is made unless its password is written down
            save_accounts("judge accounts", accounts)
            write_file(out, passwords.encode(), mode=0o600)
    except DatabaseError as error:
        raise JudgeError(f"no account was made: {error}", Place(str(folder))) from None
    _tell_of_namesakes(context, plan)
    context.screen.print_line(
        f"Made {counted(len(accounts), 'account')} in {folder}, with the passwords in {out}.",
        f" Left {len(plan.matches):,} that existed as they were." if plan.matches else "",
    )
    return 0


def _tell_of_namesakes(context: Context, plan: "Enrolment") -> None:
    """It names every one, since only the organiser knows who is another person."""
    say = context.screen.print_line
    doubtful = [match for match in plan.matches if match.may_be_namesake]
    for _, person, holder in doubtful:
        shown = f", shown as {holder.name}" if holder.name != person.name else ""
        state = "" if holder.is_active else ", disabled"
        say(f"Passed over {person.name}, who has the account {holder.username}{shown}{state}.")
    if doubtful:
        say("If that is another person of the same name, list them with a new `username`.")
    for newcomer in plan.newcomers:
        if newcomer.is_numbered:
            person, shown = newcomer
            say(f"The name {person.name} is taken, so {person.username} is shown as {shown}.")
