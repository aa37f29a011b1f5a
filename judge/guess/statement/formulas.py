"""Finds the formulas in a sentence: chains such as `1 <= l, r <= n`, and lone expressions."""

import re
from collections.abc import Container, Iterator
from itertools import pairwise, product
from typing import Any, NamedTuple

from judge.guess.expressions import Expression, Relation, call, named

UNNAMED = "?"
"""Stands for whatever a bound in words is about, as in "each is at most 100"."""

NAME = r"[A-Za-z]+(?:_(?:\{(?:[^{}]|\{[^{}]{0,20}\}){1,30}\}|[A-Za-z0-9]+))?"
_TOKEN = re.compile(
    rf"'[^\s']{{1,20}}'|[A-Za-z]+'[a-z]+|{NAME}(?![^\W_0-9])|[0-9]+(?:\.[0-9]+)?(?:e[0-9]{{1,2}})?"
    r"|\w+|[<>!=]=|\S"
)
_COMPARISONS = ("<=", "<", ">=", ">", "!=", "=", "==")
_FUNCTIONS = ("min", "max", "abs", "sum")
_MAX_DIGITS = 100
_MAX_DEPTH = 12
_MAX_ITEMS = 12


class Formula(NamedTuple):
    """Lists of expressions with a comparison between each two. One list alone compares nothing."""

    lists: list[list[Expression]]
    operators: list[str]
    start: int
    end: int
    """Where it stands in its sentence."""
    has_ellipsis: bool = False

    @property
    def subjects(self) -> list[Expression]:
        """What it is about: not the n of `1 <= k <= n`."""
        inner = self.lists[1:-1] if len(self.lists) > 2 else self.lists[:1]
        subjects = [item for items in inner for item in items if item.terms]
        return subjects or [item for item in self.lists[-1] if item.terms]

    def list_relations(self) -> Iterator[Relation]:
        for sign, (lefts, rights) in zip(self.operators, pairwise(self.lists), strict=True):
            for left, right in product(lefts, rights):
                operator: Any = "==" if sign == "=" else sign.replace(">", "<")
                if ">" in sign:
                    left, right = right, left
                yield Relation(left, operator, right)


class _NoFormula(Exception):
    pass


def find_formulas(sentence: str, words: Container[str]) -> list[Formula]:
    """Any single letter is a name, and so are these longer words."""
    parser, formulas = _Parser(sentence, words), []
    while parser.peek():
        start = parser.position
        try:
            formulas.append(parser.parse_formula())
        except (_NoFormula, ArithmeticError, TypeError):
            parser.position = start + 1
    return formulas


def split_name(name: str) -> tuple[str, str]:
    """Returns `a` and `i+1` for `a_{i + 1}`."""
    base, _, index = name.partition("_")
    return base, re.sub(r"[{}\s]", "", index)


class _Parser:
    def __init__(self, sentence: str, words: Container[str]) -> None:
        self._tokens = list(_TOKEN.finditer(sentence))
        self._words = words
        self._depth = 0
        self._has_ellipsis = False
        self.position = 0

    def peek(self, ahead: int = 0) -> str:
        position = self.position + ahead
        return self._tokens[position][0] if position < len(self._tokens) else ""

    def parse_formula(self) -> Formula:
        start, self._depth, self._has_ellipsis = self._tokens[self.position].start(), 0, False
        lists, operators = [self._parse_list()], []
        while self.peek() in _COMPARISONS and len(lists) < _MAX_ITEMS:
            before = self.position
            operator = self._take()
            if self.peek() == "…" and self.peek(1) in _COMPARISONS:
                self.position += 2
                self._has_ellipsis = True
            try:
                is_shared = len(lists) == 1 and not lists[0][0].name
                lists.append(self._parse_compared(may_be_several=is_shared))
                operators.append(operator)
            except _NoFormula:
                self.position = before
                break
        end = self._tokens[self.position - 1].end()
        return Formula(lists, operators, start, end, self._has_ellipsis)

    def _parse_list(self) -> list[Expression]:
        """Takes `n, m` from `n, m, 1 <= k`: a list holds neither constants nor sums."""
        items = [self._parse_sum()]
        while self.peek() == "," and items[0].lone_term and len(items) < _MAX_ITEMS:
            before = self.position
            self.position += 1
            if self._accept("…"):
                self._has_ellipsis = True
                self._accept(",")
            try:
                items.append(self._parse_sum())
                if not items[-1].lone_term:
                    items.pop()
                    raise _NoFormula
            except _NoFormula:
                self.position = before
                break
        return items

    def _parse_compared(self, may_be_several: bool) -> list[Expression]:
        """A comma joins `1 <= n, m <= 9`, but it parts `x < y, z < w` and `1 <= n, 1 <= m`."""
        start = self.position
        if may_be_several:
            items = self._parse_list()
            if self.peek() in (*_COMPARISONS, ";", ")"):
                return items
        self.position = start
        return [self._parse_sum()]

    def _parse_sum(self) -> Expression:
        total = self._parse_product()
        while self.peek() in ("+", "-") and (self._starts_operand(1) or self.peek(1) == "…"):
            sign = self._take()
            if self._accept("…"):  # as in k_1 + k_2 + ... + k_n
                self._expect("+")
                self._parse_product()
                self._has_ellipsis = True
                return call("sum", named(total.names[0]) if total.names else total)
            total += self._parse_product() * (1 if sign == "+" else -1)
        return total

    def _parse_product(self) -> Expression:
        result = self._parse_power()
        for _ in range(_MAX_ITEMS):
            if self.peek() in ("*", "/") and self._starts_operand(1):
                operation = "*" if self._take() == "*" else "//"
            elif self._is_attached() and self._starts_operand(0) and self.peek() not in "|-":
                operation = "*"
            else:
                return result
            result = call(operation, result, self._parse_power())
            if result.constant == round(result.constant) and not result.terms:
                result = Expression(round(result.constant))  # as for 2.5 * 10^5
        raise _NoFormula

    def _parse_power(self) -> Expression:
        self._depth += 1
        if self._depth > _MAX_DEPTH:
            raise _NoFormula
        if self._accept("-"):
            result = self._parse_power() * -1
        else:
            result = self._parse_operand()
            if self._accept("^"):
                result = call("**", result, self._parse_power())
        self._depth -= 1
        return result

    def _parse_operand(self) -> Expression:
        if not self._starts_operand(0):
            raise _NoFormula
        token = self._take()
        if token[0].isdigit():
            digits, _, exponent = token.partition("e")
            value = float(digits) if "." in digits else int(digits)
            return Expression(round(value * 10 ** int(exponent)) if exponent else value)
        if closer := {"(": ")", "{": "}", "|": "|"}.get(token):
            inner = self._parse_sum()
            self._expect(closer)
            return call("abs", inner) if token == "|" else inner
        if token == "∑":
            return call("sum", self._parse_product())
        if token in _FUNCTIONS:
            self._expect("(")
            arguments = [self._parse_sum()]
            while self._accept(","):
                arguments.append(self._parse_sum())
            self._expect(")")
            return call(token, *arguments)
        return named("_".join(filter(None, split_name(token))))

    def _starts_operand(self, ahead: int) -> bool:
        token = self.peek(ahead)
        if re.fullmatch(NAME, token):
            is_call = token in _FUNCTIONS and self.peek(ahead + 1) == "("
            return len(token) == 1 or "_" in token or is_call or token in self._words
        is_number = re.fullmatch(rf"[0-9][0-9.e]{{0,{_MAX_DIGITS}}}", token)
        return bool(is_number) or token in ("(", "{", "|", "-", "∑", UNNAMED)

    def _is_attached(self) -> bool:
        """Tells whether no space comes before the next token, as in `2n` or `n(n - 1)`."""
        tokens = self._tokens[self.position - 1 : self.position + 1]
        return len(tokens) == 2 and tokens[0].end() == tokens[1].start()

    def _take(self) -> str:
        self.position += 1
        return self.peek(-1)

    def _accept(self, token: str) -> bool:
        return self.peek() == token and bool(self._take())

    def _expect(self, token: str) -> None:
        if not self._accept(token):
            raise _NoFormula
