"""The learning systems. All that is particular to one is in its adapter.

To add one, subclass `adapter.LearningSystem` in a file of its own, and list it in `SYSTEMS`.
"""

from collections.abc import Sequence

from judge.grade.systems.adapter import LearningSystem, Origin
from judge.grade.systems.blackboard import Blackboard
from judge.grade.systems.brightspace import Brightspace
from judge.grade.systems.canvas import Canvas
from judge.grade.systems.github import GitHubClassroom
from judge.grade.systems.gradescope import Gradescope
from judge.grade.systems.moodle import Moodle
from judge.grade.unpacking.gathering import Item

SYSTEMS = (Moodle, Blackboard, Brightspace, Canvas, Gradescope, GitHubClassroom)
"""A name that several could have given belongs to the first."""


def find_system(name: str) -> type[LearningSystem]:
    """The empty name stands for no system."""
    return next((system for system in SYSTEMS if system.name == name), LearningSystem)


class Downloads:
    """Recognises the systems' names for files. One folder may hold several downloads."""

    def __init__(self, items: Sequence[Item], top: str) -> None:
        """`top` is the name of the folder or archive that holds the items."""
        self._adapters = [adapter(items, top) for adapter in SYSTEMS]
        self.records = {path: one.name for one in self._adapters for path in one.records}
        """From the path of each of a system's own files to the system's name."""
        self._times = {path: time for one in self._adapters for path, time in one.times.items()}
        self._origins: dict[str, Origin | None] = {}
        self._names: dict[tuple[str, str], str] = {}

    @property
    def notes(self) -> list[str]:
        return [note for adapter in self._adapters for note in adapter.notes]

    def find_origin(self, parts: tuple[str, ...]) -> Origin | None:
        """Matches the last name of a path, and adds the time that a record gives for the path."""
        origin = self.match(parts[-1])
        return origin and origin._replace(time=self._times.get(parts, origin.time))

    def match(self, name: str) -> Origin | None:
        """A lasting id keeps the first name that came with it, since names can change."""
        if name not in self._origins:
            origin = next(filter(None, (adapter.match(name) for adapter in self._adapters)), None)
            if origin and origin.is_lasting:
                first_name = self._names.setdefault((origin.system, origin.id), origin.name)
                origin = origin._replace(name=first_name)
            self._origins[name] = origin
        return self._origins[name]
