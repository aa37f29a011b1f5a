"""A submission's files: their names, and their way from the database to the judge."""

import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from judge.formats.reading import archives
from judge.formats.reading.files import files_under
from judge.model import OUTPUTS, Language
from judge.web.data.models import SubmittedFile

MOST_FILES = 1000
_LONGEST_NAME_BYTES = 120


class File(NamedTuple):
    name: str
    """A relative path that stays in its folder. It is empty for pasted text."""
    content: bytes


def load_files(submission_id: int) -> list[File]:
    rows = SubmittedFile.objects.filter(submission=submission_id).order_by("id")
    return [File(name, bytes(content)) for name, content in rows.values_list("name", "content")]


def clean_name(name: str) -> str:
    """Returns one part of a path, fit for any disk and any zip. Its end is what matters."""
    plain = re.sub(r"[^\w $()+.,=@-]", "_", name).strip()
    return plain.encode()[-_LONGEST_NAME_BYTES:].decode(errors="ignore").lstrip(". ") or "_"


def name_pasted(files: Sequence[File], language: Language | None) -> list[File]:
    suffix = language.extensions[0] if language and language.extensions else ".txt"
    return [File(file.name or f"solution{suffix}", file.content) for file in files]


def unpack_zip(content: bytes, most_bytes: int) -> list[File]:
    """Leaves out what editors and archivers add. Raises UsageError for a bad or too large one."""
    with tempfile.TemporaryDirectory(prefix="judge-") as scratch:
        (archive := Path(scratch, "files.zip")).write_bytes(content)
        budget = archives.Budget(most_bytes, most_members=MOST_FILES)
        archives.unpack(archive, folder := Path(scratch, "files"), budget)
        return [
            File("/".join(map(clean_name, path.relative_to(folder).parts)), path.read_bytes())
            for path in files_under(folder)
        ]


@contextmanager
def writing_out(files: Sequence[File], language: Language | None) -> Iterator[Path]:
    """Yields the path that `Judge.submit` takes for them: the one source, or else a folder."""
    with tempfile.TemporaryDirectory(prefix="judge-") as scratch:
        named, folder = name_pasted(files, language), Path(scratch, "solution")
        for name, content in named:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        yield folder / named[0].name if len(named) == 1 and language != OUTPUTS else folder
