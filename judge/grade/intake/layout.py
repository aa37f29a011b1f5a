"""Finds the level at which names are people's: below any folders for classes or problems."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from pathlib import PurePath

from msgspec import Struct

from judge.grade.intake.names import Names
from judge.grade.unpacking.gathering import Item

_ATTEMPT = re.compile(r"(?i)(attempt|try|version|v)[ _-]?[0-9]+")


class FolderLayout(Struct):
    names: Names
    is_source: Callable[[Item], bool]
    helpers: set[PurePath]
    """The files that belong to another file's program."""
    assume_problem: Callable[[Item], str]
    """Tells what a file would be graded for, if its name were its sender's."""
    notes: list[str] = []

    def find_sender_depths(self, items: Sequence[Item], depth: int = 0) -> dict[str, int]:
        """Returns, by each item's path, which of the names in it is the sender's."""
        depths = {item.shown: depth for item in items}
        by_name: dict[str, list[Item]] = defaultdict(list)
        for item in items:
            by_name[item.parts[depth]].append(item)
        with_work = [
            name
            for name, own in by_name.items()
            if any(len(item.parts) > depth + 1 or self.is_source(item) for item in own)
        ]
        is_among_people = any(self._is_in_own_folder(item, depth) for item in items)
        for name, own in by_name.items():
            inside = [item for item in own if len(item.parts) > depth + 1]
            is_alone = with_work == [name]
            if inside and self._holds_people(name, inside, depth + 1, is_alone, is_among_people):
                depths |= self.find_sender_depths(inside, depth + 1)
        return depths

    def is_one_persons(self, items: Sequence[Item], depth: int = 0) -> bool:
        """Tells whether the names from `depth` on are those of problems and programs, not people.

        Among the solutions of several problems, one may have a name such as knight_brute.cpp.
        """
        names = self.names
        nameless, named, has_other_folder = [], [], False
        for item in items:
            *folders, file = path = item.parts[depth:]
            if any(map(names.match_export, path)):
                return False
            outer = path[:1] if folders or item.is_folder else ()
            is_in_named_folder = any(map(names.may_tell_sender, outer))
            problem = names.find_problem(path) or self.assume_problem(item)
            if not self.is_source(item):
                has_other_folder |= is_in_named_folder
            elif PurePath(*item.parts) in self.helpers and not names.is_main(file):
                continue
            elif is_in_named_folder:
                return False
            elif not any(map(names.may_tell_sender, (*folders, names.stem(file)))):
                nameless.append(problem)
            elif problem:
                named.append(problem)
        if len({*nameless, *named} - {""}) > 1:
            return any(nameless) and len(named) <= 1
        return any(nameless) and not named and not has_other_folder

    def _is_in_own_folder(self, item: Item, depth: int) -> bool:
        """Matches Ann/knight.cpp and Ann/knight/main.cpp, where Ann can only be a person."""
        names, path = self.names, item.parts[depth:]
        if len(path) < 2 or not self.is_source(item) or not names.is_personal(path[0]):
            return False
        if len(path) == 2:
            return names.is_problem(names.stem(path[1]))
        return len(path) == 3 and names.is_problem(path[1]) and names.is_main(path[2])

    def _may_name_sender(self, item: Item, depth: int) -> bool:
        """A helper's name, as that of Board.java beside Main.java, is nobody's.

        But the folder that it lies in may be a person's, unless that is within a problem's.
        """
        path = item.parts[depth:]
        if PurePath(*item.parts) not in self.helpers or self.names.is_main(path[-1]):
            return True
        return len(path) > 1 and not self.names.is_problem(path[0])

    def _holds_people(
        self, folder: str, items: list[Item], depth: int, is_alone: bool, is_among_people: bool
    ) -> bool:
        """Tells whether the names in a folder are people's. `items` are its contents."""
        names = self.names
        if names.match_export(folder):
            return False
        sources = [
            item.parts[depth:]
            for item in items
            if self.is_source(item) and self._may_name_sender(item, depth)
        ]
        inner = {path[0] if len(path) > 1 else names.stem(path[0]) for path in sources}
        if names.is_problem(folder):  # unless someone is called Knight
            return not (inner and all(map(names.is_problem, inner)))
        # In a person's folder, no problem is solved under two people's names.
        solved = set()
        for path in sources:
            if is_among_people and not is_alone and len(path) == 2 and names.is_problem(path[0]):
                continue  # beside Ann/knight.cpp, Cy/knight/brute.cpp is one of Cy's attempts
            if len(path) > 1 and (names.find_problem(path) or names.is_main(path[-1])):
                name = path[1] if names.is_problem(path[0]) else path[0]
                if names.is_personal(names.stem(name) if name == path[-1] else name):
                    solved.add((names.find_problem(path), name))
        solvers = Counter(problem for problem, _ in solved)
        if any(count > 1 for count in solvers.values()):
            if not is_alone and not all(names.match_export(name) for _, name in solved):
                self.notes.append(f"{folder} is taken for a folder of several people")
            return True
        if not is_alone or (inner and all(map(_ATTEMPT.fullmatch, inner))):
            return False
        # A lone folder encloses the class, unless its names are those of one person's files.
        if self.is_one_persons(items, depth) and names.is_personal(folder):
            return False
        first = items[0].parts[depth]
        is_nested = all(item.parts[depth:-1][:1] == (first,) for item in items)
        if is_nested and not names.is_personal(first) and not names.is_problem(first):
            return self._holds_people(first, items, depth + 1, is_alone, False)
        others = {item.parts[depth] for item in items if not self.is_source(item)}
        folders = (Item(name, (name,), is_folder=True) for name in inner)
        senders = others | {names.parse_address(one, 0).sender.name for one in folders}
        if any(len(path) > 1 and names.is_personal(path[0]) for path in sources):
            return True
        main_names = [name for name in inner if names.is_main(name)]
        return len(senders) > 1 and 2 * len(main_names) < len(senders)
