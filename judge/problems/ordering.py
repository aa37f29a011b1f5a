"""Puts a problem's groups in an order in which they can be judged."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from judge.errors import Place, UsageError
from judge.model import Group


def sort_by_needs(groups: Sequence[Group], place: Place) -> Iterator[Group]:
    """Yields the groups as listed, but each after those that it needs, directly or not.

    A need that names none of the groups is dropped.
    """
    waiting = {group.name: group for group in groups}
    needs = {group.name: waiting.keys() & group.needs for group in groups}
    all_needs: dict[str, set[str]] = {}  # of the groups yielded so far
    while waiting:
        name = next((name for name in waiting if all_needs.keys() >= needs[name]), None)
        if name is None:
            raise UsageError("the groups' dependencies form a cycle", place)
        all_needs[name] = needs[name].union(*(all_needs[need] for need in needs[name]))
        in_order = tuple(earlier for earlier in all_needs if earlier in all_needs[name])
        yield replace(waiting.pop(name), needs=in_order)
