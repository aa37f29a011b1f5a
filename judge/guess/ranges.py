"""Turns relations into bounds, and works out the least and the greatest value of each name."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

from judge.guess.expressions import Call, Expression, Relation, call
from judge.inputs.probe.limits import DOWN, UP

_ROUNDS = 5


class Range(NamedTuple):
    low: Any = -math.inf
    high: Any = math.inf


Ranges = Mapping[str | Call, Range]


def simplify(relation: Relation) -> Iterator[Relation]:
    """Yields relations that say the same, with no `abs`, `min` or `max` where one can go."""
    left, operator, right = relation
    if operator == "==":
        parts = [Relation(left, "<=", right), Relation(right, "<=", left)]
    elif operator != "!=" and left.operation == "abs":
        parts = [Relation(left.arguments[0] * sign, operator, right) for sign in (1, -1)]
    elif operator != "!=" and left.operation == "max":
        parts = [Relation(argument, operator, right) for argument in left.arguments]
    elif operator != "!=" and right.operation == "min":
        parts = [Relation(left, operator, argument) for argument in right.arguments]
    else:
        yield relation
        return
    for part in parts:
        yield from simplify(part)


def solve_for(
    term: str | Call, relation: Relation, step: float = 1
) -> tuple[int, Expression] | None:
    """Returns UP and the term's maximum, or DOWN and its minimum. Values differ by `step`."""
    excess = relation.left - relation.right + (step if relation.operator == "<" else 0)
    factor = dict(excess.terms).get(term, 0)
    rest = excess - Expression(0, ((term, factor),))
    if relation.operator == "!=" or not factor or term in rest.walk():
        return None
    if abs(factor) == 1:
        return (UP if factor > 0 else DOWN), rest * -factor
    if factor > 0:
        return UP, call("//", rest * -1, Expression(factor))
    return DOWN, call("//", rest - factor - 1, Expression(-factor))


def estimate(expression: Expression, ranges: Ranges) -> Range:
    """A call is tried only at the ends of its arguments' ranges."""
    low = high = expression.constant
    for term, factor in expression.terms:
        known = ranges.get(term) or _estimate_call(term, ranges)
        ends = sorted(end * factor for end in known)
        low, high = _add(low, ends[0]), _add(high, ends[1])
    return Range(low, high)


def find_ranges(relations: Sequence[Relation]) -> dict[str | Call, Range]:
    """Given 1 <= k <= n <= 100, both k and n are from 1 to 100."""
    ranges: dict[str | Call, Range] = {}
    parts = [part for relation in relations for part in simplify(relation)]
    for _, part in product(range(_ROUNDS), parts):
        for term, _ in (part.left - part.right).terms:
            if solved := solve_for(term, part):
                direction, bound = solved
                low, high = ranges.get(term, Range())
                if direction == UP:
                    ranges[term] = Range(low, min(high, estimate(bound, ranges).high))
                else:
                    ranges[term] = Range(max(low, estimate(bound, ranges).low), high)
    return ranges


def _estimate_call(term: str | Call, ranges: Ranges) -> Range:
    if isinstance(term, str) or term.operation not in ("*", "//", "**", "min", "max"):
        return Range()
    arguments = [estimate(argument, ranges) for argument in term.arguments]
    if term.operation in ("min", "max"):
        return Range(*map(min if term.operation == "min" else max, *arguments, arguments[0]))
    if any(isinstance(end, float) and math.isinf(end) for ends in arguments for end in ends):
        return Range()
    try:
        corners = [call(term.operation, *map(Expression, ends)) for ends in product(*arguments)]
    except ArithmeticError:
        return Range()
    values = [corner.constant for corner in corners]
    return Range(min(values), max(values))


def _add(left: Any, right: Any) -> Any:
    """An integer may be too large to add to infinity."""
    return next((one for one in (left, right) if abs(one) == math.inf), None) or left + right
