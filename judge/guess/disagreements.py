"""Finds the bounds on which a statement and a real validator disagree.

The validator is shown a sample with one value moved to a stated bound, or just past it. So it can
be of any kind, and need not use the statement's names.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from judge.guess.bounds import add_formulas
from judge.guess.candidates import TIE, list_layouts, rank_layouts
from judge.guess.expressions import Expression
from judge.guess.model import Guess, Variable
from judge.guess.statement.parsed import ParsedStatement
from judge.guess.writing.summary import show_formula
from judge.inputs.grammar import GrammarField, Line, Repeat, Until, list_terms
from judge.inputs.infer.oracle import UNANSWERED, Oracle, are_alike
from judge.inputs.infer.parsing import Mismatch, rewrite, split_lines, stretch
from judge.inputs.probe.limits import ABSURD_32, ABSURD_64, DOWN, UP, USUAL_BOUNDS, find_limit

_MAX_WORD = 2_000_000
_MAX_HEADER = 8
_SMALL_BYTES, _LARGE_BYTES = 20_000, 5_000_000
"""A size is changed along with what it counts, as far as that fits in so many bytes."""


class Disagreement(NamedTuple):
    name: str
    direction: int
    message: str
    input: str = ""
    """One that the validator accepts and the statement forbids, if a small one does."""


def match_layout(samples: Sequence[str], statement: ParsedStatement) -> Guess | None:
    """Where the whole layout is in doubt, the first line can still be compared."""
    layouts = list_layouts(samples, statement)
    is_tied = len(layouts) > 1 and layouts[0].score - layouts[1].score < TIE
    if layouts and not (is_tied or layouts[0].doubts):
        return layouts[0]
    inputs = [split_lines(text) for text in samples]
    if (width := len(inputs[0][0])) > _MAX_HEADER:
        return None
    header = Line(tuple(GrammarField() for _ in range(width)))
    rest = Repeat(Until.END, (Line((GrammarField(is_text=True),)),))
    layouts = rank_layouts([(header, rest), (header,)], inputs, statement)
    names = [variable.name for layout in layouts[:1] for variable in layout]
    return layouts[0] if names and names[:width] == statement.order[:width] else None


def compare_bounds(
    guess: Guess, statement: ParsedStatement, validate: Callable[[bytes], str], sample: str
) -> list[Disagreement]:
    """`validate` returns the validator's objection to an input, or "" as it does for the sample."""
    add_formulas(guess, statement.list_unconditional())
    oracle = Oracle(validate, sample)
    plain = (one for one in guess if not (one.places or one.length or one.field.is_text))
    found = (
        _StatedBound(guess, variable, direction, oracle).compare()
        for variable in plain
        for direction, bounds in ((DOWN, variable.lows), (UP, variable.highs))
        if bounds
    )
    return list(filter(None, found))


class _StatedBound:
    """One end of a variable's range, at the variable's first place in the samples."""

    def __init__(self, guess: Guess, variable: Variable, direction: int, oracle: Oracle) -> None:
        self._guess = guess
        self._variable = variable
        self._direction = direction
        self._oracle = oracle
        self._token = variable.tokens[0]
        bounds = variable.highs if direction == UP else variable.lows
        names = [name for bound in bounds for name in bound.names]
        self._scope = next(guess.list_scopes(variable, names))
        self._bound = min(bounds, key=lambda bound: bound.evaluate(self._scope) * direction)
        self._stated = int(self._bound.evaluate(self._scope))

    def compare(self) -> Disagreement | None:
        variable, direction, bound = self._variable, self._direction, self._bound
        stated, past = self._stated, self._stated + direction
        if (variable.is_word and not 0 < past <= _MAX_WORD) or abs(stated) >= ABSURD_64:
            return None
        subject = show_formula(variable.quantity)
        says = (
            f"the statement says {subject} {'≤' if direction == UP else '≥'} {show_formula(bound)}"
        )
        is_accepted = not self._ask(past)
        if is_accepted or (not bound.terms and self._is_passed_unnoticed()):
            allowed = Expression(past if bound.terms else self._find_limit(past))
            message = f"{says}, but the validator allows {subject} = {show_formula(allowed)}"
            message += "".join(f" where {name} = {self._scope[name]}" for name in bound.names[:1])
            is_small = is_accepted and variable.is_integer and not variable.is_size
            input = rewrite({self._token: str(allowed.constant)}, {}) if is_small else ""
            return Disagreement(
                variable.name, direction, message, "" if self._ask(allowed.constant) else input
            )
        if not bound.terms and self._is_refused_outright():
            message = f"{says}, but the validator refuses {subject} = {show_formula(bound)}"
            return Disagreement(variable.name, direction, message)
        return None

    @cached_property
    def _is_told_why(self) -> bool:
        """Whether the objection to an absurd value here differs from those to other faults."""
        token, ask = self._token, self._oracle.ask_edited
        others = [one.tokens[0] for one in self._guess if one is not self._variable]
        faults = [ask({other: f"-{ABSURD_64}"}) for other in others[:3]]
        if self._variable.is_size:
            faults = [ask({token: str(int(token.text) + 1)})]
        objection = ask({token: f"-{ABSURD_64}"})
        is_told_apart = any(fault != objection for fault in faults) or not faults
        return is_told_apart and self._oracle.gives_reasons

    def _is_passed_unnoticed(self) -> bool:
        """A large size spoils the rest of a sample, so only the kind of objection can tell."""
        values = self._stated, self._stated + self._direction
        is_one_cause = are_alike(self._ask(values[0]), self._ask(values[1]), values)
        return is_one_cause and self._is_in_range(values[1])

    def _is_refused_outright(self) -> bool:
        """A limit that may follow from other values does not count: a statement may give
        m <= n(n - 1)/2 only by calling the graph simple."""
        if not self._is_told_why or self._is_in_range(self._stated):
            return False
        values = {
            variable.field: int(tokens[0].text)
            for variable in self._guess
            if variable.is_integer and (tokens := self._token.example.tokens[variable.field])
        }
        followed = {term.evaluate(values) or 0 for term in list_terms(values)}
        known = len(self._token.text) if self._variable.is_word else int(self._token.text)
        return self._find_limit(known, *followed) not in followed

    def _find_limit(self, inside: int, *steps: int) -> int:
        """Returns the farthest value in the validator's range, of the round ones and these."""
        tried = {*USUAL_BOUNDS, *steps, self._stated - self._direction}
        if self._variable.is_word:
            tried = {length for length in tried if 0 < length <= _MAX_WORD}
        return int(find_limit(inside, tried, self._direction, self._is_in_range))

    def _is_in_range(self, value: int) -> bool:
        """Tells whether any objection differs from that to an absurd value."""
        absurd = self._direction * (ABSURD_32 if abs(self._stated) < ABSURD_32 else ABSURD_64)
        if self._variable.is_word:
            absurd = max(0, self._direction * (_MAX_WORD + 1))
        objection = self._ask(value)
        is_alike = are_alike(objection, self._ask(absurd), (value, absurd))
        return not objection or not (is_alike or objection == UNANSWERED)

    def _ask(self, value: int) -> str:
        text = stretch(self._token.text, value) if self._variable.is_word else str(value)
        if self._variable.is_size:
            room = _SMALL_BYTES if self._is_told_why else _LARGE_BYTES
            with suppress(Mismatch):
                return self._oracle.ask(rewrite({self._token: text}, self._guess.fit.lengths, room))
        return self._oracle.ask_edited({self._token: text})
