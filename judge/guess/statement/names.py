"""Tells which value each name in a statement stands for.

`a_i` and `a_1, ..., a_n` both mean the list `a`. But `x_1` and `x_2` may be two values.
"""

import builtins
import keyword
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from judge.guess import wording
from judge.guess.expressions import Call, Expression, Relation, call, named
from judge.guess.statement.formulas import NAME, UNNAMED, Formula, split_name

_OWN_NAMES = ("inp", "line", "kind", "kinds", "cases", "seen", "cells", "edges")
_NOT_NAMES = {*keyword.kwlist, *dir(builtins), *_OWN_NAMES, "case", "query", "test", "testcase"}
"""A validator could not use them, or they stand for whole lines, as `case_1` does."""
_COUNTED = wording.either(wording.LINES_COUNTED, wording.NUMBERS_COUNTED)
_COMPARED_WORD = re.compile(
    r"(?<=[<>=]) ?([A-Za-z]{2,12}) ?[<>,*)]|[,;(] ?([A-Za-z]{2,12}) ?(?=[<>])"
)


def _is_label(index: str) -> bool:
    """Tells whether it names one value, as in `x_1` or `x_A`, and is no counter."""
    return index.isdigit() or (index.isalpha() and index.isupper())


class Names:
    def __init__(self, text: str) -> None:
        """The text is all that is about the input."""
        self._text = text
        self.words = {first or second for first, second in _COMPARED_WORD.findall(text)}
        """The names of more than one letter."""
        counting = (found[0] for found in re.finditer(rf"\b[a-zA-Z]{{2}}(?={_COUNTED})", text))
        self.words.update(filter(self._is_product, counting))
        self._indices: dict[str, set[str]] = defaultdict(set)
        for base, index in map(split_name, re.findall(NAME, text)):
            if index:
                self._indices[base].add(index)
        self._numbered = set(filter(self._is_numbered, self._indices))
        self._products = set(filter(self._is_product, self.words))
        self._counters = {
            name for name in "ij" if not re.search(rf"({wording.NUMBER_CALLED}){name}\b", text)
        }
        self._aliases: dict[str, str] = {}
        self._bounded: set[str] = set()

    def is_of_a_value(self, name: str) -> bool:
        is_reserved = name == UNNAMED or bool({name, name.lower()} & _NOT_NAMES)
        return not (is_reserved or name in self._numbered or name in self._counters)

    def is_item(self, name: str) -> bool:
        """Tells whether the name, as the statement writes it, is that of an item of a list."""
        base, index = split_name(name)
        return bool(index) and self.resolve_name(name) == self._aliases.get(base, base)

    def find_first_index(self, name: str) -> int | None:
        lasts = (index.split(",")[-1] for index in self._indices[split_name(name)[0]])
        return min((int(index) for index in lasts if index in ("0", "1", "2")), default=None)

    def rename_reused(self, sentence: str, formulas: Sequence[Formula]) -> None:
        """The u of the queries is not the u of the edges, so from this sentence on it is `u2`."""
        subjects = (one for formula in formulas if formula.operators for one in formula.subjects)
        bounded = {self.resolve_name(subject.name) for subject in subjects if subject.name}
        if re.search(wording.LINE, sentence, re.IGNORECASE):
            for name in filter(self.is_of_a_value, bounded & self._bounded):
                self._aliases[name.rstrip("2")] = f"{name}2"
        self._bounded |= bounded
        for found in re.finditer(rf"(?:{wording.WORD_CALLED})(?P<name>[A-Za-z])\b", sentence):
            if (name := found["name"]) in self._bounded:  # t counts the cases, and is a string too
                self._aliases[name] = f"{name}2"

    def resolve_name(self, name: str) -> str:
        base, index = split_name(name)
        is_word_index = re.fullmatch("[a-z]{3,}", index)  # as in x_max
        if is_word_index or (base in self._numbered and _is_label(index)):
            return base + index
        return self._aliases.get(base, base)

    def resolve(self, expression: Expression) -> Expression:
        return expression.substitute(self._resolve_term)

    def resolve_relation(self, relation: Relation, has_ellipsis: bool) -> Iterator[Relation]:
        """One about certain items, such as `a_1 = 0` or `a_i < a_i+1`, keeps its indices."""
        indexed = {name: split_name(name) for name in relation.names if "_" in name}
        families = [base for base, _ in indexed.values() if base in self._numbered]
        if families and not all(_is_label(index) for _, index in indexed.values()):
            for label in sorted(filter(_is_label, self._indices[families[0]])):
                names = {name: base + label for name, (base, _) in indexed.items()}
                yield relation.map(partial(Expression.rename, names=names))
            return
        indices = {index for name, (base, index) in indexed.items() if self.is_item(name)}
        has_others = any(len(self._indices[base]) > 1 for base, _ in indexed.values())
        is_of_one_item = any(map(str.isdigit, indices)) and has_others and not has_ellipsis
        yield relation if len(indices) > 1 or is_of_one_item else relation.map(self.resolve)

    def _resolve_term(self, term: str | Call) -> Expression | None:
        if not isinstance(term, str):
            return None
        if term in self._products:
            return call("*", *map(named, term))
        return named(self.resolve_name(term))

    def _is_numbered(self, base: str) -> bool:
        indices = self._indices[base]
        if sum(map(_is_label, indices)) < 2 or any(index[0] in "mnqMNQ" for index in indices):
            return False
        return not re.search(rf"\b{base}_\S+[^.…]{{0,30}}…", self._text)

    def _is_product(self, word: str) -> bool:
        """Tells whether it is like `nm`, which only counts or is compared, for names n and m."""
        are_names = len(word) == 2 and all(re.search(rf"\b{one}\b", self._text) for one in word)
        return are_names and not re.search(rf"\b{word}\b(?! ?[<>)]|{_COUNTED})", self._text)
