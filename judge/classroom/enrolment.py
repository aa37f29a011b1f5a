"""Joins those who sent work with the roster, and with the people whom the rules name."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from judge.classroom.roster import Roster
from judge.classroom.roster.matching import Matching, RowFinder, list_spellings, match_people
from judge.classroom.rules import Override
from judge.errors import UsageError, suggest_spelling
from judge.model import Contestant, Identity, RosterCheck


class Enrolment:
    def __init__(self, people: dict[str, Contestant], roster: Roster | None) -> None:
        self.people = dict(people)
        self._entries = {entry.row: entry for entry in roster.entries} if roster else {}
        self._has_roster = bool(roster)
        self._matching = Matching({}, [], [])
        if roster:
            self._matching = match_people(roster.system, roster.entries, list(people.values()))
        self.owners = self._matching.owners
        """From a row of the roster to the contestant whose mark it gets."""

    @property
    def notes(self) -> list[str]:
        entries = {name: self._entries[row] for row, name in self.owners.items()}
        listed = {
            "found on the roster by name, as it lacks their ids": self._matching.by_name,
            "marked, though the roster says that the work is a draft": [
                name for name, entry in entries.items() if entry.is_draft
            ],
            "the roster gives a later deadline": [
                name for name, entry in entries.items() if entry.extension
            ],
        }
        return [f"{what}: {', '.join(names)}" for what, names in listed.items() if names]

    def check_roster(self) -> RosterCheck | None:
        if not self._has_roster:
            return None
        absent = (entry.identity for row, entry in self._entries.items() if row not in self.owners)
        return RosterCheck(tuple(map(_call, absent)), tuple(self._matching.unmatched))

    def list_times(self) -> dict[str, datetime]:
        """Moodle tells when work was sent only in its worksheet."""
        times = {name: self._entries[row].sent_at for row, name in self.owners.items()}
        return {name: time for name, time in times.items() if time}

    def list_extensions(self, overrides: Mapping[str, Override]) -> dict[str, datetime]:
        """One in the rules comes before the roster's."""
        granted = [(name, self._entries[row].extension) for row, name in self.owners.items()]
        granted += [(name, override.extension) for name, override in overrides.items()]
        return {name: deadline for name, deadline in granted if deadline}

    def assign_overrides(self, overrides: Sequence[Override]) -> dict[str, Override]:
        """Someone who sent nothing joins the class, if the roster has them."""
        assigned: dict[str, Override] = {}
        for override in overrides:
            name = self._find_contestant(override)
            if name in assigned:
                raise UsageError(f"{name} has an override above, too", override.place)
            assigned[name] = override
        return assigned

    def _find_contestant(self, override: Override) -> str:
        who, spellings = override.who, list_spellings(override.who)
        known = {name: list(person.identities) for name, person in self.people.items()}
        for row, name in self.owners.items():
            known[name].append(self._entries[row].identity)
        by_id = [name for name, own in known.items() if any(_has_id(one, who) for one in own)]
        by_name = [
            name
            for name, own in known.items()
            if any(list_spellings(text) & spellings for text in (name, *(one.name for one in own)))
        ]
        rows = self._find_absent_rows(who)
        if found := [who] if who in known else by_id or ([] if rows else by_name):
            if len(found) == 1:
                return found[0]
        elif len(rows) == 1 and not by_name:
            return self._enrol(rows[0])
        if rivals := [*(found or by_name), *(_call(self._entries[row].identity) for row in rows)]:
            hint = f"write the id, or one of {', '.join(rivals)}"
            raise UsageError(f"{who} may be any of several people", override.place, hint)
        hint = suggest_spelling(who, known)
        if not hint.startswith("did you"):
            hint = "for someone who sent nothing, give a --roster that lists them"
        raise UsageError(f"nobody has the name or id {who}", override.place, hint)

    def _find_absent_rows(self, who: str) -> list[int]:
        absent = [entry for row, entry in self._entries.items() if row not in self.owners]
        by_id = [entry.row for entry in absent if _has_id(entry.identity, who)]
        return by_id or sorted(RowFinder(absent).find_by_name(who))

    def _enrol(self, row: int) -> str:
        identity = self._entries[row].identity
        name = _call(identity)
        while name in self.people:
            name = f"{name} ({identity.id or row})"
        self.people[name] = Contestant(name, (identity,))
        self.owners[row] = name
        return name


def _has_id(identity: Identity, id: str) -> bool:
    return id.casefold() in (own.casefold() for own in (identity.id, *identity.other_ids))


def _call(identity: Identity) -> str:
    return identity.name or identity.id or next(iter(identity.other_ids), "(no name)")
