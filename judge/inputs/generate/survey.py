"""Learns by small experiments which of a format's fields are sizes, and what follows them."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from operator import itemgetter
from random import Random

from judge.inputs.generate.attempts import Attempts
from judge.inputs.generate.layout import learn_row_widths
from judge.inputs.generate.reader import InputAttempt
from judge.inputs.generate.sizes import LOOKS_BACK, MAX_SIZE
from judge.inputs.generate.styles import Recipe
from judge.inputs.shapes import (
    EDITED,
    FOR_CASES,
    FOR_GRAPHS,
    FOR_GRIDS,
    FOR_LISTS,
    FOR_PERMUTATIONS,
    FOR_SEQUENCES,
    FOR_VERTICES,
    FOR_WIDE_RANGES,
    FOR_WORDS,
    LARGE_SHAPES,
    Role,
    Survey,
)
from judge.inputs.structure import Field, Read, Reading, list_reads

_TRIES = 60
_MAX_VOLUME = 20_000
_RARE = 3
_SHORT_LIST = 3
_PROBE_SIZE = 12
_MIN_WIDE_RANGE = 1000
_MEDIUM_VOLUME = 3000
_MAX_RANGE = 10**18
"""A wider one might not pass through JSON."""


def survey(attempts: Attempts, known: Sequence[Reading]) -> Survey:
    """What it learns of each field is kept in that field."""
    _learn_from_known(known)
    learn_row_widths(known)
    recipe, base = _find_furthest(attempts)
    candidates = _list_possible_sizes(base.reading)
    pinned = {read.field: read.values[0] for read in candidates if not read.field.repeats}
    growths = {
        read.field: _find_growth(attempts, recipe, pinned, base, read) for read in candidates
    }
    for field, growth in growths.items():
        field.is_size = growth is not None
    for field, growth in growths.items():
        field.counts_cases = any(other.is_size for other in growth or () if other is not field)
    plain = replace(recipe, shape="random", cases="one", is_large=True)
    small = attempts.make(replace(plain, size=_PROBE_SIZE), max_volume=_MAX_VOLUME)
    large = attempts.make(replace(plain, size=2 * _PROBE_SIZE), max_volume=_MAX_VOLUME)
    readings = [base.reading, large.reading, *known]
    for reading in readings:
        _mark_repeats(reading)
    reads = [read for reading in readings for read in list_reads(reading)]
    largest = max(attempt.sizes.widest for attempt in (base, small, large))
    roles = _find_roles(readings) if attempts.format.can_generate else {}
    return Survey(
        largest=largest,
        medium=_estimate_medium_size(small, large),
        rows=max(0, len(large.reading) - len(small.reading)) * largest // _PROBE_SIZE,
        shapes=_list_shapes(reads, roles) if attempts.format.can_generate else (EDITED,),
        guesses_layout=not known and not attempts.format.is_read_by_lines,
        fields=tuple((field.number, role) for field, role in roles.items()),
        widest_range=_measure_widest_range(reads),
    )


def _measure_widest_range(reads: list[Read]) -> int:
    ranges = (read.high - read.low for read in reads if read.holds_bounded_numbers)
    return int(min(max(ranges, default=0), _MAX_RANGE))


def _find_roles(readings: list[Reading]) -> dict[Field, Role]:
    roles: dict[Field, Role] = {}
    for reading in readings:
        sizes = {value for read in list_reads(reading) if read.is_count for value in read.values}
        for read in list_reads(reading):
            field = read.field
            if read.kind == "word":
                roles[field] = "word"
            elif read.is_count:
                roles[field] = "size"
            elif not field.repeats and len(read.values) <= 1:
                roles.setdefault(field, "number")
            elif sizes & {read.high, (read.high or 0) + 1}:
                roles[field] = "vertices"
            elif roles.get(field) != "vertices":
                roles[field] = "list"
    return roles


def _list_shapes(reads: list[Read], roles: dict[Field, Role]) -> tuple[str, ...]:
    present = list(roles.values())
    words = [field for field, role in roles.items() if role == "word"]
    has_lists = "list" in present or "vertices" in present
    highs = (read.high or 0 for read in reads if read.holds_numbers)
    long_lists = (read for read in reads if len(read.values) > _SHORT_LIST)
    suits = {
        FOR_CASES: any(field.counts_cases for field in roles),
        FOR_VERTICES: "vertices" in present,
        FOR_PERMUTATIONS: any(roles.get(read.field) == "vertices" for read in long_lists),
        FOR_GRAPHS: "vertices" in present and present.count("size") > 1,
        FOR_GRIDS: any(field.repeats and not field.is_size for field in words),
        FOR_WORDS: bool(words),
        FOR_SEQUENCES: has_lists or bool(words),
        FOR_LISTS: has_lists,
        FOR_WIDE_RANGES: any(high >= _MIN_WIDE_RANGE for high in highs),
    }
    unsuited = {shape for shapes in suits if not suits[shapes] for shape in shapes}
    return tuple(shape for shape in LARGE_SHAPES if shape not in unsuited)


def _learn_from_known(known: Sequence[Reading]) -> None:
    letters: dict[Field, list[Counter[str]]] = defaultdict(list)
    for reading in known:
        _mark_loops(reading)
        own: dict[Field, Counter[str]] = defaultdict(Counter)
        for read in list_reads(reading):
            if read.kind == "word":
                read.field.known_words += read.values
                own[read.field].update("".join(read.values))
        for field, counts in own.items():
            letters[field].append(counts)
    for field, (first, *others) in letters.items():
        steady = {
            letter: count
            for letter, count in first.items()
            if all(other[letter] == count for other in others)
        }
        rare = {letter: count for letter, count in steady.items() if count <= _RARE}
        field.rare_letters = rare if len(rare) < min(len(first), _RARE + 1) else None


def _find_furthest(attempts: Attempts) -> tuple[Recipe, InputAttempt]:
    """Returns a tiny input that is valid, or else the one in which the most fields were read.

    On the way it finds out which integer each word's length follows.
    """
    rng = Random(0)
    tried = []
    for turn in range(_TRIES):
        recipe = Recipe("survey", size=4 + turn % 3, cases="some", style_seed=turn, seed=turn)
        attempt = attempts.make(recipe, max_volume=_MAX_VOLUME)
        if math.isinf(attempt.excess):
            _mark_end_of_input(attempt.reading)
            attempt = attempts.make(recipe, max_volume=_MAX_VOLUME)
        _mark_loops(attempt.reading)
        counts = _count_reads(attempt.reading)
        merit = attempt.is_valid, len(counts), attempt.line, _measure_extent(attempt.reading)
        tried.append((merit, recipe, {field: field.length_from for field in counts}))
        if (attempt.is_valid or math.isinf(attempt.excess)) and turn >= 2:
            break
        words = [field for field in counts if field.alphabet]
        if words and not attempt.is_valid:
            last = attempt.last
            if last and last.field in words and rng.random() < 0.8:
                field = last.field
            else:
                field = rng.choice(words)
            field.length_from = (field.length_from + 1) % (LOOKS_BACK + 1)
    _, recipe, lengths = max(tried, key=itemgetter(0))
    for field, length_from in lengths.items():
        field.length_from = length_from
        field.is_size &= not length_from
    return recipe, attempts.make(recipe, max_volume=_MAX_VOLUME)


def _mark_end_of_input(reading: Reading) -> None:
    """An input that grows without end may be waiting for a 0 in place of a case's first row."""
    counts = _count_reads(reading)
    for row in reading:
        if row and counts[row[0].field] > _TRIES:
            for read in row:
                read.field.ends_input = read.kind == "int" and read.low in (0, -1)
            return


def _list_possible_sizes(reading: Reading) -> list[Read]:
    """Returns the first read of each such field. `n m` may be read as a list."""
    firsts: dict[Field, Read] = {}
    for read in list_reads(reading):
        firsts.setdefault(read.field, read)
    return [
        read
        for read in firsts.values()
        if read.kind == "int" and 0 < len(read.values) <= _SHORT_LIST
    ]


def _find_growth(
    attempts: Attempts, recipe: Recipe, pinned: dict[Field, int], base: InputAttempt, read: Read
) -> Counter[Field] | None:
    """Returns the reads that a larger value adds, or None if the input does not grow with it."""
    fields, value = _count_reads(base.reading).keys(), read.values[0]
    for smaller, larger in (
        (value, value + 1),
        (value, value + 2),
        (value - 1, value),
        (value - 2, value),
    ):
        if smaller < read.low or larger > read.high:
            continue
        made = [
            attempts.make(recipe, pinned | {read.field: forced}, _MAX_VOLUME)
            for forced in (smaller, larger)
        ]
        small, large = (attempt.reading for attempt in made)
        before, after = _count_reads(small), _count_reads(large)
        # A run that was refused early is short too, and so is a query of another kind.
        is_comparable = before.keys() >= fields
        if read.field.repeats:
            is_whole = made[0].is_valid or len(small) >= len(base.reading)
            is_comparable = before.keys() == after.keys() and is_whole
        has_grown = _measure_extent(large) > _measure_extent(small)
        # The number of a graph's vertices shows only in the bounds of its edges.
        has_widened = _list_loop_bounds(large) > _list_loop_bounds(small)
        counts_vertices = has_widened and read.high <= MAX_SIZE and not read.field.repeats
        if is_comparable and (has_grown or counts_vertices):
            return after - before
    return None


def _list_loop_bounds(reading: Reading) -> list[int]:
    highs = {read.field: read.high for read in list_reads(reading) if read.kind == "int"}
    return [high for field, high in highs.items() if field.repeats]


def _mark_loops(reading: Reading) -> None:
    for before, row in pairwise(reading):
        if before and row and before[0].field is row[0].field:
            for read in (*before, *row):
                read.field.repeats = True


def _mark_repeats(reading: Reading) -> None:
    """A field repeats if it comes again before the next size does."""
    seen: set[Field] = set()
    for read in list_reads(reading):
        read.field.repeats |= read.field in seen
        if read.is_count:
            seen.clear()
        seen.add(read.field)


def _estimate_medium_size(small: InputAttempt, large: InputAttempt) -> int:
    power = max(1, math.log2(max(1, large.volume) / max(1, small.volume)))
    factor = (_MEDIUM_VOLUME / max(1, small.volume)) ** (1 / power)
    return max(_PROBE_SIZE, int(_PROBE_SIZE * factor))


def _count_reads(reading: Reading) -> Counter[Field]:
    return Counter(read.field for read in list_reads(reading))


def _measure_extent(reading: Reading) -> int:
    """Counts the numbers and the letters."""
    reads = list(list_reads(reading))
    letters = sum(len(word) for read in reads if read.kind == "word" for word in read.values)
    return len(reading) + letters + sum(len(read.values) for read in reads)
