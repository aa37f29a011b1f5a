"""Tells which row of a roster each person is: by id, or by name where that is certain."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from judge.classroom.roster.layouts import Entry
from judge.model import Contestant, Identity


class Matching(NamedTuple):
    owners: dict[int, str]
    """From a row to the contestant whose mark it gets."""
    unmatched: list[str]
    """A sentence on each person who has no row."""
    by_name: list[str]
    """Those who have an id, and yet were matched by name."""


def list_spellings(name: str) -> set[str]:
    """`Lee, Ann`, `ann lee` and Canvas's `leeann` have one in common, with or without accents."""
    letters = (
        one for one in unicodedata.normalize("NFKD", name) if not "\u0300" <= one <= "\u036f"
    )
    words = re.findall(r"[^\s,._-]+", re.sub("['’]", "", "".join(letters).casefold()))[:12]
    return {"".join(words[turn:] + words[:turn]) for turn in range(len(words))}


class RowFinder:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self._identities = {entry.row: entry.identity for entry in entries}
        self._by_own_id: dict[tuple[str, str], set[int]] = defaultdict(set)
        self._by_any_id: dict[str, set[int]] = defaultdict(set)
        self._by_name: dict[str, set[int]] = defaultdict(set)
        for row, identity in self._identities.items():
            self._by_own_id[identity.system, identity.id.casefold()].add(row)
            for id in identity.other_ids:
                self._by_any_id[_plain_id(id)].add(row)
            for spelling in list_spellings(identity.name):
                self._by_name[spelling].add(row)

    def find_by_own_id(self, person: Identity) -> set[int]:
        return (
            self._by_own_id.get((person.system, person.id.casefold()), set())
            if person.id
            else set()
        )

    def find_by_other_id(self, person: Identity) -> set[int]:
        """One system's number may be another person's in a second, so the names must not differ."""
        ids = [person.id, *person.other_ids] if person.id else [person.name]
        rows = {row for id in ids for row in self._by_any_id.get(_plain_id(id), ())}
        if not person.id.isdigit() or person.system == "Gradescope":
            return rows
        spellings = list_spellings(person.name)
        theirs = {row: list_spellings(self._identities[row].name) for row in rows}
        return {row for row in rows if not theirs[row] or theirs[row] & spellings}

    def find_by_name(self, name: str) -> set[int]:
        return {row for one in list_spellings(name) for row in self._by_name.get(one, ())}


def match_people(system: str, entries: Sequence[Entry], people: Sequence[Contestant]) -> Matching:
    finder = RowFinder(entries)
    # Where a download's ids are the roster's, one that is missing there is someone else's.
    known_downloads = {
        person.download
        for contestant in people
        for person in contestant.identities
        if finder.find_by_own_id(person)
    }
    claims: dict[int, list[tuple[str, bool]]] = defaultdict(list)
    unmatched, by_name = [], []
    for contestant in people:
        for own in _split_team(contestant):
            rows = {row for person in own for row in finder.find_by_own_id(person)}
            is_by_id = bool(rows)
            has_other_id = any(
                person.system == system
                and (system != "Moodle" or person.download in known_downloads)
                for person in own
                if person.id and system != "Brightspace" and not person.name.startswith("anon_")
            )
            if not rows and not has_other_id:
                rows = {row for person in own for row in finder.find_by_other_id(person)}
                if not rows and (rows := finder.find_by_name(own[0].name)) and own[0].id:
                    by_name.append(contestant.name)
            name = contestant.name if len(own) == len(contestant.identities) else own[0].name
            if len(rows) == 1:
                claims[min(rows)].append((contestant.name, is_by_id))
            else:
                unmatched.append(f"{name}: {_explain(len(rows), has_other_id)}")
    owners = {}
    for row, rivals in claims.items():
        sure = [name for name, is_by_id in rivals if is_by_id] or [name for name, _ in rivals]
        if len(set(sure)) == 1:
            owners[row] = sure[0]
        unmatched += [
            f"{name}: someone else fits the same row"
            for name, _ in rivals
            if name != owners.get(row)
        ]
    matched = set(owners.values())
    return Matching(owners, unmatched, [name for name in by_name if name in matched])


def _split_team(contestant: Contestant) -> list[Sequence[Identity]]:
    """Returns the identities of each person. Those of anyone but a team are all one person's."""
    if contestant.is_team:
        return [[identity] for identity in contestant.identities]
    return [contestant.identities]


def _explain(rows: int, has_other_id: bool) -> str:
    if rows:
        return f"{rows} rows fit"
    return "no row has their id" if has_other_id else "no row has their name"


def _plain_id(id: str) -> str:
    """A spreadsheet drops the zeros before a number."""
    return id.casefold().lstrip("0")
