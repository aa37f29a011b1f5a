"""Unpacks a stranger's archive: nothing leaves the folder, and nothing grows without bound."""

import bz2
import gzip
import lzma
import re
import shutil
import stat
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from itertools import count, islice
from pathlib import Path
from typing import IO, Any, NamedTuple

from judge.errors import Place, UsageError
from judge.files.reading import MACHINE_FAULTS, MAX_DEPTH
from judge.text import decode_name
from judge.units import show_bytes

MAX_MEMBERS = 100_000
MAX_BYTES = 4 << 30

_NAME_IS_UTF8 = 0x800
_MAX_LINK_BYTES = 4096
_ENDING = re.compile(r"(?i)\.(zip|t[gbx]z2?|tar(\.(gz|bz2|xz))?)$")
_DECOMPRESSORS: dict[bytes, Callable[[Path], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}


class _Member(NamedTuple):
    name: str
    size: int
    open: Callable[[], IO[bytes] | None]
    is_folder: bool
    link: str | None = None


def drop_ending(name: str) -> str:
    """Returns an archive's name without its .zip or .tar.gz, and any other name as it is."""
    return _ENDING.sub("", name)


class Budget:
    """Counts files and bytes against limits that an archive shares with those inside it."""

    def __init__(
        self,
        max_bytes: int = MAX_BYTES,
        keeps_duplicates: bool = False,
        max_members: int | None = None,
    ) -> None:
        self.max_bytes = max_bytes
        self.max_members = max_members or MAX_MEMBERS
        self.keeps_duplicates = keeps_duplicates
        self.members = self.bytes = 0

    def spend(self, members: int, size: int, max_bytes: int, place: Place) -> None:
        if self.members + members > self.max_members:
            raise UsageError(f"the archive passes the limit of {self.max_members:,} files", place)
        for total, limit in ((size, max_bytes), (self.bytes + size, self.max_bytes)):
            if total > limit:
                message = f"the archive unpacks past the limit of {show_bytes(limit)}"
                raise UsageError(message, place)
        self.members += members
        self.bytes += size


def unpack(
    archive: Path, folder: Path, budget: Budget, max_bytes: int = MAX_BYTES
) -> dict[Path, str]:
    """Unpacks into `folder`. Links are not made but returned, each with the text of its target."""
    place, links, duplicates = Place(str(archive)), {}, count(1)
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with ExitStack() as cleanup:
            is_tar = drop_ending(archive.name) != archive.name and archive.suffix.lower() != ".zip"
            members = (
                _list_tar(archive, max_bytes, cleanup) if is_tar else _list_zip(archive, cleanup)
            )
            budget.spend(len(members), sum(member.size for member in members), max_bytes, place)
            for member in members:
                target = _place_member(member.name, folder, place)
                if member.is_folder or target == folder:
                    target.mkdir(parents=True, exist_ok=True)
                    continue
                target.parent.mkdir(parents=True, exist_ok=True)
                if budget.keeps_duplicates and target.is_file():  # a file that was added again
                    target = target.with_stem(f"{target.stem} (again {next(duplicates)})")
                if member.link is not None:
                    links[target] = member.link
                elif source := member.open():
                    with source, open(target, "xb") as copy:
                        shutil.copyfileobj(source, copy)
    except (FileExistsError, NotADirectoryError) as error:
        raise UsageError(
            f"the archive holds two entries called {Path(error.filename).name}", place
        ) from None
    except (
        zipfile.BadZipFile,
        zlib.error,
        lzma.LZMAError,
        tarfile.TarError,
        EOFError,
        RuntimeError,
        ValueError,
        OSError,
    ) as error:
        if getattr(error, "errno", None) in MACHINE_FAULTS:
            raise
        raise UsageError(f"cannot unpack the archive: {error}", place) from None
    return links


def _place_member(name: str, folder: Path, place: Place) -> Path:
    parts = [part for part in name.replace("\\", "/").split("/") if part not in ("", ".", "..")]
    if len(parts) > MAX_DEPTH:
        message = f"the archive's folders are nested deeper than the limit of {MAX_DEPTH}"
        raise UsageError(message, place)
    return folder.joinpath(*parts)


def _list_zip(archive: Path, cleanup: ExitStack) -> list[_Member]:
    opened = cleanup.enter_context(zipfile.ZipFile(archive))
    members = []
    for entry in opened.infolist()[: MAX_MEMBERS + 1]:
        link = None
        if stat.S_ISLNK(entry.external_attr >> 16):
            with opened.open(entry) as source:
                link = source.read(_MAX_LINK_BYTES).decode(errors="replace")
        name, is_folder = _decode_member_name(entry), entry.filename.endswith(("/", "\\"))
        members.append(_Member(name, entry.file_size, partial(opened.open, entry), is_folder, link))
    return members


def _list_tar(archive: Path, max_bytes: int, cleanup: ExitStack) -> list[_Member]:
    """It is decompressed first, within the limit, since even its list of files has no bound."""
    source = cleanup.enter_context(archive.open("rb"))
    start = source.peek(8)
    for mark, decompress in _DECOMPRESSORS.items():
        if start.startswith(mark):
            source = cleanup.enter_context(decompress(archive))
    plain = cleanup.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    while block := source.read(1 << 20):
        plain.write(block)
        Budget().spend(0, plain.tell(), max_bytes, Place(str(archive)))
    plain.seek(0)
    opened = cleanup.enter_context(tarfile.TarFile(fileobj=plain))
    return [
        _Member(
            entry.name,
            max(0, entry.size),
            partial(opened.extractfile, entry),
            entry.isdir(),
            None if entry.isfile() or entry.isdir() else entry.linkname,  # a device leads nowhere
        )
        for entry in islice(opened, MAX_MEMBERS + 1)
    ]


def _decode_member_name(member: zipfile.ZipInfo) -> str:
    """Guesses the name's encoding, which the format leaves open unless a flag says UTF-8."""
    if member.flag_bits & _NAME_IS_UTF8 or member.filename.isascii():
        return member.filename
    return decode_name(member.filename.encode("cp437"))
