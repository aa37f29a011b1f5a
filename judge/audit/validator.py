"""Feeds the validator damaged tests, and values past the bounds that the problem seems to have."""

import re
from collections.abc import Callable

from judge.audit.context import AuditContext
from judge.audit.loose_bounds import LooseBounds, is_valid
from judge.inputs.probe.damage import without_last_token
from judge.model import Case

_CASES = 4
_LEADING_ZERO = "a leading zero"
_STRICTLY = "read it strictly, as @validator and testlib's readSpace and readEoln do"

_DAMAGE: dict[str, tuple[Callable[[bytes], bytes], str]] = {
    "a space at the end of a line": (lambda text: text.replace(b"\n", b" \n", 1), _STRICTLY),
    "a space at the start of a line": (lambda text: b" " + text, _STRICTLY),
    "two spaces between tokens": (lambda text: text.replace(b" ", b"  ", 1), _STRICTLY),
    "an empty line": (lambda text: text.replace(b"\n", b"\n\n", 1), _STRICTLY),
    "an empty line at the end": (lambda text: text + b"\n", "require the end of the input"),
    "an extra line": (lambda text: text + b"1\n", "require the end of the input"),
    _LEADING_ZERO: (lambda text: re.sub(rb"\A(-?)(?=[0-9]+\s)", rb"\g<1>0", text), _STRICTLY),
    "a missing token": (without_last_token, "read as many values as the input announces"),
}


def audit(context: AuditContext) -> None:
    is_function = bool(context.problem.function)
    if is_function and not context.has_validator:
        context.skip("there is none, and a function's tests are checked to be JSON lists anyway")
        return
    if not context.has_validator:
        fix = "add `validator: validator.py`; it also lets stress shrink inputs further"
        context.report("warning", "the problem has no validator", fix)
        return
    cases = [
        case
        for case in context.sample_cases(_CASES)
        if is_valid(context, context.store.read(case.input), case)
    ]
    if not cases:
        context.skip("it refuses the tests themselves unless it is told their group")
        return
    if is_function:
        context.skip("no test was damaged: a function's tests are JSON, spaced freely", partly=True)
    else:
        _probe_damage(context, cases)
    loose_bounds = LooseBounds(context)
    loose_bounds.probe_huge_numbers(cases)
    loose_bounds.probe_past_tests()
    loose_bounds.probe_past_generators()


def _probe_damage(context: AuditContext, cases: list[Case]) -> None:
    texts = [context.store.read(case.input) for case in cases]
    # In free text these edits may be legal; so may some, in a digit string or an open-ended list.
    is_numeric = all(re.match(rb"(-?[0-9]{1,18}[ \n])+(?<=\n)", text) for text in texts)
    starts = (context.store.read(case.input)[:2] for case in context.smallest_first)
    has_digit_strings = any(re.fullmatch(rb"0[0-9]", start) for start in starts)
    for name, (edit, fix) in _DAMAGE.items():
        if name == _LEADING_ZERO and has_digit_strings:
            continue
        damaged = [
            (edited, case)
            for text, case in zip(texts, cases, strict=True)
            if (edited := edit(text)) != text
        ]
        validities = context.runner.map(lambda pair: is_valid(context, *pair), damaged)
        if any(validities):
            is_spacing = all(text.split() == edit(text).split() for text in texts)
            is_certain = is_numeric and is_spacing and all(validities)
            accepted, _ = damaged[validities.index(True)]
            message = f"the validator accepts {name}"
            context.report("error" if is_certain else "warning", message, fix, input=accepted)
