"""Tells which of a download's folders are groups', and who is in each group.

A group's folder may be named just like a person's, and its number may be some participant's too.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from judge.grade.people import Identity
from judge.grade.roster.finder import RowFinder
from judge.grade.systems import find_system
from judge.grade.systems.rosters import GroupColumn, Members


def find_groups(
    senders: Iterable[Identity], columns: Sequence[GroupColumn], finder: RowFinder
) -> dict[Identity, Members]:
    """Returns each sender that is a group, with those of the roster's groups that it may be."""
    downloads: dict[str, list[Identity]] = defaultdict(list)
    for sender in senders:
        if find_system(sender.system).names_groups_like_people:
            downloads[sender.download].append(sender)
    groups: dict[Identity, Members] = {}
    for folders in downloads.values():
        column = _choose_column(folders, columns, finder)
        has_default_group = any(not folder.id for folder in folders)
        if column or has_default_group:
            groups |= {folder: column.find(folder.name) if column else {} for folder in folders}
    return groups


def _choose_column(
    folders: list[Identity], columns: Sequence[GroupColumn], finder: RowFinder
) -> GroupColumn | None:
    """A download is all of people or all of groups. One folder that can only be a person's decides.

    That leaves a group free to be called after a person.
    """
    for folder in folders:
        is_listed = any(column.find(folder.name) for column in columns)
        if not is_listed and _may_be_person(folder, finder):
            return None
    unknown = [folder for folder in folders if not finder.find_by_name(folder.name)]

    def count_listed(column: GroupColumn) -> int:
        telling = folders if column.is_certain else unknown
        return sum(bool(column.find(folder.name)) for folder in telling)

    return max(filter(count_listed, columns), key=count_listed, default=None)


def _may_be_person(folder: Identity, finder: RowFinder) -> bool:
    rows = finder.find_by_own_id(folder)
    return bool(finder.find_by_name(folder.name)) or any(
        finder.is_anonymous(folder, row) or finder.has_name(row, folder.name) for row in rows
    )
