"""Infers a grammar from valid inputs and a validator that can only be run.

`enumeration` lists the grammars that fit the inputs, and `selection` chooses one. Then `bounds`,
`words`, `rules` and `rows` ask the real validator about each of its parts.
"""

import re
from collections.abc import Callable, Sequence
from itertools import accumulate

from judge.inputs.grammar import Grammar, Repeat, list_fields, walk
from judge.inputs.infer.bounds import USUAL_SIZE, find_bounds, guess_hidden_sizes, leave_room
from judge.inputs.infer.oracle import Oracle
from judge.inputs.infer.parsing import NUMBER, split_lines
from judge.inputs.infer.rows import find_row_rules
from judge.inputs.infer.rules import find_array_rules, find_graph
from judge.inputs.infer.selection import GrammarFit, select_grammar
from judge.inputs.infer.words import find_big_integer, find_words
from judge.inputs.interpreter import GrammarFormat

_STUDIED_BYTES = 5000
"""The smallest inputs are studied first. A larger one joins them if the result refuses it."""
_MAX_ROUNDS = 3
_SIGN_OF_ZERO = re.compile(r"(?<!\S)-(?=0\.0+(?!\S))")
"""Another's validator may allow -0.00, and ours never does."""


def infer_grammar(known: Sequence[bytes], validate: Callable[[bytes], str]) -> Grammar | None:
    """Returns a grammar that accepts the known inputs, or None if none fits.

    `validate` returns the real validator's objection to an input, or "". The result only comes
    close to it, so an input generated from the result must still be validated.
    """
    try:
        plain = (_SIGN_OF_ZERO.sub("", text.decode()) for text in known)
        texts = sorted(dict.fromkeys(plain), key=len)
    except UnicodeDecodeError:
        return None
    if not texts:
        return None
    oracle = Oracle(validate, texts[0])
    sizes = accumulate(len(text) for text in texts[1:])
    studied = texts[: 1 + sum(size <= _STUDIED_BYTES for size in sizes)]
    for _ in range(_MAX_ROUNDS):
        fit = select_grammar([split_lines(text) for text in studied], oracle)
        if not fit:
            break
        _find_constraints(fit, oracle)
        format = GrammarFormat(fit.grammar)
        refused = next((text for text in texts if not format.accepts(text.encode())), None)
        if refused is None:
            return fit.grammar
        if refused in studied:
            break
        studied.append(refused)
    return None


def _find_constraints(fit: GrammarFit, oracle: Oracle) -> None:
    """Leaves them in the grammar's own fields and repeats."""
    numbers = []
    for field in list_fields(fit.grammar):
        tokens = fit.list_tokens(field)
        field.length = fit.lengths.get(field)
        if field.length or not all(NUMBER.fullmatch(token.text) for token in tokens):
            find_words(fit, field, oracle)
            continue
        if find_big_integer(fit, field, oracle):
            continue
        numbers.append(field)
        find_bounds(fit, field, oracle)
        places = [len(token.text.partition(".")[2]) for token in tokens]
        if any(places):
            field.places = min(places), max(places)
        elif field.count:
            find_array_rules(field, tokens, oracle)
    if not oracle.gives_reasons:
        guess_hidden_sizes(fit, numbers)
    leave_room(numbers, oracle)
    repeats = tuple(node for node in walk(fit.grammar) if isinstance(node, Repeat))
    for repeat in repeats:
        repeat.graph = find_graph(fit, repeat, oracle)
        if not repeat.graph:
            repeat.rules = find_row_rules(fit, repeat, oracle)
    # A bound on the sum over all cases is too costly to ask about, so it is assumed.
    for size in set(list_fields(repeats)) & set(fit.sizes):
        size.max_sum = max(size.high.value or 0, USUAL_SIZE)
