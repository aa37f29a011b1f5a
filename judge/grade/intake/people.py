"""Decides which senders are one person, and gives each person a name that no other has."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import combinations

from judge.grade.intake.names import Address, Sender
from judge.grade.people import Contestant, Identity


def identify_people(problems: Mapping[Sender, set[str]]) -> tuple[dict[Sender, str], list[str]]:
    """Returns each sender's name, and notes on those, from the problems that each worked on."""
    alike: dict[str, list[Sender]] = defaultdict(list)
    for sender in problems:
        alike[" ".join(sender.name.casefold().split())].append(sender)
    names: dict[Sender, str] = {}
    notes = []
    for key, group in alike.items():
        spellings = list(dict.fromkeys(sender.name for sender in group))
        if any(
            _are_different_people(first, second, problems)
            for first, second in combinations(group, 2)
        ):
            in_groups = len({sender.group for sender in group}) > 1
            own = {sender: _disambiguate(sender, in_groups) for sender in group}
            notes.append(f"taken for different people: {', '.join(dict.fromkeys(own.values()))}")
        else:
            own = dict.fromkeys(group, max(spellings, key=lambda name: (name.istitle(), name)))
            merged = dict.fromkeys(_disambiguate(sender, in_groups=True) for sender in group)
            if len(merged) > 1:  # no id, nor one name in one place, shows that they are one person
                notes.append(f"taken for one person: {', '.join(merged)}")
        if (copy := re.fullmatch(r"(.+?) ?\([0-9]+\)", key)) and copy[1] in alike:
            notes.append(f"taken for different people: {alike[copy[1]][0].name}, {spellings[0]}")
        names |= own
    return names, notes


def _are_different_people(
    first: Sender, second: Sender, problems: Mapping[Sender, set[str]]
) -> bool:
    """Tells whether two senders of a like name are different people.

    From one problem to the next, a name may change its letter case, and Moodle its number.
    """
    are_lasting = first.is_lasting and second.is_lasting and first.system == second.system
    if first.id and (first.id == second.id or are_lasting):
        return first.id != second.id
    if first.id and first.hint and second.hint and first.hint != second.hint:
        return False
    if first.group == second.group:
        return first.problem == second.problem
    return bool(problems[first] & problems[second])


def describe_contestant(name: str, addresses: Iterable[Address]) -> Contestant:
    identities: dict[Identity, None] = {}
    feedback_paths: dict[tuple[str, str], str] = {}
    is_team = False
    for address in addresses:
        sender, origin = address.sender, address.origin
        download = "/".join((*sender.group, sender.problem))
        members = origin.members if origin else ()
        is_team |= len(members) > 1
        own = Identity(sender.name, sender.system, sender.id, download=download)
        identities |= dict.fromkeys(members or [own])
        if origin and origin.feedback:
            feedback_paths.setdefault((download, sender.id), origin.feedback.replace("\\", "_"))
    return Contestant(
        name, tuple(identities), is_team, tuple(dict.fromkeys(feedback_paths.values()))
    )


def _disambiguate(sender: Sender, in_groups: bool) -> str:
    mark = sender.id
    if not mark and in_groups:
        mark = "/".join(sender.group)
    return f"{sender.name} ({mark})" if mark else sender.name
