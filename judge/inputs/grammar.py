"""The parts of an inferred format: lines, repeated blocks, and the terms that size them."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from itertools import combinations
from typing import Any, NamedTuple

from checkers.structures import GraphRules
from judge.inputs.structure import Field

GRAMMAR_FILE = "judge.grammar"
"""Where the sandbox finds a pickled grammar, or None if no grammar fits."""

_MAX_INTEGERS = 12
_FORMULAS: dict[str, Callable[..., int]] = {
    "0": lambda: 0,
    "{0}": lambda n: n,
    "-{0}": lambda n: -n,
    "2 * {0}": lambda n: 2 * n,
    "{0} * ({0} - 1) // 2": lambda n: n * (n - 1) // 2,
    "{0} * {1}": lambda n, m: n * m,
    "{0} + {1}": lambda n, m: n + m,
}


class Limit(NamedTuple):
    """A number, or a term, or the tighter of both."""

    value: float | None = None
    term: Term | None = None

    def evaluate(self, scope: Scope, tighter: Callable[[float, float], float]) -> Any:
        """A term about the row before has no value in the first row."""
        term_value = self.term.evaluate(scope) if self.term else None
        if term_value is None:
            return self.value
        return term_value if self.value is None else tighter(term_value, self.value)


class TextLimits(NamedTuple):
    words: int
    letters: int | None


@dataclass(eq=False)
class GrammarField(Field):
    """One token, or `count` of them, or with `is_text` a whole line with its spaces.

    The other attributes are its constraints, which are found once a grammar has been chosen.
    """

    count: Term | None = None
    is_text: bool = False
    pattern: str = ""
    """The regular expression of a word. A number has none."""
    length: Term | None = None
    """How often the pattern is repeated, where an earlier integer says so."""
    text_limits: TextLimits | None = None
    """With these, a text is words between single spaces, and the pattern is that of one word."""
    low: Limit = dataclasses.field(default_factory=Limit)
    high: Limit = dataclasses.field(default_factory=Limit)
    places: tuple[int, int] | None = None
    """For a real number, the fewest and the most digits after the point."""
    is_distinct: bool = False
    order: int = 0
    """1 if its items must rise, and -1 if they must fall."""
    max_sum: float | None = None
    """The bound on its sum over all test cases."""

    @property
    def follows_index(self) -> bool:
        return any(limit.term and INDEX in limit.term.fields for limit in (self.low, self.high))

    def evaluate_bounds(self, scope: Scope) -> tuple[Any, Any]:
        return self.low.evaluate(scope, max), self.high.evaluate(scope, min)


class _Index(GrammarField):
    def __reduce__(self) -> str:
        return "INDEX"  # a grammar is pickled on its way to the sandbox, and there is only one


Scope = Mapping[GrammarField, int]

INDEX = _Index()
"""Stands for the number of the current row or item, counted from 1."""


@dataclass(frozen=True)
class Term:
    """An expression in earlier integers, such as n - 1."""

    formula: str
    fields: tuple[GrammarField, ...] = ()
    offset: int = 0

    @property
    def cost(self) -> float:
        return 0.7 * abs(self.offset) + (0 if self.formula == "{0}" else 1.2) if self.fields else 4

    def evaluate(self, scope: Scope) -> int | None:
        if any(field not in scope for field in self.fields):
            return None
        return _FORMULAS[self.formula](*(scope[field] for field in self.fields)) + self.offset

    def shift(self, step: int) -> Term:
        return Term(self.formula, self.fields, self.offset + step)


@dataclass(frozen=True)
class Line:
    fields: tuple[GrammarField, ...]


@dataclass(frozen=True)
class Choice:
    """A line whose first word chooses the form of the rest."""

    key: GrammarField
    forms: Mapping[str, Line]


class Until(Enum):
    END = auto()
    ZEROS = auto()
    """A last line of zeros, which stands where a block's first line would."""


class Graph(NamedTuple):
    vertices: GrammarField
    rules: GraphRules


class RowRules(NamedTuple):
    key: tuple[GrammarField, ...] = ()
    """No two rows are the same in these fields."""
    is_unordered: bool = False
    """Whether that holds even if the values change places, as the ends of an edge may."""
    unequal: tuple[GrammarField, ...] = ()
    """These two differ in every row."""

    def make_key(self, row: Mapping[GrammarField, object]) -> object:
        values = [row[field] for field in self.key]
        return frozenset(values) if self.is_unordered else tuple(values)

    def allows(self, row: Mapping[GrammarField, object], keys: Container[object]) -> bool:
        """`keys` are those of the rows before it."""
        has_equal_fields = len({row[field] for field in self.unequal}) == 1
        return not (has_equal_fields or (self.key and self.make_key(row) in keys))


@dataclass(eq=False)
class Repeat:
    count: Term | Until
    body: Grammar
    end: GrammarField = dataclasses.field(default_factory=GrammarField)
    """What is read to find the end, if nothing counts: the zeros after the first, or nothing."""
    graph: Graph | None = None
    """The graph whose edges its rows are."""
    rules: RowRules = dataclasses.field(default_factory=RowRules)

    @property
    def row(self) -> Line | None:
        """The body, if it is one plain line."""
        first, *others = self.body
        return first if isinstance(first, Line) and not others else None


Node = Line | Choice | Repeat
Grammar = tuple[Node, ...]


def constant(value: int) -> Term:
    return Term("0", offset=value)


def list_terms(fields: Iterable[GrammarField]) -> Sequence[Term]:
    """Returns the usual expressions in the first few of these fields, the simplest first."""
    return _build_terms(tuple(fields)[:_MAX_INTEGERS])


@lru_cache(maxsize=256)
def _build_terms(fields: tuple[GrammarField, ...]) -> Sequence[Term]:
    terms = [Term("{0}", (field,), offset) for field in fields for offset in (0, -1, 1)]
    terms += [Term("2 * {0}", (field,), offset) for field in fields for offset in (0, -1)]
    terms += [Term("{0} * ({0} - 1) // 2", (field,)) for field in fields]
    for formula in ("{0} * {1}", "{0} + {1}"):
        terms += [Term(formula, pair) for pair in combinations(fields[:4], 2)]
    return sorted(terms, key=lambda term: term.cost)


def walk(grammar: Iterable[Node]) -> Iterator[Node]:
    for node in grammar:
        yield node
        if isinstance(node, Repeat):
            yield from walk(node.body)
        elif isinstance(node, Choice):
            yield from node.forms.values()


def list_fields(grammar: Grammar) -> list[GrammarField]:
    return [field for node in walk(grammar) if isinstance(node, Line) for field in node.fields]


def list_counts(grammar: Grammar) -> list[Term]:
    """Returns the terms that count rows or items."""
    counts = [node.count for node in walk(grammar) if isinstance(node, Repeat)]
    items = [field.count for field in list_fields(grammar)]
    return [count for count in (*counts, *items) if isinstance(count, Term)]


def measure_cost(node: Node) -> float:
    """Says how much there is to describe. Of two grammars that fit, the cheaper is the likelier."""
    if isinstance(node, Choice):
        return 2.5 + max(map(measure_cost, node.forms.values()))
    if isinstance(node, Repeat):
        cost = 1 + node.count.cost if isinstance(node.count, Term) else 7
        return cost + sum(map(measure_cost, node.body))
    counts = sum(0.5 + field.count.cost for field in node.fields if field.count)
    return 1 + counts + sum(6 if field.is_text else 1 for field in node.fields)
