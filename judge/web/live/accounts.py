"""Makes and renames accounts, and checks passwords."""

import hmac
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache
from http import HTTPStatus

from django.contrib.auth.hashers import check_password, make_password
from django.db import IntegrityError, transaction

from judge.contest import people
from judge.contest.enrolment import Holder, Newcomer
from judge.contest.names import ShownNames
from judge.contest.people import ORGANISER, Person
from judge.units import counted, list_some
from judge.web.data.models import Account, ContestState, write_log
from judge.web.data.prepared import ACCOUNT, PreparedQuery
from judge.web.live.contest import LiveContest
from judge.web.live.refusal import Refusal, refusing_bad_input, require_allowance

_HASHING_THREADS = 2


def register(contest: LiveContest, person: Person, address: str) -> Account:
    if not contest.is_registration_open:
        raise Refusal("Registration is closed. Ask the organiser.", HTTPStatus.FORBIDDEN)
    require_allowance(contest.registration_limit, address, "new accounts an hour from one address")
    with refusing_bad_input():
        name, username = people.check_name(person.name), people.check_username(person.username)
        hashed = make_password(people.check_password(person.password))
    try:
        with transaction.atomic():
            names = _lock_names()
            account = Account.objects.create(name=name, username=username, password=hashed)
            # After the username, whose refusal says more to someone who has registered before.
            _require_free(name, names)
    except IntegrityError:
        raise Refusal("That username is taken.", HTTPStatus.CONFLICT) from None
    contest.registration_limit.count(address)
    contest.board.note_change(account.id)
    return account


def find_account(id: int) -> Account | None:
    return next(iter(_prepare_account_query().list_objects(account=id)), None)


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
        names = _lock_names()
        if taken := [account.name for account in accounts if names.is_taken(account.name)]:
            raise IntegrityError(f"the name {taken[0]} was taken just now")
        Account.objects.bulk_create(accounts)
        made = list_some([str(account) for account in accounts])
        write_log(author, f"Made {counted(len(accounts), 'account')}: {made}.")


def rename(account: Account, text: str) -> None:
    """Refuses a name that looks like another account's. A list still knows it by its first."""
    with refusing_bad_input():
        name = people.check_name(text)
    with transaction.atomic():
        _require_free(name, _lock_names(but_for=account))
        account.listed_name, account.name = account.listed_name or account.name, name
        account.save(update_fields=["name", "listed_name"])


def _lock_names(but_for: Account | None = None) -> ShownNames:
    """Returns the names that are taken. Until the transaction ends, nobody else can take one."""
    ContestState.objects.select_for_update().get()
    accounts = Account.objects.exclude(id=but_for.id) if but_for else Account.objects.all()
    return ShownNames(accounts.values_list("name", flat=True))


def authenticate(contest: LiveContest, username: str, password: str, address: str) -> Account:
    """Wrong passwords are counted by username and address together, so no room is locked out."""
    refusal = Refusal("The username or the password is wrong.", HTTPStatus.UNAUTHORIZED)
    try:
        username = people.check_username(username)
    except ValueError:
        raise refusal from None
    limit, guesser = contest.wrong_password_limit, (username, address)
    require_allowance(limit, guesser, "wrong passwords a minute for one username")
    account = Account.objects.filter(username=username).first()
    # A password that is copied from a list often brings a space along.
    spellings = dict.fromkeys((password, password.strip()))
    if not account or not any(_is_password(account, spelling) for spelling in spellings):
        limit.count(guesser)
        raise refusal
    if not account.is_active:
        raise Refusal("The organiser has disabled this account.", HTTPStatus.FORBIDDEN)
    return account


def set_password(account: Account, password: str) -> None:
    """It ends the account's sessions."""
    account.set_password(password)
    account.save(update_fields=["password"])


def set_up_organiser(wants_new_password: bool) -> str | None:
    """Returns the password if it is new."""
    account = Account.objects.filter(username=ORGANISER).first()
    if account and not wants_new_password:
        return None
    account = account or Account(username=ORGANISER, name="Organiser", is_organiser=True)
    password = people.make_password()
    account.set_password(password)
    account.save()
    return password


@cache
def _prepare_account_query() -> PreparedQuery:
    return PreparedQuery(Account.objects.filter(id=ACCOUNT))


def _require_free(name: str, names: ShownNames) -> None:
    if names.is_taken(name):
        message = (
            "That name is taken, or looks like one that is. Add something, such as an initial."
        )
        raise Refusal(message, HTTPStatus.CONFLICT)


def _is_password(account: Account, password: str) -> bool:
    """The API gets the password with every request, so one that has passed is remembered."""
    passed = _get_passed_digests(account.password)
    digest = hmac.digest(account.password.encode(), password.encode(errors="replace"), "sha256")
    if digest not in passed and check_password(password, account.password):
        passed.add(digest)
    return digest in passed


@lru_cache(maxsize=people.MAX_PEOPLE)
def _get_passed_digests(hashed_password: str) -> set[bytes]:
    return set()
