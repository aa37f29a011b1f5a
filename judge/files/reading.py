"""Lists and reads users' files, and adds cleaned copies of tests to the store."""

import errno
import os
import re
import stat
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import filterfalse
from pathlib import Path

from judge import text
from judge.errors import Error, JudgeError, Place, UsageError, suggest_spelling
from judge.files import yamltree
from judge.files.changes import note_read
from judge.files.compression import AnyPath, decompress, drop_gz, is_compressed
from judge.model import Digest, Result
from judge.stamps import MIN_STAMPED_BYTES, take_stamp
from judge.store import Store, key_of
from judge.units import show_bytes

MAX_TEST_BYTES = 1 << 30
MAX_DEPTH = 32
MACHINE_FAULTS = (errno.EMFILE, errno.ENFILE, errno.ENOMEM, errno.EIO, errno.ENOSPC, errno.EDQUOT)

_MAX_REMEMBERED_CHARACTERS = 1 << 22
_MAX_READERS = 4
"""Each holds a whole test in memory."""
_WRITE_MARK = ".judge-writing"
_DIGITS_OR_OTHERS = re.compile(r"([0-9]{1,50})|([^0-9]+)")
_LITTER = re.compile(
    r"\..*|__MACOSX|__pycache__|node_modules|cmake-build-.*|Thumbs\.db|desktop\.ini|.*~|#.*#",
    re.IGNORECASE | re.DOTALL,
)


def is_litter(name: str) -> bool:
    """Tells whether this is a name that an editor or a file manager leaves behind."""
    return bool(_LITTER.fullmatch(name))


def locate_write_mark(path: Path) -> Path:
    """Returns the file that stands beside a test's input and answer while they are written."""
    return path.with_name(f".{drop_gz(path).stem}{_WRITE_MARK}")


def is_half_written(path: Path) -> bool:
    """Tells whether the file is part of a test that a command is writing, or died writing."""
    return drop_gz(path).suffix in (".in", ".ans") and os.path.lexists(locate_write_mark(path))


def natural_sort_key(path: os.PathLike[str] | str) -> list[tuple[int, str]]:
    """Returns a key that sorts 2 before 10, and both before a letter."""
    parts = _DIGITS_OR_OTHERS.findall(f"/{os.fspath(path)}")
    return [(int(digits), digits) if digits else (-1, other) for digits, other in parts]


def list_folder(folder: Path) -> list[Path]:
    return [folder / entry.name for entry in _scan_folder(folder)]


def _scan_folder(folder: Path) -> list[os.DirEntry[str]]:
    note_read(folder)
    try:
        entries = {entry.name: entry for entry in os.scandir(folder)}
    except OSError as error:
        raise _read_error("the folder", folder, error) from None
    names = sorted(filterfalse(_LITTER.fullmatch, entries))
    names.sort(key=lambda name: natural_sort_key(drop_gz(name)))  # compressing moves no test
    if any(name.endswith(_WRITE_MARK) for name in entries):
        names = [name for name in names if not is_half_written(folder / name)]
    return [entries[name] for name in names]


def files_under(folder: Path) -> Iterator[Path]:
    """Yields the files at any depth. Links to folders are listed, not entered."""
    return (folder / name for name, _ in scan_files_under(folder))


def scan_files_under(folder: Path, prefix: str = "") -> Iterator[tuple[str, os.DirEntry[str]]]:
    """Yields what `files_under` does, as relative names with their entries, which is quicker."""
    if prefix.count("/") > MAX_DEPTH:
        raise UsageError(
            f"folders are nested deeper than the limit of {MAX_DEPTH}", Place(str(folder))
        )
    for entry in _scan_folder(folder):
        if entry.is_dir(follow_symlinks=False):
            yield from scan_files_under(folder / entry.name, f"{prefix}{entry.name}/")
        else:
            yield prefix + entry.name, entry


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


def read_bytes(path: Path | str, max_bytes: int) -> bytes:
    return _read_measured(path, _measure_file(path, max_bytes))


def _measure_file(path: Path | str, max_bytes: int) -> int:
    """Returns the size of a file that is about to be read. Raises if it is not fit for that."""
    note_read(path)
    try:
        status = os.stat(path)
    except OSError as error:
        raise _file_error(Path(path), error) from None
    if not stat.S_ISREG(status.st_mode):
        raise UsageError("not a regular file", Place(str(path)))
    if status.st_size > max_bytes:
        raise UsageError(f"larger than the limit of {show_bytes(max_bytes)}", Place(str(path)))
    return status.st_size


def _read_measured(path: Path | str, size: int) -> bytes:
    """Reads the whole file, in one call unless its size has changed."""
    try:
        with open(path, "rb", 0) as file:
            data = file.read(size + 1)
            return data if len(data) == size else data + file.read()
    except OSError as error:
        raise _file_error(Path(path), error) from None


def _file_error(path: Path, error: OSError) -> Error:
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return missing_error(path, "file")
    return _read_error("it", path, error)


def _read_error(what: str, path: Path, error: OSError) -> Error:
    """Bad input can cost a contestant points, so the machine's faults must not pass for it."""
    kind = JudgeError if error.errno in MACHINE_FAULTS else UsageError
    return kind(f"cannot read {what}: {error.strerror}", Place(str(path)))


class _Document(Result, frozen=True):
    top: yamltree.Node


def read_yaml(
    path: Path, encoding: str, is_lenient: bool = False, store: Store | None = None
) -> yamltree.Node:
    """With a store, a small document is remembered, since the parser is slow to load."""
    source = text.decode(read_bytes(path, yamltree.MAX_BYTES), encoding).text
    if not store or not str(path).isprintable():  # such a name may not be UTF-8
        return parse_yaml(source, str(path), is_lenient)
    parser = Path(__file__).with_name("yamlparse.py").read_bytes()
    key = key_of("yaml", parser, source, str(path), is_lenient)
    if known := store.recall(key, _Document):
        return known.top
    top = parse_yaml(source, str(path), is_lenient)
    if top.size * len(source) <= _MAX_REMEMBERED_CHARACTERS:  # each node quotes its line
        store.record(key, _Document(top))
    return top


def parse_yaml(source: str, file: str, is_lenient: bool = False) -> yamltree.Node:
    from judge.files import yamlparse

    return yamlparse.parse(source, file, is_lenient)


def read_test_file(path: Path | str) -> bytes:
    return text.clean_test(read_unpacked(path))


def read_unpacked(path: Path | str) -> bytes:
    """Reads a test's file without cleaning it."""
    data = read_bytes(path, MAX_TEST_BYTES)
    return decompress(data, MAX_TEST_BYTES, Place(str(path))) if is_compressed(path) else data


def add_test_file(store: Store, path: Path) -> Digest:
    return add_test_files(store, [path])[path]


def add_test_files(store: Store, paths: Iterable[AnyPath]) -> dict[AnyPath, Digest]:
    """Adds cleaned copies. A compressed file must agree with a plain copy beside it."""
    digests = _add_cleaned(store, paths)
    for path in filter(is_compressed, digests):
        note_read(plain := Path(drop_gz(path)))
        if os.path.isfile(plain) and add_test_file(store, plain) != digests[path]:
            raise UsageError(
                f"this differs from {plain.name} beside it, and both stand for one file",
                Place(str(path)),
                "remove the one that is out of date",
            )
    return digests


def _add_cleaned(store: Store, paths: Iterable[AnyPath]) -> dict[AnyPath, Digest]:
    """Large or compressed files are read side by side, and only if they have changed."""
    digests, unknown = {}, []
    for path in dict.fromkeys(paths):
        size = _measure_file(path, MAX_TEST_BYTES)
        if size < MIN_STAMPED_BYTES and not is_compressed(path):
            digests[path] = store.add(text.clean_test(_read_measured(path, size)))
        elif digest := _recall_large_test(store, path):
            digests[path] = digest
        else:
            unknown.append(path)
    if len(unknown) < 2:
        return digests | {path: _add_large_test(store, path) for path in unknown}
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MAX_READERS)) as readers:
        added = readers.map(partial(_add_large_test, store), unknown)
        return digests | dict(zip(unknown, added, strict=True))


def _name_kind(path: Path | str) -> str:
    """Through a link, one file can be read both as it is and unpacked."""
    return "compressed test" if is_compressed(path) else "test"


def _recall_large_test(store: Store, path: Path | str) -> Digest | None:
    stamp = take_stamp(path)
    digest = store.recall_digest(_name_kind(path), stamp) if stamp else None
    return digest if digest and store.has(digest) else None


def _add_large_test(store: Store, path: Path | str) -> Digest:
    stamp = take_stamp(path)
    digest = store.add(read_test_file(path))
    if stamp and stamp == take_stamp(path):  # a link may have been turned to another file
        store.record_digest(_name_kind(path), stamp, digest)
    return digest
