"""Gives the variables the bounds that the statement's formulas and phrases state."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import product

from judge.guess.expressions import Call, Expression, Relation, call
from judge.guess.model import POSITION, Guess, Variable
from judge.guess.ranges import Range, estimate, simplify, solve_for
from judge.guess.statement.formulas import UNNAMED, split_name
from judge.guess.statement.reading import ParsedStatement, Sentence
from judge.guess.statement.sections import Section
from judge.inputs.probe.limits import DOWN, UP

_SUM = r"\bsum\b|\btotal\b|\bcombined\b|сумм|\bобщ(ее|ая)"
_CASES = (
    r"number of (test ?cases|tests|cases)|(tests|cases) does|(количество|число) (тестов|наборов)"
)
_CONDITION = r"\b(if|when|possible|may|can|means?)\b|\bесли\b|\bпри\b|означа"
_LENGTH = r"length|\blong|characters|letters|длин|символ|букв|знак"
_PLACES = r"after the (decimal )?point|decimal (places|digits)|decimals|после (десятичной )?(точки|запятой)"
_MAX_PLACES = 20
_IN_BRACKETS = r"\([¤,; ]+\)"
_INDICES = {"i", "j", "k"}
_MAX_BOUNDS = 4


def add_relation(guess: Guess, relation: Relation) -> bool:
    """Adopts it for each variable that is the last of its names, if the samples keep it there."""
    is_adopted = False
    for variable in guess:
        visible = guess.find_visible(variable)
        known = {*visible, POSITION} if variable.is_listed else set(visible)
        if variable.name in relation.names and known.issuperset(relation.names):
            is_adopted |= add_bound(guess, variable, relation)
    return is_adopted


def add_bound(guess: Guess, variable: Variable, relation: Relation) -> bool:
    """The variable is the last of the relation's names. Returns False if a sample breaks it."""
    words = {name for name, one in guess.find_visible(variable).items() if one.is_word}

    def measure(term: str | Call) -> Expression | None:
        is_length = isinstance(term, Call) and term.operation == "abs"
        if isinstance(term, Call) and is_length and term.arguments[0].name in words:
            return call("len", *term.arguments)
        return None

    relation = relation.map(lambda side: side.substitute(measure))
    if not guess.is_kept(variable, relation) or _may_explode(guess, relation):
        return False
    step = 10 ** -variable.places[1] if variable.places else 1
    for part in simplify(relation):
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


def add_formulas(guess: Guess, statement: ParsedStatement) -> None:
    """The story's relations are about all sorts of things, so those that do not fit are left."""
    for sentence in statement.sentences:
        is_conditional = sentence.says(_CONDITION)
        for relation in sentence.relations:
            is_equation = relation.operator == "=="
            if UNNAMED in relation.names or (is_equation and not _states_equations(sentence)):
                continue
            if not sentence.is_about_input:
                if sentence.section is Section.STORY and sentence.says(_IN_BRACKETS):
                    add_relation(guess, relation)
            elif not (_add_formula(guess, relation) or (is_conditional and is_equation)):
                guess.doubts.append(sentence.text)


def add_phrases(guess: Guess, statement: ParsedStatement) -> None:
    """Adopts the bounds that are given in words, which do not name what they bound."""
    unbounded = {
        UP: [one for one in guess if not (one.highs or one.length)],
        DOWN: [one for one in guess if not (one.lows or one.length)],
    }
    for sentence in statement.list_about_input():
        for relation in sentence.relations:
            if not (solved := solve_for(UNNAMED, relation)):
                continue
            direction, bound = solved
            is_uncounted = not any(guess.is_first_count(variable) for variable in guess)
            if sentence.says(_PLACES) and bound.constant < _MAX_PLACES:
                continue  # a real number has as many as it has in the samples
            if is_uncounted and sentence.says(_CASES) and direction == UP and not bound.terms:
                guess.max_cases = bound.constant
            elif sentence.says(_SUM) and direction == UP:
                _add_sums(guess, sentence, bound)
            elif not _add_phrase(guess, sentence, relation, unbounded[direction]):
                guess.doubts.append(sentence.text)


def leave_room(guess: Guess) -> None:
    """Given l < r <= n, bounds l by n - 1, so that a value is always left for r."""
    for variable in reversed(list(guess)):
        items = guess.count_items(variable) if variable.is_distinct else None
        for low, high in product(variable.lows[:_MAX_BOUNDS], variable.highs[:_MAX_BOUNDS]):
            _add_consequence(guess, Relation(low + items - 1 if items else low, "<=", high))
        for check in variable.checks:
            if check.left.operation == "*" and check.operator != "!=":
                for factor in check.left.arguments:  # each of them is at least 1
                    _add_consequence(guess, check._replace(left=factor))
        for term, maximum in variable.sums.items():
            _add_consequence(guess, Relation(term, "<=", maximum))


def drop_implied(guess: Guess) -> None:
    """Given k <= n <= 100, drops k <= 100."""
    ranges: dict[str | Call, Range] = {}
    for variable in guess:
        variable.highs = _keep_tightest(variable.highs, UP, ranges)
        variable.lows = _keep_tightest(variable.lows, DOWN, ranges)
        ranges[variable.term] = Range(
            max((estimate(low, ranges).low for low in variable.lows), default=-math.inf),
            min((estimate(high, ranges).high for high in variable.highs), default=math.inf),
        )
        variable.checks = [
            check
            for check in variable.checks
            if check.operator != "<=" or estimate(check.left - check.right, ranges).high > 0
        ]
    for variable in guess:
        variable.highs = _drop_inherited(guess, variable, variable.highs, UP)
        variable.lows = _drop_inherited(guess, variable, variable.lows, DOWN)


def _keep_tightest(
    bounds: list[Expression], direction: int, ranges: dict[str | Call, Range]
) -> list[Expression]:
    kept = list(bounds)
    for bound in bounds:
        others = (other for other in kept if other is not bound)
        if any(estimate((bound - other) * direction, ranges).low >= 0 for other in others):
            kept.remove(bound)
    return kept


def _drop_inherited(
    guess: Guess, variable: Variable, bounds: list[Expression], direction: int
) -> list[Expression]:
    """Given l <= r <= n and x <= r, drops x <= n."""
    visible = guess.find_visible(variable)
    limiters = [visible[bound.name] for bound in bounds if bound.name in visible]
    inherited = [
        bound for one in limiters for bound in (one.highs if direction == UP else one.lows)
    ]
    return [bound for bound in bounds if bound not in inherited]


def _states_equations(sentence: Sentence) -> bool:
    """Elsewhere an equation defines something, or tells one kind of query from another."""
    is_promise = sentence.says("guarantee|гарантир") or sentence.section is Section.CONSTRAINTS
    return (is_promise or sentence.says(_IN_BRACKETS)) and not sentence.says(_CONDITION)


def _add_formula(guess: Guess, relation: Relation) -> bool:
    """Returns False if the relation is about the input, and cannot be adopted."""
    left, operator, right = relation
    indexed = [split_name(name) for name in relation.names if "_" in name]
    if indexed:
        return _add_order(guess, relation)
    if left.operation == "sum" and operator in ("<=", "<"):
        return _add_sum(guess, left.arguments[0], right - (operator == "<"))
    own = {variable.name for variable in guess}
    indices = _INDICES.intersection(relation.names) - own
    is_of_items = any((one.path or one.field.count) and one.name in relation.names for one in guess)
    if not relation.names or (indices and not is_of_items):
        return True
    return add_relation(guess, relation)


def _add_order(guess: Guess, relation: Relation) -> bool:
    """Adopts `a_i < a_i+1`, `a_1 < a_2` and `a_i != a_j`."""
    (left, left_index), (right, right_index) = map(
        split_name, (relation.left.name, relation.right.name)
    )
    variable = next((one for one in guess if one.name == left == right and one.is_listed), None)
    if not variable or relation.operator == "==":
        return False
    if relation.operator == "!=":
        return {left_index, right_index} == {"i", "j"} and make_distinct(variable)
    is_ordered = any(make_sorted(variable, order) for order in (UP, DOWN))
    return is_ordered and (relation.operator == "<=" or make_distinct(variable))


def make_distinct(variable: Variable) -> bool:
    """Like `make_sorted`, it does nothing and returns False if a sample breaks the rule."""
    is_kept = all(len(set(run)) == len(run) for run in variable.list_runs())
    variable.is_distinct |= is_kept
    return is_kept


def make_sorted(variable: Variable, order: int) -> bool:
    runs = variable.list_runs()
    is_kept = variable.is_integer and all(run == sorted(run, reverse=order == DOWN) for run in runs)
    if is_kept:
        variable.order = order
    return is_kept


def _add_sums(guess: Guess, sentence: Sentence, maximum: Expression) -> None:
    """If the sentence does not name what is added up, each size in a loop is taken for that."""
    known = {variable.name for variable in guess if variable.path or variable.field.count}
    terms = [term for _, term in sentence.expressions if known.intersection(term.names)]
    if not terms:
        repeated = [variable for variable in guess if variable.name in known]
        sized = [one for one in repeated if one in guess.sizes or (one.is_word and not one.length)]
        grids = [one for one in repeated if one.length and one.rows]
        terms = [one.quantity for one in (*sized, *grids) or repeated]
    added = [_add_sum(guess, term, maximum) for term in terms]
    if not any(added):
        guess.doubts.append(sentence.text)


def _add_sum(guess: Guess, term: Expression, maximum: Expression) -> bool:
    owners = [variable for variable in guess if variable.name in term.names]
    if not owners or not guess.find_visible(owners[-1]).keys() >= {*term.names, *maximum.names}:
        return False
    variable = owners[-1]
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


def _add_phrase(
    guess: Guess, sentence: Sentence, relation: Relation, unbounded: list[Variable]
) -> bool:
    """Applies it to all that it may be about: a bound too many only narrows the search."""
    if sentence.says(_LENGTH) and any(variable.is_word for variable in unbounded):
        unbounded = [variable for variable in unbounded if variable.is_word]
    else:
        unbounded = [variable for variable in unbounded if not variable.is_word]
    is_own = any(variable.name in sentence.names for variable in unbounded)
    is_adopted = False
    for variable in unbounded:
        if is_own and variable.is_named and variable.name not in sentence.names:
            continue
        for own in _list_readings(variable, sentence, relation):
            if guess.find_visible(variable).keys() >= set(own.names):
                is_adopted |= add_bound(guess, variable, own)
    restated = (_put_in(relation, one.quantity) for one in guess if one.name in sentence.names)
    return is_adopted or any(add_relation(guess, own) for own in restated)


def _list_readings(
    variable: Variable, sentence: Sentence, relation: Relation
) -> Iterator[Relation]:
    if variable.name in relation.names:
        return
    yield _put_in(relation, variable.quantity)
    is_absolute = sentence.says("absolute|magnitude|модул|абсолютн") and not variable.is_word
    if is_absolute and relation.left.name == UNNAMED and min(variable.list_values()) < 0:
        yield _put_in(relation, variable.quantity * -1)


def _put_in(relation: Relation, subject: Expression) -> Relation:
    return relation.map(lambda side: side.substitute({UNNAMED: subject}.get))


def _add_consequence(guess: Guess, relation: Relation) -> None:
    """What is no plain bound is left to the generator, which tries again."""
    relation = Relation(relation.left - relation.right, relation.operator, Expression())
    owners = [variable for variable in guess if variable.name in relation.names]
    if owners and POSITION not in relation.names and solve_for(owners[-1].term, relation):
        add_relation(guess, relation)


def _may_explode(guess: Guess, relation: Relation) -> bool:
    """2^n cannot be worked out unless n is known to be small."""
    terms = (*relation.left.walk(), *relation.right.walk())
    powers = (term for term in terms if isinstance(term, Call) and term.operation == "**")
    small = {
        variable.name
        for variable in guess
        if any(not high.terms and high.constant <= 100 for high in variable.highs)
    }
    return any(not small.issuperset(power.arguments[1].names) for power in powers)
