"""Files by digest and results by key. Only a cache: whatever is damaged is made again."""

import hashlib
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar
from weakref import WeakValueDictionary

import msgspec

from judge.errors import JudgeError
from judge.model import Digest, Result

R = TypeVar("R", bound=Result)

_SEAL_BYTES = 16


def store_root() -> Path:
    return Path(os.environ.get("JUDGE_CACHE") or ".judge").expanduser()


def digest_of(data: bytes) -> Digest:
    return hashlib.sha256(data).hexdigest()


def key_of(*parts: object) -> str:
    return digest_of(msgspec.msgpack.encode(parts))


class Store:
    """Safe to share between threads, and between processes: every write is a rename."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self._sound: set[Digest] = set()
        self._locks: WeakValueDictionary[str, threading.RLock] = WeakValueDictionary()
        self._locks_lock = threading.Lock()

    def path(self, digest: Digest) -> str:
        return f"{self.root}/blobs/{digest[:2]}/{digest}"

    def folder(self, name: str) -> Path:
        """For files that users open."""
        self._create(f"{self.root}/{name}")
        return self.root / name

    def read(self, digest: Digest) -> bytes:
        with open(self.path(digest), "rb") as blob:
            return blob.read()

    def size(self, digest: Digest) -> int:
        return os.path.getsize(self.path(digest))

    def has(self, digest: Digest) -> bool:
        """Whether the file is there, and still what its name says."""
        if digest not in self._sound:
            with suppress(OSError), open(self.path(digest), "rb", 0) as blob:
                content = hashlib.sha256()
                while chunk := blob.read(1 << 16):
                    content.update(chunk)
                if content.hexdigest() == digest:
                    self._sound.add(digest)
        return digest in self._sound

    def add(self, data: bytes) -> Digest:
        digest = digest_of(data)
        if not self.has(digest):
            self._write(self.path(digest), data)
            self._sound.add(digest)
        return digest

    def add_file(self, path: str, most_bytes: int = -1) -> Digest:
        with open(path, "rb") as file:
            return self.add(file.read(most_bytes))

    def recall(self, key: str, kind: type[R]) -> R | None:
        with suppress(OSError, msgspec.DecodeError), open(self._entry(key), "rb", 0) as entry:
            seal, body = entry.read(_SEAL_BYTES), entry.read()
            if seal == _seal(key, body):
                result = msgspec.msgpack.decode(body, type=kind)
                return result if all(map(self.has, result.blobs())) else None
        return None

    def record(self, key: str, result: Result) -> None:
        body = msgspec.msgpack.encode(result)
        self._write(self._entry(key), _seal(key, body) + body)

    def remember(self, key: str, kind: type[R], work: Callable[[], R]) -> R:
        with self.lock(key):
            if (result := self.recall(key, kind)) is None:
                self.record(key, result := work())
            return result

    def lock(self, key: str) -> threading.RLock:
        """Makes threads that want the same result wait for the first."""
        with self._locks_lock:
            return self._locks.setdefault(key, threading.RLock())

    def _entry(self, key: str) -> str:
        return f"{self.root}/results/{key[:2]}/{key}"

    def _write(self, path: str, data: bytes) -> None:
        draft = f"{path}.{os.urandom(8).hex()}"
        try:
            if not os.path.isdir(folder := os.path.dirname(path)):
                self._create(folder)
            with open(draft, "wb") as file:
                file.write(data)
            os.replace(draft, path)
        except OSError as error:
            with suppress(OSError):
                os.unlink(draft)
            raise JudgeError(
                f"cannot write to the store {self.root}: {error.strerror}",
                hint="make room, or set JUDGE_CACHE to another folder",
            ) from None

    def _create(self, folder: str) -> None:
        is_new = not self.root.exists()
        os.makedirs(folder, exist_ok=True)
        if is_new:
            (self.root / ".gitignore").write_text("*\n")


def _seal(key: str, body: bytes) -> bytes:
    return hashlib.sha256(key.encode() + body).digest()[:_SEAL_BYTES]
