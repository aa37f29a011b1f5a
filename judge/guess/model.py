"""A guess: a layout that fits the samples, with a name and rules for each of its fields."""

from __future__ import annotations

import dataclasses
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple

from checkers.structures import GraphRules
from judge.guess.expressions import Call, Expression, Relation, call, named
from judge.guess.statement.formulas import find_formulas
from judge.inputs.grammar import INDEX, Choice, Grammar, GrammarField, Line, Repeat, Term, walk
from judge.inputs.infer.parsing import Token, split_runs
from judge.inputs.infer.selection import GrammarFit
from judge.inputs.probe.limits import DOWN, UP

POSITION = "i"
"""The name of an item's place in its list, unless a value has that name."""

_USUAL_MAX_CASES = 10
_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,99}|-?(0|[1-9][0-9]{0,18})\.[0-9]{1,30}")

Path = tuple[Repeat | Line, ...]
"""The loops around a place in the input, and the form of a query if it is in one."""


@dataclass(eq=False)
class Variable:
    """One field. The bounds of a word are those of its length."""

    field: GrammarField
    tokens: list[Token]
    path: Path
    is_word: bool
    is_size: bool
    """Whether it says how much data follows."""
    name: str = ""
    is_named: bool = False
    """Whether the statement gives the name."""
    first_position: int = 1
    lows: list[Expression] = dataclasses.field(default_factory=list)
    highs: list[Expression] = dataclasses.field(default_factory=list)
    checks: list[Relation] = dataclasses.field(default_factory=list)
    """Relations that are no bounds, checked as soon as this is read."""
    first_checks: list[Relation] = dataclasses.field(default_factory=list)
    """Those of an array's first item."""
    sums: dict[Expression, Expression] = dataclasses.field(default_factory=dict)
    """What is added up each time that this is read, and the maximum of the total."""
    is_distinct: bool = False
    order: int = 0
    """1 if its items rise, and -1 if they fall."""
    alphabet: str = ""
    """The inside of a regular expression's brackets."""
    alphabet_size: str = ""
    """The name of the integer that says how many of the alphabet's first letters are used."""
    choices: Sequence[str] = ()
    """The only words that it may be, if it has no alphabet."""
    length: Expression | None = None
    is_grid: bool = False
    letter_counts: dict[str, tuple[int, int | None]] = dataclasses.field(default_factory=dict)
    """The fewest and the most times that some letters stand in the word, or in its whole grid."""
    is_from_samples: bool = False
    """Whether its maximum or its alphabet is only what the samples show."""

    @property
    def quantity(self) -> Expression:
        return call("len", named(self.name)) if self.is_word else named(self.name)

    @property
    def term(self) -> str | Call:
        return self.quantity.terms[0][0]

    @property
    def places(self) -> tuple[int, int] | None:
        """The fewest and the most digits after the point, for a real number."""
        places = [len(token.text.partition(".")[2]) for token in self.tokens]
        return (min(places), max(places)) if any(places) and not self.is_word else None

    @property
    def is_integer(self) -> bool:
        return not (self.is_word or self.places)

    @property
    def rows(self) -> Repeat | None:
        """The loop of single lines in which this is a column."""
        loop = self.path[-1] if self.path else None
        return loop if isinstance(loop, Repeat) and loop.row and not self.field.count else None

    @property
    def is_listed(self) -> bool:
        return bool(self.field.count or self.rows)

    def list_values(self) -> list[Any]:
        return [self.read(token) for token in self.tokens]

    def list_runs(self) -> list[list[Any]]:
        """Returns each array or column that the samples hold."""
        return [[self.read(token) for token in run] for run in split_runs(self.tokens)]

    def read(self, token: Token) -> Any:
        return token.text if self.is_word else token.value


class GuessedGraph(NamedTuple):
    vertices: Expression
    rules: GraphRules
    is_tree: bool = False


class Guess:
    def __init__(self, fit: GrammarFit, has_statement: bool) -> None:
        self.fit = fit
        self.has_statement = has_statement
        self.grammar = fit.grammar
        self.variables: dict[GrammarField, Variable] = {}
        sizes = fit.sizes
        for field, path in _list_places(fit.grammar, ()):
            tokens = fit.list_tokens(field)
            is_word = not all(_NUMBER.fullmatch(token.text) for token in tokens)
            self.variables[field] = Variable(field, tokens, path, is_word, field in sizes)
        self.graphs: dict[Repeat, GuessedGraph] = {}
        self.keys: dict[Repeat, list[Variable]] = {}
        """No two rows of a loop are alike in all of these."""
        self.lengths: dict[str, Expression] = {}
        """The statement's names for the lengths of words, where the input does not give those."""
        self.needed_kinds: list[str] = []
        """Each list of queries has one of each of these kinds."""
        self.max_cases = max(_USUAL_MAX_CASES, *(len(one.lines) for one in fit.examples))
        """For test cases that nothing counts."""
        self.score = 0.0
        """How well the layout agrees with the statement, and how simple it is."""
        self.doubts: list[str] = []

    def __iter__(self) -> Iterator[Variable]:
        return iter(self.variables.values())

    @property
    def loops(self) -> list[Repeat]:
        return [node for node in walk(self.grammar) if isinstance(node, Repeat)]

    def is_bounded_by_samples(self, variable: Variable) -> bool:
        """Tells whether that sets it apart from others, which the statement bounds."""
        return self.has_statement and variable.is_from_samples and not variable.length

    def list_columns(self, loop: Repeat) -> list[Variable]:
        return [self.variables[field] for field in loop.row.fields] if loop.row else []

    def counts_cases(self, variable: Variable) -> bool:
        """Tells whether it counts blocks that have sizes of their own."""
        counted = (loop for loop in self.loops if loop.count == Term("{0}", (variable.field,)))
        return any(not loop.row and isinstance(loop.body[0], Line) for loop in counted)

    def is_first_count(self, variable: Variable) -> bool:
        """Tells whether it stands alone on the first line, and counts all that follows."""
        header, *rest = self.grammar
        counts = [node.count if isinstance(node, Repeat) else None for node in rest]
        return header == Line((variable.field,)) and counts == [Term("{0}", (variable.field,))]

    def express(self, term: Term) -> Expression:
        """Returns a term of the layout in the variables' names."""
        names = (self.variables[field].name for field in term.fields)
        return express_shape(term).rename(dict(zip("pq", names, strict=False)))

    def count_items(self, variable: Variable) -> Expression | None:
        """Returns the length of its array or column."""
        count = variable.field.count or (variable.rows and variable.rows.count)
        return self.express(count) if isinstance(count, Term) else None

    def is_permutation(self, variable: Variable) -> bool:
        if not (variable.is_distinct and variable.is_integer) or variable.order:
            return False
        low, high = combine(variable.lows, DOWN), combine(variable.highs, UP)
        return low in (Expression(0), Expression(1)) and high - low + 1 == self.count_items(
            variable
        )

    def find_visible(self, variable: Variable) -> dict[str, Variable]:
        """Returns it, and those read before it that have one value there.

        An earlier array counts as such for an array of the same length, item by item.
        """
        visible = {}
        for other in self:
            is_outside = variable.path[: len(other.path)] == other.path
            if is_outside and other.field.count in (None, variable.field.count):
                visible[other.name] = other
            if other is variable:
                break
        return visible

    def list_scopes(self, variable: Variable, names: Sequence[str]) -> Iterator[dict[str, Any]]:
        """Yields the values of these names, at each of the variable's tokens in the samples."""
        visible = self.find_visible(variable)
        for token in variable.tokens:
            position = token.scope.get(INDEX, 1) - 1
            values = {POSITION: position + variable.first_position} if variable.is_listed else {}
            for other in (visible[name] for name in names if name in visible):
                tokens = token.example.tokens[other.field]
                end = bisect_right(tokens, token.line, key=attrgetter("line"))
                back = tokens[end - 1].scope[INDEX] - position if other.field.count else 1
                values[other.name] = other.read(tokens[end - back])
            yield values

    def is_kept(self, variable: Variable, relation: Relation) -> bool:
        """Tells whether the relation holds in the samples, wherever the variable is read."""
        return all(map(relation.holds, self.list_scopes(variable, relation.names)))


def combine(bounds: Sequence[Expression], direction: int) -> Expression:
    """Returns the tightest of some minimums or maximums."""
    ordered = sorted(bounds, key=lambda bound: not bound.terms)
    return call("min" if direction == UP else "max", *ordered) if len(bounds) > 1 else bounds[0]


def express_shape(term: Term) -> Expression:
    """Returns the term in the names p and q."""
    return _parse_formula(term.formula) + term.offset


@cache
def _parse_formula(formula: str) -> Expression:
    (parsed,) = find_formulas(formula.format("p", "q").replace("//", "/"), ())
    return parsed.lists[0][0]


def _list_places(grammar: Grammar, path: Path) -> Iterator[tuple[GrammarField, Path]]:
    for node in grammar:
        if isinstance(node, Repeat):
            yield from _list_places(node.body, (*path, node))
        elif isinstance(node, Choice):
            for form in node.forms.values():
                yield from _list_places((form,), (*path, form))
        else:
            yield from ((field, path) for field in node.fields)
