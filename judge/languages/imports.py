"""Finds the files that one of a problem's own programs needs, from its first file.

A language's `imports` pattern has one of these groups in each match:

- `file`: a path from the file that names it;
- `path`: the same, but it may lack its extension or name a folder;
- `modules`: names with commas between, each of a source or a folder of sources.

Where files of one folder see each other without an import, `declares` finds the names that
a file gives to the others.
"""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Literal

from judge.files.changes import note_read
from judge.files.reading import files_under, list_folder
from judge.languages.lexer import find_words, strip_comments_and_strings
from judge.model import Language

_MODULE_NAME = re.compile(r"(?:^|,)\s*(\w+)")
_DECLARED_NAME = re.compile(r"(?:^|[;,])\s*(\w+)", re.MULTILINE)
"""A group of `declares` holds one name, or a block with a name at the start of each line."""


def list_imports(
    text: str, language: Language
) -> Iterator[tuple[Literal["file", "path", "module"], str]]:
    """Yields the kind and the name of each thing that a source includes or imports."""
    if not language.imports:
        return
    joined = text.replace("\\\n", "")  # a backslash continues a line
    for found in re.finditer(language.imports, joined, re.MULTILINE):
        for group, names in found.groupdict().items():
            if names and group.startswith("file"):
                yield "file", names
            elif names and group.startswith("path"):
                yield "path", names
            elif names and group.startswith("modules"):
                for name in _MODULE_NAME.findall(names.partition(" import")[0]):
                    yield "module", name


def find_sources(entry: Path, language: Language, read: Callable[[Path], str]) -> list[Path]:
    """Returns the entry, and all that it needs. `read` gives a file's text."""
    finder = _Finder(entry, language, cache(read))
    sources: dict[Path, None] = {}
    pending = [entry]
    while pending:
        source = pending.pop()
        if source not in sources:
            sources[source] = None
            pending += finder.find_imports(source)
        if not pending:
            pending += finder.find_used_neighbours(sources)[:1]
    return list(sources)


class _Finder:
    def __init__(self, entry: Path, language: Language, read: Callable[[Path], str]) -> None:
        self._top = entry.parent
        self._language = language
        self._read = read
        self._listing = cache(list_folder)

    def find_imports(self, source: Path) -> list[Path]:
        paths: list[Path] = []
        for kind, name in list_imports(self._read(source), self._language):
            if kind == "file":
                paths += self._resolve_file(source, name)
            elif kind == "path":
                paths += self._resolve_path(source.parent / name)
            else:
                for folder in dict.fromkeys((self._top, source.parent)):
                    paths += self._resolve_module(folder, name)
        return [Path(os.path.normpath(path)) for path in paths]

    def find_used_neighbours(self, sources: Iterable[Path]) -> list[Path]:
        """Returns the files beside the entry that declare a name which the sources lack."""
        if not self._language.declares:
            return []
        lacking: set[str] = set()
        for source in sources:
            lacking |= find_words(self._read(source), self._language.base_id)
        lacking -= {name for source in sources for name in self._find_declared_names(source)}
        used = []
        for path in filter(self._is_source, self._listing(self._top)):
            supplied = self._find_declared_names(path) & lacking
            if path.stem in supplied or (supplied and not self._is_program(path)):
                used.append(path)
        return sorted(used, key=lambda path: path.stem not in lacking)

    def _resolve_file(self, source: Path, name: str) -> Iterator[Path]:
        path = source.parent / name
        note_read(path)
        if os.path.isfile(path):
            yield path
            if "{sources}" in self._language.compile:  # a header's functions may lie beside it
                companions = self._find_sources_by_stem(path.parent, path.stem)
                yield from (file for file in companions if not self._is_program(file))

    def _resolve_path(self, path: Path) -> Iterator[Path]:
        yield from filter(os.path.isfile, [path, Path(f"{path}.json")])
        yield from self._resolve_module(path.parent, path.name)

    def _resolve_module(self, folder: Path, name: str) -> Iterator[Path]:
        yield from self._find_sources_by_stem(folder, name)
        if os.path.isdir(folder / name):
            yield from filter(self._is_source, files_under(folder / name))

    def _find_sources_by_stem(self, folder: Path, stem: str) -> list[Path]:
        """Pascal's units are named in any letter case."""
        paths = self._listing(folder) if os.path.isdir(folder) else []
        similar = [p for p in paths if p.stem.lower() == stem.lower() and self._is_source(p)]
        return [path for path in similar if path.stem == stem] or similar

    def _is_source(self, path: Path) -> bool:
        return path.suffix.lower() in self._language.extensions and path.is_file()

    def _is_program(self, path: Path) -> bool:
        pattern = self._language.main
        return bool(pattern and re.search(pattern, self._read_code(path), re.MULTILINE))

    def _find_declared_names(self, path: Path) -> set[str]:
        matches = re.finditer(self._language.declares, self._read_code(path), re.MULTILINE)
        texts = (text for found in matches for text in found.groups() if text)
        return {name for text in texts for name in _DECLARED_NAME.findall(text)}

    def _read_code(self, path: Path) -> str:
        return strip_comments_and_strings(self._read(path), self._language.base_id)
