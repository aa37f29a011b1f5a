"""Mutates a valid input at random, for what generating from nothing rarely meets."""

from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import chain
from random import Random
from typing import Any

from judge.inputs.dimensions import find_counts, list_dimensions, resize
from judge.inputs.format import Format
from judge.inputs.structure import (
    Field,
    Place,
    Read,
    Reading,
    list_places,
    list_reads,
    measure,
    render,
    replace_read,
)
from judge.inputs.values.numbers import UNBOUNDED, clamp, generate_single

Mutation = Callable[[Reading, list[Place], Random], Reading]

_TRIES = (4, 12, 30, 80)
_MAX_VOLUME = 4000
_MIN_COUNT = 2
"""A size counts from the least value allowed, which is seldom above this."""
_MAX_TRIES_PER_MUTATION = 3


def mutate(format: Format, reading: Reading, size: int, rng: Random) -> Reading:
    """Walks from one valid input to the next. It grows until its counts reach `size`."""
    original, wanted = render(reading), rng.choice(_TRIES)
    mutations = rng.choice((_MUTATIONS, _MUTATIONS, rng.sample(_MUTATIONS, 2)))
    for turn in range(_MAX_TRIES_PER_MUTATION * max(_TRIES)):
        if turn >= wanted and render(reading) != original:
            break
        is_growing = turn % 3 == 0 and measure(reading) < _MAX_VOLUME
        mutated = _grow(reading, size, rng) if is_growing else reading
        if mutated is reading:
            for _ in range(rng.choice((1, 1, 2, 3))):
                mutated = _mutate_once(mutated, mutations, rng)
        reading = format.record(render(mutated)) or reading
    return reading


def mutate_slightly(format: Format, reading: Reading, rng: Random) -> Reading:
    """Changes so little that a rule which the format does not state may well hold still."""
    left = rng.choice((1, 1, 2, 3))
    for _ in range(max(_TRIES)):
        mutated = format.record(render(_mutate_once(reading, _MUTATIONS, rng)))
        if mutated and render(mutated) != render(reading):
            reading, left = mutated, left - 1
        if not left:
            break
    return reading


def edit(format: Format, reading: Reading, rng: Random) -> Reading:
    """Takes one step of a search: it adds an item, or else changes a few."""
    if rng.random() < 0.2 and (grown := format.record(render(_grow(reading, _MAX_VOLUME, rng)))):
        return grown
    return mutate_slightly(format, reading, rng)


def _mutate_once(reading: Reading, mutations: list[Mutation], rng: Random) -> Reading:
    mutation = rng.choice(mutations)
    places = _choose_places(reading, rng)
    return mutation(reading, places, rng) if places else reading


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
    rows = range(count.row, count.follow(reading, grown).end)
    return _blank_letters(grown, rows, length=count.value + 1, at=at + 1 if at else 0)


def _blank_letters(reading: Reading, rows: range, length: int, at: int) -> Reading:
    """Fills the new column of each grid, and a row that was copied, with the commonest letter."""
    words = [word for read in list_reads(reading) if read.kind == "word" for word in read.values]
    if not (letters := Counter("".join(words))):
        return reading
    blank, _ = letters.most_common(1)[0]
    blanked, rows_seen = list(reading), Counter[Field]()
    for number in rows:
        match reading[number]:
            case [read] if read.is_lone_word and len(read.items) == length:
                items = list(read.items)
                items[at] = blank
                if read.field.repeats and rows_seen[read.field] % length == at:
                    items = [blank] * length
                rows_seen[read.field] += 1
                blanked[number] = [read.with_items(items)]
    return blanked


def _choose_places(reading: Reading, rng: Random) -> list[Place]:
    """Returns the places of one field's reads. Counts are left alone."""
    by_field: dict[Field, list[Place]] = defaultdict(list)
    for place, read in list_places(reading):
        if read.items and not read.is_count:
            by_field[read.field].append(place)
    if not by_field:
        return []
    fields = list(by_field.values())
    if rng.random() < 0.3:  # fields may well hold the same kind of thing
        kind = _read_at(reading, rng.choice(rng.choice(fields))).kind
        return [place for place in chain(*fields) if _read_at(reading, place).kind == kind]
    return rng.choice(fields)


def _read_at(reading: Reading, place: Place) -> Read:
    row, column = place
    return reading[row][column]


def _with_items(reading: Reading, place: Place, items: list[Any]) -> Reading:
    return replace_read(reading, place, _read_at(reading, place).with_items(items))


def _change_item(reading: Reading, places: list[Place], rng: Random) -> Reading:
    place = rng.choice(places)
    read = _read_at(reading, place)
    items = list(read.items)
    at = rng.randrange(len(items))
    if read.kind == "int":
        value = read.values[at]
        low = min(value, -UNBOUNDED) if read.low is None else int(max(read.low, -(10**30)))
        high = max(value, UNBOUNDED) if read.high is None else int(min(read.high, 10**30))
        nearby = clamp(value + rng.choice((-1, 1)), low, high)
        items[at] = rng.choice((nearby, generate_single(rng, low, max(low, high), len(items))))
    elif read.is_lone_word and rng.random() < 0.8:
        items[at] = rng.choice(read.field.alphabet or read.values[0])
    else:
        other = _read_at(reading, rng.choice(places))
        return replace_read(reading, place, read._replace(values=other.values))
    return _with_items(reading, place, items)


def _move_item(reading: Reading, places: list[Place], rng: Random) -> Reading:
    """Swaps two items, or else copies one over the other."""
    first, second = rng.choice(places), rng.choice(places)
    items = list(_read_at(reading, first).items)
    others = items if first == second else list(_read_at(reading, second).items)
    at, other_at = rng.randrange(len(items)), rng.randrange(len(others))
    if rng.random() < 0.7:
        items[at], others[other_at] = others[other_at], items[at]
    else:
        items[at] = others[other_at]
    return _with_items(_with_items(reading, first, items), second, others)


def _reorder_items(reading: Reading, places: list[Place], rng: Random) -> Reading:
    """Turns, reverses or sorts one list, or does the same to several that follow each other."""
    start = rng.randrange(len(places))
    width = len(_read_at(reading, places[start]).items)
    how = rng.choice(("left", "right", "reverse", "sort"))
    block_start = start - start % width
    block = places[block_start : block_start + width]
    for place in rng.choice(([places[start]], places, block)):
        items = list(_read_at(reading, place).items)
        by_name = {
            "left": items[1:] + items[:1],
            "right": items[-1:] + items[:-1],
            "reverse": items[::-1],
            "sort": sorted(items, key=lambda item: (len(str(item)), str(item))),
        }
        reading = _with_items(reading, place, by_name[how])
    return reading


def _move_rows(reading: Reading, places: list[Place], rng: Random) -> Reading:
    """Swaps two rows of one kind, or two blocks of them, or else copies one over the other."""
    width = len(_read_at(reading, places[0]).items)
    height = width if len(places) % width == 0 and rng.random() < 0.5 else 1
    numbers = [number for number, _ in places]
    blocks = [numbers[start : start + height] for start in range(0, len(numbers), height)]
    first, second = rng.choice(blocks), rng.choice(blocks)
    rows, is_copy = list(reading), rng.random() < 0.3
    for one, other in zip(first, second, strict=True):
        rows[one], rows[other] = reading[other], reading[other if is_copy else one]
    return rows


_MUTATIONS: list[Mutation] = [
    _change_item,
    _change_item,
    _move_item,
    _move_item,
    _reorder_items,
    _move_rows,
]
