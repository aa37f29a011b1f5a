"""Narrows generators' arguments to a group's bounds, so that most inputs fit the group."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction

from judge.model import GroupBound
from judge.problems import braces
from judge.stress.commands import CommandTemplate


def narrow_templates(
    templates: Sequence[CommandTemplate], bounds: Sequence[GroupBound]
) -> list[CommandTemplate]:
    """A bound narrows the argument of its name, as `n` does `n=`.

    A line whose argument cannot fit is dropped, unless no line can: a name may mislead.
    """
    by_prefix = {f"{bound.name}=": bound for bound in bounds}
    narrowed = [_narrow_template(template, by_prefix) for template in templates]
    return [template for template in narrowed if template] or list(templates)


def _narrow_template(
    template: CommandTemplate, by_prefix: Mapping[str, GroupBound]
) -> CommandTemplate | None:
    variables = list(template.variables)
    for word in template.words:
        fixed = "".join(piece for piece in word if isinstance(piece, str))
        name, equals, value = fixed.lstrip("-").partition("=")
        if not (bound := by_prefix.get(name + equals)):
            continue
        positions = [piece for piece in word if isinstance(piece, int)]
        if not positions and not _fits(value, bound):
            return None
        if len(positions) == 1 and not value:
            variable = variables[positions[0]]
            if not (choices := _narrow_choices(variable.choices, bound)):
                return None
            variables[positions[0]] = variable._replace(choices=choices)
    return template._replace(variables=tuple(variables))


def _narrow_choices(choices: braces.Choices, bound: GroupBound) -> braces.Choices:
    if not isinstance(choices, range):
        return [choice for choice in choices if _fits(str(choice), bound)]
    start, stop, step = choices.start, choices.stop, choices.step
    if bound.low:
        start += step * max(0, math.ceil((Fraction(bound.low) - start) / step))
    if bound.high:
        stop = min(stop, math.floor(Fraction(bound.high)) + 1)
    return range(start, stop, step)


def _fits(text: str, bound: GroupBound) -> bool:
    """What is no number is left for the validator to judge."""
    with suppress(ValueError):
        return float(bound.low or "-inf") <= float(text) <= float(bound.high or "inf")
    return True
