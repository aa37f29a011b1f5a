"""Decides who on a list of people has an account, and what accounts the others get."""

from collections import defaultdict, deque
from collections.abc import Callable, Container, Sequence
from typing import NamedTuple

from judge.contest.names import ShownNames, Usernames, outline_name
from judge.contest.people import ORGANISER, Person, make_password


class Holder(NamedTuple):
    """Someone who has an account."""

    username: str
    name: str
    listed_name: str
    """Empty unless a list knows them by another name than the one that is shown."""
    is_active: bool


class Newcomer(NamedTuple):
    person: Person
    """With a username and a password."""
    shown_name: str

    @property
    def is_numbered(self) -> bool:
        return self.shown_name != self.person.name


class Match(NamedTuple):
    """A person on the list, and the account that is taken for theirs."""

    row: int
    person: Person
    holder: Holder

    @property
    def may_be_namesake(self) -> bool:
        return not self.person.username


class AccountPlan(NamedTuple):
    newcomers: list[Newcomer]
    matches: list[Match]


def plan_accounts(
    listed: Sequence[Person], holders: Sequence[Holder], namesakes: Container[int] = ()
) -> AccountPlan:
    """Someone is known by their username if the list gives one, and else by their name.

    So a list can be given again with more people on it. `namesakes` are the rows that are new
    people whatever their names. Raises ValueError if a username is another's.
    """
    given = {person.username for person in listed}
    unclaimed = [one for one in holders if one.username not in given and one.username != ORGANISER]
    by_name = _match_names(listed, unclaimed)
    found = {row: holder for row, holder in by_name.items() if row not in namesakes}
    found |= _match_usernames(listed, holders)
    usernames = Usernames([ORGANISER, *given, *(holder.username for holder in holders)])
    shown_names = ShownNames(holder.name for holder in holders)
    plan = AccountPlan([], [])
    for row, person in enumerate(listed):
        if row in found:
            plan.matches.append(Match(row, person, found[row]))
        else:
            name, username, password = person
            complete = Person(name, username or usernames.make(name), password or make_password())
            plan.newcomers.append(Newcomer(complete, shown_names.make(name)))
    return plan


def _match_usernames(listed: Sequence[Person], holders: Sequence[Holder]) -> dict[int, Holder]:
    by_username = {holder.username: holder for holder in holders}
    found = {}
    for row, (name, username, _) in enumerate(listed):
        holder = by_username.get(username)
        if username == ORGANISER or (holder and not _goes_by(holder, name)):
            raise ValueError(f"the username {username} is listed for {name}, and is taken")
        if holder:
            found[row] = holder
    return found


def _goes_by(holder: Holder, name: str) -> bool:
    own_names = (holder.name, holder.listed_name or holder.name)
    return outline_name(name) in map(outline_name, own_names)


def _match_names(listed: Sequence[Person], holders: Sequence[Holder]) -> dict[int, Holder]:
    """Each account goes to one row at most. The same spelling comes before a similar one."""
    found: dict[int, Holder] = {}

    def match(spell: Callable[[str], str], get_name: Callable[[Holder], str]) -> None:
        claimed = set(found.values())
        waiting: dict[str, deque[Holder]] = defaultdict(deque)
        for holder in holders:
            if holder not in claimed:
                waiting[spell(get_name(holder))].append(holder)
        for row, person in enumerate(listed):
            if row not in found and not person.username and (same := waiting[spell(person.name)]):
                found[row] = same.popleft()

    for spell in (str, outline_name):
        match(spell, lambda holder: holder.listed_name or holder.name)
        match(spell, lambda holder: holder.name)
    return found
