"""A submission's files: their names, and their way from the database to the judge."""

import tempfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from judge.files import archives
from judge.files.reading import files_under
from judge.model import OUTPUTS, Language
from judge.web.data.models import SubmittedFile

MAX_FILES = 1000
_MAX_NAME_BYTES = 120
_UNFIT_SIGNS = '/\\:*?"<>|'


class File(NamedTuple):
    name: str
    """A relative path that stays in its folder. It is empty for pasted text."""
    content: bytes


def load_files(submission_id: int) -> list[File]:
    rows = SubmittedFile.objects.filter(submission=submission_id).order_by("id")
    packed = rows.values_list("name", "content")
    return [File(name, zlib.decompress(content)) for name, content in packed]


def pack_files(files: Sequence[File]) -> list[SubmittedFile]:
    """Returns the rows, unsaved and without their submission."""
    return [SubmittedFile(name=name, content=zlib.compress(content)) for name, content in files]


def clean_name(name: str) -> str:
    """Returns one part of a path, fit for any disk and any zip. Its end is what matters."""
    signs = ("_" if sign in _UNFIT_SIGNS or not sign.isprintable() else sign for sign in name)
    plain = "".join(signs).strip()
    return plain.encode()[-_MAX_NAME_BYTES:].decode(errors="ignore").lstrip(". ") or "_"


def name_pasted(files: Sequence[File], language: Language | None) -> list[File]:
    suffix = language.extensions[0] if language and language.extensions else ".txt"
    return [File(file.name or f"solution{suffix}", file.content) for file in files]


def unpack_zip(content: bytes, max_bytes: int) -> list[File]:
    """Leaves out what editors and archivers add. Raises UsageError for a bad or too large one."""
    with tempfile.TemporaryDirectory(prefix="judge-") as scratch:
        archive, folder = Path(scratch, "files.zip"), Path(scratch, "files")
        archive.write_bytes(content)
        budget = archives.Budget(max_bytes, max_members=MAX_FILES)
        archives.unpack(archive, folder, budget)
        return [
            File("/".join(map(clean_name, path.relative_to(folder).parts)), path.read_bytes())
            for path in files_under(folder)
        ]


@contextmanager
def writing_out(files: Sequence[File], language: Language | None) -> Iterator[Path]:
    """Yields the path that `Judge.submit` takes for them: the one file, or else a folder."""
    with tempfile.TemporaryDirectory(prefix="judge-") as scratch:
        named, folder = name_pasted(files, language), Path(scratch, "solution")
        for name, content in named:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        needs_folder = len(named) > 1 or (language == OUTPUTS and "/" in named[0].name)
        yield folder if needs_folder else folder / named[0].name
