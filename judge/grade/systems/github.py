"""GitHub Classroom: a clone called `assignment-login/` for each person."""

from collections import defaultdict
from collections.abc import Sequence

from judge.grade.systems.adapter import LearningSystem, Origin, find_shared_start
from judge.grade.unpacking.gathering import Item

_CLONES_FOLDER = "-submissions"
"""`gh classroom clone` puts them in a folder that is called after the assignment."""


class GitHubClassroom(LearningSystem):
    name = "GitHub Classroom"

    def __init__(self, items: Sequence[Item], top: str) -> None:
        super().__init__(items, top)
        self._origins: dict[str, Origin] = {}
        clones: dict[tuple[str, ...], set[str]] = defaultdict(set)
        for item in items:
            if len(item.parts) > 1 and item.parts[-1] in (".git", ".github"):
                clones[item.parts[:-2]].add(item.parts[-2])
        titles = {folder: _find_title((top, *folder), names) for folder, names in clones.items()}
        for item in items:
            for depth, name in enumerate(item.parts[:-1]):
                above = item.parts[:depth]
                title = titles.get(above) or _find_title((top, *above), set())
                if title and (login := name.removeprefix(f"{title}-")) not in (name, ""):
                    self._origins[name] = Origin(self.name, login, login, title=title)

    def match(self, name: str) -> Origin | None:
        return self._origins.get(name)


def _find_title(folder: tuple[str, ...], clones: set[str]) -> str:
    """A login may hold dashes too, so the title is what all of the clones' names begin with."""
    if folder[-1].endswith(_CLONES_FOLDER):
        return folder[-1].removesuffix(_CLONES_FOLDER)
    return find_shared_start(clones, "-") if len(clones) > 1 else ""
