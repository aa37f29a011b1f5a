"""Says what is special about an input: which bounds it reaches, and what shapes its fields have.

Traits are found in the text, so a test that someone else has made is described like one of ours.
"""

import math
import operator
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import Any

from judge.inputs.columns import Column
from judge.inputs.shapes import Trait
from judge.inputs.values.arithmetic import is_prime
from judge.inputs.values.collisions import make_thue_morse

_LOOKED_AT = 20_000
"""So many of a sequence's first items tell how they vary."""
_MIN_LONG = 12
"""A shorter sequence has a shape by chance."""
_MIN_WIDE = 1000
_MAX_COMPARED = 6
_MIDDLE = "in the middle of its range"


def find_traits(columns: Sequence[Column]) -> list[Trait]:
    traits = [trait for column in columns for trait in _describe_column(column)]
    singles = [one for one in columns if len(one.values) == 1 and _holds_numbers(one)]
    for first, second in combinations(singles[:_MAX_COMPARED], 2):
        (one,), (other,) = first.values, second.values
        sign = "=" if one == other else "<" if one < other else ">"
        traits.append(Trait("value", first.name, f"`{first.name}` {sign} `{second.name}`"))
    for name, edges, vertices in _list_graphs(columns):
        shapes = _describe_graph(edges, vertices)
        traits += [Trait("shape", name, f"{name} {shape}") for shape in shapes]
    return traits


def list_bounds(columns: Sequence[Column]) -> list[str]:
    """Returns the text of each `bound` trait that these fields could have."""
    return [text for column in columns for text, _ in _list_ends(column)]


def _list_ends(column: Column) -> Iterator[tuple[str, bool]]:
    if column.low is not None and column.low != -math.inf:
        yield f"`{column.name}` at its minimum", column.has_low
    if column.high is not None and column.high != math.inf:
        yield f"`{column.name}` at its maximum", column.has_high


def _holds_numbers(column: Column) -> bool:
    return not (column.vertices or isinstance(column.values[0], str))


def _describe_column(column: Column) -> Iterator[Trait]:
    name, values = column.name, column.values
    yield from (Trait("bound", name, text) for text, is_reached in _list_ends(column) if is_reached)
    if column.vertices:
        shapes = _describe_order([edge[0] for edge in values])
    elif not _holds_numbers(column):
        shapes = _describe_words(values)
    elif len(values) == 1:
        for text in _describe_single(column):
            yield Trait("middle" if text == _MIDDLE else "value", name, f"`{name}` {text}")
        return
    else:
        shapes = _describe_numbers(column)
    yield from (Trait("shape", name, f"`{name}` {shape}") for shape in shapes)


def _describe_single(column: Column) -> Iterator[str]:
    (value,), low, high = column.values, column.low, column.high
    if low is not None and high is not None and low < value < high:
        if value - low <= 2:
            yield "just above its minimum"
        elif 0.1 <= (share := (value - low) / (high - low)) <= 0.9:
            yield _MIDDLE
        else:
            yield "low in its range" if share < 0.1 else "high in its range"
    if isinstance(value, int):
        yield "odd" if value % 2 else "even"
        yield from _describe_arithmetic([value])


def _describe_numbers(column: Column) -> Iterator[str]:
    values, low, high = column.values, column.low, column.high
    least, most = min(values), max(values)
    if least == most:
        ends = {low: "all at the minimum", high: "all at the maximum"}
        yield ends.get(least, "all equal")
        return
    yield from _describe_order(values)
    yield from _describe_variety(values[:_LOOKED_AT] + values[_LOOKED_AT::97])
    if low is not None and high is not None and high - low >= _MIN_WIDE:
        if least < 0 < most:
            yield "of both signs"
        if most - least <= (high - low) / 100:
            yield "all large" if high - most < least - low else "all small"
        elif set(values[:_LOOKED_AT]) == {low, high}:
            yield "all at the two bounds"
    if isinstance(least, int) and len(values) >= _MIN_LONG:
        run = values[: most - least + 1]
        if 2 * sum(run) == (least + most) * len(run) and len(set(run)) == most - least - 1 > 1:
            yield "with the sum of a permutation"
        yield from _describe_arithmetic(values[:_MIN_LONG])
        if math.gcd(*values[:_LOOKED_AT]) > _MIN_LONG and len(set(values[:_MIN_LONG])) > 3:
            yield "all multiples of one number"


def _describe_arithmetic(values: list[int]) -> Iterator[str]:
    if max(values) > 2**53:
        yield "past 2^53"
    if max(values) < _MIN_WIDE or min(values) < 0 or max(values) > 10**23:
        return
    if all(math.isqrt(value + 1) ** 2 >= value - 1 for value in values):
        below = all(math.isqrt(value + 1) ** 2 == value + 1 for value in values)
        yield "just below a square" if below else "at or beside a square"
    if all(1 << (value + 1).bit_length() - 1 >= value - 1 for value in values):
        yield "at or beside a power of two"
    if all(map(is_prime, values)):
        yield "prime"


def _describe_order(items: Sequence[Any]) -> Iterator[str]:
    if len(items) < 3:
        return
    half = len(items) // 2
    if _rises(items):
        yield "rising"
    elif _rises(items[::-1]):
        yield "falling"
    elif len(items) < _MIN_LONG:
        return
    elif _rises(items[: half - 1]) and _rises(items[: half + 1 : -1]):
        yield "rising and then falling"
    elif _rises(items[:half:2]) and _rises(items[1:half:2]) and len(set(items[:_MIN_LONG])) > 3:
        yield "in a zigzag"


def _rises(items: Sequence[Any]) -> bool:
    return all(map(operator.le, items, items[1:]))


def _describe_variety(items: Sequence[Any]) -> Iterator[str]:
    """At least two of the items differ."""
    counts = Counter(map(str, items))  # integers may be made to collide in a dict
    commonest = max(counts.values()) / len(items)
    if len(items) < _MIN_LONG:
        yield "all distinct" if len(counts) == len(items) else "with ties"
    elif commonest >= 0.98:
        yield "nearly all equal"
    elif _is_periodic(items[:_LOOKED_AT]):
        yield "periodic"
    elif len(counts) <= 3:
        yield "of few values, mostly one" if commonest > 0.7 else "of few values"
    else:
        yield "nearly all distinct" if len(counts) >= 0.9 * len(items) else "with many ties"


def _is_periodic(items: Sequence[Any]) -> bool:
    text = items if isinstance(items, str) else "".join(chr(hash(one) % 50_021) for one in items)
    return text.find(text[: 2 * len(text) // 3], 1) > 0


def _describe_words(words: list[str]) -> Iterator[str]:
    letters = "".join(words)
    if len(words) > 1 and len(set(words)) <= max(1, len(words) // 4):
        yield "of few different words"
    if len(set(letters)) == 1:
        yield f"all {letters[0]!r}" if letters[0] in "#.01" else "all equal"
    elif letters:
        yield from _describe_order(letters)
        yield from _describe_variety(letters)
        longest = max(words, key=len)
        digits = "".join("01"[letter != longest[0]] for letter in longest[:_MIN_WIDE])
        if len(longest) >= _MIN_LONG and digits == make_thue_morse(len(digits)):
            yield "a Thue-Morse word"
        if len(words) == 1 and len(letters) > 3 and letters == letters[::-1]:
            yield "a palindrome"


def _list_graphs(columns: Sequence[Column]) -> Iterator[tuple[str, list[Any], int]]:
    """Two columns of vertices side by side are taken for edges too."""
    yield from ((f"`{one.name}`", one.values, one.vertices) for one in columns if one.vertices)
    for first, second in pairwise(columns):
        rows, high = len(first.values), first.high
        are_alike = (rows, high) == (len(second.values), second.high) and rows > 1
        if are_alike and first.low in (0, 1) and isinstance(high, int) and high <= 2 * rows:
            edges = list(zip(first.values, second.values, strict=True))
            yield f"the graph of `{first.name}` and `{second.name}`", edges, high - first.low + 1


def _describe_graph(edges: list[Any], vertices: int) -> Iterator[str]:
    neighbours = defaultdict(list)
    for edge in edges:
        neighbours[edge[0]].append(edge[1])
        neighbours[edge[1]].append(edge[0])
    depth, reached, has_many_routes = _search_breadth_first(neighbours)
    is_deep = depth >= max(3, vertices / 30)
    has_hub = max(map(len, neighbours.values())) >= max(3, vertices / 3)
    if reached < vertices:
        yield "not connected"
    if len(edges) >= vertices * (vertices - 1) / 4 > vertices:
        yield "dense"
    elif len(edges) >= vertices:
        if is_deep:
            yield "in layers" if has_many_routes else "deep, with cycles"
        else:
            yield "with cycles and a hub" if has_hub else "shallow, with cycles"
    elif has_hub:
        yield "a broom" if is_deep else "a star"
    elif max(map(len, neighbours.values())) <= 2:
        yield "a path"
    else:
        yield "a deep tree" if is_deep else "a shallow tree"
    if any(edge[0] == edge[1] for edge in edges):
        yield "with a loop"


def _search_breadth_first(neighbours: dict[int, list[int]]) -> tuple[int, int, bool]:
    """Returns the depth, the number of vertices reached, and whether nearly all of them are
    reached by two routes of equal length."""
    depths = {min(neighbours): 0}
    queue, second_routes = list(depths), 0
    for vertex in queue:
        below = depths[vertex] + 1
        for other in neighbours[vertex]:
            if other not in depths:
                depths[other] = below
                queue.append(other)
            elif depths[other] == below:
                second_routes += 1
    return depths[queue[-1]], len(queue), second_routes >= 0.95 * len(queue)
