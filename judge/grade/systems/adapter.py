"""What an adapter tells of its learning system, and what that system's name for a file tells."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from itertools import takewhile
from typing import ClassVar, Literal, NamedTuple

from judge.files.dates import parse_date
from judge.files.table import Table
from judge.grade.people import Identity
from judge.grade.systems.rosters import HeadedRows, RosterLayout
from judge.grade.unpacking.gathering import Item


class Origin(NamedTuple):
    system: str
    name: str
    id: str
    file: str = ""
    """What the student called the file, where the system's name for it holds that."""
    is_lasting: bool = True
    """Whether `id` is the same in every assignment."""
    time: datetime | None = None
    """Only where the name itself tells it. For a time from a record, see `LearningSystem.times`."""
    is_late: bool = False
    upload: tuple[int, int] = (0, 0)
    """Where there is no time, this is larger for what came later."""
    title: str = ""
    """The assignment's."""
    feedback: str = ""
    """Its path in a zip of feedback that the system takes back."""
    members: tuple[Identity, ...] = ()
    """Who sent it, where that is more than `name` and `id` tell."""
    is_receipt: bool = False
    numbered_file: str = ""
    """`file` with a `-1` that may be the student's own, or the system's for a name sent again."""

    @property
    def order(self) -> tuple[int, int]:
        return (int(self.time.timestamp()), 0) if self.time else self.upload


class LearningSystem:
    """The base of the adapters, which itself stands for plain folders and tables.

    An instance reads one download, and may first read the records that come with the files.
    """

    name: ClassVar[str] = ""
    flags_late_work: ClassVar[bool] = False
    """Whether its download says which work is late, so that no time is needed."""
    ids_stand_on: ClassVar[Literal["any roster", "plain tables", "no other"]] = "any roster"
    """Which rosters but its own may hold its ids. Elsewhere the same digits are a coincidence."""
    renumbers_people: ClassVar[bool] = False
    """Whether people get new ids in each assignment, so that a roster is that of one."""
    names_groups_like_people: ClassVar[bool] = False
    """Whether only the roster can tell a group's folder from a person's."""
    has_vague_roster: ClassVar[bool] = False
    """Whether `read_roster` may take another system's roster too, and so must be tried last."""
    feedback_hazard: ClassVar[str] = ""
    """What goes wrong if feedback is uploaded before the marks."""

    def __init__(self, items: Sequence[Item], top: str) -> None:
        """`top` is the name of the folder or archive that holds the items."""
        self.records: set[str] = set()
        """The paths of the system's own files, which are nobody's work."""
        self.times: dict[tuple[str, ...], datetime] = {}
        """When each submission was sent, by its `Item.parts`, where a record tells that.

        A person's folder may have the same name in each assignment, so `match` could not tell.
        """
        self.notes: list[str] = []

    def match(self, name: str) -> Origin | None:
        """Returns None unless this is the system's name for a submission.

        Someone who sent nothing needs no origin: the roster shows that they are absent.
        """
        return None

    @classmethod
    def read_roster(cls, rows: HeadedRows) -> RosterLayout | None:
        """Returns None unless these are the rows of the system's gradebook.

        Headings are translated, so it should go by the shape of the cells wherever it can.
        """
        return None

    @staticmethod
    def is_id_on_roster(sender: Identity) -> bool:
        """Tells whether the system's roster knows them by the id that its download gives."""
        return True

    @staticmethod
    def is_anonymous(sender: Identity, listed: Identity) -> bool:
        """Tells whether the download withholds their name. `listed` is a row with their id."""
        return False

    @staticmethod
    def find_upload_fault(roster: Table) -> str:
        """Says why the system would refuse the file as it was saved."""
        return ""


def find_shared_start(names: Iterable[str], separator: str) -> str:
    """Returns the words that all the names begin with, which leave each a word of its own."""
    columns = zip(*(name.split(separator)[:-1] for name in names), strict=False)
    shared = takewhile(lambda words: len(set(words)) == 1, columns)
    return separator.join(words[0] for words in shared)


def parse_time_of_day(text: str) -> datetime:
    """Reads `Oct 10, 2025 915 PM` and `Friday, 10 October 2025, 21:15`, but not `10/11/2025`."""
    written = parse_date(text)
    if written.length == timedelta(days=1):
        raise ValueError(f"{text!r} has no time of day")
    return written.start
