"""Edits a valid input at random, for what drawing from nothing rarely meets."""

from collections import Counter, defaultdict
from collections.abc import Callable
from random import Random

from judge.inputs.dimensions import find_counts, list_dimensions, resize
from judge.inputs.fields import Field, Read, Reading, measure, render, replace_read
from judge.inputs.numbers import clamp, draw_single
from judge.inputs.recording import Format
from judge.inputs.sizes import UNBOUNDED

_TRIES = (4, 12, 30, 80)
_MAX_VOLUME = 4000
_MIN_COUNT = 2
"""A size counts from the least value allowed, which is seldom above this."""
_MAX_TRIES_PER_EDIT = 3

Place = tuple[int, int]


def edit_at_random(format: Format, reading: Reading, size: int, rng: Random) -> Reading:
    """Walks from one valid input to the next. It grows until its counts reach `size`."""
    original, wanted, made = render(reading), rng.choice(_TRIES), 0
    edits = rng.choice((_EDITS, _EDITS, rng.sample(_EDITS, 2)))
    for turn in range(_MAX_TRIES_PER_EDIT * max(_TRIES)):
        if turn >= wanted and (made or turn >= max(_TRIES)) and render(reading) != original:
            break
        is_growing = turn % 3 == 0 and measure(reading) < _MAX_VOLUME
        edited = _grow(reading, size, rng) if is_growing else reading
        if edited is reading:
            for _ in range(rng.choice((1, 1, 2, 3))):
                edited = rng.choice(edits)(edited, rng)
        if recorded := format.record(render(edited)):
            reading, made = recorded, made + 1
    return reading


def edit_slightly(format: Format, reading: Reading, rng: Random) -> Reading:
    """Changes so little that a rule which the format does not state may well hold still."""
    left = rng.choice((1, 1, 2, 3))
    for _ in range(max(_TRIES)):
        edited = format.record(render(rng.choice(_EDITS)(reading, rng)))
        if edited and render(edited) != render(reading):
            reading, left = edited, left - 1
        if not left:
            break
    return reading


def _grow(reading: Reading, size: int, rng: Random) -> Reading:
    """Repeats one item of something that is counted. In a grid, the copy may be made blank."""
    counts = [count for count in find_counts(reading) if count.value < size + _MIN_COUNT]
    if not counts:
        return reading
    count = rng.choice(counts)
    dimensions = list(list_dimensions(reading, count))
    dimension = dimensions[0] if rng.random() < 0.6 else rng.choice(dimensions)
    at = rng.choice((0, count.value - 1, rng.randrange(count.value)))

    def repeat_one(length: int) -> list[int]:
        return sorted([*range(length), min(at, length - 1)])

    grown = resize(reading, count, dimension, repeat_one)
    if rng.random() < 0.3:
        return grown
    bigger = count._replace(value=count.value + 1, end=count.end + len(grown) - len(reading))
    return _blank_letters(grown, bigger.row, bigger.end, bigger.value, at + 1 if at else 0)


def _blank_letters(reading: Reading, start: int, end: int, length: int, at: int) -> Reading:
    """Fills the new column of each grid, and a row that was copied, with the commonest letter."""
    words = [word for row in reading for read in row if read.kind == "word" for word in read.values]
    if not (letters := Counter("".join(words))):
        return reading
    blank, rows, number = letters.most_common(1)[0][0], list(reading), Counter[Field]()
    for index in range(start, end):
        if (
            len(rows[index]) == 1
            and (read := rows[index][0]).kind == "word"
            and len(read.values[0]) == length
        ):
            word = read.values[0]
            is_new_row = number[read.field] % length == at and read.field.repeats
            number[read.field] += 1
            rows[index] = [
                read._replace(
                    values=[blank * length if is_new_row else word[:at] + blank + word[at + 1 :]]
                )
            ]
    return rows


def _choose_places(reading: Reading, rng: Random) -> list[Place]:
    """Returns the places of one field's reads. Sizes are left alone."""
    places: dict[Field, list[Place]] = defaultdict(list)
    for number, row in enumerate(reading):
        for column, read in enumerate(row):
            if read.values and not (read.field.is_size and read.kind == "int"):
                places[read.field].append((number, column))
    if not places:
        return []
    if rng.random() < 0.3:  # fields may well hold the same kind of thing
        kind = _read_at(reading, rng.choice(rng.choice(list(places.values())))).kind
        return [
            place
            for own in places.values()
            for place in own
            if _read_at(reading, place).kind == kind
        ]
    return rng.choice(list(places.values()))


def _read_at(reading: Reading, place: Place) -> Read:
    return reading[place[0]][place[1]]


def _list_items(read: Read) -> list[object]:
    return list(read.values[0]) if _is_spelled(read) else list(read.values)


def _with_items(reading: Reading, place: Place, items: list[object]) -> Reading:
    is_spelled = _is_spelled(_read_at(reading, place))
    return replace_read(reading, *place, ["".join(map(str, items))] if is_spelled else items)


def _is_spelled(read: Read) -> bool:
    return read.kind == "word" and len(read.values) == 1 and bool(read.values[0])


def _change_item(reading: Reading, rng: Random) -> Reading:
    if not (places := _choose_places(reading, rng)):
        return reading
    read = _read_at(reading, place := rng.choice(places))
    items = _list_items(read)
    at = rng.randrange(len(items))
    if read.kind == "int":
        value = read.values[at]
        low = min(value, -UNBOUNDED) if read.low is None else int(max(read.low, -(10**30)))
        high = max(value, UNBOUNDED) if read.high is None else int(min(read.high, 10**30))
        nearby = clamp(value + rng.choice((-1, 1)), low, high)
        items[at] = rng.choice((nearby, draw_single(rng, low, max(low, high), len(items))))
    elif _is_spelled(read) and rng.random() < 0.8:
        items[at] = rng.choice(read.field.alphabet or read.values[0])
    else:
        return replace_read(reading, *place, list(_read_at(reading, rng.choice(places)).values))
    return _with_items(reading, place, items)


def _move_item(reading: Reading, rng: Random) -> Reading:
    """Swaps two items, or else copies one over the other."""
    if not (places := _choose_places(reading, rng)):
        return reading
    first, second = rng.choice(places), rng.choice(places)
    items = _list_items(_read_at(reading, first))
    others = items if first == second else _list_items(_read_at(reading, second))
    at, other_at = rng.randrange(len(items)), rng.randrange(len(others))
    if rng.random() < 0.7:
        items[at], others[other_at] = others[other_at], items[at]
    else:
        items[at] = others[other_at]
    return _with_items(_with_items(reading, first, items), second, others)


def _reorder_items(reading: Reading, rng: Random) -> Reading:
    """Turns, reverses or sorts one list, or does the same to several that follow each other."""
    if not (places := _choose_places(reading, rng)):
        return reading
    start = rng.randrange(len(places))
    width = len(_list_items(_read_at(reading, places[start])))
    how = rng.choice(("left", "right", "reverse", "sort"))
    for place in rng.choice(([places[start]], places, places[start - start % width :][:width])):
        items = _list_items(_read_at(reading, place))
        by_name = {
            "left": items[1:] + items[:1],
            "right": items[-1:] + items[:-1],
            "reverse": items[::-1],
            "sort": sorted(items, key=lambda item: (len(str(item)), str(item))),
        }
        reading = _with_items(reading, place, by_name[how])
    return reading


def _move_rows(reading: Reading, rng: Random) -> Reading:
    """Swaps two rows of one kind, or two blocks of them, or else copies one over the other."""
    if not (places := _choose_places(reading, rng)):
        return reading
    width = len(_list_items(_read_at(reading, places[0])))
    height = width if len(places) % width == 0 and rng.random() < 0.5 else 1
    numbers = [number for number, _ in places]
    first, second = (numbers[rng.randrange(0, len(numbers), height) :][:height] for _ in range(2))
    rows, is_copy = list(reading), rng.random() < 0.3
    for one, other in zip(first, second, strict=True):
        rows[one], rows[other] = reading[other], reading[other if is_copy else one]
    return rows


_EDITS: list[Callable[[Reading, Random], Reading]] = [
    _change_item,
    _change_item,
    _move_item,
    _move_item,
    _reorder_items,
    _move_rows,
]
