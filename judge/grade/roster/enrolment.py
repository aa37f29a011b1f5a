"""Joins those who sent work with the roster, and with the people whom the rules name."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import datetime

from msgspec.structs import replace

from judge.errors import UsageError
from judge.grade.gradebook import RosterCheck, UngradedFile
from judge.grade.people import Contestant, Identity
from judge.grade.roster.directory import Listing, find_listing
from judge.grade.roster.matching import match_people
from judge.grade.roster.sheet import Roster
from judge.grade.rules import Override
from judge.model import JudgedSolution


class ClassEnrolment:
    """A group is one contestant. A member with an override or an extension becomes another."""

    def __init__(self, people: dict[str, Contestant], roster: Roster | None) -> None:
        self.people = dict(people)
        self._roster = roster
        self._entries = {entry.row: entry for entry in roster.entries} if roster else {}
        self._claims, self._unmatched = (
            match_people(roster, people.values()) if roster else ({}, [])
        )
        self.owners = {row: claim.contestant for row, claim in self._claims.items()}
        """From a row of the roster to the contestant whose mark it gets."""
        self._set_apart: dict[Listing, str] = {}
        """The members of groups who have become contestants, with their names as such."""
        self._listings = list(self._list_everyone())
        self._set_extensions_apart()

    @property
    def notes(self) -> list[str]:
        entries = [(name, self._entries[row]) for row, name in self.owners.items()]
        claims = self._claims.values()
        listed = {
            "found on the roster by name, as it lacks their ids": [
                claim.contestant for claim in claims if claim.ground == "name" and claim.sender.id
            ],
            "marked, though the roster says that the work is a draft": [
                name for name, entry in entries if entry.is_draft
            ],
            "the roster gives a later deadline": [
                name for name, entry in entries if entry.extension
            ],
            "marked apart from their groups, on the same work": list(self._set_apart.values()),
        }
        notes = [
            f"{what}: {', '.join(dict.fromkeys(names))}" for what, names in listed.items() if names
        ]
        for group, members in self._list_members().items():
            if not self.people[group].is_team:  # a team's name lists its members already
                names = "; ".join(member.name for member in members.values())
                notes.append(f"the group {group} is {names}")
        return notes

    def check_roster(self) -> RosterCheck | None:
        if not self._roster:
            return None
        absent = (entry.identity for row, entry in self._entries.items() if row not in self.owners)
        return RosterCheck(tuple(map(_call, absent)), tuple(self._unmatched))

    def list_times(self) -> dict[str, datetime]:
        """A system may tell when work was sent only in its roster. A group's last row decides."""
        claims = self._claims.items()
        times = ((claim.contestant, self._entries[row].sent_at) for row, claim in claims)
        return {name: time for name, time in times if time}

    def list_extensions(self, overrides: Mapping[str, Override]) -> dict[str, datetime]:
        """One in the rules comes before the roster's."""
        listed = ((name, self._entries[row].extension) for row, name in self.owners.items())
        by_roster = {name: deadline for name, deadline in listed if deadline}
        by_rules = {name: one.extension for name, one in overrides.items() if one.extension}
        return by_roster | by_rules

    def assign_overrides(
        self, overrides: Sequence[Override], problems: Collection[str]
    ) -> dict[str, Override]:
        """Someone who sent nothing joins the class only with points for one of these problems.

        Otherwise a mere note or extension would put a 0 in their row.
        """
        chosen: dict[Listing, Override] = {}
        for override in overrides:
            listing = find_listing(self._listings, override.who, override.place)
            if listing in chosen:
                raise UsageError(f"{listing.name} has an override above, too", override.place)
            chosen[listing] = override
        assigned = {
            self._enrol(listing): override
            for listing, override in chosen.items()
            if listing.is_contestant or listing.group or override.points.keys() & problems
        }
        extended = self.list_extensions({})
        for member, name in self._set_apart.items():
            if shared := assigned.get(member.group):
                # What the rules or the roster say of a member comes before what the group has.
                if name in extended:
                    shared = shared._replace(extension=None)
                own = assigned.get(name, shared)
                assigned[name] = own._replace(
                    points=shared.points | own.points,
                    note=own.note or shared.note,
                    extension=own.extension or shared.extension,
                )
        return assigned

    def share_work(
        self, attempts: Sequence[JudgedSolution], not_graded: Sequence[UngradedFile]
    ) -> tuple[list[JudgedSolution], list[UngradedFile]]:
        """Adds a copy of a group's files for each member who is marked apart from it."""
        all_attempts, all_not_graded = list(attempts), list(not_graded)
        for member, name in self._set_apart.items():
            all_attempts += [
                replace(one, solution=replace(one.solution, contestant=name))
                for one in attempts
                if one.solution.contestant == member.group
            ]
            shared = (one for one in not_graded if one.contestant == member.group)
            all_not_graded += [replace(one, contestant=name) for one in shared]
        return all_attempts, all_not_graded

    def _list_everyone(self) -> Iterator[Listing]:
        rows: dict[tuple[str, Identity], int] = {}
        for row, entry in self._entries.items():
            claim = self._claims.get(row)
            if claim and claim.ground != "group":
                rows[claim.contestant, claim.sender] = row
            else:
                group = claim.contestant if claim else ""
                yield Listing(_call(entry.identity), (entry.identity,), row, group)
        for name, contestant in self.people.items():
            known: list[Identity] = []
            for sender in contestant.identities:
                own_row = rows.get((name, sender))
                own = (sender,) if own_row is None else (sender, self._entries[own_row].identity)
                if contestant.is_team:
                    yield Listing(sender.name, own, own_row, name)
                else:
                    known += own
            yield Listing(name, tuple(known), is_contestant=True)

    def _list_members(self) -> dict[str, dict[int, Listing]]:
        """Returns each group's members by their rows."""
        members: dict[str, dict[int, Listing]] = defaultdict(dict)
        for listing in self._listings:
            if listing.group and listing.row is not None:
                members[listing.group][listing.row] = listing
        return members

    def _set_extensions_apart(self) -> None:
        """A later deadline is the group's only if every member has it."""
        for members in self._list_members().values():
            granted = {one: self._entries[row].extension for row, one in members.items()}
            if len(set(granted.values())) > 1:
                for member in filter(granted.get, granted):
                    self._enrol(member)

    def _enrol(self, listing: Listing) -> str:
        """Makes them a contestant, if they are none yet, and returns their name as such."""
        if listing.is_contestant:
            return listing.name
        if listing in self._set_apart:
            return self._set_apart[listing]
        name = listing.name
        while name in self.people:
            name = f"{name} ({listing.identities[0].id or listing.row})"
        self.people[name] = Contestant(name, listing.identities)
        if listing.row is not None:
            self.owners[listing.row] = name
        if listing.group:
            self._set_apart[listing] = name
        return name


def _call(identity: Identity) -> str:
    return identity.name or identity.id or next(iter(identity.other_ids), "(no name)")
