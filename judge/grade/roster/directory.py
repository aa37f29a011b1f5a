"""Finds whom a name or an id in the rules stands for."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property

from judge.errors import Place, UsageError, suggest_spelling
from judge.grade.people import Identity
from judge.grade.spelling import list_spellings


@dataclass(frozen=True)
class Listing:
    """A contestant, one member of a group, or someone on the roster who sent nothing."""

    name: str
    identities: tuple[Identity, ...]
    row: int | None = None
    group: str = ""
    """The contestant that they are a member of."""
    is_contestant: bool = False

    @cached_property
    def ids(self) -> set[str]:
        return {id.casefold() for one in self.identities for id in (one.id, *one.other_ids) if id}

    @cached_property
    def spellings(self) -> set[str]:
        return list_spellings(self.name).union(
            *(list_spellings(one.name) for one in self.identities)
        )


def find_listing(listings: Sequence[Listing], who: str, place: Place) -> Listing:
    found = _list_fitting(listings, who)
    if len(found) == 1:
        return found[0]
    if found:
        rivals = (f"{one.name} in {one.group}" if one.group else one.name for one in found)
        hint = f"write the id or the address of one of {', '.join(sorted(rivals))}"
        raise UsageError(f"{who} may be any of several people", place, hint)
    names = [listing.name for listing in listings]
    hint = "for someone who sent nothing, give a --roster that lists them"
    if get_close_matches(who.lower(), [name.lower() for name in names]):
        hint = suggest_spelling(who, names)
    raise UsageError(f"nobody has the name or id {who}", place, hint)


def _list_fitting(listings: Sequence[Listing], who: str) -> list[Listing]:
    """A contestant's name as the report shows it comes first, then an id, then any spelling."""
    namesakes = [listing for listing in listings if listing.name == who]
    if any(listing.group == who for listing in listings):  # it may be called after a person
        return namesakes
    spellings = list_spellings(who)
    return (
        [listing for listing in namesakes if listing.is_contestant]
        or [listing for listing in listings if who.casefold() in listing.ids]
        or [listing for listing in listings if spellings & listing.spellings]
    )
