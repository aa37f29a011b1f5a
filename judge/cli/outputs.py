"""Writes a command's files, and finds out before the work whether it will be able to."""

import os
import stat
import tempfile
from collections.abc import Iterable
from pathlib import Path

from judge.errors import JudgeError, Place, UsageError
from judge.formats.sources.languages import Languages


def check_reports(reports: dict[str, str], languages: Languages) -> None:
    """`reports` leads from each report's flag to its path."""
    if len(set(reports.values())) < len(reports):
        raise UsageError("two reports cannot go to one place")
    for flag, path in reports.items():
        if os.path.isdir(path):
            raise UsageError(f"--{flag} needs a file, and this is a folder", Place(path))
        is_input = path.lower().endswith((".in", ".ans", ".yaml", ".zip")) or languages.of_file(
            path
        )
        if is_input and os.path.exists(path):
            raise UsageError(f"--{flag} would overwrite this file", Place(path))
        if path != "-":
            require_writable(Path(path))


def write_text(path: str, pieces: Iterable[str]) -> None:
    try:
        with open(path, "w", encoding="utf-8", errors="backslashreplace", newline="") as file:
            file.writelines(pieces)
    except OSError as error:
        if error.filename:
            raise
        raise JudgeError(f"cannot write it: {error.strerror}", Place(path)) from None


def write_zip(path: Path, files: Iterable[tuple[str, bytes]]) -> None:
    """A failure leaves an earlier zip as it was."""
    from judge.reports.zips import pack_zip

    draft = path.with_name(f".{path.name}.new")
    try:
        with open(draft, "wb") as file:
            pack_zip(file, files)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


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
    make_folder(path.parent)
    try:
        if not os.path.exists(path):
            real_path = os.path.realpath(path)  # it may be a link to a file yet to be made
            os.close(os.open(real_path, os.O_WRONLY | os.O_CREAT | os.O_EXCL))
            os.unlink(real_path)
        elif not stat.S_ISFIFO(os.stat(path).st_mode):  # opening one would end its reader's input
            os.close(os.open(path, os.O_WRONLY))
    except OSError as error:
        raise UsageError(f"cannot write this file: {error.strerror}", Place(str(path))) from None
