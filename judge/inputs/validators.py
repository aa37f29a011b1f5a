"""The format that one of our validators states. Each call in it that reads is a field."""

import inspect
import sys
from collections import defaultdict
from collections.abc import Callable
from itertools import islice
from types import FrameType

from checkers.reader import Ranges, Reader
from judge.inputs.format import Format
from judge.inputs.structure import Field

_CALLERS = 4
"""A field is known by this many calls, so that two uses of a helper function are two fields."""


class ValidatorFormat(Format):
    def __init__(self, validate: Callable[[Reader], object], tighter: Ranges) -> None:
        super().__init__(tighter)
        self._validate = validate
        self._entry: FrameType | None = None
        self._caller: FrameType | None = None
        self._callers_fields: dict[int, Field] = {}
        self._by_callers: defaultdict[object, dict[int, Field]] = defaultdict(dict)
        self._by_source: dict[object, Field] = {}

    def read(self, reader: Reader) -> None:
        self._entry = sys._getframe()
        self._validate(reader)

    def find_field(self, is_weight: bool = False) -> Field:
        """Looks at the callers of the reader's method that calls this."""
        caller = sys._getframe(2)
        if caller is not self._caller:
            self._enter(caller)
        instruction = ~caller.f_lasti if is_weight else caller.f_lasti
        try:
            return self._callers_fields[instruction]
        except KeyError:
            field = self._callers_fields[instruction] = self._find_by_source(caller, is_weight)
            return field

    def _enter(self, caller: FrameType) -> None:
        """A function's own callers stay the same while it runs, so a loop looks at them once."""
        code, frame = caller.f_code, caller.f_back
        place = [id(code)]
        while frame and frame is not self._entry and len(place) < 2 * _CALLERS - 1:
            place += (id(frame.f_code), frame.f_lasti)
            frame = frame.f_back
        self._callers_fields = self._by_callers[tuple(place)]
        self._caller = None if code.co_flags & inspect.CO_GENERATOR else caller

    def _find_by_source(self, caller: FrameType, is_weight: bool) -> Field:
        """Python compiles the test of a `while` twice, and both copies are one field."""
        frame: FrameType | None = caller
        source: list[object] = [is_weight]
        while frame and frame is not self._entry and len(source) <= _CALLERS:
            position = next(islice(frame.f_code.co_positions(), frame.f_lasti // 2, None))
            source.append((id(frame.f_code), position))
            frame = frame.f_back
        new_field = Field(number=len(self._by_source), source_line=caller.f_lineno)
        return self._by_source.setdefault(tuple(source), new_field)
