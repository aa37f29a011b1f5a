"""Lists every file that was handed in, opening archives and notebooks, and following no link."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

from judge.errors import Place, UsageError
from judge.files import archives
from judge.files.reading import (
    MAX_DEPTH,
    is_litter,
    missing_error,
    natural_sort_key,
    read_bytes,
)
from judge.grade.unpacking.notebooks import extract_code
from judge.model import MIB
from judge.text import decode

MAX_BYTES = 2048 * MIB
MAX_INNER_BYTES = 256 * MIB
MAX_ZIPS_DEEP = 3

_LITTER = "left by an editor or a file manager"
_LINK = "a link, which is not followed"
_TOOL_FOLDERS = re.compile("CMakeFiles|venv|site-packages")
_ENVIRONMENTS = ("venv", ".venv")


class Item(NamedTuple):
    shown: str
    """Its path among the submissions, as the teacher sees it."""
    parts: tuple[str, ...]
    """The same path, with each archive taken for a folder, and each notebook for a .py."""
    path: Path | None = None
    fault: str = ""
    """Why there is no path."""
    is_folder: bool = False
    is_litter: bool = False


def gather(top: Path, scratch: Path) -> list[Item]:
    """Lists the files in a folder or a zip. What is unpacked goes under `scratch`."""
    walker = _Walker(scratch)
    if top.is_dir():
        items = list(islice(walker.walk_folder(top, Item("", ()), 0), archives.MAX_MEMBERS + 1))
        if len(items) > archives.MAX_MEMBERS:
            message = f"the folder passes the limit of {archives.MAX_MEMBERS:,} files"
            raise UsageError(message, Place(str(top)))
        return items
    if not top.exists():
        raise missing_error(top, "folder or zip")
    if archives.drop_ending(top.name) == top.name:
        hint = "to judge one file, use `judge run PROBLEM FILE`"
        raise UsageError("submissions are a folder, a zip or a tar archive", Place(str(top)), hint)
    return walker.walk_archive(top, Item("", ()), 0)


def _find_work_in_environment(folder: Path, item: Item) -> Iterator[Item]:
    """An editor lets a beginner save a program there. What pip installs begins with `#!`."""
    for pattern in ("*.py", "Scripts/*.py", "bin/*.py"):
        for path in sorted(folder.glob(pattern)):
            is_linked = any(one.is_symlink() for one in (path, path.parent, folder))
            if is_linked or not path.is_file() or path.name == "activate_this.py":
                continue
            with open(path, "rb") as file:
                is_installed = path.parent != folder and file.read(2) == b"#!"
            if not is_installed:
                name = os.fsencode(path.relative_to(folder)).decode(errors="replace")
                yield Item(f"{item.shown}/{name}", (*item.parts, *name.split("/")), path)


class _Walker:
    def __init__(self, scratch: Path) -> None:
        self._folders = (scratch / str(number) for number in count())
        self._budget = archives.Budget(MAX_BYTES, keeps_duplicates=True)
        self._links: dict[Path, set[str]] = defaultdict(set)
        """By folder, the names of the links that an archive has there, which are never made."""

    def walk_archive(self, path: Path, item: Item, zips_deep: int) -> list[Item]:
        if zips_deep >= MAX_ZIPS_DEEP:
            raise UsageError(f"archives are nested deeper than the limit of {MAX_ZIPS_DEEP}")
        folder = next(self._folders)
        max_bytes = MAX_INNER_BYTES if zips_deep or item.parts else MAX_BYTES
        for link in archives.unpack(path, folder, self._budget, max_bytes):
            self._links[link.parent].add(link.name)
        return list(self.walk_folder(folder, item, zips_deep + 1))

    def walk_folder(self, folder: Path, item: Item, zips_deep: int) -> Iterator[Item]:
        if len(item.parts) > MAX_DEPTH:
            raise UsageError(f"folders are nested deeper than the limit of {MAX_DEPTH}")
        names = sorted({*os.listdir(folder), *self._links[folder]}, key=natural_sort_key)
        if item.parts and all(map(is_litter, names)):
            yield item._replace(fault="it is empty", is_folder=True)
        for name in names:
            text = os.fsencode(name).decode(errors="replace")
            inner = Item(f"{item.shown}/{text}".lstrip("/"), (*item.parts, text))
            try:
                yield from self._walk_entry(folder / name, inner, zips_deep)
            except UsageError as error:
                yield inner._replace(fault=error.message)
            except PermissionError as error:
                yield inner._replace(fault=f"cannot read it: {error.strerror}")

    def _walk_entry(self, path: Path, item: Item, zips_deep: int) -> Iterator[Item]:
        if is_litter(path.name) or _TOOL_FOLDERS.fullmatch(path.name):
            yield item._replace(fault=_LITTER, is_litter=True)
            if path.name in _ENVIRONMENTS and len(item.parts) > 1:
                yield from _find_work_in_environment(path, item)
        elif path.name in self._links[path.parent] or path.is_symlink():
            yield item._replace(fault=_LINK)
        elif path.is_dir():
            yield from self.walk_folder(path, item, zips_deep)
        elif not path.is_file():
            yield item._replace(fault="not a regular file")
        elif (stem := archives.drop_ending(item.parts[-1])) != item.parts[-1]:
            yield from self.walk_archive(
                path, item._replace(parts=(*item.parts[:-1], stem)), zips_deep
            )
        elif path.suffix.lower() == ".ipynb":
            yield self._open_notebook(path, item)
        else:
            yield item._replace(path=path)

    def _open_notebook(self, path: Path, item: Item) -> Item:
        code = extract_code(decode(read_bytes(path, MAX_INNER_BYTES)).text).encode(errors="replace")
        self._budget.spend(1, len(code), MAX_INNER_BYTES, Place(item.shown))
        (folder := next(self._folders)).mkdir(parents=True)
        (source := folder / "notebook.py").write_bytes(code)
        name = item.parts[-1][: -len("ipynb")] + "py"
        return item._replace(parts=(*item.parts[:-1], name), path=source)
