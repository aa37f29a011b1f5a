"""Fills in what the statement leaves open, or all of it if there is none, close to the samples."""

from itertools import pairwise

from judge.guess.bounds import add_bound, make_distinct, make_sorted
from judge.guess.expressions import Expression, Relation
from judge.guess.model import Guess, Variable
from judge.guess.promises import make_permutation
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
        if sum(abs(step) != 1 for step in steps) < 1 or len(steps) < _MIN_EVIDENCE - 1:
            continue
        if variable.field.count and make_permutation(guess, variable):
            continue
        is_ordered = sum(map(bool, steps)) >= _MIN_EVIDENCE and any(
            make_sorted(variable, order) for order in (UP, DOWN)
        )
        if is_ordered:
            make_distinct(variable)


def add_subsets(guess: Guess) -> None:
    """A row that gives its own length, and then values up to n, chooses among n things."""
    for variable in guess:
        count = variable.field.count
        is_own_count = (
            count
            and variable.path
            and variable.path[-1] in guess.loops
            and any(count.fields == (one.field,) for one in guess if one.rows is variable.path[-1])
        )
        if is_own_count and variable.is_integer and any(high.terms for high in variable.highs):
            make_distinct(variable)


def add_default_bounds(guess: Guess, has_statement: bool) -> None:
    """A value that a statement does not bound is a code or an index as a rule, and stays small."""
    for variable in guess:
        if variable.length or variable.choices:
            continue
        values = [len(one) if variable.is_word else one for one in variable.list_values()]
        least, most = min(values), max(values)
        is_open = not variable.highs
        if is_open:
            variable.is_from_samples = True
            if variable.is_integer and (variable not in guess.sizes or variable.path):
                _keep_relations(guess, variable)
            is_few = most <= _MAX_CODE and len(values) > _MAX_CODE
            is_code = variable.is_listed and variable.is_integer and (has_statement or is_few)
            is_tied = (variable.highs and not has_statement) or variable in guess.sizes
            maximum = most if is_code and not is_tied else max(most, -least, _MIN_MAXIMUM)
            variable.highs.append(Expression(maximum))
        if not variable.lows:
            variable.lows.append(Expression(min(least, 1) if least >= 0 else min(least, -most)))


def _counts_own_rows(variable: Variable, size: Variable) -> bool:
    """A query is about the n items, and not about the q queries."""
    loops = (loop.count for loop in variable.path if isinstance(loop, Repeat))
    counts = (count for count in (*loops, variable.field.count) if isinstance(count, Term))
    return any(size.field in count.fields for count in counts)


def _keep_relations(guess: Guess, variable: Variable) -> None:
    """Keeps k <= n and l <= r where the samples do. That loses few bugs, and spares many inputs."""
    visible = guess.find_visible(variable).values()
    earlier = [one for one in visible if one is not variable and one.is_integer]
    limits = [one for one in earlier if not (one.is_listed or guess.counts_cases(one))]
    if variable in guess.sizes:  # a row may list some of n things
        limits = [one for one in limits if len(one.path) < len(variable.path)]
    operator = "<" if 0 in variable.list_values() else "<="
    for limit in sorted(
        limits, key=lambda one: (one not in guess.sizes, _counts_own_rows(variable, one))
    ):
        if any(
            add_bound(guess, variable, Relation(variable.quantity, sign, limit.quantity))
            for sign in (operator, "<=")
        ):
            break
    before = earlier[-1] if earlier else None
    is_pair = (
        before and before.tokens[0].line == variable.tokens[0].line and not variable.field.count
    )
    if before and is_pair and before not in guess.sizes and before.is_from_samples:
        lows = list(variable.lows)
        if add_bound(guess, variable, Relation(before.quantity, "<=", variable.quantity)):
            variable.lows += lows
