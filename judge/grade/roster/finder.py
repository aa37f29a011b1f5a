"""Looks rows of a roster up by id and by name, and tells whether a row's name is a person's."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from judge.grade.people import Identity
from judge.grade.spelling import list_spellings, names_agree
from judge.grade.systems import find_system
from judge.grade.systems.rosters import RosterEntry


class RowFinder:
    def __init__(self, entries: Sequence[RosterEntry]) -> None:
        self.identities = {entry.row: entry.identity for entry in entries}
        self._by_own_id: dict[tuple[str, str], set[int]] = defaultdict(set)
        self._by_other_id: dict[str, set[int]] = defaultdict(set)
        self._by_name: dict[str, set[int]] = defaultdict(set)
        for row, identity in self.identities.items():
            if identity.id:
                self._by_own_id[identity.system, _fold_id(identity.id)].add(row)
            for id in identity.other_ids:
                self._by_other_id[_fold_id(id)].add(row)
            for spelling in list_spellings(identity.name):
                self._by_name[spelling].add(row)

    def find_by_own_id(self, person: Identity) -> set[int]:
        """Looks among the ids that the roster's own system has given."""
        return self._by_own_id.get((person.system, _fold_id(person.id)), set())

    def find_by_other_id(self, ids: Iterable[str]) -> set[int]:
        return {row for id in ids for row in self._by_other_id.get(_fold_id(id), ())}

    def find_by_name(self, name: str) -> set[int]:
        return {row for one in list_spellings(name) for row in self._by_name.get(one, ())}

    def has_name(self, row: int, name: str) -> bool:
        """A name that is another row's to the letter is not this row's, however like it."""
        if exact := self.find_by_name(name):
            return row in exact
        return names_agree(name, self.identities[row].name)

    def is_anonymous(self, person: Identity, row: int) -> bool:
        """Tells whether the download withholds their name, or knows them only by a login."""
        system = find_system(person.system)
        return person.name == person.id or system.is_anonymous(person, self.identities[row])


def _fold_id(id: str) -> str:
    """A spreadsheet drops the zeros before a number, and may add some after a point."""
    whole, _, fraction = id.partition(".")
    if whole.isdigit() and not fraction.strip("0"):
        return whole.lstrip("0") or "0"
    return id.casefold()
