"""Fills in what the statement leaves open, or all of it if there is none, close to the samples."""

from itertools import pairwise

from judge.guess.expressions import Expression, Relation
from judge.guess.model import Guess, Variable
from judge.guess.rules import add_bound, make_distinct, make_permutation, make_sorted
from judge.inputs.grammar import Repeat, Term
from judge.inputs.probe.limits import DOWN, UP

_MIN_MAXIMUM = 10
"""Hardly any problem allows less, unless a value is one of a few codes."""
_MAX_CODE = 2
_MIN_EVIDENCE = 4
"""Fewer items than this are often in order, or a permutation, by chance."""


def add_patterns(guess: Guess) -> None:
    """With no statement, a pattern in the samples is a rule, unless chance could have made it."""
    for variable in guess:
        if not (variable.is_listed and variable.is_integer) or variable.rows in guess.graphs:
            continue
        steps = [later - one for run in variable.list_runs() for one, later in pairwise(run)]
        # People write 1 2 3 4 5 where any numbers would do.
        if all(abs(step) == 1 for step in steps) or len(steps) < _MIN_EVIDENCE - 1:
            continue
        if variable.field.count and make_permutation(guess, variable):
            continue
        has_evidence = sum(map(bool, steps)) >= _MIN_EVIDENCE
        if has_evidence and any(make_sorted(variable, order) for order in (UP, DOWN)):
            make_distinct(variable)


def add_subsets(guess: Guess) -> None:
    """A row that gives its own length, and then values up to n, chooses among n things."""
    for variable in guess:
        count = variable.field.count
        is_own_count = count and any(guess.variables[field].rows for field in count.fields)
        if is_own_count and variable.is_integer and any(high.terms for high in variable.highs):
            make_distinct(variable)


def add_default_bounds(guess: Guess) -> None:
    names_items = any(one.is_named and one.path and not one.is_size for one in guess)
    for variable in guess:
        if variable.length or variable.choices:
            continue
        values = [len(one) if variable.is_word else one for one in variable.list_values()]
        least, most = min(values), max(values)
        # What a statement does not bound is a code or an index as a rule, or has a fixed length.
        is_narrow = variable.is_listed or variable.is_word or most <= _MAX_CODE
        is_narrow &= guess.has_statement
        is_narrow &= not variable.is_size and not variable.places
        if not variable.highs:
            variable.is_from_samples = True
            if names_items and variable.path and variable.is_integer and not variable.is_named:
                guess.doubts.append(f"the statement has no name or bound for {variable.name}")
            if variable.is_integer and (not variable.is_size or variable.path):
                _keep_relations(guess, variable)
            is_code = variable.is_listed and most <= _MAX_CODE < len(values) and not variable.highs
            is_code &= not variable.is_size
            widened = max(most, -least, _MIN_MAXIMUM)
            variable.highs.append(Expression(most if is_narrow or is_code else widened))
            if (is_narrow or is_code) and set(values) == {-1, 1}:
                variable.checks.append(Relation(variable.quantity, "!=", Expression()))
            if is_narrow and variable.is_word and least == most:
                variable.lows.append(Expression(least))
        if not variable.lows:
            # Many a problem needs two items, and its solutions may do anything with one.
            usual = 2 if variable.is_size and not guess.counts_cases(variable) else 1
            variable.lows.append(Expression(min(least, usual) if least >= 0 else min(least, -most)))


def _keep_relations(guess: Guess, variable: Variable) -> None:
    """Keeps k <= n and l <= r where the samples do. That loses few bugs, and spares many inputs."""
    earlier = [one for one in guess.find_visible(variable).values() if one.is_integer][:-1]
    limits = [one for one in earlier if not (one.is_listed or guess.counts_cases(one))]
    if variable.is_size:  # a row may list some of n things
        limits = [one for one in limits if len(one.path) < len(variable.path)]
    limits.sort(key=lambda one: (_counts_own_rows(variable, one), not one.is_size))
    gaps = (1, 0) if 0 in variable.list_values() else (0,)
    for bound in (limit.quantity - gap for limit in limits for gap in gaps):
        if add_bound(guess, variable, Relation(variable.quantity, "<=", bound)):
            break
    if not earlier or variable.field.count:
        return
    before = earlier[-1]
    is_pair = before.tokens[0].line == variable.tokens[0].line and not before.is_size
    if is_pair and before.is_from_samples:
        strict, loose = (Relation(before.quantity + gap, "<=", variable.quantity) for gap in (1, 0))
        if not add_bound(guess, variable, strict):
            add_bound(guess, variable, loose)


def _counts_own_rows(variable: Variable, size: Variable) -> bool:
    """A query is about the n items, and not about the q queries."""
    counts = (loop.count for loop in variable.path if isinstance(loop, Repeat))
    return any(isinstance(count, Term) and size.field in count.fields for count in counts)
