"""Makes the accounts of a list of people, for the page and for `judge accounts`."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction

from judge.contest.enrolment import Holder, Newcomer
from judge.units import counted, list_some
from judge.web.data.models import Account
from judge.web.live.accounts import lock_names
from judge.web.live.log import name_account, write_log

_HASHING_THREADS = 2


def list_holders() -> list[Holder]:
    return [Holder(*row) for row in Account.objects.order_by("id").values_list(*Holder._fields)]


def build_accounts(newcomers: Sequence[Newcomer]) -> list[Account]:
    """Returns them unsaved, so that no transaction stays open while passwords are hashed."""
    with ThreadPoolExecutor(_HASHING_THREADS) as pool:
        hashes = pool.map(make_password, [one.person.password for one in newcomers])
        return [
            Account(
                name=one.shown_name,
                listed_name=one.person.name if one.is_numbered else "",
                username=one.person.username,
                password=hashed,
            )
            for one, hashed in zip(newcomers, hashes, strict=True)
        ]


def save_accounts(author: Account | str, accounts: Sequence[Account]) -> None:
    """Raises IntegrityError if a name or a username has been taken since they were planned."""
    with transaction.atomic():
        names = lock_names()
        if taken := [account.name for account in accounts if names.is_taken(account.name)]:
            raise IntegrityError(f"the name {taken[0]} was taken just now")
        Account.objects.bulk_create(accounts)
        made = list_some([name_account(account) for account in accounts])
        write_log(author, f"Made {counted(len(accounts), 'account')}: {made}.")
