"""Chooses among the grammars that fit, by testing what each predicts on the real validator."""

import math
from collections.abc import Sequence
from itertools import islice

from judge.inputs.grammar import (
    Choice,
    Grammar,
    GrammarField,
    Repeat,
    Term,
    Until,
    list_counts,
    list_fields,
    list_terms,
    measure_cost,
    walk,
)
from judge.inputs.infer.enumeration import enumerate_grammars
from judge.inputs.infer.oracle import Oracle, are_alike
from judge.inputs.infer.parsing import (
    INTEGER,
    NUMBER,
    Block,
    Example,
    Lines,
    Token,
    join_lines,
    list_namesakes,
    split_runs,
)

_MAX_QUESTIONS = 100
_MAX_TRIALS = 24
_FEW_ITEMS = 5
_HUGE = 2_000_000_011
_CONFIRMED, _UNCONFIRMED, _REFUTED = -2.0, 2.0, 10.0
"""What the result of a test adds to a grammar's cost."""


class GrammarFit:
    """A grammar, and the known inputs as it reads them."""

    def __init__(self, grammar: Grammar, inputs: Sequence[Lines]) -> None:
        self.grammar = grammar
        self.examples = [Example(lines, grammar) for lines in inputs]
        self.lengths: dict[GrammarField, Term] = {}
        """The words whose length is given by an earlier integer."""

    @property
    def sizes(self) -> list[GrammarField]:
        """The fields that say how much data follows."""
        terms = (*list_counts(self.grammar), *self.lengths.values())
        return list(dict.fromkeys(field for term in terms for field in term.fields))

    def list_tokens(self, field: GrammarField) -> list[Token]:
        return [token for example in self.examples for token in example.tokens[field]]

    def is_integer(self, field: GrammarField) -> bool:
        tokens = self.list_tokens(field)
        are_integers = all(INTEGER.fullmatch(token.text) for token in tokens)
        return bool(tokens) and are_integers and not field.pattern and field not in self.lengths


def select_grammar(inputs: Sequence[Lines], oracle: Oracle) -> GrammarFit | None:
    fits = (GrammarFit(grammar, inputs) for grammar in enumerate_grammars(inputs))
    # Nothing could be learned about a field that no input shows.
    shown = (fit for fit in fits if all(map(fit.list_tokens, list_fields(fit.grammar))))
    last_question = oracle.questions + _MAX_QUESTIONS
    best, least_cost, dearest = None, math.inf, math.inf
    for fit in islice(shown, _MAX_TRIALS):
        cost = sum(map(measure_cost, fit.grammar))
        if cost > dearest or oracle.questions > last_question:
            break
        _find_lengths(fit, oracle)
        evidence = _test_predictions(fit, oracle)
        if cost + evidence < least_cost:
            best, least_cost = fit, cost + evidence
            dearest = cost + max(evidence, 0) - 2 * _CONFIRMED
    return best


def _find_lengths(fit: GrammarFit, oracle: Oracle) -> None:
    for field in list_fields(fit.grammar):
        tokens = fit.list_tokens(field)
        longest = max(tokens, key=lambda token: len(token.text), default=None)
        if not longest or len(longest.text) < 2 or field in fit.sizes:
            continue
        terms = [
            term
            for term in list_terms(filter(fit.is_integer, longest.scope))
            if all(term.evaluate(token.scope) == len(token.text) for token in tokens)
        ]
        if not terms:
            continue
        # In a square grid, the width is likelier to be the integer that counts nothing yet.
        sizes = fit.sizes
        term = min(terms, key=lambda term: term.cost + 0.1 * (term.fields[0] in sizes))
        is_number = all(NUMBER.fullmatch(token.text) for token in tokens)
        if is_number and (len(longest.text) < 3 or term.cost):
            continue
        changed = [longest, *(list_namesakes(longest) if term.cost else ())]
        if not oracle.ask_edited(dict.fromkeys(changed, longest.text[:-1])):
            continue
        # A fixed length may equal an integer by chance, which is then free to change without it.
        integer = longest.find_earlier(term.fields[0])
        if oracle.ask_resized({integer: str(int(integer.text) + 1)}, fit.lengths):
            fit.lengths[field] = term


def _test_predictions(fit: GrammarFit, oracle: Oracle) -> float:
    cost = sum(_test_size(fit, field, oracle) for field in fit.sizes)
    if cost > 0:
        cost += sum(_test_array(fit, field, oracle) for field in list_fields(fit.grammar))
    for node in walk(fit.grammar):
        if isinstance(node, Choice):
            cost += _test_choice(fit, node, oracle)
        elif isinstance(node, Repeat) and isinstance(node.count, Until):
            cost += _test_open_end(fit, node, oracle)
    for field in list_fields(fit.grammar):
        are_numbers = {bool(NUMBER.fullmatch(token.text)) for token in fit.list_tokens(field)}
        if len(are_numbers) > 1 and field not in fit.lengths:
            cost += 3  # a column of both numbers and words is more likely two columns
    return cost


def _test_size(fit: GrammarFit, field: GrammarField, oracle: Oracle) -> float:
    """A size cannot change alone, but it can along with what it counts."""
    tokens = [token for token in fit.list_tokens(field) if INTEGER.fullmatch(token.text)]
    if not tokens:
        return _REFUTED
    token = max(tokens, key=lambda token: min(int(token.text), 5))
    for step in (1, -1):
        edits = {token: str(int(token.text) + step)}
        if not oracle.ask_edited(edits):
            return _REFUTED
        if not oracle.ask_resized(edits, fit.lengths):
            return _CONFIRMED
    return _UNCONFIRMED


def _test_array(fit: GrammarFit, field: GrammarField, oracle: Oracle) -> float:
    """A few numbers with different bounds are no array, though some integer may count them."""
    if not (field.count and fit.is_integer(field)):
        return 0
    array = max(split_runs(fit.list_tokens(field)), key=len)
    if len(array) > _FEW_ITEMS:
        return 0
    first, last = (oracle.ask_edited({token: str(_HUGE)}) for token in (array[0], array[-1]))
    return 0 if are_alike(first, last, (_HUGE, _HUGE)) else _UNCONFIRMED


def _test_choice(fit: GrammarFit, choice: Choice, oracle: Oracle) -> float:
    """Forms are worth telling apart if they disagree about a large value in the last column."""
    answers = set()
    if _takes_new_key(fit, choice, oracle):
        return _REFUTED
    for form in choice.forms.values():
        if form.fields and (tokens := fit.list_tokens(form.fields[-1])):
            answers.add(bool(oracle.ask_edited({tokens[0]: "99"})))
    return _CONFIRMED if len(answers) > 1 else 0


def _takes_new_key(fit: GrammarFit, choice: Choice, oracle: Oracle) -> bool:
    """A first word that may be spelled otherwise is a name, and chooses nothing."""
    key, form = max(choice.forms.items(), key=lambda item: len(item[1].fields))
    if NUMBER.fullmatch(key):
        return False
    token = fit.list_tokens(form.fields[0])[0]
    lines = list(token.example.lines)
    lines[token.line] = [key + key[-1], *lines[token.line][1:]]
    return not oracle.ask(join_lines(lines))


def _test_open_end(fit: GrammarFit, repeat: Repeat, oracle: Oracle) -> float:
    """Where nothing counts the blocks, the last one can go, or come twice."""
    example = fit.examples[-1]
    blocks = [part for part in example.root.parts if isinstance(part, Block)][-1].parts
    end = len(example.lines) - (repeat.count is Until.ZEROS)
    start = end - sum(map(_count_lines, blocks[-1:]))
    before, block, after = example.lines[:start], example.lines[start:end], example.lines[end:]
    for copies in ([], [*block, *block]):
        if not oracle.ask(join_lines([*before, *copies, *after])):
            return 2 * _CONFIRMED
    return _REFUTED


def _count_lines(part: Token | Block | str) -> int:
    return sum(map(_count_lines, part.parts)) if isinstance(part, Block) else int(part == "\n")
