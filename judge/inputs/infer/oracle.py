"""Puts questions to the real validator, within a budget."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property

from judge.inputs.grammar import GrammarField, Term
from judge.inputs.infer.parsing import Mismatch, Token, rewrite

MAX_QUESTIONS = 300
UNANSWERED = "no question is left"

_SMALL_BYTES = 20_000
_LARGE_BYTES = 2_500_000
_COMPARED_CHARACTERS = 900
"""A long objection is cut short, at a point that depends on the numbers in it."""
_COLUMN = re.compile(r"(?<=[0-9]:)[0-9]+|\bcol(?:umn)? [0-9]+|\S*[␣↩].*|\^~*")
"""As in "3:12" or "column 12", or Checktestdata's picture of the line. It moves with the length of
the value."""


class Oracle:
    def __init__(self, validate: Callable[[bytes], str], valid_text: str) -> None:
        self._validate = validate
        self._valid_text = valid_text
        self._answers: dict[str, str] = {valid_text: ""}
        self.questions = 0

    def ask(self, text: str) -> str:
        """Returns the objection to this input, or "" if it is valid."""
        if text not in self._answers:
            if self.questions >= MAX_QUESTIONS:
                return UNANSWERED
            self.questions += 1
            self._answers[text] = self._validate(text.encode())
        return self._answers[text]

    def ask_edited(self, edits: Mapping[Token, str]) -> str:
        return self.ask(rewrite(edits, {}))

    def ask_resized(self, edits: Mapping[Token, str], lengths: Mapping[GrammarField, Term]) -> str:
        """Keeps the data in step with the edited counts, unless that makes it too large."""
        with suppress(Mismatch):
            room = _SMALL_BYTES if self.gives_reasons else _LARGE_BYTES
            return self.ask(rewrite(edits, lengths, room))
        return self.ask_edited(edits)

    @cached_property
    def gives_reasons(self) -> bool:
        """A validator that only says no must be shown whole inputs, however large."""
        return self.ask("") != self.ask(self._valid_text + "1\n")


def are_alike(first: str, second: str, values: tuple[int, int]) -> bool:
    """Tells whether two objections are the same, apart from the values that caused them.

    Other digits are kept: a line number is often all that tells two rules apart.
    """
    spellings = "|".join(str(abs(value)) for value in values)
    pattern = re.compile(rf"-?(?<![0-9])(?:{spellings})(?:\.0+)?(?![0-9])")

    def blank_out(objection: str) -> str:
        return pattern.sub("#", _COLUMN.sub("#", objection))[:_COMPARED_CHARACTERS]

    return blank_out(first) == blank_out(second)
