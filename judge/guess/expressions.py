"""The arithmetic of a statement's bounds, such as n - 1 or min(n * m, 10^6)."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

_MAX_POWER_BITS = 4000


def _raise_to_power(base: Any, exponent: Any) -> Any:
    if not isinstance(exponent, int) or abs(exponent) * int(base).bit_length() > _MAX_POWER_BITS:
        raise OverflowError("the power is too large, or is a root")
    return base**exponent


_OPERATIONS: dict[str, Callable[..., Any]] = {
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
    "**": _raise_to_power,
    "min": min,
    "max": max,
    "abs": abs,
    "len": len,
}
_COMPARISONS = {"<=": operator.le, "<": operator.lt, "!=": operator.ne, "==": operator.eq}


class Call(NamedTuple):
    """An operation that is not linear. `sum` runs over a loop, so it has no value by itself."""

    operation: str
    arguments: tuple[Expression, ...]

    def __str__(self) -> str:
        if self.operation.isalpha():
            return f"{self.operation}({', '.join(map(str, self.arguments))})"
        left, right = self.arguments
        is_left_plain = self.operation in ("*", "//") and left.operation == "*"
        return f"{left if is_left_plain else left.bracketed} {self.operation} {right.bracketed}"


@dataclass(frozen=True)
class Expression:
    """A constant, plus whole multiples of names and calls. Its text is Python."""

    constant: Any = 0
    terms: tuple[tuple[str | Call, int], ...] = ()

    def __add__(self, other: Expression | float) -> Expression:
        if not isinstance(other, Expression):
            return Expression(self.constant + other, self.terms)
        factors = dict(self.terms)
        for term, factor in other.terms:
            factors[term] = factors.get(term, 0) + factor
        terms = tuple((term, factor) for term, factor in factors.items() if factor)
        return Expression(self.constant + other.constant, terms)

    def __sub__(self, other: Expression | float) -> Expression:
        return self + other * -1

    def __mul__(self, scale: int) -> Expression:
        terms = tuple((term, factor * scale) for term, factor in self.terms if scale)
        return Expression(self.constant * scale, terms)

    def __str__(self) -> str:
        parts = []
        for term, factor in sorted(self.terms, key=lambda pair: pair[1] < 0):
            is_divided = isinstance(term, Call) and term.operation in ("//", "%")
            text = f"({term})" if is_divided and factor != 1 else str(term)
            scale = "" if abs(factor) == 1 else f"{abs(factor)} * "
            parts.append(f"{'-' if factor < 0 else '+'} {scale}{text}")
        if not parts:
            return spell_number(self.constant)
        if self.constant > 0 and parts[0].startswith("-"):
            parts.insert(0, f"+ {spell_number(self.constant)}")
        elif self.constant:
            parts.append(f"+ {spell_number(self.constant)}".replace("+ -", "- "))
        text = " ".join(parts)
        return text[2:] if text.startswith("+") else f"-{text[2:]}"

    @property
    def lone_term(self) -> str | Call | None:
        is_lone = not self.constant and len(self.terms) == 1 and self.terms[0][1] == 1
        return self.terms[0][0] if is_lone else None

    @property
    def name(self) -> str:
        """It is empty unless the whole expression is one name."""
        return self.lone_term if isinstance(self.lone_term, str) else ""

    @property
    def operation(self) -> str:
        """It is empty unless the whole expression is one call."""
        return self.lone_term.operation if isinstance(self.lone_term, Call) else ""

    @property
    def arguments(self) -> tuple[Expression, ...]:
        return self.lone_term.arguments if isinstance(self.lone_term, Call) else ()

    @property
    def bracketed(self) -> str:
        is_one_word = self.operation.isalpha() or str(self).replace("_", "").isalnum()
        return str(self) if is_one_word else f"({self})"

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(term for term in self.walk() if isinstance(term, str)))

    def walk(self) -> Iterator[str | Call]:
        for term, _ in self.terms:
            yield term
            if isinstance(term, Call):
                for argument in term.arguments:
                    yield from argument.walk()

    def evaluate(self, values: Mapping[str, Any]) -> Any:
        """Raises ArithmeticError, LookupError or TypeError if these give it no value."""
        total = self.constant
        for term, factor in self.terms:
            if isinstance(term, str):
                total += factor * values[term]
            elif term.operation == "len":
                total += factor * len(values[term.arguments[0].name])
            else:
                arguments = (argument.evaluate(values) for argument in term.arguments)
                total += factor * _OPERATIONS[term.operation](*arguments)
        return total

    def substitute(self, replace: Callable[[str | Call], Expression | None]) -> Expression:
        """`replace` is asked about each name and call, and returns None to keep it."""
        result = Expression(self.constant)
        for term, factor in self.terms:
            new = replace(term)
            if new is None and isinstance(term, Call):
                new = call(term.operation, *(one.substitute(replace) for one in term.arguments))
            result += (new or Expression(0, ((term, 1),))) * factor
        return result

    def rename(self, names: Mapping[Any, str]) -> Expression:
        return self.substitute(lambda term: named(names[term]) if term in names else None)


class Relation(NamedTuple):
    left: Expression
    operator: Literal["<=", "<", "!=", "=="]
    right: Expression

    def __str__(self) -> str:
        return f"{self.left} {self.operator} {self.right}"

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys([*self.left.names, *self.right.names]))

    def holds(self, values: Mapping[str, Any]) -> bool:
        try:
            sides = self.left.evaluate(values), self.right.evaluate(values)
        except (ArithmeticError, LookupError, TypeError):
            return False
        return bool(_COMPARISONS[self.operator](*sides))

    def map(self, change: Callable[[Expression], Expression]) -> Relation:
        return Relation(change(self.left), self.operator, change(self.right))


def named(name: str) -> Expression:
    return Expression(0, ((name, 1),))


def call(operation: str, *arguments: Expression) -> Expression:
    """Works out what is constant. Raises ArithmeticError if that cannot be done."""
    if operation in _OPERATIONS and not any(argument.terms for argument in arguments):
        return Expression(_OPERATIONS[operation](*(argument.constant for argument in arguments)))
    if operation == "*":
        for scale, other in (arguments, arguments[::-1]):
            if not scale.terms and isinstance(scale.constant, int):
                return other * scale.constant
        arguments = tuple(sorted(arguments, key=str))  # so that n * m equals m * n
    return Expression(0, ((Call(operation, arguments), 1),))


def spell_number(value: float) -> str:
    """Writes a number as a statement would: 1000, 200_000, 10**9 + 7 or 2**63 - 1."""
    if isinstance(value, float):
        return repr(round(value, 15))
    for offset in (0, 1, -1, 6, 7):
        digits, sign = str(abs(value) - offset), "-" if value < 0 else ""
        zeros = len(digits) - len(digits.rstrip("0"))
        power = ""
        if zeros >= (6 if offset else 5) and zeros == len(digits) - 1:
            power = f"10**{zeros}" if digits[0] == "1" else f"{digits[0]} * 10**{zeros}"
        elif int(digits) >= 2**16 and int(digits).bit_count() == 1 and offset <= 0:
            power = f"2**{int(digits).bit_length() - 1}"
        if power and not offset:
            return f"-({power})" if sign and "* " not in power else sign + power
        if power and not sign:
            return f"{power} {'+' if offset > 0 else '-'} {abs(offset)}"
    return f"{value:_}" if abs(value) >= 10_000 else str(value)
