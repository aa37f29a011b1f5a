"""Decides which senders are one person, and gives each person a name that no other has."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from judge.contestants.names import Sender


def identify(senders: Iterable[Sender]) -> tuple[dict[Sender, str], list[str]]:
    """Each sender's name, and notes on what was decided.

    Between two problems' folders, a name may change its letter case, and Moodle its number.
    Side by side in one folder, either tells two people apart.
    """
    alike: dict[str, list[Sender]] = defaultdict(list)
    for sender in dict.fromkeys(senders):
        alike[" ".join(sender.name.casefold().split())].append(sender)
    names: dict[Sender, str] = {}
    notes = []
    for group in alike.values():
        spellings = list(dict.fromkeys(sender.name for sender in group))
        if max(Counter(sender.folder for sender in group).values()) > 1:
            own = {each: f"{each.name} ({each.id})" if each.id else each.name for each in group}
            notes.append(f"taken for different people: {', '.join(dict.fromkeys(own.values()))}")
        else:
            own = dict.fromkeys(group, max(spellings, key=lambda name: (name.istitle(), name)))
            notes += [f"taken for one person: {', '.join(spellings)}"] * (len(spellings) > 1)
        names |= own
    return names, notes
