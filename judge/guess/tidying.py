"""Adds the bounds that follow from others and that generating needs, and drops the needless."""

import math
from itertools import product

from judge.guess.expressions import Call, Expression, Relation
from judge.guess.model import POSITION, Guess, Variable
from judge.guess.ranges import Range, estimate, solve_for
from judge.guess.rules import add_relation
from judge.inputs.probe.limits import DOWN, UP

_MAX_BOUNDS = 4


def leave_room(guess: Guess) -> None:
    """Given l < r <= n, bounds l by n - 1, so that a value is always left for r."""
    for variable in reversed(list(guess)):
        if variable.length:
            for low in variable.lows:
                _add_consequence(guess, Relation(low, "<=", variable.length))
            for high in variable.highs:
                _add_consequence(guess, Relation(variable.length, "<=", high))
        items = (
            guess.count_items(variable) if variable.is_distinct and variable.is_integer else None
        )
        for low, high in product(variable.lows[:_MAX_BOUNDS], variable.highs[:_MAX_BOUNDS]):
            _add_consequence(guess, Relation(low + items - 1 if items else low, "<=", high))
        for check in variable.checks:
            if check.left.operation == "*" and check.operator != "!=":
                for factor in check.left.arguments:  # each of them is at least 1
                    _add_consequence(guess, check._replace(left=factor))
        for term, maximum in variable.sums.items():
            _add_consequence(guess, Relation(term, "<=", maximum))


def drop_implied(guess: Guess) -> None:
    """Given k <= n <= 100, drops k <= 100."""
    ranges: dict[str | Call, Range] = {}
    for variable in guess:
        variable.highs = _keep_tightest(variable.highs, UP, ranges)
        variable.lows = _keep_tightest(variable.lows, DOWN, ranges)
        ranges[variable.term] = Range(
            max((estimate(low, ranges).low for low in variable.lows), default=-math.inf),
            min((estimate(high, ranges).high for high in variable.highs), default=math.inf),
        )
        variable.checks = [
            check
            for check in variable.checks
            if check.operator != "<=" or estimate(check.left - check.right, ranges).high > 0
        ]
    for variable in guess:
        if variable.alphabet and len(variable.lows) == 1 and variable.lows == variable.highs:
            variable.length, variable.lows, variable.highs = variable.lows[0], [], []
        variable.highs = _drop_inherited(guess, variable, variable.highs, UP)
        variable.lows = _drop_inherited(guess, variable, variable.lows, DOWN)


def _keep_tightest(
    bounds: list[Expression], direction: int, ranges: dict[str | Call, Range]
) -> list[Expression]:
    kept = list(bounds)
    for bound in bounds:
        others = (other for other in kept if other is not bound)
        if any(estimate((bound - other) * direction, ranges).low >= 0 for other in others):
            kept.remove(bound)
    return kept


def _drop_inherited(
    guess: Guess, variable: Variable, bounds: list[Expression], direction: int
) -> list[Expression]:
    """Given l <= r <= n and x <= r, drops x <= n."""
    visible = guess.find_visible(variable)
    limiters = [visible[bound.name] for bound in bounds if bound.name in visible]
    inherited = [
        bound for one in limiters for bound in (one.highs if direction == UP else one.lows)
    ]
    return [bound for bound in bounds if bound not in inherited]


def _add_consequence(guess: Guess, relation: Relation) -> None:
    """What is no plain bound is left to the generator, which tries again."""
    relation = Relation(relation.left - relation.right, relation.operator, Expression())
    owners = [variable for variable in guess if variable.name in relation.names]
    if owners and POSITION not in relation.names and solve_for(owners[-1].term, relation):
        add_relation(guess, relation)
