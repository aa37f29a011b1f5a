"""What has been read in a statement."""

import re
from dataclasses import dataclass, field

from judge.guess.expressions import Expression, Relation
from judge.guess.statement.markup import make_readable
from judge.guess.statement.sections import Section


@dataclass
class Sentence:
    section: Section
    text: str
    prose: str = ""
    """The text with each comparison that was understood replaced by `¤`."""
    names: list[str] = field(default_factory=list)
    expressions: list[Expression] = field(default_factory=list)
    """Those that are not compared."""
    relations: list[Relation] = field(default_factory=list)
    """A name keeps its index here only if it means certain items, as in `a_i < a_i+1`."""

    @property
    def is_about_input(self) -> bool:
        return self.section in (Section.INPUT, Section.CONSTRAINTS)

    @property
    def quotation(self) -> str:
        return make_readable(self.text)

    def says(self, pattern: str) -> bool:
        return bool(re.search(pattern, self.prose, re.IGNORECASE))


@dataclass
class Mention:
    """What the statement shows of one name."""

    name: str
    is_indexed: bool = False
    is_word: bool = False
    is_length: bool = False
    first_index: int = 1
    count: Expression | None = None
    """That of a list such as `a_1, ..., a_n`."""


@dataclass
class ParsedStatement:
    sentences: list[Sentence] = field(default_factory=list)
    path: str = ""
    mentions: dict[str, Mention] = field(default_factory=dict)
    order: list[str] = field(default_factory=list)
    """The names in the order in which the section on the input brings them in."""
    counts: list[Expression] = field(default_factory=list)
    """What seems to count lines, items or letters, in order."""
    line_counts: set[Expression] = field(default_factory=set)
    item_counts: set[Expression] = field(default_factory=set)
    """Those that stand before a word for lines, and those before a word for numbers."""

    def says(self, pattern: str) -> bool:
        return any(sentence.says(pattern) for sentence in self.sentences)

    def list_about_input(self) -> list[Sentence]:
        return [sentence for sentence in self.sentences if sentence.is_about_input]

    def list_unconditional(self) -> list[Sentence]:
        """Returns those about the input that hold for all of it."""
        return [one for one in self.list_about_input() if not one.says(r"\b(if|when|если)\b")]
