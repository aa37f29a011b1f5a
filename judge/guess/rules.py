"""Gives a variable a rule. Each function does nothing, and returns False, if a sample breaks it."""

from collections import Counter

from judge.guess.expressions import Call, Expression, Relation, call
from judge.guess.model import POSITION, Guess, Variable
from judge.guess.ranges import simplify, solve_for
from judge.inputs.probe.limits import DOWN, UP

_MAX_EXPONENT = 100


def add_relation(guess: Guess, relation: Relation) -> bool:
    """Gives it to each variable that is the last of its names to be read."""
    is_adopted = False
    for variable in guess:
        visible = guess.find_visible(variable)
        known = {*visible, POSITION} if variable.is_listed else set(visible)
        if variable.name in relation.names and known.issuperset(relation.names):
            is_adopted |= add_bound(guess, variable, relation)
    return is_adopted


def add_bound(guess: Guess, variable: Variable, relation: Relation) -> bool:
    """The variable is the last of the relation's names. What is no bound on it becomes a check."""
    words = {name for name, one in guess.find_visible(variable).items() if one.is_word}

    def measure(term: str | Call) -> Expression | None:
        if isinstance(term, Call) and term.operation == "abs" and term.arguments[0].name in words:
            return call("len", *term.arguments)
        return None

    relation = relation.map(lambda side: side.substitute(measure))
    if not guess.is_kept(variable, relation) or _may_explode(guess, relation):
        return False
    step = 10 ** -variable.places[1] if variable.places else 1
    is_plain = relation.operator != "==" or solve_for(variable.term, relation)
    for part in simplify(relation) if is_plain else [relation]:
        if solved := solve_for(variable.term, part, step):
            direction, bound = solved
            bounds = variable.highs if direction == UP else variable.lows
            if bound not in bounds:
                bounds.append(bound)
        elif variable.name not in part.names:
            add_relation(guess, part)
        elif part not in variable.checks:
            variable.checks.append(part)
    return True


def add_sum(guess: Guess, term: Expression, maximum: Expression) -> bool:
    """Bounds the total of the term over the whole input."""
    owners = [variable for variable in guess if variable.name in term.names]
    if not owners or not guess.find_visible(owners[-1]).keys() >= {*term.names, *maximum.names}:
        return False
    variable = owners[-1]
    if not (variable.path or variable.field.count):
        return False
    if variable.is_word and (term.name or term.operation == "abs"):
        term = variable.quantity
    totals: Counter[object] = Counter()
    scopes = guess.list_scopes(variable, [*term.names, *maximum.names])
    for token, values in zip(variable.tokens, scopes, strict=True):
        if not Relation(term + totals[token.example], "<=", maximum).holds(values):
            return False
        totals[token.example] += term.evaluate(values)
    known = variable.sums.get(term)
    if not known or (maximum - known).constant < 0:
        variable.sums[term] = maximum
    return True


def make_distinct(variable: Variable) -> bool:
    is_kept = all(len(set(run)) == len(run) for run in variable.list_runs())
    variable.is_distinct |= is_kept
    return is_kept


def make_sorted(variable: Variable, order: int) -> bool:
    runs = variable.list_runs()
    is_kept = variable.is_integer and all(run == sorted(run, reverse=order == DOWN) for run in runs)
    if is_kept:
        variable.order = order
    return is_kept


def make_permutation(guess: Guess, variable: Variable) -> bool:
    items, runs = guess.count_items(variable), variable.list_runs()
    if not (items and variable.is_integer) or (first := min(variable.list_values())) not in (0, 1):
        return False
    if any(sorted(run) != list(range(first, first + len(run))) for run in runs):
        return False
    add_bound(guess, variable, Relation(Expression(first), "<=", variable.quantity))
    add_bound(guess, variable, Relation(variable.quantity, "<", items + first))
    return make_distinct(variable)


def _may_explode(guess: Guess, relation: Relation) -> bool:
    """2^n cannot be worked out unless n is known to be small."""
    terms = (*relation.left.walk(), *relation.right.walk())
    powers = (term for term in terms if isinstance(term, Call) and term.operation == "**")
    small = {
        variable.name
        for variable in guess
        if any(not high.terms and high.constant <= _MAX_EXPONENT for high in variable.highs)
    }
    return any(not small.issuperset(power.arguments[1].names) for power in powers)
