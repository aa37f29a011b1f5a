"""Renders problems as one document."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Literal, NamedTuple

from judge.statements.chapter import Chapter, Entry, build_chapter
from judge.statements.cover import build_cover
from judge.statements.html import write_html
from judge.statements.pdf import write_pdf
from judge.units import name_letter

_PARALLEL_CHAPTERS = 4


class Document(NamedTuple):
    content: bytes
    warnings: list[str]
    """Each starts with the file that it is about."""


def render(
    entries: Sequence[Entry],
    format: Literal["html", "pdf"],
    title: str,
    language_names: Mapping[str, str],
) -> Document:
    """Several problems, or a title, make a booklet. `language_names` leads from ids to names."""

    def build(index: int) -> Chapter:
        letter = name_letter(index) if len(entries) > 1 else ""
        return build_chapter(entries[index], letter, language_names)

    with ThreadPoolExecutor(_PARALLEL_CHAPTERS) as pool:
        chapters = list(pool.map(build, range(len(entries))))
    cover = build_cover(chapters, title) if title or len(chapters) > 1 else None
    content = write_pdf(chapters, cover) if format == "pdf" else write_html(chapters, cover)
    warnings = [warning for chapter in chapters for warning in chapter.source.warnings]
    return Document(content, list(dict.fromkeys(warnings)))
