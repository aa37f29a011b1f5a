"""Lists and reads users' files, and adds cleaned copies of tests to the store."""

import errno
import os
import re
import stat
from collections.abc import Iterator
from pathlib import Path

from judge import text
from judge.errors import Error, JudgeError, Place, UsageError, suggest_spelling
from judge.files import yamltree
from judge.files.changes import note_read
from judge.model import Digest
from judge.store import Store
from judge.units import show_bytes

MAX_TEST_BYTES = 1 << 30
MAX_DEPTH = 32
MACHINE_FAULTS = (errno.EMFILE, errno.ENFILE, errno.ENOMEM, errno.EIO, errno.ENOSPC, errno.EDQUOT)

_WRITE_MARK = ".judge-writing"
_LITTER = re.compile(
    r"\..*|__MACOSX|__pycache__|node_modules|cmake-build-.*|Thumbs\.db|desktop\.ini|.*~|#.*#",
    re.IGNORECASE | re.DOTALL,
)


def is_litter(name: str) -> bool:
    """Tells whether this is a name that an editor or a file manager leaves behind."""
    return bool(_LITTER.fullmatch(name))


def locate_write_mark(path: Path) -> Path:
    """Returns the file that stands beside a test's input and answer while they are written."""
    return path.with_name(f".{path.stem}{_WRITE_MARK}")


def is_half_written(path: Path) -> bool:
    """Tells whether the file is part of a test that a command is writing, or died writing."""
    return path.suffix in (".in", ".ans") and os.path.lexists(locate_write_mark(path))


def natural_sort_key(path: os.PathLike[str] | str) -> list[tuple[int, str]]:
    """Returns a key that sorts 2 before 10, and both before a letter."""
    parts = re.findall(r"([0-9]{1,50})|([^0-9]+)", f"/{os.fspath(path)}")
    return [(int(digits), digits) if digits else (-1, other) for digits, other in parts]


def list_folder(folder: Path) -> list[Path]:
    note_read(folder)
    try:
        names = os.listdir(folder)
    except OSError as error:
        raise _read_error("the folder", folder, error) from None
    paths = [folder / name for name in sorted(names, key=natural_sort_key) if not is_litter(name)]
    if any(name.endswith(_WRITE_MARK) for name in names):
        return [path for path in paths if not is_half_written(path)]
    return paths


def files_under(folder: Path, depth: int = 0) -> Iterator[Path]:
    """Yields the files at any depth. Links to folders are listed, not entered."""
    if depth > MAX_DEPTH:
        raise UsageError(
            f"folders are nested deeper than the limit of {MAX_DEPTH}", Place(str(folder))
        )
    for path in list_folder(folder):
        if path.is_dir() and not path.is_symlink():
            yield from files_under(path, depth + 1)
        else:
            yield path


def index_folder(folder: Path) -> dict[str, str]:
    """Returns the names in a folder, by their spelling in lower case. It need not exist."""
    note_read(folder)
    return {name.lower(): name for name in os.listdir(folder)} if folder.is_dir() else {}


def find(folder: Path, *names: str) -> Path | None:
    """Returns the first of these that is in the folder, in any letter case."""
    present = index_folder(folder)
    return next((folder / present[name.lower()] for name in names if name.lower() in present), None)


def locate(workspace: Path, name: str) -> Path:
    """A relative path starts in the workspace, or else in the current folder."""
    return workspace / name if os.path.exists(workspace / name) else Path(name)


def missing_error(path: Path, what: str, place: Place | None = None) -> UsageError:
    note_read(path)
    siblings = list_folder(path.parent) if os.path.isdir(path.parent) else []
    hint = suggest_spelling(path.name, [sibling.name for sibling in siblings])
    return UsageError(f"there is no {what} {path}", place, hint)


def read_bytes(path: Path, max_bytes: int) -> bytes:
    note_read(path)
    try:
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):
            raise UsageError("not a regular file", Place(str(path)))
        if status.st_size > max_bytes:
            raise UsageError(f"larger than the limit of {show_bytes(max_bytes)}", Place(str(path)))
        with open(path, "rb", 0) as file:
            return file.read()
    except (FileNotFoundError, NotADirectoryError):
        raise missing_error(path, "file") from None
    except OSError as error:
        raise _read_error("it", path, error) from None


def _read_error(what: str, path: Path, error: OSError) -> Error:
    """Bad input can cost a contestant points, so the machine's faults must not pass for it."""
    kind = JudgeError if error.errno in MACHINE_FAULTS else UsageError
    return kind(f"cannot read {what}: {error.strerror}", Place(str(path)))


def read_yaml(path: Path, encoding: str, is_lenient: bool = False) -> yamltree.Node:
    source = text.decode(read_bytes(path, yamltree.MAX_BYTES), encoding).text
    return parse_yaml(source, str(path), is_lenient)


def parse_yaml(source: str, file: str, is_lenient: bool = False) -> yamltree.Node:
    from judge.files import yamlparse

    return yamlparse.parse(source, file, is_lenient)


def read_test_file(path: Path) -> bytes:
    return text.clean_test(read_bytes(path, MAX_TEST_BYTES))


def add_test_file(store: Store, path: Path) -> Digest:
    return store.add(read_test_file(path))
