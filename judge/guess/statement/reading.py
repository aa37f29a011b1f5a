"""Gathers the names that a statement gives the input's values, and what it says of them."""

import builtins
import keyword
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from judge.errors import UsageError
from judge.guess.expressions import Call, Expression, Relation, call, named
from judge.guess.statement.formulas import NAME, UNNAMED, Formula, find_formulas, split_name
from judge.guess.statement.markup import make_plain, make_readable
from judge.guess.statement.phrases import rewrite_phrases
from judge.guess.statement.sections import Section, split_sentences

_MAX_CHARACTERS, _MAX_SENTENCE = 100_000, 2000
_OWN_NAMES = ("inp", "line", "kind", "kinds", "cases", "seen", "cells", "edges")
_NOT_NAMES = {*keyword.kwlist, *dir(builtins), *_OWN_NAMES, "case", "query", "test", "testcase"}
"""A validator could not use them, or they stand for whole lines, as `case_1` does."""
_LINE = r"(?i)\blines?\b|строк"
_LINES = re.compile(r" (\w+ )?(lines|rows|строк)")
_ITEMS = re.compile(r" (?!pairs|triples|пар|тро)([\w-]+ ){0,3}(integers|numbers|чис[ел])")
_LETTERS = re.compile(r" (\w+ ){0,2}(characters|letters|символ|букв)")
_BEFORE_A_NUMBER = r"(?:integers?|numbers?|числ\w+) (?:\w(?:,| and| и) )*"
_A_WORD = r"(?:[Ss]trings?|[Ww]ords?|[Сс]трок[аиу]|[Сс]лово) (?:\w+(?:,| and| и) )?"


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


def parse_statement(text: str) -> ParsedStatement:
    """Raises UsageError if it is too long."""
    if len(plain := make_plain(text)) > _MAX_CHARACTERS:
        raise UsageError(f"the statement has more than {_MAX_CHARACTERS:,} characters of text")
    sentences = [
        Sentence(section, sentence[:_MAX_SENTENCE])
        for section, sentence in split_sentences(plain)
        if section is not Section.OTHER
    ]
    return _Reader(sentences).read()


class _Reader:
    def __init__(self, sentences: list[Sentence]) -> None:
        self._statement = ParsedStatement(sentences)
        text = " ".join(sentence.text for sentence in sentences if sentence.is_about_input)
        self._text = text
        self._words = set(re.findall(r"(?<=[<>=]) ?([A-Za-z]{2,12})(?= ?[<>,*)])", text))
        self._words |= set(re.findall(r"(?<=[,;(]) ?([A-Za-z]{2,12})(?= ?[<>])", text))
        self._indices: dict[str, list[str]] = defaultdict(list)
        for name in re.findall(NAME, text):
            base, index = split_name(name)
            if index:
                self._indices[base].append(index)
        self._numbered = set(filter(self._is_numbered, self._indices))
        self._aliases: dict[str, str] = {}
        self._bounded: set[str] = set()

    def read(self) -> ParsedStatement:
        for sentence in self._statement.sentences:
            text = rewrite_phrases(sentence.text)
            formulas = find_formulas(text, self._words)
            if sentence.section is Section.INPUT:
                self._rename_reused(sentence, formulas)
            end = 0
            for formula in formulas:
                sentence.prose += text[end : formula.start]
                self._read_formula(sentence, formula, text)
                sentence.prose += "¤" if formula.operators else text[formula.start : formula.end]
                end = formula.end
            sentence.prose += text[end:]
        return self._statement

    def _rename_reused(self, sentence: Sentence, formulas: Sequence[Formula]) -> None:
        """The u of the queries is not the u of the edges, so from here on it is `u2`."""
        subjects = (one for formula in formulas if formula.operators for one in formula.subjects)
        bases = {self._resolve(subject.name) for subject in subjects if subject.name}
        if re.search(_LINE, sentence.text):
            for base in filter(self._is_of_a_value, bases & self._bounded):
                self._aliases[base.rstrip("2")] = f"{base}2"
        self._bounded |= bases
        for name in re.findall(rf"{_A_WORD}([A-Za-z])\b", sentence.text):
            if name in self._bounded:  # as where t counts the cases, and is a string too
                self._aliases[name] = f"{name}2"

    def _read_formula(self, sentence: Sentence, formula: Formula, text: str) -> None:
        statement = self._statement
        for relation in formula.list_relations():
            sentence.relations += self._resolve_relation(relation, formula.has_ellipsis)
        for item in formula.subjects:
            expression = self._resolve_all(item)
            if not formula.operators:
                sentence.expressions.append(expression)
            names = [name for name in expression.names if self._is_of_a_value(name)]
            sentence.names += names
            if not sentence.is_about_input:
                continue
            is_known = all(name in statement.order for name in names)
            for name in names:
                self._mention(name, item, sentence)
                statement.mentions[name].is_length |= bool(
                    _LETTERS.match(text, formula.end)
                ) or sentence.prose.endswith(("length ", "длины "))
                statement.mentions[name].is_word |= bool(
                    re.search(f"{_A_WORD}$", sentence.prose[-40:])
                )
            if sentence.section is Section.INPUT and not formula.operators:
                is_counting = re.match(r" \w", text[formula.end :]) or sentence.prose.endswith(
                    ("length ", "длины ")
                )
                self._note_count(item, bool(names and is_known and is_counting))
                if _LINES.match(text, formula.end):
                    statement.line_counts.add(expression)
                elif _ITEMS.match(text, formula.end):
                    statement.item_counts.add(expression)

    def _mention(self, name: str, item: Expression, sentence: Sentence) -> None:
        statement = self._statement
        mention = statement.mentions.setdefault(name, Mention(name))
        base, index = split_name(item.name)
        mention.is_indexed |= bool(index) and self._aliases.get(base, base) == name
        if sentence.section is Section.INPUT and name not in statement.order:
            statement.order.append(name)

    def _note_count(self, item: Expression, is_counting: bool) -> None:
        """The n counts in "n lines" and in `a_1, ..., a_n`."""
        statement = self._statement
        base, index = split_name(item.name)
        if not index:
            if is_counting and not any("_" in name for name in item.names):
                statement.counts.append(self._resolve_all(item))
            return
        last = find_formulas(index.split(",")[-1], ())
        numbers = [one.split(",")[-1] for one in self._indices[base]]
        first = min((int(one) for one in numbers if re.fullmatch("[012]", one)), default=None)
        if first is None or len(last) != 1:
            return
        count = self._resolve_all(last[0].lists[0][0]) + (1 - first)
        if count.names and all(name in statement.order for name in count.names):
            statement.counts.append(count)
            if mention := statement.mentions.get(self._resolve(item.name)):
                mention.first_index, mention.count = first, count

    def _is_of_a_value(self, name: str) -> bool:
        """An i that serves as an index names a value only after words such as "two integers"."""
        if name == UNNAMED or name in self._numbered or {name, name.lower()} & _NOT_NAMES:
            return False
        is_index = name in ("i", "j")
        return not is_index or bool(re.search(rf"{_BEFORE_A_NUMBER}{name}\b", self._text))

    def _is_numbered(self, base: str) -> bool:
        """Tells whether `x_1` and `x_2` are values of their own, and not items of a list."""
        indices = self._indices[base]
        has_last = any(re.match("[mnqMNQ]", index) for index in indices)
        is_listed = has_last or re.search(rf"\b{base}_\S+[^.…]{{0,30}}…", self._text)
        return sum(index.isdigit() for index in set(indices)) > 1 and not is_listed

    def _resolve(self, name: str) -> str:
        base, index = split_name(name)
        if base in self._numbered and index.isdigit():
            return base + index
        if re.fullmatch("[a-z]{3,}", index):  # as in x_max
            return f"{base}{index}"
        return self._aliases.get(base, base)

    def _resolve_all(self, expression: Expression) -> Expression:
        return expression.substitute(self._resolve_term)

    def _resolve_term(self, term: str | Call) -> Expression | None:
        if not isinstance(term, str):
            return None
        is_product = len(term) == 2 and all(letter in self._statement.mentions for letter in term)
        if is_product and not re.search(rf"\b{term}\b(?! ?[<>)])", self._text):
            return call("*", *map(named, term))
        return named(self._resolve(term))

    def _resolve_relation(self, relation: Relation, has_ellipsis: bool) -> Iterator[Relation]:
        indexed = {name: split_name(name) for name in relation.names if "_" in name}
        families = [base for base, index in indexed.values() if base in self._numbered]
        if families and any(index.isalpha() for _, index in indexed.values()):
            for digit in sorted(set(filter(str.isdigit, self._indices[families[0]]))):
                names = {name: base + digit for name, (base, _) in indexed.items()}
                yield relation.map(lambda side: side.rename(names))  # noqa: B023
            return
        listed = [index for name, (base, index) in indexed.items() if self._resolve(name) == base]
        is_of_one_item = any(index.isdigit() for index in listed) and not has_ellipsis
        if len(set(listed)) > 1 or (is_of_one_item and self._has_several_items(indexed)):
            yield relation
        else:
            yield relation.map(self._resolve_all)

    def _has_several_items(self, indexed: dict[str, tuple[str, str]]) -> bool:
        return any(len(set(self._indices[base])) > 1 for base, _ in indexed.values())
