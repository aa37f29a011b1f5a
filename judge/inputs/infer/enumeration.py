"""Lists the grammars that fit some inputs, the simplest first."""

import heapq
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import count

from judge.inputs.grammar import (
    Choice,
    Grammar,
    GrammarField,
    Limit,
    Line,
    Node,
    Repeat,
    Scope,
    Term,
    Until,
    constant,
    list_terms,
    measure_cost,
)
from judge.inputs.infer.parsing import NUMBER, Example, Lines, Mismatch

_MAX_NODES = 10
_MAX_FIELDS = 8
_MAX_FORMS = 6
_FEW_LINES, _FEW_FIELDS = 5, 10
_MAX_GRAMMARS = 40
_MAX_EXTRA_COST = 12
_GRAMMARS_FOR_A_RIVAL = 5
"""For so many grammars that are wanted, one more is extended from the same place in the inputs."""
_MAX_WORK = 600_000
"""This is in tokens read, so that the search ends at the same point on any machine."""

Row = tuple[Sequence[str], Scope]
"""The words of a line, and the integers before it."""


def enumerate_grammars(
    inputs: Sequence[Lines],
    is_likely: Callable[[Node], bool] = lambda node: True,
    max_grammars: int = _MAX_GRAMMARS,
    max_extra_cost: float = _MAX_EXTRA_COST,
) -> list[Grammar]:
    """Extends the cheapest grammar that fits the start of every input, until some fit all.

    None has a node that is not likely, or costs `max_extra_cost` more than the first.
    """
    found: list[Grammar] = []
    order = count()
    queue: list[tuple[float, int, Grammar]] = [(0, next(order), ())]
    rivals: Counter[tuple[int, ...]] = Counter()
    size = sum(1 + len(line) for lines in inputs for line in lines)
    work = 0
    while queue and work < _MAX_WORK and len(found) < max_grammars:
        cost, _, grammar = heapq.heappop(queue)
        if found and cost > sum(map(measure_cost, found[0])) + max_extra_cost:
            break
        work += size + 100
        try:
            examples = [Example(lines, grammar) for lines in inputs]
        except Mismatch:
            continue
        place = tuple(example.position for example in examples)
        rivals[place] += 1
        if all(example.is_complete for example in examples):
            found.append(grammar)
        elif rivals[place] <= max_grammars / _GRAMMARS_FOR_A_RIVAL and len(grammar) < _MAX_NODES:
            work += 10 * size + 1000  # extending costs far more than reading
            for longer in (*_append_node(grammar, examples), *_repeat_tail(grammar, examples)):
                if is_likely(longer[-1]):
                    heapq.heappush(queue, (sum(map(measure_cost, longer)), next(order), longer))
    return found


def _append_node(grammar: Grammar, examples: Sequence[Example]) -> Iterator[Grammar]:
    for line in _fit_lines(_take_rows(examples, constant(1))):
        yield (*grammar, line)
    left = [len(example.lines) - example.position for example in examples]
    counts: list[Term | Until] = [*list_terms(examples[0].scope), Until.END]
    if min(left) > 2 and not _are_few_fields(_take_rows(examples[:1], constant(min(left)))):
        counts.append(constant(min(left)))
    for row_count in counts:
        rows = _take_rows(examples, row_count)
        forms: list[Line | Choice] = [*_fit_lines(rows), *_fit_choice(rows)]
        for row in forms:
            yield (*grammar, Repeat(row_count, (row,)))


def _are_few_fields(rows: Sequence[Row]) -> bool:
    """A few short lines that nothing counts are seldom alike: each field has its own bounds."""
    return len(rows) <= _FEW_LINES and sum(len(words) for words, _ in rows) <= _FEW_FIELDS


def _repeat_tail(grammar: Grammar, examples: Sequence[Example]) -> Iterator[Grammar]:
    """Takes the last nodes for the first of several blocks, such as test cases."""
    ends_in_zeros = all(set(example.lines[-1]) == {"0"} for example in examples)
    for start in range(min(len(grammar), 4)):
        head, body = grammar[:start], grammar[start:]
        if not isinstance(body[0], Line):
            continue
        if ends_in_zeros and body[0].fields and not body[0].fields[0].count:
            zeros = constant(len(examples[0].lines[-1]) - 1)
            end = GrammarField(zeros, low=Limit(0), high=Limit(0))
            yield (*head, Repeat(Until.ZEROS, body, end))
        if len(body) > 1:
            yield (*head, Repeat(Until.END, body))
            fields = [field for node in head if isinstance(node, Line) for field in node.fields]
            for field in fields:
                if 0 < examples[0].scope.get(field, 0) < len(examples[0].lines):
                    yield (*head, Repeat(Term("{0}", (field,)), body))


def _take_rows(examples: Sequence[Example], row_count: Term | Until) -> list[Row]:
    """Returns the next lines of every input, or none if one input has too few."""
    rows: list[Row] = []
    for example in examples:
        rest = example.lines[example.position :]
        wanted = row_count.evaluate(example.scope) if isinstance(row_count, Term) else len(rest)
        if wanted is None or not 0 <= wanted <= len(rest):
            return []
        rows += [(words, example.scope) for words in rest[:wanted]]
    return rows


def _fit_lines(rows: Sequence[Row]) -> Iterator[Line]:
    if not rows:
        return
    widths = {len(words) for words, _ in rows}
    width = min(widths)
    if len(widths) == 1:
        if width <= _MAX_FIELDS:
            yield Line(tuple(GrammarField() for _ in range(width)))
        else:
            yield Line((GrammarField(constant(width)),))
    # A few columns match some term by chance, so only a plain "n items" competes with them.
    are_of_one_input = len({id(scope) for _, scope in rows}) < len(rows)
    are_columns = are_of_one_input and len(widths) == 1 and width <= 4
    for leading in range(min(width, 3) + 1):
        fields = tuple(GrammarField() for _ in range(leading))
        own_counts = [Term("{0}", fields[-1:]), Term("2 * {0}", fields[-1:])] if fields else []
        if leading > 1:
            own_counts.append(Term("{0}", fields[:1]))
        for term in own_counts or list_terms(rows[0][1]):
            if are_columns and term.cost:
                continue
            if all(_counts_the_rest(term, fields, row) for row in rows):
                yield Line((*fields, GrammarField(term)))
    has_words = any(word and not NUMBER.fullmatch(word) for words, _ in rows for word in words)
    if has_words and max(widths) > 1:
        yield Line((GrammarField(is_text=True),))


def _counts_the_rest(term: Term, fields: Sequence[GrammarField], row: Row) -> bool:
    words, scope = row
    pairs = zip(fields, words, strict=False)
    own = {field: int(word) for field, word in pairs if word.isdecimal() and len(word) < 9}
    return term.evaluate(own or scope) == len(words) - len(fields)


def _fit_choice(rows: Sequence[Row]) -> Iterator[Choice]:
    if not all(words for words, _ in rows):
        return
    keys = sorted({words[0] for words, _ in rows})
    are_codes = all(key in "01234" or not NUMBER.fullmatch(key) for key in keys)
    if not are_codes or not 2 <= len(keys) <= _MAX_FORMS:
        return
    forms = {}
    for key in keys:
        lines = list(_fit_lines([(words[1:], scope) for words, scope in rows if words[0] == key]))
        if not lines:
            return
        forms[key] = min(lines, key=measure_cost)
    if any(form.fields for form in forms.values()):
        yield Choice(GrammarField(pattern="|".join(map(re.escape, keys))), forms)
