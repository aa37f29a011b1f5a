"""Finds out whether rows must differ, as points and names often must."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from judge.inputs.grammar import GrammarField, Repeat, RowRules, Term
from judge.inputs.infer.oracle import Oracle
from judge.inputs.infer.parsing import Token, split_runs
from judge.inputs.infer.selection import GrammarFit

Row = dict[GrammarField, Token]


def find_row_rules(fit: GrammarFit, repeat: Repeat, oracle: Oracle) -> RowRules:
    """Returns those that the known inputs keep, and that the validator does not let us break."""
    rules = RowRules()
    fields = repeat.row.fields if repeat.row and isinstance(repeat.count, Term) else ()
    if not fields or any(field.count or field.length for field in fields):
        return rules
    columns = [split_runs(fit.list_tokens(field)) for field in fields]
    runs = [
        [dict(zip(fields, row, strict=True)) for row in zip(*run, strict=True)]
        for run in zip(*columns, strict=True)
    ]
    first, *others = max(runs, key=lambda run: min(len(run), 2))

    def is_rule(stricter: RowRules, edits: dict[Token, str]) -> bool:
        return all(_keeps(stricter, run) for run in runs) and bool(oracle.ask_edited(edits))

    def copy(sources: Sequence[GrammarField], targets: Sequence[GrammarField]) -> dict[Token, str]:
        pairs = zip(sources, targets, strict=True)
        return {others[0][target]: first[source].text for source, target in pairs}

    for left, right in pairwise(fields):
        stricter = rules._replace(unequal=(left, right))
        if _are_alike(left, right) and is_rule(stricter, {first[right]: first[left].text}):
            rules = stricter
            break
    if not (others and is_rule(rules._replace(key=fields), copy(fields, fields))):
        return rules
    key = next(own for own in _list_keys(fields) if is_rule(RowRules(own), copy(own, own)))
    unordered = rules._replace(key=key, is_unordered=True)
    if key == rules.unequal and is_rule(unordered, copy(key, key[::-1])):
        return unordered
    return rules._replace(key=key)


def _list_keys(fields: tuple[GrammarField, ...]) -> Iterator[tuple[GrammarField, ...]]:
    """One field may be refused alone only because it no longer fits the rest of its row."""
    for length in range(1, len(fields)):
        is_tied = _are_alike(fields[0], fields[1]) or fields[1].low.term or fields[1].high.term
        if length > 1 or not is_tied:
            yield fields[:length]
    yield fields


def _are_alike(left: GrammarField, right: GrammarField) -> bool:
    return (left.pattern, left.low, left.high) == (right.pattern, right.low, right.high)


def _keeps(rules: RowRules, run: list[Row]) -> bool:
    keys: set[object] = set()
    for row in run:
        texts = {field: token.text for field, token in row.items()}
        if not rules.allows(texts, keys):
            return False
        keys.add(rules.make_key(texts))
    return True
