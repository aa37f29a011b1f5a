"""Decides who sent each file."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from judge.grade.intake.names import Address, Names
from judge.units import list_some

_MAX_VARIANTS = 5


def keep_names_whole(names: Names, addresses: list[Address]) -> list[Address]:
    """In a folder called `ann knight`, Knight may be a problem or a surname.

    It is a surname if the files name problems themselves, and either one of those is another
    problem, or most people's folders name none.
    """
    named: dict[str, set[str]] = defaultdict(set)
    for address in addresses:
        if address.whole_name:
            named[address.whole_name].add(names.find_problem(address.rest))
    senders = {
        one.sender: bool(one.whole_name) and named[one.whole_name] <= {"", one.sender.problem}
        for one in addresses
    }
    is_usual = 2 * sum(senders.values()) > len(senders)
    uses = Counter(sender.name.casefold() for sender in senders)

    def restore(address: Address) -> Address:
        sender, own = address.sender, named.get(address.whole_name, set()) - {""}
        is_alone = uses[sender.name.casefold()] == 1
        if own and is_alone and (own != {sender.problem} or not is_usual):
            return address._replace(sender=sender._replace(name=address.whole_name, problem=""))
        return address

    return list(map(restore, addresses))


def note_doubtful_guesses(
    guessed: Sequence[str], systems: Sequence[str], is_personal: Callable[[str], bool]
) -> list[str]:
    """`guessed` are the people whom no learning system has named."""
    notes = []
    if guessed and systems:
        listed = list_some(guessed)
        notes.append(f"unsure: not named by {' or '.join(systems)}, and taken for people: {listed}")
    elif odd := [name for name in guessed if _looks_generated(name, is_personal)]:
        notes.append(f"unsure: these may not be people's names: {list_some(odd)}")
    variants = defaultdict(list)
    for name in guessed:
        words = re.findall(r"[^\W\d_]+", name.casefold())
        variants[" ".join(sorted(filter(is_personal, words)))].append(name)
    for shared, own in variants.items():
        is_numbered_class = len(own) > _MAX_VARIANTS
        if shared and len(own) > 1 and not is_numbered_class and "(" not in "".join(own):
            notes.append(f"unsure: taken for different people, and may be one: {', '.join(own)}")
    return notes


def _looks_generated(name: str, is_personal: Callable[[str], bool]) -> bool:
    if name.isdigit() or len(name) < 3:  # a student's number, or initials
        return False
    return not is_personal(name) or bool(re.search(r"(?i)submission|attempt|\d{4}-\d\d-\d\d", name))
