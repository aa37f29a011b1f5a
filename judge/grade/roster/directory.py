"""Finds whom a name or an id in the rules stands for."""

from collections import defaultdict
from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple

from judge.errors import Place, UsageError, suggest_spelling
from judge.grade.people import Identity
from judge.grade.spelling import list_spellings


class Listing(NamedTuple):
    """A contestant, one member of a group, or someone on the roster who sent nothing."""

    name: str
    identities: tuple[Identity, ...]
    row: int | None = None
    group: str = ""
    """The contestant that they are a member of."""
    is_contestant: bool = False


class Directory:
    def __init__(self, listings: Iterable[Listing]) -> None:
        self._by_own_name: dict[str, list[Listing]] = defaultdict(list)
        self._by_id: dict[str, set[Listing]] = defaultdict(set)
        self._by_spelling: dict[str, set[Listing]] = defaultdict(set)
        self._groups: set[str] = set()
        for listing in listings:
            self._groups.add(listing.group)
            self._by_own_name[listing.name].append(listing)
            for identity in (Identity(listing.name), *listing.identities):
                for id in filter(None, (identity.id, *identity.other_ids)):
                    self._by_id[id.casefold()].add(listing)
                for spelling in list_spellings(identity.name):
                    self._by_spelling[spelling].add(listing)

    def find(self, who: str, place: Place) -> Listing:
        found = self._list_fitting(who)
        if len(found) == 1:
            return found[0]
        if found:
            rivals = ", ".join(sorted(map(_describe, found)))
            message = f"{who} may be any of several people"
            raise UsageError(message, place, f"write the id or the address of one of {rivals}")
        hint = "for someone who sent nothing, give a --roster that lists them"
        if get_close_matches(who.lower(), [name.lower() for name in self._by_own_name]):
            hint = suggest_spelling(who, self._by_own_name)
        raise UsageError(f"nobody has the name or id {who}", place, hint)

    def _list_fitting(self, who: str) -> list[Listing]:
        """A contestant's name as the report shows it comes first, then an id, then any spelling."""
        namesakes = self._by_own_name.get(who, [])
        if who in self._groups:  # it may be called after a person
            return namesakes
        if contestants := [listing for listing in namesakes if listing.is_contestant]:
            return contestants
        if by_id := self._by_id.get(who.casefold()):
            return list(by_id)
        spellings = list_spellings(who)
        return list({one for text in spellings for one in self._by_spelling.get(text, ())})


def _describe(listing: Listing) -> str:
    return f"{listing.name} in {listing.group}" if listing.group else listing.name
