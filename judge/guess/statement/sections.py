"""Cuts a plain statement into its sections, and those into sentences."""

import re
import textwrap
from enum import Enum
from itertools import takewhile


class Section(Enum):
    """Each has the pattern of its headings."""

    STORY = r"problem( statement)?|statement|description|условие( задачи)?"
    INPUT = (
        r"(the )?input( (format|data|specifications?|description))?( \(.{0,80}\))?"
        r"|входные данные|(формат )?(входн\w+ (данных|файла)|ввода?)"
    )
    CONSTRAINTS = r"(constraints?|limits|restrictions|ограничения)( (and|и) [\w ]{1,20})?"
    OUTPUT = (
        r"(the )?output( (format|data|specifications?|description))?( \(.{0,80}\))?"
        r"|выходные данные|(формат )?(выходн\w+ (данных|файла)|вывода?)"
    )
    OTHER = (
        r"(samples?|examples?|notes?|explanations?|scoring|subtasks?|grading|partial score|hints?"
        r"|примеры?|примечани\w|замечани\w|пояснени\w|система оцен\w+|подзадачи)\b.{0,20}"
    )


_TITLES = "|".join(f"(?P<{section.name}>{section.value})" for section in Section)
_STREAM = r"\s*(?:standard|стандартный|std(?:in|out)|\w+\.(?:txt|in|out))\b.{0,8}$"
"""At the top of a page, "input" and "output" name the streams, and head no section."""
_HEADING = re.compile(rf"(?im)^[ *=—-]*(?:{_TITLES})[ *=—-]*(?::|\.?$)(?!{_STREAM})")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[^\sa-zа-я])|(?<=[.!?])[ \t]*\n|\n\s*\n(?=\s*[^\s…])")
_MAX_SENTENCE = 1000
"""A longer one is cut up, since some patterns take quadratic time."""
_WORDS = re.compile(r"[^\W0-9]")
_NEXT_CONSTRAINT = re.compile(r"\n(?=[A-Z][a-z]+ |-?[0-9][0-9^{}]* ?<)")
"""A list that is pasted from a page has neither bullets nor full stops."""
_SUBTASKS = re.compile(
    r"(?i)subtask|test groups?|worth [0-9]+|[0-9] points (will|are)|[0-9] ?% of"
    r"|подзадач|[0-9] балл|в тестах на"
)
"""What follows holds only for some of the tests."""


def split_sentences(text: str) -> list[tuple[Section, str]]:
    """A text with no heading for the input is taken to be about the input from its start."""
    headings = list(_HEADING.finditer(text))
    sections = [Section[str(heading.lastgroup)] for heading in headings]
    sections.insert(0, Section.STORY if Section.INPUT in sections else Section.INPUT)
    starts = [0, *(heading.end() for heading in headings)]
    ends = [*(heading.start() for heading in headings), len(text)]
    sentences: list[tuple[Section, str]] = []
    for section, start, end in zip(sections, starts, ends, strict=True):
        body = text[start:end]
        is_repeated = any(section is known for known, _ in sentences)
        if section in (Section.INPUT, Section.OUTPUT) and (is_repeated or not _WORDS.search(body)):
            continue  # it is a sample's
        if section is Section.CONSTRAINTS:
            body = _NEXT_CONSTRAINT.sub("\n\n", body)
        parts = _SENTENCE_END.split(body)
        parts = list(takewhile(lambda part: not _SUBTASKS.search(part), parts))
        pieces = (textwrap.wrap(" ".join(part.split()), _MAX_SENTENCE) for part in parts)
        sentences += [(section, piece) for own in pieces for piece in own]
    return sentences
