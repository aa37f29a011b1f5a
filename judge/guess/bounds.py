"""Gives the variables the bounds that the statement's formulas and phrases state."""

from collections.abc import Sequence
from functools import partial

from judge.guess import wording
from judge.guess.expressions import Call, Expression, Relation, named
from judge.guess.model import Guess, Variable
from judge.guess.ranges import solve_for
from judge.guess.rules import add_bound, add_relation, add_sum, make_distinct, make_sorted
from judge.guess.statement.formulas import UNNAMED, split_name
from judge.guess.statement.parsed import ParsedStatement, Sentence
from judge.guess.statement.sections import Section
from judge.inputs.probe.limits import DOWN, UP

_IN_BRACKETS = r"\([¤,; ]+\)"
_INDICES = {"i", "j", "k"}
_MAX_PLACES = 20


def add_formulas(guess: Guess, sentences: Sequence[Sentence]) -> None:
    """The story's relations are about all sorts of things, so those that do not fit are left."""
    for sentence in sentences:
        for relation in sentence.relations:
            is_idle = relation.operator == "==" and not _states_equations(sentence)
            if UNNAMED in relation.names or is_idle:
                continue
            if sentence.is_about_input:
                if not _add_formula(guess, relation):
                    guess.doubts.append(sentence.quotation)
            elif sentence.section is Section.STORY and sentence.says(_IN_BRACKETS):
                add_relation(guess, relation)


def add_phrases(guess: Guess, statement: ParsedStatement) -> None:
    """Adopts the bounds that are given in words, which do not name what they bound."""
    unbounded = {
        UP: [one for one in guess if not (one.highs or one.length)],
        DOWN: [one for one in guess if not (one.lows or one.length)],
    }
    is_uncounted = not any(map(guess.is_first_count, guess))
    for sentence in statement.list_about_input():
        for relation in sentence.relations:
            if not (solved := solve_for(UNNAMED, relation)):
                continue
            direction, bound = solved
            if sentence.says(wording.PLACES) and bound.constant < _MAX_PLACES:
                continue  # a real number has as many as it has in the samples
            if is_uncounted and sentence.says(wording.CASE_COUNT) and not bound.terms:
                guess.max_cases = bound.constant if direction == UP else guess.max_cases
                break  # as in "at most 100 cases, and at most 1 of them is large"
            if sentence.says(wording.SUM) and direction == UP:
                _add_sums(guess, sentence, bound)
            elif not _add_phrase(guess, sentence, relation, unbounded[direction]):
                guess.doubts.append(sentence.quotation)
        for direction, variables in unbounded.items():  # a later "n integers" is not about n
            bounded = (one for one in variables if (one.highs if direction == UP else one.lows))
            done = [one for one in bounded if one.name in sentence.names]
            unbounded[direction] = [one for one in variables if one not in done]


def _states_equations(sentence: Sentence) -> bool:
    """Elsewhere an equation defines something, or tells one kind of query from another."""
    is_marked = sentence.says(wording.GUARANTEE) or sentence.says(_IN_BRACKETS)
    is_promise = is_marked or sentence.section is Section.CONSTRAINTS
    return is_promise and not sentence.says(wording.CONDITION)


def _add_formula(guess: Guess, relation: Relation) -> bool:
    """Returns False if the relation is about the input, and cannot be adopted."""
    if any("_" in name for name in relation.names):
        return _add_order(guess, relation) or _add_first_item(guess, relation)
    relation = relation.map(lambda side: _resolve(guess, side))
    left, operator, right = relation
    if left.operation == "sum" and operator in ("<=", "<"):
        return add_sum(guess, left.arguments[0], right - (operator == "<"))
    if right.operation == "sum" and operator == "<=" and left in (Expression(0), Expression(1)):
        return True  # hardly any sum is less
    own = [variable for variable in guess if variable.name in relation.names]
    indices = _INDICES.intersection(relation.names).difference(one.name for one in own)
    if not relation.names or (indices and not any(one.path or one.field.count for one in own)):
        return True
    return add_relation(guess, relation) or _bounds_digits(own, relation)


def _resolve(guess: Guess, expression: Expression) -> Expression:
    """Puts in what stands for a name that no variable has."""
    names = {variable.name for variable in guess}

    def resolve(term: str | Call) -> Expression | None:
        if not isinstance(term, str) or term in names:
            return None
        # Two kinds of query may each bring in their own l and r.
        return (
            named(term[:-1]) if term[:-1] in names and term[-1] == "2" else guess.lengths.get(term)
        )

    return expression.substitute(resolve)


def _bounds_digits(own: list[Variable], relation: Relation) -> bool:
    """A bound on the cells of a grid of digits is kept by taking only those of the samples."""
    is_grid = len(own) == len(relation.names) == 1 and own[0].length is not None
    if is_grid and "".join(own[0].list_values()).isdigit() and relation.operator != "==":
        own[0].is_from_samples = True
        return True
    return False


def _add_order(guess: Guess, relation: Relation) -> bool:
    """Adopts `a_i < a_i+1`, `a_1 < a_2` and `a_i != a_j`."""
    left, left_index = split_name(relation.left.name)
    right, right_index = split_name(relation.right.name)
    variable = next((one for one in guess if one.name == left == right and one.is_listed), None)
    if not variable or relation.operator == "==" or variable.rows in guess.graphs:
        return False
    if relation.operator == "!=":
        return {left_index, right_index} == {"i", "j"} and make_distinct(variable)
    is_ordered = any(make_sorted(variable, order) for order in (UP, DOWN))
    return is_ordered and (relation.operator == "<=" or make_distinct(variable))


def _add_first_item(guess: Guess, relation: Relation) -> bool:
    """Adopts `a_1 = 0`, or any other comparison of an array's first item with a constant."""
    name, *others = relation.names
    for variable in guess:
        is_first = name == f"{variable.name}_{variable.first_position}"
        if is_first and variable.field.count and variable.is_integer and not others:
            is_kept = all(relation.holds({name: run[0]}) for run in variable.list_runs())
            if is_kept:
                item = {name: f"{variable.name}[0]"}
                variable.first_checks.append(relation.map(partial(Expression.rename, names=item)))
            return is_kept
    return False


def _add_sums(guess: Guess, sentence: Sentence, maximum: Expression) -> None:
    """If the sentence does not name what is added up, each size in a loop is taken for that."""
    repeated = [variable for variable in guess if variable.path or variable.field.count]
    names = {variable.name for variable in repeated}
    stated = (_resolve(guess, expression) for expression in sentence.expressions)
    terms = [term for term in stated if names.intersection(term.names)]
    if not terms:
        sized = [one for one in repeated if one.is_size or one.is_word]
        terms = [one.quantity for one in sized or repeated if one.rows or not one.length]
    added = [add_sum(guess, term, maximum) for term in terms]
    if not any(added):
        guess.doubts.append(sentence.quotation)


def _add_phrase(
    guess: Guess, sentence: Sentence, relation: Relation, unbounded: list[Variable]
) -> bool:
    """Applies it to all that it may be about: a bound too many only narrows the search."""
    is_of_words = sentence.says(wording.LENGTH) and any(one.is_word for one in unbounded)
    subjects = [one for one in unbounded if one.is_word == is_of_words]
    if own := [one for one in subjects if one.name in sentence.names]:
        lines = {one.tokens[0].line for one in own}
        subjects = own + [
            one for one in subjects if not one.is_named and one.tokens[0].line in lines
        ]
    is_adopted = False
    for variable in subjects:
        others = set(relation.names) - {UNNAMED}
        if variable.name in others or not others.issubset(guess.find_visible(variable)):
            continue
        is_adopted |= add_bound(guess, variable, _put_in(relation, variable.quantity))
        is_signed = not is_of_words and min(variable.list_values()) < 0
        if is_signed and sentence.says(wording.ABSOLUTE) and relation.left.name == UNNAMED:
            add_bound(guess, variable, _put_in(relation, variable.quantity * -1))
    restated = (_put_in(relation, one.quantity) for one in guess if one.name in sentence.names)
    return is_adopted or any(add_relation(guess, own) for own in restated)


def _put_in(relation: Relation, subject: Expression) -> Relation:
    def replace(term: str | Call) -> Expression | None:
        return subject if term == UNNAMED else None

    return relation.map(lambda side: side.substitute(replace))
