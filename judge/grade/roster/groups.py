"""Tells which of a download's folders are groups', and who is in each group.

A group's folder may be named just like a person's, and its number may be some participant's too.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence

from judge.grade.people import Identity
from judge.grade.roster.finder import RowFinder
from judge.grade.systems import find_system
from judge.grade.systems.rosters import GroupColumn

_LOST_IN_FILE_NAMES = re.compile(r"""amp;|[&<>"`|':\\/]""")

Members = dict[str, set[int]]
"""The rows of each group, by its name as the roster writes it."""


def find_groups(
    senders: Iterable[Identity], columns: Sequence[GroupColumn], finder: RowFinder
) -> dict[Identity, Members]:
    """Returns each sender that is a group, with those of the roster's groups that it may be."""
    downloads: dict[str, list[Identity]] = defaultdict(list)
    for sender in senders:
        if find_system(sender.system).names_groups_like_people:
            downloads[sender.download].append(sender)
    indexes = [_GroupIndex(column) for column in columns]
    groups: dict[Identity, Members] = {}
    for folders in downloads.values():
        index = _choose_column(folders, indexes, finder)
        has_default_group = any(not folder.id for folder in folders)
        if index or has_default_group:
            groups |= {folder: index.find(folder.name) if index else {} for folder in folders}
    return groups


class _GroupIndex:
    def __init__(self, column: GroupColumn) -> None:
        self.is_certain = column.is_certain
        self._groups: dict[str, Members] = defaultdict(lambda: defaultdict(set))
        for row, name in column.groups.items():
            self._groups[_fold_group(name)][name].add(row)

    def find(self, name: str) -> Members:
        return self._groups.get(_fold_group(name), {})


def _choose_column(
    folders: list[Identity], indexes: list[_GroupIndex], finder: RowFinder
) -> _GroupIndex | None:
    """A download is all of people or all of groups. One folder that can only be a person's decides.

    That leaves a group free to be called after a person.
    """
    for folder in folders:
        is_listed = any(index.find(folder.name) for index in indexes)
        if not is_listed and _may_be_person(folder, finder):
            return None
    unknown = [folder for folder in folders if not finder.find_by_name(folder.name)]

    def count_listed(index: _GroupIndex) -> int:
        telling = folders if index.is_certain else unknown
        return sum(bool(index.find(folder.name)) for folder in telling)

    return max(filter(count_listed, indexes), key=count_listed, default=None)


def _may_be_person(folder: Identity, finder: RowFinder) -> bool:
    rows = finder.find_by_own_id(folder)
    return bool(finder.find_by_name(folder.name)) or any(
        finder.is_anonymous(folder, row) or finder.has_name(row, folder.name) for row in rows
    )


def _fold_group(name: str) -> str:
    """A folder's name may be escaped as HTML, have spaces for underscores, and lack some signs."""
    kept = _LOST_IN_FILE_NAMES.sub("", unicodedata.normalize("NFC", name))
    return " ".join(kept.replace("_", " ").split())
