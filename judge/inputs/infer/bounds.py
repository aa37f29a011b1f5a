"""Finds the bounds of a number, by trying other values in its place in a known input."""

import re
from collections.abc import Mapping, Sequence

from judge.inputs.grammar import INDEX, GrammarField, Limit, Term
from judge.inputs.infer.oracle import UNANSWERED, Oracle, are_alike
from judge.inputs.infer.parsing import Token
from judge.inputs.infer.relations import Probe, confirm_term, list_possible_terms
from judge.inputs.infer.selection import GrammarFit
from judge.inputs.probe.limits import ABSURD_32, ABSURD_64, DOWN, UP, USUAL_BOUNDS, find_limit

USUAL_SIZE = 200_000
"""This stands in for a limit on size that cannot be found."""

_GUESSED_SIZE = 1000


def find_bounds(fit: GrammarFit, field: GrammarField, oracle: Oracle) -> None:
    """The numbers before this one must have theirs already."""
    search = _BoundSearch(Probe(fit, field, oracle))
    field.high = search.find_bound(UP, [])
    field.low = search.find_bound(DOWN, [1, 0, -int(field.high.value or 0)])


def leave_room(numbers: Sequence[GrammarField], oracle: Oracle) -> None:
    """Given u < v <= n, bounds u by n - 1, so that a value is always left for v."""
    for position, later in enumerate(numbers):
        term = later.low.term
        if not term or term.formula != "{0}" or term.offset < 0:
            continue
        (earlier,) = term.fields
        if earlier not in numbers[:position]:
            continue
        value, limit = later.high
        if limit and not set(limit.fields) <= set(numbers[: numbers.index(earlier)]):
            continue
        # Where one objection covers both rules, the bound found for u is merely the v beside it.
        is_hidden = not oracle.gives_reasons or (limit and not earlier.high.term)
        if is_hidden or earlier.high == later.high:
            earlier.high = Limit(value and value - term.offset, limit and limit.shift(-term.offset))


def guess_hidden_sizes(fit: GrammarFit, numbers: Sequence[GrammarField]) -> None:
    """Widens the sizes that a validator which gives no reasons would not let us change.

    A tree refuses one more vertex, and a list of indices one less, whatever their real bounds.
    """
    terms = [field.high.term for field in numbers if field.high.term]
    for field in {*fit.sizes, *(field for term in terms for field in term.fields)} - {INDEX}:
        if field.low.value is not None:
            field.low = field.low._replace(value=min(field.low.value, 1))
        largest = max(token.value for token in fit.list_tokens(field))
        if field.high.value == largest:
            field.high = field.high._replace(value=max(largest, _GUESSED_SIZE))


def _list_numbers(objection: str) -> list[int]:
    """testlib writes 200000 as 2*10^5."""
    powers = re.findall(r"(-?)(?:([0-9])\*)?10\^([0-9]{1,2})", objection)
    numbers = [int(sign + (digit or "1")) * 10 ** int(power) for sign, digit, power in powers]
    numbers += map(int, re.findall(r"(?<![\w.^])-?[0-9]{1,19}(?![\w*^])", objection))
    return [number for number in numbers if abs(number) not in (ABSURD_32, ABSURD_64)]


class _BoundSearch:
    def __init__(self, probe: Probe) -> None:
        self._probe = probe
        self._out_of_range: list[tuple[int, str]] = []  # absurd values, and the objections to them

    def find_bound(self, direction: int, guesses: list[int]) -> Limit:
        # The most extreme token is the one that can move on without upsetting an order.
        tokens = self._probe.tokens
        if direction == UP:
            token = max(reversed(tokens), key=lambda token: token.value)
        else:
            token = min(tokens, key=lambda token: token.value)
        terms = list_possible_terms(self._probe, direction)
        value = self._find_value(token, direction, guesses, terms, {})
        if followers := self._list_followers(token, value, direction):
            farther = self._find_value(token, direction, guesses, [], {}, followers)
            value = max(value, farther) if direction == UP else min(value, farther)
        # A tighter term would have caused an objection here. But an objection says little if data
        # was cut, or an inner block resized: that breaks all sorts of rules.
        is_inner = len(token.example.tokens[token.field]) > 1
        is_doubtful = self._probe.is_size and (is_inner or direction == DOWN)
        if is_doubtful or not self._probe.ask(token, int(value)):
            terms = [term for term in terms if term.evaluate(token.scope) in (value, None)]
        if is_doubtful and value in (0, 1):
            terms = []
        terms.sort(key=lambda term: term.evaluate(token.scope) != value)
        term = confirm_term(self._probe, terms, direction)
        if not term or term.evaluate(token.scope) != value or self._probe.looks_back(term):
            return Limit(value, term)
        if self._probe.is_size and direction == UP:
            return Limit(self._find_cap(token, term), term)
        return Limit(None, term)

    def _list_followers(self, token: Token, value: float, direction: int) -> list[Token]:
        """Returns the later integers on its line that may be what has stopped it at `value`.

        One assertion may cover both 2 <= n and n - 1 <= m, and then both give one objection.
        """
        fit = self._probe.fit
        if not fit.is_integer(token.field) or (direction == DOWN and value <= 1):
            return []
        return [
            other
            for field, others in token.example.tokens.items()
            if fit.is_integer(field)
            for other in others
            if other.line == token.line and token.field in other.scope and other.value + 1 >= value
        ]

    def _find_value(
        self,
        token: Token,
        direction: int,
        guesses: list[int],
        terms: list[Term],
        context: Mapping[Token, str],
        followers: Sequence[Token] = (),
    ) -> float:
        """Returns the farthest value at which the objection is not yet that to an absurd one.

        The followers are pushed along, once the value has passed them.
        """

        def ask(value: int) -> str:
            passed = [other for other in followers if (value - other.value) * direction > 0]
            return self._probe.ask(token, value, {**context, **dict.fromkeys(passed, str(value))})

        absurd = ABSURD_32 * direction
        objection = ask(absurd)
        if not self._probe.is_size and (not objection or abs(token.value) > ABSURD_32):
            absurd = ABSURD_64 * direction
            objection = ask(absurd)
        if not objection:  # nothing bounds it, so only the known values are safe to use
            return token.value
        self._out_of_range.append((absurd, objection))

        def fits(value: int) -> bool:
            answer = ask(value)
            return answer != UNANSWERED and not any(
                are_alike(answer, other, (value, cause)) for cause, other in self._out_of_range
            )

        values = [term.evaluate(token.scope) for term in terms]
        steps = [step for step in (*USUAL_BOUNDS, *values) if step is not None]
        inside, outside = token.value, absurd
        named = sorted(set(_list_numbers(objection)), reverse=direction == UP)
        for guess in (*named[:3], *guesses):
            for value in (guess, guess + direction):
                if (value - inside) * direction > 0 and (outside - value) * direction > 0:
                    if fits(value):
                        inside = value
                    else:
                        outside = value
        steps = [step for step in steps if (outside - step) * direction > 0]
        return find_limit(inside, steps, direction, fits)

    def _find_cap(self, token: Token, term: Term) -> float | None:
        """Finds the 100 in k <= min(n, 100), by making n as large as it can be."""
        if INDEX in term.fields:
            return None
        highs = {field: int(field.high.value or USUAL_SIZE) for field in term.fields}
        context = {token.find_earlier(field): str(high) for field, high in highs.items()}
        cap = self._find_value(token, UP, [], [], context)
        if cap == term.evaluate(highs):
            return None
        return cap if cap > token.value else max(cap, USUAL_SIZE)
