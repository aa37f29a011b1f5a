"""Writes users' files so that each is whole or absent, however the command ends."""

import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from judge.errors import JudgeError, Place
from judge.files.compression import compress, drop_gz, is_compressed
from judge.files.reading import locate_write_mark

_DESCRIPTORS = re.compile(r"/dev/fd|/proc/.*/fd")
_MAX_LINKS = 40


def is_stream(path: Path) -> bool:
    """Tells whether this is a pipe, a device, or an open descriptor such as /dev/stdout."""
    for _ in range(_MAX_LINKS):
        if _DESCRIPTORS.fullmatch(os.path.realpath(path.parent)):
            return True
        if not os.path.islink(path):
            break
        path = path.parent / os.readlink(path)
    return os.path.exists(path) and not os.path.isfile(path)


def name_draft(path: Path) -> Path:
    """A draft lies beside its file, so that a rename can put it there. No reader lists it."""
    return path.with_name(f".judge-draft-{os.urandom(8).hex()}")


@contextmanager
def open_whole(path: Path, mode: int | None = None) -> Iterator[IO[bytes]]:
    """What is written takes the file's place in one step, if the block ends well.

    A link is followed. The file keeps its owner, and its permissions unless `mode` is given.
    """
    try:
        with open(path, "ab") if is_stream(path) else _open_draft(path, mode) as file:
            yield file
    except OSError as error:
        if isinstance(error, FileNotFoundError) and ".judge-draft-" not in str(error.filename):
            raise  # it is about what was being read, which may be a store that was deleted
        raise JudgeError(f"cannot write it: {error.strerror}", Place(str(path))) from None


def write_file(path: Path, content: bytes, mode: int | None = None) -> None:
    with open_whole(path, mode) as file:
        file.write(content)


def write_test(path: Path, input: bytes, answer: bytes) -> None:
    """Writes NAME.in and NAME.ans. Until both are there, a mark keeps readers from either.

    If the path is NAME.in.gz, both are compressed.
    """
    mark, answer_path = locate_write_mark(path), drop_gz(path).with_suffix(".ans")
    if is_compressed(path):
        input, answer, answer_path = compress(input), compress(answer), Path(f"{answer_path}.gz")
    try:
        if os.path.lexists(mark):  # what a killed command left may be in the other form
            remove_test(path)
        write_file(mark, b"")
        write_file(answer_path, answer)
        write_file(path, input)
        mark.unlink()
    except BaseException:
        if mark.exists():
            remove_test(path)
        raise


def remove_test(path: Path) -> None:
    mark = locate_write_mark(path)
    mark.touch()
    for ending in (".in", ".in.gz", ".ans", ".ans.gz"):
        drop_gz(path).with_suffix(ending).unlink(missing_ok=True)
    mark.unlink()


@contextmanager
def _open_draft(path: Path, mode: int | None) -> Iterator[IO[bytes]]:
    target = Path(os.path.realpath(path))
    draft = name_draft(target)
    old = target.stat() if target.exists() else None
    if old and mode is None:
        mode = stat.S_IMODE(old.st_mode)
    try:
        draft.touch(0o666 if mode is None else 0o600, exist_ok=False)
        with open(draft, "wb") as file:
            with suppress(PermissionError):  # only root may give a file away
                if old:
                    os.chown(draft, old.st_uid, old.st_gid)
            with suppress(PermissionError):  # a FAT disk has no permissions
                if mode is not None:
                    draft.chmod(mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
