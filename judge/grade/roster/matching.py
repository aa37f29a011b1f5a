"""Tells which rows of a roster get each contestant's mark, or why none does."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Literal, NamedTuple

from judge.grade.people import Contestant, Identity
from judge.grade.roster.finder import RowFinder
from judge.grade.roster.groups import find_groups
from judge.grade.roster.sheet import Roster
from judge.grade.systems import find_system

_OTHER_ASSIGNMENT = "check that the roster is this assignment's"


class Claim(NamedTuple):
    contestant: str
    sender: Identity
    ground: Literal["id", "name", "group"]


class _Withheld(Exception):
    """Says why no row can be trusted to be the sender's."""


def match_people(
    roster: Roster, people: Collection[Contestant]
) -> tuple[dict[int, Claim], list[str]]:
    """Returns whose mark each row gets, and a sentence on each one whose mark is withheld."""
    matcher = _RowMatcher(roster, [sender for person in people for sender in person.identities])
    rivals: dict[int, list[Claim]] = defaultdict(list)
    unmatched = []
    for contestant in people:
        for name, own in _split_team(contestant):
            try:
                for row, claim in matcher.claim_rows(contestant.name, own).items():
                    rivals[row].append(claim)
            except _Withheld as reason:
                unmatched.append(f"{name}: {reason}")
    claims = {}
    for row, own_rivals in rivals.items():
        if winner := _choose_claim(own_rivals):
            claims[row] = winner
        unmatched += [
            f"{claim.contestant}: someone else fits the same row"
            for claim in own_rivals
            if not winner or claim.contestant != winner.contestant
        ]
    return claims, list(dict.fromkeys(unmatched))


def _split_team(contestant: Contestant) -> Iterator[tuple[str, Sequence[Identity]]]:
    """Yields each person's name and identities. Those of anyone but a team are all one person's."""
    if contestant.is_team:
        yield from ((member.name, [member]) for member in contestant.identities)
    else:
        yield contestant.name, contestant.identities


def _choose_claim(rivals: list[Claim]) -> Claim | None:
    """An id beats a name. A person's own work and their group's are two marks for one cell."""
    sure = [claim for claim in rivals if claim.ground != "name"]
    if not sure or any(claim.ground == "group" for claim in sure):
        sure = rivals
    return sure[0] if len({claim.contestant for claim in sure}) == 1 else None


class _RowMatcher:
    def __init__(self, roster: Roster, senders: Sequence[Identity]) -> None:
        self._system = roster.system
        self._finder = finder = RowFinder(roster.entries)
        self._groups = find_groups(senders, roster.group_columns, finder)
        self._has_several_downloads = len({sender.download for sender in senders}) > 1
        self._confirmed: Counter[tuple[str, str]] = Counter()
        self._contradicted: Counter[tuple[str, str]] = Counter()
        """Both count ids by download. A name that several rows share can confirm none."""
        for sender in senders:
            rows = self._find_by_id(sender)
            if rows and not any(self._may_be_row(sender, row) for row in rows):
                self._contradicted[_locate(sender)] += 1
            elif rows and len(finder.find_by_name(sender.name)) < 2:
                self._confirmed[_locate(sender)] += 1

    def claim_rows(self, contestant: str, own: Sequence[Identity]) -> dict[int, Claim]:
        """`own` are the identities of one person or one group."""
        if groups := [sender for sender in own if sender in self._groups]:
            return dict.fromkeys(self._find_members(own), Claim(contestant, groups[0], "group"))
        found = {sender: self._find_by_id(sender) for sender in own}
        if rows := {row for one in own for row in found[one] if self._may_be_row(one, row)}:
            self._require_namesakes_apart(own)
            return {_require_one(rows): Claim(contestant, own[0], "id")}
        for sender in own:
            if found[sender]:
                raise _Withheld(self._describe_conflict(sender, min(found[sender])))
        rows = self._finder.find_by_name(own[0].name)
        for sender in own:
            self._require_no_other_id(sender, rows)
        return {_require_one(rows): Claim(contestant, own[0], "name")}

    def _find_members(self, own: Sequence[Identity]) -> set[int]:
        if len({sender.id for sender in own}) > 1 or not all(one in self._groups for one in own):
            raise _Withheld("the downloads give this name to more than one group or person")
        groups = self._groups[own[0]]
        if not groups:
            raise _Withheld("it is a group, and the roster puts nobody in it under Group")
        if len(groups) > 1:
            raise _Withheld(f"it may be the group {' or '.join(groups)}")
        return next(iter(groups.values()))

    def _find_by_id(self, sender: Identity) -> set[int]:
        finder = self._finder
        if not sender.system:  # a folder may be called after a number or a login
            return finder.find_by_other_id([sender.name])
        if self._is_rosters_own(sender):
            return finder.find_by_own_id(sender)
        rows = finder.find_by_other_id([sender.id, *sender.other_ids])
        reach = find_system(sender.system).ids_stand_on
        if reach == "no other" or (reach == "plain tables" and self._system):
            return {row for row in rows if finder.has_name(row, sender.name)}
        return rows

    def _may_be_row(self, sender: Identity, row: int) -> bool:
        """Tells whether no name speaks against a row that has the sender's id."""
        finder = self._finder
        if not sender.system:  # the folder's name is this row's id, and may be another's name
            namesakes = finder.find_by_name(sender.name)
            return row in namesakes or not namesakes
        if finder.is_anonymous(sender, row):
            return True
        if not finder.identities[row].name:
            # Only a name would show that the number is no group's.
            return not find_system(sender.system).names_groups_like_people
        return finder.has_name(row, sender.name)

    def _require_namesakes_apart(self, own: Sequence[Identity]) -> None:
        """Among ids that are mostly wrong, one may well point to a namesake's row."""
        if len(self._finder.find_by_name(own[0].name)) < 2:
            return
        if len({sender.id for sender in own}) > 1:
            raise _Withheld("several rows have their name, and only that joins the downloads")
        for download in map(_locate, own):
            wrong = self._contradicted[download]
            if wrong and wrong >= self._confirmed[download]:
                raise _Withheld(
                    f"several rows have their name, and others' ids are wrong: {_OTHER_ASSIGNMENT}"
                )

    def _require_no_other_id(self, sender: Identity, rows: set[int]) -> None:
        """Where the roster has the download's ids, a namesake with another is someone else."""
        is_known = bool(self._confirmed[_locate(sender)] or self._contradicted[_locate(sender)])
        system = find_system(sender.system)
        if self._is_rosters_own(sender):
            if system.renumbers_people and self._has_several_downloads and not is_known:
                return
            advice = f": {_OTHER_ASSIGNMENT}" if rows and system.renumbers_people else ""
            raise _Withheld(f"no row has their id, {sender.id}{advice}")
        has_ids = any(self._finder.identities[row].other_ids for row in rows)
        is_named = sender.system and sender.name != sender.id
        if is_known and is_named and has_ids and system.ids_stand_on != "no other":
            raise _Withheld(f"no row has their id, {sender.id}")

    def _is_rosters_own(self, sender: Identity) -> bool:
        if sender.system != self._system or not sender.id:
            return False
        return find_system(sender.system).is_id_on_roster(sender)

    def _describe_conflict(self, sender: Identity, row: int) -> str:
        id, name = sender.id or sender.name, self._finder.identities[row].name
        if name:
            conflict = f"on the roster their id, {id}, belongs to {name}"
        else:
            conflict = f"the roster has no name to confirm their id, {id}"
        if find_system(sender.system).renumbers_people:
            return f"{conflict}: {_OTHER_ASSIGNMENT}, with the column Group if it is for groups"
        return conflict


def _require_one(rows: set[int]) -> int:
    if len(rows) != 1:
        raise _Withheld(f"{len(rows)} rows fit" if rows else "no row has their name")
    return min(rows)


def _locate(sender: Identity) -> tuple[str, str]:
    return sender.system, sender.download
