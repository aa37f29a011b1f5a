"""Reads an input by a grammar, and writes it back with some of its tokens changed."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from judge.inputs.grammar import (
    INDEX,
    Choice,
    Grammar,
    GrammarField,
    Line,
    Repeat,
    Scope,
    Term,
    Until,
)

INTEGER = re.compile(r"0|-?[1-9][0-9]{0,18}")
NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,18})(\.[0-9]{1,30})?")

Lines = Sequence[Sequence[str]]


class Mismatch(Exception):
    """The input does not fit the grammar, or cannot be resized as asked."""


@dataclass(eq=False)
class Token:
    field: GrammarField
    text: str
    scope: Scope
    """The integers that were read before it."""
    example: Example
    line: int

    @property
    def value(self) -> float:
        return float(self.text) if "." in self.text else int(self.text)

    def find_earlier(self, field: GrammarField) -> Token:
        """Returns the token that gave this field its value in the scope."""
        return [token for token in self.example.tokens[field] if token.line <= self.line][-1]


@dataclass
class Block:
    """Parts that are repeated `count` times, or that stand once if there is no count."""

    parts: list[Part]
    count: Term | None = None


Part = Token | Block | str


class Example:
    """A known input, read as far as the grammar goes."""

    def __init__(self, lines: Lines, grammar: Grammar) -> None:
        self.lines = lines
        self.position = 0
        self.scope: dict[GrammarField, int] = {}
        self.tokens: dict[GrammarField, list[Token]] = defaultdict(list)
        self.root = self._read_block(grammar, self.scope)

    @property
    def is_complete(self) -> bool:
        return self.position == len(self.lines)

    def _read_block(self, grammar: Grammar, scope: dict[GrammarField, int]) -> Block:
        parts: list[Part] = []
        for node in grammar:
            if isinstance(node, Repeat):
                parts += self._read_repeat(node, dict(scope))
            elif isinstance(node, Choice):
                key, *words = self._take_line() or [""]
                if key not in node.forms:
                    raise Mismatch
                parts += [key, *self._read_line(node.forms[key], words, dict(scope))]
            else:
                parts += self._read_line(node, self._take_line(), scope)
        return Block(parts)

    def _read_repeat(self, repeat: Repeat, scope: dict[GrammarField, int]) -> list[Part]:
        blocks: list[Part] = []
        count = repeat.count if isinstance(repeat.count, Term) else None
        if count:
            wanted = count.evaluate(scope)
            if wanted is None or not 0 <= wanted <= len(self.lines):
                raise Mismatch
        else:
            wanted = len(self.lines)
        end = len(self.lines) - (repeat.count is Until.ZEROS)
        while len(blocks) < wanted and (count or self.position < end):
            if repeat.row:  # a row sees its own number, and the row before it
                scope[INDEX] = len(blocks) + 1
            blocks.append(self._read_block(repeat.body, scope if repeat.row else dict(scope)))
        if repeat.count is not Until.ZEROS:
            return [Block(blocks, count)]
        zeros = self._take_line()
        if set(zeros) != {"0"}:
            raise Mismatch
        return [Block(blocks), *zeros, "\n"]

    def _read_line(
        self, line: Line, words: Sequence[str], scope: dict[GrammarField, int]
    ) -> list[Part]:
        parts: list[Part] = []
        for field in line.fields:
            wanted = field.count.evaluate(scope) if field.count else 1
            if field.is_text:
                words = [" ".join(words)]
            if wanted is None or not 0 <= wanted <= len(words) or "" in words:
                raise Mismatch
            taken, words = words[:wanted], words[wanted:]
            if field.count:
                items: list[Part] = [
                    self._add_token(field, word, {**scope, INDEX: index})
                    for index, word in enumerate(taken, 1)
                ]
                parts.append(Block(items, field.count))
            else:
                parts.append(self._add_token(field, taken[0], dict(scope)))
                if INTEGER.fullmatch(taken[0]):
                    scope[field] = int(taken[0])
        if words:
            raise Mismatch
        return [*parts, "\n"]

    def _add_token(self, field: GrammarField, text: str, scope: Scope) -> Token:
        token = Token(field, text, scope, self, self.position - 1)
        self.tokens[field].append(token)
        return token

    def _take_line(self) -> Sequence[str]:
        if self.is_complete:
            raise Mismatch
        self.position += 1
        return self.lines[self.position - 1]


def split_lines(text: str) -> Lines:
    return [line.split(" ") if line else [] for line in text.removesuffix("\n").split("\n")]


def join_lines(lines: Lines) -> str:
    return "".join(" ".join(line) + "\n" for line in lines)


def split_runs(tokens: Sequence[Token]) -> list[list[Token]]:
    """Splits the tokens of one field into its arrays, or into its lists of rows."""
    runs: list[list[Token]] = []
    for token in tokens:
        if not runs or token.scope.get(INDEX) == 1:
            runs.append([])
        runs[-1].append(token)
    return runs


def list_namesakes(word: Token) -> list[Token]:
    """A word that stands in several fields may be a name, which must change everywhere at once."""
    tokens = (token for own in word.example.tokens.values() for token in own)
    alike = [token for token in tokens if token.text == word.text]
    return alike if any(token.field is not word.field for token in alike) else []


def stretch(word: str, length: int) -> str:
    return (word * (length // len(word) + 1))[:length]


def rewrite(edits: Mapping[Token, str], lengths: Mapping[GrammarField, Term], room: int = 0) -> str:
    """Returns the input that holds these tokens, with their new texts.

    Given `room`, a number of bytes, it also repeats or cuts whatever the new values count.
    """
    scope: dict[GrammarField, int] = {}

    def measure(term: Term, unit: int) -> int:
        wanted = term.evaluate(scope)
        if wanted is None or not 0 <= wanted * unit <= room:
            raise Mismatch
        return wanted

    def write(part: Part) -> str:
        if isinstance(part, str):
            return part if part == "\n" else f"{part} "
        if isinstance(part, Block):
            texts = [write(inner) for inner in part.parts]
            if room and part.count and texts:
                rounds, rest = divmod(measure(part.count, max(map(len, texts))), len(texts))
                return "".join(texts) * rounds + "".join(texts[:rest])
            return "".join(texts)
        text = edits.get(part, part.text)
        if room and part.field in lengths:
            text = stretch(text, measure(lengths[part.field], 1))
        elif not part.field.count and INTEGER.fullmatch(text):
            scope[part.field] = int(text)
        return f"{text} "

    return write(next(iter(edits)).example.root).replace(" \n", "\n")
