"""Matches a layout's fields with the statement's names, and scores how well they agree."""

import math
import re
from collections.abc import Sequence
from functools import cache
from itertools import chain, count

from judge.guess import wording
from judge.guess.expressions import call, named
from judge.guess.model import Guess, Variable
from judge.guess.ranges import Range, Ranges
from judge.guess.statement.formulas import NAME, split_name
from judge.guess.statement.parsed import Mention, ParsedStatement
from judge.inputs.grammar import Choice, walk

_FOR_A_NAME, _FOR_BOUNDS, _FOR_A_SHAPE, _FOR_A_FORM = 1.0, 2.0, 1.5, 3.0
_MAX_NAMES = 40


def name_variables(guess: Guess, statement: ParsedStatement, ranges: Ranges) -> None:
    """Names come in the statement in the order of their values in the input."""
    for choice in (node for node in walk(guess.grammar) if isinstance(node, Choice)):
        _name_forms(guess, statement, choice)
    taken = {one.name for one in guess} - {
        one.name for one in statement.mentions.values() if one.count
    }
    mentions = [statement.mentions[name] for name in statement.order if name not in taken]
    variables = [variable for variable in guess if not variable.name]
    score, pairs = _align(variables, mentions[:_MAX_NAMES], ranges)
    guess.score += score
    for variable, mention in pairs:
        variable.name, variable.is_named = mention.name, True
        variable.first_position = mention.first_index
        is_string = mention.is_word or call("abs", named(mention.name)).lone_term in ranges
        variable.is_word |= _may_be_digits(variable, mention, ranges) and is_string
    _find_unnamed_digits(guess, statement)
    if pairs:
        guess.score -= _FOR_A_NAME / 2 * (len(variables) - len(pairs))
    _name_the_rest(guess, statement)


def _name_forms(guess: Guess, statement: ParsedStatement, choice: Choice) -> None:
    """Nothing is named unless the statement shows every kind of query."""
    forms = {key: form for key, form in choice.forms.items() if form.fields}
    shown = {key: _find_form(statement, key, len(form.fields)) for key, form in forms.items()}
    if not all(shown.values()):
        return
    for key, form in forms.items():
        for field, name in zip(form.fields, shown[key], strict=True):
            guess.variables[field].name, guess.variables[field].is_named = name, True
        guess.score += _FOR_A_FORM + (_FOR_A_NAME + _FOR_BOUNDS) * len(form.fields)


def _find_form(statement: ParsedStatement, key: str, width: int) -> list[str]:
    """Returns the names in a query as statements show it, such as `1 l r x`."""
    name = rf"'?[ *(,]{{0,2}}\b(?=[A-Za-z]{{1,3}}(?![A-Za-z]))({NAME})"
    pattern = rf"(?<![\w^{{-]){re.escape(key)}{name * width}(?!,?[ *][A-Za-z][ '*_)])"
    for sentence in sorted(statement.sentences, key=lambda one: not one.is_about_input):
        for found in re.finditer(pattern, sentence.text):
            names = [split_name(name)[0] for name in found.groups()]
            if all(name in statement.mentions or len(name) == 1 for name in names):
                return names
    return []


def _align(
    variables: Sequence[Variable], mentions: Sequence[Mention], ranges: Ranges
) -> tuple[float, tuple[tuple[Variable, Mention], ...]]:
    """Returns the best pairs that keep both orders. Any variable or name may be left over."""

    @cache
    def align_from(first: int, second: int) -> tuple[float, tuple[tuple[Variable, Mention], ...]]:
        if first == len(variables) or second == len(mentions):
            return 0, ()
        score, pairs = align_from(first + 1, second + 1)
        pair = variables[first], mentions[second]
        paired = score + _score_pair(*pair, ranges), (pair, *pairs)
        options = paired, align_from(first, second + 1), align_from(first + 1, second)
        return max(options, key=lambda option: option[0])

    return align_from(0, 0)


def _score_pair(variable: Variable, mention: Mention, ranges: Ranges) -> float:
    score = _FOR_A_NAME
    own = ranges.get(mention.name, Range())
    of_length = ranges.get(call("abs", named(mention.name)).terms[0][0])
    if variable.is_word or (mention.is_word and _may_be_digits(variable, mention, ranges)):
        if own != Range() and not (of_length or own.low == -own.high or mention.is_indexed):
            return -math.inf
        return score + (_FOR_BOUNDS if mention.is_word or own != Range() else 0)
    if own != Range() and not _may_be_digits(variable, mention, ranges):
        is_inside = all(
            min(own.low, 0) - 1 < value < own.high + 1 for value in variable.list_values()
        )
        score += _FOR_BOUNDS if is_inside else -math.inf
    is_repeated = bool(variable.field.count or variable.path)
    if mention.is_indexed:
        return score + (_FOR_A_SHAPE if is_repeated else -2 * _FOR_A_SHAPE)
    return score - (_FOR_A_SHAPE if variable.field.count else 0)


def _may_be_digits(variable: Variable, mention: Mention, ranges: Ranges) -> bool:
    """Tells whether what looks like a number may be a string, as `s` is in `1 <= |s| <= 100`."""
    of_length = ranges.get(call("abs", named(mention.name)).terms[0][0], Range())
    is_string = mention.is_word or of_length.low > 0
    return (
        is_string
        and not variable.is_size
        and all(token.text.isdigit() for token in variable.tokens)
    )


def _find_unnamed_digits(guess: Guess, statement: ParsedStatement) -> None:
    """Where the input is said to have a string and seems to have none, digits are that string."""
    has_string = any(one.says(wording.A_STRING) for one in statement.list_about_input())
    unnamed = [one for one in guess if not (one.name or one.is_size)]
    if has_string and unnamed and not any(variable.is_word for variable in guess):
        unnamed[-1].is_word = all(token.text.isdigit() for token in unnamed[-1].tokens)


def _name_the_rest(guess: Guess, statement: ParsedStatement) -> None:
    taken = {*statement.mentions, *(variable.name for variable in guess)}
    for variable in (variable for variable in guess if not variable.name):
        if variable.is_size:
            usual = "tnmq" if guess.counts_cases(variable) else "nmqk"
        elif variable.is_word:
            usual = "swp"
        elif variable.field.count:
            usual = "abcd"
        elif variable.rows:
            usual = "xyzw"
        else:
            has_grid = any(other.is_word and other.rows for other in guess)
            usual = "nmk" if has_grid else "nkxyz"
        numbered = (f"{usual[0]}{number}" for number in count(2))
        variable.name = next(name for name in chain(usual, numbered) if name not in taken)
        taken.add(variable.name)
