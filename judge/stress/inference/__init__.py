"""Infers one of our validators from valid inputs and a validator that can only be run.

`enumeration` lists the grammars that fit the inputs, and `selection` chooses one. Then `bounds`,
`words` and `rules` ask the real validator about each part, and `source` writes the result.
"""

import re
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any

from checkers.reader import Rejected
from judge.stress.inference.bounds import find_range, guess_hidden_sizes, leave_room
from judge.stress.inference.grammar import Repeat, list_fields, walk
from judge.stress.inference.oracle import Oracle
from judge.stress.inference.parsing import NUMBER, split_lines
from judge.stress.inference.rules import find_array_rules, find_graph
from judge.stress.inference.selection import Format, select_format
from judge.stress.inference.source import Constraints, write_source
from judge.stress.inference.words import find_pattern

_STUDIED_BYTES = 5000
"""The smallest inputs are studied first. A larger one joins them if the result refuses it."""
_MAX_ROUNDS = 3
_SIGN_OF_ZERO = re.compile(r"(?<!\S)-(?=0\.0+(?!\S))")
"""Another's validator may allow -0.00, and ours never does."""


def infer_validator(known: Sequence[bytes], validate: Callable[[bytes], str]) -> str | None:
    """Returns the source of a validator that accepts the known inputs, or None if no format fits.

    `validate` returns the real validator's objection to an input, or "". The result only comes
    close to it, so an input drawn from the result must still be validated.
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
        format = select_format([split_lines(text) for text in studied], oracle)
        if not format:
            break
        source = write_source(format, _find_constraints(format, oracle))
        refused = _find_refused(source, texts)
        if refused is None:
            return source
        if refused in studied:
            break
        studied.append(refused)
    return None


def _find_constraints(format: Format, oracle: Oracle) -> Constraints:
    found = Constraints()
    for field in list_fields(format.grammar):
        tokens = format.list_tokens(field)
        if field in format.lengths or not all(NUMBER.fullmatch(token.text) for token in tokens):
            found.patterns[field] = find_pattern(tokens, format.lengths.get(field), oracle)
            continue
        found.ranges[field] = find_range(format, field, oracle, found.ranges)
        if field.count and not found.ranges[field].places:
            found.array_rules[field] = find_array_rules(tokens, oracle)
    if not oracle.gives_reasons:
        guess_hidden_sizes(format, found.ranges)
    leave_room(found.ranges, oracle)
    for node in walk(format.grammar):
        if isinstance(node, Repeat) and (graph := find_graph(format, node, found.ranges, oracle)):
            found.graphs[node] = graph
    return found


def _find_refused(source: str, texts: Sequence[str]) -> str | None:
    module: dict[str, Any] = {}
    exec(source, module)  # it is our own text, in which anything from an input is escaped
    for text in texts:
        try:
            module["validate"](text.encode())
        except Rejected:
            return text
    return None
