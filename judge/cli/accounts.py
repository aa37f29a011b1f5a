"""`judge accounts`."""

from pathlib import Path

from judge.cli.contests import find_named_contest
from judge.cli.context import Context
from judge.units import counted


def main(context: Context) -> int:
    options, out = context.options, Path(context.options.out or "")
    found = find_named_contest(options)
    from judge.web.feature import add_accounts

    newcomers, matches = add_accounts(found, Path(options.people), out, context.progress)
    say, folder = context.screen.print_line, found.data_folder
    # Each namesake is named, since only the organiser knows who is another person.
    doubtful = [match for match in matches if match.may_be_namesake]
    for _, person, holder in doubtful:
        shown = f", shown as {holder.name}" if holder.name != person.name else ""
        state = "" if holder.is_active else ", disabled"
        say(f"Passed over {person.name}, who has the account {holder.username}{shown}{state}.")
    if doubtful:
        say("If that is another person of the same name, list them with a new `username`.")
    for newcomer in newcomers:
        if newcomer.is_numbered:
            person, shown = newcomer
            say(f"The name {person.name} is taken, so {person.username} is shown as {shown}.")
    if newcomers:
        say(
            f"Made {counted(len(newcomers), 'account')} in {folder}, with the passwords in {out}.",
            f" Left {len(matches):,} that existed as they were." if matches else "",
        )
    else:
        say(f"Every name on the list has an account in {folder} already.")
    return 0
