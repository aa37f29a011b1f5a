"""Writes a command's reports and documents, and finds out before the work whether it may."""

import os
import tempfile
from collections.abc import Iterable
from pathlib import Path

from judge.errors import Place, UsageError
from judge.files.compression import drop_gz, locate_test_file
from judge.files.ownership import is_own_document, refuse_replacing
from judge.files.writing import is_stream, name_draft, open_whole
from judge.model import Problem

_DOCUMENT_ENDINGS = (".json", ".xml", ".csv", ".html", ".htm", ".pdf", ".zip")
_TEST_ENDINGS = (".in", ".ans")
_OTHER_ANSWER_ENDINGS = (".out", ".a")


def require_replaceable(path: Path, problems: Iterable[Problem] = ()) -> None:
    """Raises unless the path can be written, and is free, or holds a document of judge's.

    `problems` are those that the command reads. One of them may be a zip that judge exported.
    """
    require_writable(path)
    for problem in problems:
        if problem.unpacked and path.exists() and path.samefile(problem.unpacked.archive):
            raise UsageError("this is the problem itself: choose another name", Place(str(path)))
    if is_stream(path) or not path.exists():
        return
    if not (is_own_document(path) if has_content(path) else _is_placeholder(path)):
        raise refuse_replacing(path)


def has_content(path: Path) -> bool:
    return not is_stream(path) and path.is_file() and path.stat().st_size > 0


def write_text(path: Path, pieces: Iterable[str]) -> None:
    with open_whole(path) as file:
        file.writelines(piece.encode(errors="backslashreplace") for piece in pieces)


def write_zip(path: Path, files: Iterable[tuple[str, bytes]]) -> None:
    from judge.files.zips import pack_zip

    with open_whole(path) as file:
        pack_zip(file, files)


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UsageError(f"cannot make this folder: {error.strerror}", Place(str(folder))) from None


def make_writable_folder(folder: Path) -> None:
    make_folder(folder)
    try:
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        message = f"cannot write in this folder: {error.strerror}"
        raise UsageError(message, Place(str(folder))) from None


def require_writable(path: Path) -> None:
    """Leaves a file that is there as it is, and leaves no new one."""
    target = Path(os.path.realpath(path))  # it may be a link to a file yet to be made
    if not is_stream(path) and _is_named_as_test(target):
        raise UsageError("this is the name of a test's file", Place(str(path)), "choose another")
    make_folder(path.parent)
    try:
        if path.exists() and not path.is_fifo():  # opening one would end its reader's input
            os.close(os.open(path, os.O_WRONLY))
        if not is_stream(path):
            (draft := name_draft(target)).touch()
            draft.unlink()
    except OSError as error:
        raise UsageError(f"cannot write this file: {error.strerror}", Place(str(path))) from None


def _is_placeholder(empty: Path) -> bool:
    """A script may make the file first, as with mktemp. Any other may be a test's empty answer."""
    is_temporary = empty.resolve().parent == Path(tempfile.gettempdir()).resolve()
    return is_temporary or empty.suffix.lower() in _DOCUMENT_ENDINGS


def _is_named_as_test(path: Path) -> bool:
    """Even where no file is lost, a report under such a name would be judged as a test."""
    path = drop_gz(path)
    if path.suffix.lower() in _OTHER_ANSWER_ENDINGS:
        return os.path.exists(locate_test_file(path.with_suffix(".in")))
    return path.suffix.lower() in _TEST_ENDINGS
