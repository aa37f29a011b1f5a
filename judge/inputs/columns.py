"""Gathers what each field of an input holds. It builds no reading, which a large input would make
too slow."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, cast

from checkers.reader import Reader
from checkers.structures import Edge
from judge.inputs.format import Format
from judge.inputs.structure import Field


@dataclass
class Column:
    name: str = ""
    values: list[Any] = field(default_factory=list)
    """Numbers, or else words."""
    low: Any = None
    high: Any = None
    """The bounds that it had last. They may follow other values."""
    has_low: bool = False
    has_high: bool = False
    """Whether a value has been at that bound."""
    vertices: int = 0
    """If not 0, the values are the edges of a graph with so many vertices."""

    @property
    def volume(self) -> int:
        """Counts its numbers or its letters."""
        is_flat = isinstance(self.values[0], int | float)
        return len(self.values) if is_flat else sum(map(len, self.values))


def gather_columns(format: Format, text: bytes) -> list[Column]:
    """Returns them in the order in which they are first read, or none if the text is refused."""
    columns: defaultdict[object, Column] = defaultdict(Column)
    reader = Reader(text, "input", strict=True, tighter=format.tighter)
    try:
        format.read(cast(Reader, _Gatherer(reader, format, columns)))
    except Exception:  # a validator may crash on what it does not accept
        return []
    for number, column in enumerate(columns.values(), 1):
        column.name = column.name or f"field {number}"
    return [column for column in columns.values() if column.values]


class _Gatherer:
    """Stands before a plain reader, which is faster than any subclass of it can be."""

    def __init__(
        self, reader: Reader, format: Format, columns: defaultdict[object, Column]
    ) -> None:
        self._reader = reader
        self._format = format
        self._columns = columns

    def __getattr__(self, name: str) -> Any:
        return getattr(self._reader, name)

    def line(self) -> "_Gatherer":
        return _Gatherer(self._reader.line(), self._format, self._columns)

    def ints(self, count: Any, low: Any = None, high: Any = None, name: str = "") -> Any:
        values = self._reader.ints(count, low, high, name)
        return self._add(self._format.find_field(), values, low, high, name)

    def distinct(self, count: Any, low: Any = None, high: Any = None, name: str = "") -> Any:
        values = self._reader.distinct(count, low, high, name)
        return self._add(self._format.find_field(), values, low, high, name)

    def sorted(
        self, count: Any, low: Any = None, high: Any = None, name: str = "", **rules: bool
    ) -> Any:
        values = self._reader.sorted(count, low, high, name, **rules)
        return self._add(self._format.find_field(), values, low, high, name)

    def permutation(self, n: Any, name: str = "", *, first: Any = 1) -> Any:
        values = self._reader.permutation(n, name, first=first)
        return self._add(self._format.find_field(), values, first, first + n - 1, name)

    def word(self, pattern: str | None = None, name: str = "") -> str:
        word = self._reader.word(pattern, name)
        self._add(self._format.find_field(), [word], None, None, name)
        return word

    def text(self, pattern: str | None = None, name: str = "") -> str:
        text = self._reader.text(pattern, name)
        self._add(self._format.find_field(), [text], None, None, name)
        return text

    def within(self, value: Any, low: Any, high: Any, name: str = "") -> None:
        self._reader.within(value, low, high, name)
        if name:
            self._add(name, [value], low, high, name)

    def tree(self, n: Any, **rules: Any) -> list[Edge]:
        edges = self._reader.tree(n, **rules)
        return self._add_edges(self._format.find_field(), "the tree", n, edges, rules)

    def graph(self, n: Any, m: Any, **rules: Any) -> list[Edge]:
        edges = self._reader.graph(n, m, **rules)
        return self._add_edges(self._format.find_field(), "the graph", n, edges, rules)

    def float(self, low: Any = None, high: Any = None, name: str = "", places: Any = None) -> Any:
        value = self._reader.float(low, high, name, places)
        return self._add(self._format.find_field(), [value], low, high, name)[0]

    def int(self, low: Any = None, high: Any = None, name: str = "") -> Any:
        value = self._reader.int(low, high, name)
        return self._add(self._format.find_field(), [value], low, high, name)[0]

    def _add(self, key: object, values: list[Any], low: Any, high: Any, name: str) -> list[Any]:
        column = self._columns[key]
        if name in self._format.tighter:
            low, high = self._reader._source.tighten(low, high, name)
        column.values += values
        column.name, column.low, column.high = name, low, high
        column.has_low = column.has_low or low in values
        column.has_high = column.has_high or high in values
        return values

    def _add_edges(
        self, key: Field, name: str, vertices: Any, edges: list[Edge], rules: dict[str, Any]
    ) -> list[Edge]:
        """Of several test cases, the one with the most edges stands for all."""
        column = self._columns[key]
        if len(edges) > len(column.values):
            column.name, column.values, column.vertices = name, list(edges), vertices
        if weights := rules.get("weights"):
            low, high = weights
            self._add((key, "weight"), [edge[2] for edge in edges], low, high, "weight")
        return edges
