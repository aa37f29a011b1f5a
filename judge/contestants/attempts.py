"""Sorts one contestant's sources into programs: a file that starts one, and those it needs."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.contestants.names import Address
from judge.model import Language

_MAIN_FUNCTION = re.compile(r"\bmain\s*\(")
_IMPORT_LINE = re.compile(r"(?im)^.{0,200}?\b(?:import|from|include|require|mod|uses)\b(.*)")
_DEFINITION = re.compile(
    r"\bclass\s+(\w+)|^\w[^\n(;]{0,200}?\b(\w+)\s*\([^;{]{0,500}\)[^;{]{0,100}\{", re.M
)
_WORD = re.compile(r"\w+")


class Source(NamedTuple):
    shown: str
    address: Address
    path: Path
    text: str
    language: Language | None
    """None for a header."""
    problem: str

    @property
    def name(self) -> Path:
        return Path(*self.address.rest)

    @property
    def module(self) -> str:
        return self.name.name.partition(".")[0].lower()


class _Facts(NamedTuple):
    source: Source
    imports: set[str]
    defines: set[str]
    words: set[str]


def programs(sources: Sequence[Source], is_main: Callable[[str], bool]) -> Iterator[list[Source]]:
    """Each starts with its entry. A source that no other needs is a program, however broken."""
    if len(sources) == 1:
        yield from [list(sources)] * bool(sources[0].language)
        return
    facts = list(map(_facts, sources))

    def starts(own: _Facts) -> bool:
        source, language = own.source, own.source.language
        if not language:
            return False
        if "{sources}" in language.compile:
            return bool(_MAIN_FUNCTION.search(source.text))
        is_marked = language.main and re.search(language.main, source.text, re.M)
        is_imported = any(source.module in other.imports for other in facts if other is not own)
        return not is_imported or bool(is_marked) or is_main(source.name.name)

    needed: set[Path] = set()
    entries = list(filter(starts, facts))
    for entry in entries:
        program = _with_parts(entry, facts, entries)
        needed.update(source.path for source in program)
        yield program
    yield from ([each] for each in sources if each.language and each.path not in needed)


def _facts(source: Source) -> _Facts:
    imported = " ".join(_IMPORT_LINE.findall(source.text)).lower()
    defined = {first or second for first, second in _DEFINITION.findall(source.text)}
    return _Facts(source, set(_WORD.findall(imported)), defined, set(_WORD.findall(source.text)))


def _with_parts(entry: _Facts, facts: list[_Facts], entries: list[_Facts]) -> list[Source]:
    """Of several files with one name, the nearest and then the last sent is the part."""
    own, folder = entry.source, entry.source.name.parent
    links_all = bool(own.language and "{sources}" in own.language.compile)
    candidates = [
        each
        for each in facts
        if each is not entry
        and each.source.language in (None, own.language)
        and (each.source.problem in ("", own.problem) or not own.problem or not links_all)
        and not (links_all and each in entries)
    ]
    candidates.sort(
        key=lambda c: (not c.source.name.is_relative_to(folder), -c.source.address.resent)
    )
    program, names = [entry], {own.name.name}
    for user in program:  # it grows as parts are found
        defined = set().union(*(each.defines for each in program))
        for part in candidates:
            is_called = links_all and (part.defines - defined) & user.words
            # An earlier draft defines what the program has already.
            is_named = part.source.module in user.imports and not (
                links_all and part.defines & entry.defines
            )
            if (is_called or is_named) and part.source.name.name not in names:
                program.append(part)
                names.add(part.source.name.name)
    return [each.source for each in program]
