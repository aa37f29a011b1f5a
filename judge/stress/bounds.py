"""`--bound`, which tightens the validator's bounds for one search, as a group's `bounds` do."""

from collections.abc import Iterable, Sequence
from decimal import Decimal

from msgspec.structs import replace

from judge.errors import UsageError
from judge.model import GroupBound, Problem, Tool
from judge.problems.native.groups import parse_bound

_HINT = "write NAME=MAX or NAME=MIN..MAX, such as n=100 or a=-5..5"


def parse_bounds(flags: Iterable[str]) -> list[GroupBound]:
    return merge_bounds(map(_parse_flag, flags))


def spell_bound(bound: GroupBound) -> str:
    ends = f"{bound.low}..{bound.high}" if bound.low else bound.high
    return f"{bound.name}={ends}"


def merge_bounds(bounds: Iterable[GroupBound]) -> list[GroupBound]:
    """Returns one for each name, which allows only what all of that name do."""
    merged: dict[str, GroupBound] = {}
    for bound in bounds:
        before = merged.get(bound.name, bound)
        low = max(filter(None, (before.low, bound.low)), key=Decimal, default="")
        high = min(filter(None, (before.high, bound.high)), key=Decimal, default="")
        if low and high and Decimal(low) > Decimal(high):
            message = f"--bound leaves no value for {bound.name}"
            raise UsageError(f"{message}: it must be at least {low} and at most {high}")
        merged[bound.name] = GroupBound(bound.name, low, high)
    return list(merged.values())


def tighten_validators(problem: Problem, bounds: Sequence[GroupBound]) -> Problem:
    if not bounds:
        return problem
    if not problem.own_validators:
        raise UsageError(
            "--bound tightens the bounds of a Python @validator, and there is none",
            hint="give one with --validator, as docs/stress.md shows",
        )
    validators = (
        _tighten(validator, bounds) if validator in problem.own_validators else validator
        for validator in problem.validators
    )
    return replace(problem, validators=tuple(validators))


def _tighten(validator: Tool, bounds: Sequence[GroupBound]) -> Tool:
    """Its arguments hold any bounds that it has from a group, three words for each."""
    args = validator.args
    merged = merge_bounds([*map(GroupBound, args[::3], args[1::3], args[2::3]), *bounds])
    words = (word for bound in merged for word in (bound.name, bound.low, bound.high))
    return replace(validator, args=tuple(words))


def _parse_flag(flag: str) -> GroupBound:
    name, _, ends = flag.rpartition("=")
    low, dots, high = ends.rpartition("..")
    if not (name.strip() and high):
        raise UsageError(f"--bound {flag} needs a name and a maximum", hint=_HINT)
    try:
        return GroupBound(name.strip(), parse_bound(low) if dots else "", parse_bound(high))
    except ValueError as error:
        raise UsageError(f"--bound {flag}: {error}", hint=_HINT) from None
