"""The log of who changed what."""

from judge.contest.times import now
from judge.web.data.models import Account, LogEntry


def write_log(author: Account | str, text: str) -> None:
    """Call it in the change's own transaction. `author` may be a file or a command."""
    name = author if isinstance(author, str) else name_account(author)
    LogEntry.objects.create(made_at=now(), author=name, text=text)


def name_account(account: Account) -> str:
    """The username tells namesakes apart."""
    return f"{account.name} ({account.username})"
