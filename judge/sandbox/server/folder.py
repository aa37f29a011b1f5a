"""Files going into and out of a folder where a stranger's program works."""

import os
import stat
import sys
from collections.abc import Iterator

from judge.sandbox.messages import MAX_FILES

_PIECE_BYTES = 1 << 16


def copy(source: int, target: int) -> int:
    """Copies a whole file, and returns its size."""
    offset, size = 0, os.fstat(source).st_size
    while offset < size and (chunk := os.pread(source, min(size - offset, _PIECE_BYTES), offset)):
        offset += os.write(target, chunk)
    return offset


def is_copy(file: int, path: str) -> bool:
    other = os.open(path, os.O_RDONLY)
    try:
        size = os.fstat(file).st_size
        return size == os.fstat(other).st_size and all(
            os.pread(file, _PIECE_BYTES, offset) == os.pread(other, _PIECE_BYTES, offset)
            for offset in range(0, size, _PIECE_BYTES)
        )
    finally:
        os.close(other)


def save(source: int, path: str) -> None:
    # Making a new file costs more than writing over the last. Emptying that one first would
    # make ext4 flush it to the disk.
    target = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_NOFOLLOW, 0o755)
    try:
        os.ftruncate(target, copy(source, target))
    finally:
        os.close(target)


def copy_file(source_path: str, path: str) -> None:
    with open(source_path, "rb", 0) as source:
        save(source.fileno(), path)


def open_nameless_file(scratch: str, content_path: str = "") -> int:
    """Opens a file that has no path. If it is given content, nobody can change that."""
    if sys.platform == "linux":
        from judge.sandbox.server import linux

        file = linux.create_memory_file()
    else:
        file = os.open(f"{scratch}/stream", os.O_RDWR | os.O_CREAT | os.O_EXCL)
        os.unlink(f"{scratch}/stream")
    if content_path:
        try:
            with open(content_path, "rb", 0) as content:
                copy(content.fileno(), file)
        except OSError:
            os.close(file)
            raise
        os.lseek(file, 0, os.SEEK_SET)
        if sys.platform == "linux":
            linux.seal(file)
    return file


class Unmeasurable(Exception):
    """The folder holds too many files, or hides some."""


def walk(top: str) -> Iterator[tuple[str, os.stat_result]]:
    """Yields everything under `top`, by relative name. No link is followed."""
    pending, count = [""], 0
    while pending:
        prefix = pending.pop()
        try:
            with os.scandir(f"{top}/{prefix}") as entries:
                for entry in entries:
                    if (count := count + 1) > MAX_FILES:
                        raise Unmeasurable
                    status = entry.stat(follow_symlinks=False)
                    if stat.S_ISDIR(status.st_mode):
                        pending.append(f"{prefix}{entry.name}/")
                    yield prefix + entry.name, status
        except (FileNotFoundError, NotADirectoryError):
            continue  # the running program has just removed it
        except OSError as error:
            raise Unmeasurable from error


def empty_folder(top: str) -> None:
    """Empties the folder, following no link. Subfolders are moved up, so any depth will do."""
    os.chmod(top, 0o700)
    pending, moved = [top], 0
    while pending:
        folder = pending.pop()
        for entry in list(os.scandir(folder)):
            if entry.is_dir(follow_symlinks=False):
                os.chmod(entry.path, 0o700)
                pending.append(f"{top}.{(moved := moved + 1)}")
                os.rename(entry.path, pending[-1])
            else:
                os.unlink(entry.path)
        if folder != top:
            os.rmdir(folder)
    os.utime(top)  # its times could carry a message to the next run


def remove_tree(top: str) -> None:
    """Removes a scratch folder, whose subfolders may hold anything."""
    for entry in list(os.scandir(top)):
        if entry.is_dir(follow_symlinks=False):
            empty_folder(entry.path)
            os.rmdir(entry.path)
        else:
            os.unlink(entry.path)
    os.rmdir(top)
