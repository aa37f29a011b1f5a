"""What a learning system's name for a file or a folder tells."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import takewhile
from typing import NamedTuple

from judge.grade.gathering import Item
from judge.model.classes import Identity


class Origin(NamedTuple):
    system: str
    name: str
    id: str
    file: str = ""
    """What the student called the file, where the system's name for it holds that."""
    is_lasting: bool = True
    """Whether `id` is the same in every assignment."""
    time: datetime | None = None
    is_late: bool = False
    upload: tuple[int, int] = (0, 0)
    """Where there is no time, this is larger for what came later."""
    title: str = ""
    """The assignment's."""
    feedback: str = ""
    """The path under which the system takes a file of feedback back."""
    members: tuple[Identity, ...] = ()
    """Who sent it, where that is more than `name` and `id` tell."""
    is_receipt: bool = False
    numbered_file: str = ""
    """`file` with a `-1` that may be the student's own, or Canvas's for a name sent again."""

    @property
    def order(self) -> tuple[int, int]:
        return (int(self.time.timestamp()), 0) if self.time else self.upload


class Adapter:
    """Knows one system's download. It may first read the records that come with the files."""

    system = ""

    def __init__(self, items: Sequence[Item], top: str) -> None:
        self.records: set[str] = set()
        """The paths of the system's own files, which are nobody's work."""
        self.notes: list[str] = []

    def match(self, name: str) -> Origin | None:
        """Returns None unless this is the system's name for a submission."""
        raise NotImplementedError


def find_shared_start(names: Iterable[str], separator: str) -> str:
    """Returns the words that all the names begin with, which leave each a word of its own."""
    columns = zip(*(name.split(separator)[:-1] for name in names), strict=False)
    shared = takewhile(lambda words: len(set(words)) == 1, columns)
    return separator.join(words[0] for words in shared)
