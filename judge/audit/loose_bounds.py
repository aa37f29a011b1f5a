"""Finds bounds that a validator lacks, or has wrong by one.

That a validator accepts a little more than some tests or generators have proves nothing: another
test may have more, and generators for stress tests are small on purpose. So a value is reported
only if it is the very last that is accepted, or if it is beyond all that the problem mentions.
"""

import math
import re
from collections.abc import Callable
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from judge.audit.bounds import collect_problem_bounds
from judge.audit.context import AuditContext
from judge.core.execution.jobs import Generate
from judge.core.judging.cases import validate_input
from judge.errors import Error, JudgeError
from judge.inputs.probe.damage import INTEGER, replace_token, sample_tokens
from judge.inputs.probe.extremes import LONG_DIGITS, Extreme, Extremes, find_integer
from judge.inputs.probe.limits import DOWN, UP, find_limit
from judge.model import Case
from judge.stress.commands import GeneratorCommand, parse_stress_lines, rng_for

_GENERATING_MS = 2000
_HUGE = b"9" * LONG_DIGITS
_ROUND_MINIMUM = re.compile(r"[01]|-[1-9]0+")
_ROUND_MAXIMUM = re.compile(r"[1-9]0+")
_INT32_MAX = 2**31 - 1
_OVERSIZE_FACTOR = 4
_MAX_SIZE = 10_000_000


class _SizeArgument(NamedTuple):
    """An argument such as `n={1..40}`: its range in all the lines, and a command that has it."""

    prefix: str
    low: int
    high: int
    command: GeneratorCommand


def is_valid(context: AuditContext, text: bytes, like: Case | None = None) -> bool:
    """In a package, the validators may differ by test: those of the case `like` are asked."""
    context.progress.advance()
    problem = context.problem.for_test(like.test) if like else context.problem
    with suppress(JudgeError):  # a crash lets nothing through
        return not validate_input(context.runner, problem, context.store.add(text))
    return False


class LooseBounds:
    def __init__(self, context: AuditContext) -> None:
        self._context = context
        self._extremes = Extremes()
        for number, case in enumerate(context.smallest_first):
            context.progress.advance()
            self._extremes.scan(number, context.store.read(case.input))
        self._reports = list(chain.from_iterable(collect_problem_bounds(context).values()))

    def probe_huge_numbers(self, cases: list[Case]) -> None:
        if self._extremes.has_long_numbers:
            return
        context = self._context
        tokens = [
            (token, case)
            for case in cases
            for token in sample_tokens(INTEGER, context.store.read(case.input))
        ]
        for _, greatest in self._extremes.pairs.values():
            if greatest.token:
                tokens.append((greatest.token, context.smallest_first[greatest.input_number]))
        for token, case in tokens:
            for sign in (b"", b"-"):
                if is_valid(context, text := replace_token(token, sign + _HUGE), case):
                    message = f"the validator accepts a number of {LONG_DIGITS} digits"
                    fix = "give each value both bounds"
                    context.report("warning", message, fix, input=text)
                    return

    def probe_past_tests(self) -> None:
        """Tries values just past the tests' extremes. One that is round was meant as a bound."""
        for least, greatest in self._extremes.pairs.values():
            if least.value == greatest.value:
                continue
            if _ROUND_MINIMUM.fullmatch(str(least.value)):
                self._probe_past(least, DOWN)
            if _ROUND_MAXIMUM.fullmatch(str(greatest.value)):
                self._probe_past(greatest, UP)

    def probe_past_generators(self) -> None:
        """Asks generators for sizes past their ranges: a size cannot be edited in a text."""
        for size in _find_sizes(self._context):
            self._probe_size_by_one(size, size.low + DOWN, DOWN)
            self._probe_size_by_one(size, size.high + UP, UP)
            self._probe_oversize(size)

    def _probe_past(self, extreme: Extreme, direction: int) -> None:
        if not (token := extreme.token):
            return
        context, past = self._context, extreme.value + direction
        case = context.smallest_first[extreme.input_number]

        def accepts(value: int) -> bool:
            return is_valid(context, replace_token(token, b"%d" % value), case)

        # Where the value on the inner side is refused, the token is no number: 100 may be bits.
        if not accepts(past) or not accepts(extreme.value - direction):
            return
        far = self._find_far_value(accepts, past, direction)
        limit = find_limit(past, (past + direction, far), direction, accepts)
        may_be_unbounded = direction == UP and self._extremes.has_long_numbers
        lacks_bound = (limit - far) * direction >= 0 and not may_be_unbounded
        if limit == past or lacks_bound:
            message = f"the validator accepts {past}, just past the tests' {extreme.value}"
            fix = "tighten the bound, or add a test that reaches it"
            context.report("warning", message, fix, input=replace_token(token, b"%d" % past))

    def _find_far_value(self, accepts: Callable[[int], bool], past: int, direction: int) -> int:
        """Returns a value beyond every number in the tests, and beyond every named bound."""
        ends = (end for report in self._reports for end in (report.low, report.high))
        named = [int(end) for end in ends if end is not None and abs(end) < math.inf]
        seen = [extreme.value for pair in self._extremes.pairs.values() for extreme in pair]
        beyond = max(direction * value for value in (*seen, *named)) + 1
        # A validator that reads an int without bounds still refuses what no int can hold.
        if direction * past < _INT32_MAX < beyond and not accepts(direction * (_INT32_MAX + 2)):
            beyond = _INT32_MAX
        return direction * beyond

    def _probe_size_by_one(self, size: _SizeArgument, past: int, direction: int) -> None:
        context, text = self._context, self._generate(size, past)
        tests = (context.store.read(case.input) for case in context.smallest_first)
        if not (text and is_valid(context, text)) or any(find_integer(past, one) for one in tests):
            return
        further = self._generate(size, past + direction)
        if further and not is_valid(context, further):
            message = f"the validator accepts {size.prefix}{past}, just past the generators' sizes"
            fix = "make the validator's bound and the generators' size() agree"
            context.report("warning", message, fix, input=text)

    def _probe_oversize(self, size: _SizeArgument) -> None:
        context = self._context
        oversize = _OVERSIZE_FACTOR * max(size.high, self._extremes.longest_list)
        # If the tests merely stop short of a named bound, the check of the bounds tells that.
        for report in self._reports:
            if report.high is not None and oversize <= report.high <= _MAX_SIZE:
                oversize = int(report.high) + 1
        if oversize > _MAX_SIZE:
            return
        text = self._generate(size, oversize)
        is_larger = len(text) > 2 * context.store.size(context.smallest_first[-1].input)
        if is_larger and is_valid(context, text):
            message = f"the validator accepts {size.prefix}{oversize}, far past the largest test"
            fix = "give that size a maximum, or add a test that reaches it"
            context.report("warning", message, fix, input=text)

    def _generate(self, size: _SizeArgument, value: int) -> bytes:
        """Returns the input of a size that need not be in range, or nothing if that fails."""
        prefix, words = size.prefix, size.command.words[1:]
        args = tuple(f"{prefix}{value}" if word.startswith(prefix) else word for word in words)
        # A generator owes nothing past its range, and may well go round in circles there.
        generator = replace(size.command.template.source.generator, time_ms=_GENERATING_MS)
        with suppress(Error):
            generated = self._context.runner.run(Generate(generator, args))
            return self._context.store.read(generated.file)
        return b""


def _find_sizes(context: AuditContext) -> list[_SizeArgument]:
    """Takes the sizes of our own generators together by the text before them, such as `n=`."""
    sizes: dict[str, _SizeArgument] = {}
    for template in parse_stress_lines(context.runner, context.problem):
        if template.source.generator.protocol != "api":
            continue
        command = template.choose(rng_for(0), 0)
        for prefix, position in (word for word in template.words if len(word) == 2):
            if isinstance(prefix, str) and isinstance(position, int):
                values, is_size = template.variables[position]
                if is_size and isinstance(values, range):
                    seen = sizes.get(prefix, _SizeArgument(prefix, values[0], values[-1], command))
                    low, high = min(seen.low, values[0]), max(seen.high, values[-1])
                    sizes[prefix] = seen._replace(low=low, high=high)
    return list(sizes.values())
