"""Files by digest and results by key. Only a cache: whatever is damaged is made again."""

import errno
import hashlib
import os
import re
import sys
import threading
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO, TypeVar
from weakref import WeakValueDictionary

import msgspec

from judge.errors import JudgeError
from judge.model import Digest, Result

T = TypeVar("T")
R = TypeVar("R", bound=Result)

RESTART_WARNING = "the store was emptied, so the work starts again"

_MAX_ATTEMPTS = 100
_SEAL_BYTES = 16
_PIECE_BYTES = 1 << 16
_PRIVATE = 0o700
"""The store holds secret tests and everyone's sources."""
_FOLDERS = ("blobs", "results", "stress")
_IGNORE_ALL = b"*\n"
_OWN_NAME = re.compile(r"[0-9a-f]{64}(\.[0-9a-f]{16})?")
_FOUND_NAME = re.compile(r".*-[0-9a-f]{8}\.(in|out|ans)")


def store_root(workspace: Path = Path()) -> Path:
    return Path(os.environ.get("JUDGE_CACHE") or workspace / ".judge").expanduser()


def was_deleted(error: BaseException, root: Path) -> bool:
    """Tells whether the error is due to the store being emptied while it was in use."""
    if not isinstance(error, FileNotFoundError) or not error.filename:
        return False
    return Path(error.filename).absolute().is_relative_to(os.path.realpath(root))


def retry_if_store_deleted(
    root: Path, work: Callable[[], T], before_retry: Callable[[], None] = lambda: None
) -> T:
    """Does the work again if the store is emptied under it.

    Either the work itself or `before_retry` must put back the files that it needs.
    """
    for attempt in range(_MAX_ATTEMPTS):
        try:
            if attempt:
                before_retry()
            return work()
        except FileNotFoundError as error:
            if not was_deleted(error, root):
                raise
    raise JudgeError(
        "the store was emptied, and the problem's files no longer give the same tests",
        hint="prepare the problem again",
    )


def digest_of(data: bytes) -> Digest:
    return hashlib.sha256(data).hexdigest()


def key_of(*parts: object) -> str:
    return digest_of(msgspec.msgpack.encode(parts))


class Store:
    """Safe to share between threads, and between processes: every write is a rename."""

    def __init__(self, root: Path) -> None:
        self.root = Path(os.path.realpath(root))
        self._locks: WeakValueDictionary[str, threading.RLock] = WeakValueDictionary()
        self._locks_lock = threading.Lock()
        for name in _FOLDERS:  # the root may be any folder of the user's, and is left as it is
            with suppress(OSError):
                os.chmod(self.root / name, _PRIVATE)

    def path(self, digest: Digest) -> str:
        return f"{self.root}/blobs/{digest[:2]}/{digest}"

    def folder(self, name: str) -> Path:
        """Returns a folder for files that users open."""
        self._create(f"{self.root}/{name}")
        return self.root / name

    def read(self, digest: Digest) -> bytes:
        with open(self.path(digest), "rb") as blob:
            return blob.read()

    def read_checked(self, digest: Digest) -> bytes:
        """Reads a file whose digest comes from outside. Raises KeyError if there is none."""
        if isinstance(digest, str) and _OWN_NAME.fullmatch(digest):
            with suppress(FileNotFoundError):
                if digest_of(data := self.read(digest)) == digest:
                    return data
        raise KeyError(digest)

    def size(self, digest: Digest) -> int:
        return os.path.getsize(self.path(digest))

    def has(self, digest: Digest) -> bool:
        """Tells whether the file is there, and is still what its name says."""
        path = self.path(digest)
        try:
            status = os.stat(path)
            return _hash_file(path, status.st_ino, status.st_size, status.st_ctime_ns) == digest
        except OSError:
            return False

    def require(self, digests: Iterable[Digest]) -> None:
        """Raises FileNotFoundError, as if it had been deleted, for a file that is damaged."""
        for digest in digests:
            if not self.has(digest):
                raise FileNotFoundError(errno.ENOENT, "missing or damaged", self.path(digest))

    def add(self, data: bytes) -> Digest:
        digest = digest_of(data)
        if not self.has(digest):
            self._write(self.path(digest), [data])
        return digest

    def add_file(self, path: str, max_bytes: int = sys.maxsize) -> Digest:
        """Adds the file, or its beginning, without holding more than a piece of it."""
        digest = _hash_pieces(_read_pieces(path, max_bytes))
        if not self.has(digest):
            self._write(self.path(digest), _read_pieces(path, max_bytes))
        return digest

    def recall(self, key: str, kind: type[R]) -> R | None:
        with suppress(OSError, msgspec.DecodeError), open(self.entry_path(key), "rb", 0) as entry:
            content = entry.read()
            seal, body = content[:_SEAL_BYTES], content[_SEAL_BYTES:]
            if seal == _checksum(key, body):
                result = msgspec.msgpack.decode(body, type=kind)
                return result if all(map(self.has, result.blobs())) else None
        return None

    def record(self, key: str, result: Result) -> None:
        if result.is_lasting():
            body = msgspec.msgpack.encode(result)
            with suppress(OSError):  # a rename over it would make ext4 flush the new one to disk
                os.unlink(self.entry_path(key))
            self._write(self.entry_path(key), [_checksum(key, body) + body])

    def remember(self, key: str, kind: type[R], work: Callable[[], R]) -> R:
        with self.lock(key):
            if (result := self.recall(key, kind)) is None:
                self.record(key, result := work())
            return result

    def lock(self, key: str) -> threading.RLock:
        """Makes threads that want the same result wait for the first."""
        with self._locks_lock:
            return self._locks.setdefault(key, threading.RLock())

    def prune(self, keep: Container[str]) -> tuple[list[int], list[int]]:
        """Removes the files and results whose paths are not in `keep`.

        Returns the sizes of those removed, and of those kept. The root may be any folder of
        the user's, so only what has one of our names is touched.
        """
        removed, kept = [], []
        for path in [*self.root.glob("blobs/??/*"), *self.root.glob("results/??/*")]:
            with suppress(FileNotFoundError):
                if str(path) in keep:
                    kept.append(path.stat().st_size)
                elif _OWN_NAME.fullmatch(path.name):
                    removed.append(_remove(path))
        self._remove_empty_folders("blobs/??", "results/??", "blobs", "results")
        return removed, kept

    def empty(self) -> list[int]:
        """Removes what `judge stress` has found too. Returns the sizes of the files removed."""
        removed, _ = self.prune(())
        found = (path for path in self.root.glob("stress/*") if _FOUND_NAME.fullmatch(path.name))
        removed += map(_remove, found)
        self._remove_empty_folders("stress")
        ignore_file = self.root / ".gitignore"
        if list(self.root.iterdir()) == [ignore_file] and ignore_file.read_bytes() == _IGNORE_ALL:
            ignore_file.unlink()
            with suppress(OSError):
                self.root.rmdir()
        return removed

    def _remove_empty_folders(self, *patterns: str) -> None:
        for pattern in patterns:
            for folder in list(self.root.glob(pattern)):
                with suppress(OSError):
                    folder.rmdir()

    def entry_path(self, key: str) -> str:
        return f"{self.root}/results/{key[:2]}/{key}"

    def _write(self, path: str, pieces: Iterable[bytes]) -> None:
        draft = f"{path}.{os.urandom(8).hex()}"
        try:
            try:
                file = _create_private(draft)
            except FileNotFoundError:
                self._create(os.path.dirname(path))
                file = _create_private(draft)
            with file:
                file.writelines(pieces)
            os.replace(draft, path)
        except OSError as error:
            with suppress(OSError):
                os.unlink(draft)
            if was_deleted(error, self.root):
                raise
            raise JudgeError(
                f"cannot write to the store {self.root}: {error.strerror}",
                hint="make room, or set JUDGE_CACHE to another folder",
            ) from None

    def _create(self, folder: str) -> None:
        is_new = not self.root.exists()
        for path in (*reversed(Path(folder).parents), Path(folder)):
            if path.is_relative_to(self.root):
                path.mkdir(_PRIVATE, parents=True, exist_ok=True)
        if is_new:
            (self.root / ".gitignore").write_bytes(_IGNORE_ALL)


@lru_cache(maxsize=4096)
def _hash_file(path: str, *version: int) -> Digest:
    """`version` changes whenever the file does, so that the cache is never stale."""
    return _hash_pieces(_read_pieces(path))


def _hash_pieces(pieces: Iterable[bytes]) -> Digest:
    content = hashlib.sha256()
    for piece in pieces:
        content.update(piece)
    return content.hexdigest()


def _read_pieces(path: str, max_bytes: int = sys.maxsize) -> Iterator[bytes]:
    with open(path, "rb", 0) as file:
        while piece := file.read(min(max_bytes, _PIECE_BYTES)):
            max_bytes -= len(piece)
            yield piece


def _create_private(path: str) -> BinaryIO:
    return open(path, "wb", opener=lambda name, flags: os.open(name, flags, 0o600))


def _remove(path: Path) -> int:
    size = path.lstat().st_size
    path.unlink()
    return size


def _checksum(key: str, body: bytes) -> bytes:
    return hashlib.sha256(key.encode() + body).digest()[:_SEAL_BYTES]
