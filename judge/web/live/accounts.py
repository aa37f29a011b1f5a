"""Makes accounts, and checks passwords."""

import hmac
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from http import HTTPStatus

from django.contrib.auth.hashers import check_password, make_password
from django.db import IntegrityError, transaction

from judge.contest import people
from judge.contest.people import Person
from judge.web.data.models import ORGANISER, Account
from judge.web.live.contest import LiveContest
from judge.web.live.refusal import Refusal, refusing_bad_input, require_allowance

_HASHING_THREADS = 2


def plan_accounts(listed: Sequence[Person]) -> list[Person]:
    """Returns those who have no account yet, each with a username and a password.

    Someone is known by their username if the list gives one, and else by their name. So a list
    can be given again with more people on it. Raises ValueError if a username is another's.
    """
    names = dict(Account.objects.values_list("username", "name")) | {ORGANISER: ""}
    given = {person.username for person in listed}
    namesakes = Counter(name for username, name in names.items() if username not in given)
    taken, planned = names.keys() | given, []
    for name, username, password in listed:
        if username in names:
            if names[username] != name:
                raise ValueError(f"the username {username} is listed for {name}, and is taken")
        elif not username and namesakes[name]:
            namesakes[name] -= 1
        else:
            taken.add(username := username or people.make_username(name, taken))
            planned.append(Person(name, username, password or people.make_password()))
    return planned


def build_accounts(planned: Sequence[Person]) -> list[Account]:
    """Returns them unsaved, so that no transaction stays open while passwords are hashed."""
    with ThreadPoolExecutor(_HASHING_THREADS) as pool:
        hashes = pool.map(make_password, [person.password for person in planned])
        return [
            Account(name=person.name, username=person.username, password=hashed)
            for person, hashed in zip(planned, hashes, strict=True)
        ]


def register(contest: LiveContest, person: Person, address: str) -> Account:
    if not contest.is_registration_open:
        raise Refusal("Registration is closed. Ask the organiser.", HTTPStatus.FORBIDDEN)
    require_allowance(contest.registration_limit, address, "new accounts an hour from one address")
    with refusing_bad_input():
        name, username = people.check_name(person.name), people.check_username(person.username)
        hashed = make_password(people.check_password(person.password))
    try:
        with transaction.atomic():
            account = Account.objects.create(name=name, username=username, password=hashed)
    except IntegrityError:
        raise Refusal("That username is taken.", HTTPStatus.CONFLICT) from None
    contest.registration_limit.count(address)
    contest.board.note_change(account.id)
    return account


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
    account.set_password(password := people.make_password())
    account.save()
    return password


def _is_password(account: Account, password: str) -> bool:
    """The API gets the password with every request, so one that has passed is remembered."""
    passed = _get_passed_digests(account.password)
    digest = hmac.digest(account.password.encode(), password.encode(errors="replace"), "sha256")
    if digest not in passed and check_password(password, account.password):
        passed.add(digest)
    return digest in passed


@lru_cache(maxsize=people.MOST_PEOPLE)
def _get_passed_digests(hashed_password: str) -> set[bytes]:
    return set()
