"""Chooses the values of one input, in the order in which the format asks for them."""

import re
import string
from collections import defaultdict, deque
from collections.abc import Iterator
from itertools import chain, cycle, islice
from random import Random

from checkers.structures import GraphRules
from judge.inputs.generate.sizes import Sizes
from judge.inputs.generate.small_values import narrow_to_small
from judge.inputs.generate.styles import Recipe, Style
from judge.inputs.generate.words import LetterSource
from judge.inputs.shapes import FOR_WIDE_RANGES
from judge.inputs.structure import Field
from judge.inputs.values import patterns
from judge.inputs.values.graphs import Edge, generate_edges, generate_parents
from judge.inputs.values.numbers import ARRANGEMENTS, clamp, generate_distinct, generate_single
from judge.inputs.values.phrases import plant_phrase

_MAX_RECORD_VALUES = 3
"""A list of up to this many values, in a row that repeats, is a record such as a point."""
_WIDE_FACTOR = 100


class Chooser:
    def __init__(self, recipe: Recipe, forced: dict[Field, int]) -> None:
        """`forced` gives some fields their values, to see what comes of that."""
        self.recipe = recipe
        self.rng = Random(recipe.seed)
        self.sizes = Sizes(recipe, self.rng)
        self._row = 0
        self._forced = forced
        self._is_surveying = recipe.shape == "survey"
        self._styles: dict[Field, Style] = {}
        self._last_word = ""
        self._streams: dict[Field, tuple[int, int, deque[int]]] = {}
        """For each field, the bounds that it first had, and values within them."""
        self._edges: dict[Field, Iterator[Edge]] = {}
        self._letters: dict[Field, LetterSource] = {}
        self._names: dict[Field, dict[str, None]] = defaultdict(dict)
        """The words that each field has had in this test case."""
        self._listed: dict[Field, list[str]] = {}
        self._vocabularies: dict[str | None, list[str]] = {}
        """By their pattern, the words that may come again."""
        self._other_end: tuple[int, int] | None = None
        """The second vertex of the edge in this row, and its upper bound."""

    def style_of(self, field: Field) -> Style:
        if field not in self._styles:
            self._styles[field] = Style(self.recipe, field)
        return self._styles[field]

    def begin_row(self) -> None:
        self._row += 1
        self._other_end = None

    def choose_int(self, field: Field, low: int, high: int) -> int:
        is_surveying = self._is_surveying
        if field.ends_input:
            if self.sizes.has_had_enough_cases(self._row):
                return low
            low = min(low + 1, high)
        if field in self._forced:
            value = clamp(self._forced[field], low, high)
        elif field.is_size or (is_surveying and not self._is_vertex(field, low, high)):
            value = self.choose_size(field, low, high)
        elif field.repeats:
            if self.recipe.values:  # a large input would feel the call
                low, high = self._keep_small(low, high)
            return self._choose_in_loop(field, low, high)
        else:
            value = self._choose_single(field, *self._keep_small(low, high))
        self.sizes.recent.append(value)
        self.sizes.extents.append(value)
        if (field.is_size and not field.counts_cases) or (is_surveying and not field.repeats):
            self._begin_case(field, value)
        return value

    def choose_ints(self, field: Field, count: int, low: int, high: int) -> list[int]:
        may_be_record = field.repeats or self._is_surveying
        is_record = may_be_record and count not in self.sizes.of_case
        if (is_record or field.is_size) and count <= _MAX_RECORD_VALUES:
            return [self.choose_int(field, low, high) for _ in range(count)]
        return self.choose_list(field, count, low, high)

    def choose_list(self, field: Field, count: int, low: int, high: int) -> list[int]:
        style = self.style_of(field)
        is_of_vertices = (
            low in (0, 1) and count > 1 and {count + 1, high - low + 1} <= {*self.sizes.of_case}
        )
        if is_of_vertices and style.has_tree:  # n - 1 of them are likely to be parents
            return [low + parent for parent in generate_parents(self.rng, style.tree, count + 1)]
        return self._take(field, count, *self._keep_small(low, high), count)

    def choose_distinct(self, field: Field, count: int, low: int, high: int) -> list[int]:
        """Returns fewer if the range is too narrow."""
        low, high = self._keep_small(low, high, room=2 * count)
        # The keys are text, since one of our own shapes makes integers collide.
        wanted = {str(value): value for value in self._take(field, count, low, high, count)}
        if len(wanted) < count:
            minimum, maximum = self.style_of(field).narrow(low, high, count)
            spare = count - 1 - (maximum - minimum)
            if spare > 0:
                minimum, maximum = max(low, minimum - spare), min(high, maximum + spare)
            wanted |= {
                str(value): value for value in generate_distinct(self.rng, count, minimum, maximum)
            }
        self._streams.pop(field, None)
        return list(wanted.values())[:count]

    def choose_edges(self, field: Field, n: int, rules: GraphRules) -> Iterator[Edge]:
        style = self.style_of(field)
        has_tree = style.has_tree or rules.connected or (rules.acyclic and not rules.directed)
        edges = generate_edges(self.rng, n, style.tree, rules, has_tree, style.is_ordered)
        if style.is_backwards and has_tree:
            return chain(reversed(list(islice(edges, n - 1))), edges)
        return edges

    def choose_size(self, field: Field, low: int, high: int) -> int:
        return self.sizes.choose(field, self.style_of(field), low, high)

    def choose_word(self, field: Field, pattern: str | None, may_hold_spaces: bool) -> str:
        if field.takes_from and (names := self._list_names(field.takes_from)):
            return names[self._choose_in_loop(field, 0, len(names) - 1)]
        style = self.style_of(field)
        if style.vocabulary and field.repeats and field.is_size and not self.recipe.phrases:
            word = self._choose_from_vocabulary(field, pattern, may_hold_spaces)
        else:
            word = self._make_word(field, pattern, may_hold_spaces)
        self._names[field][word] = None
        return word

    def _list_names(self, field: Field) -> list[str]:
        if len(self._listed.get(field, ())) != len(self._names[field]):
            self._listed[field] = list(self._names[field])
        return self._listed.get(field, [])

    def _choose_from_vocabulary(
        self, field: Field, pattern: str | None, may_hold_spaces: bool
    ) -> str:
        """Names that are drawn letter by letter would hardly ever come twice."""
        style = self.style_of(field)
        if pattern not in self._vocabularies:
            known = field.known_words if style.takes_known_words else []
            self._vocabularies[pattern] = self.rng.sample(known, len(known))
        words = self._vocabularies[pattern]
        size = 1 + int(max(self.sizes.of_case, default=self.recipe.size) ** style.vocabulary)
        if (index := self.rng.randrange(size)) < len(words):
            return words[index]
        words.append(self._make_word(field, pattern, may_hold_spaces))
        return words[-1]

    def _make_word(self, field: Field, pattern: str | None, may_hold_spaces: bool) -> str:
        style = self.style_of(field)
        if pattern is None and field.known_words and style.takes_known_words:
            return self.rng.choice(field.known_words)
        letters = field.alphabet or string.ascii_lowercase
        pattern = pattern or f"[{re.escape(letters)}]+"
        field.alphabet = patterns.list_letters(pattern)
        if field not in self._letters:
            self._letters[field] = LetterSource(field, style, self.rng)
        source = self._letters[field]

        def pick(alphabet: str, count: int) -> str:
            if not may_hold_spaces:
                alphabet = alphabet.replace(" ", "") or "a"
            return source.pick(alphabet, count)

        if run := patterns.parse_letter_run(pattern):
            shortest = max(run.shortest, 0 if may_hold_spaces else 1)
            length = self.sizes.choose_length(field, style, shortest, run.longest)
            word = self._copy_letters(field, length) or pick(run.letters, length)
            word = source.place_rare_letters(word, self.sizes.of_case)
        else:
            length = self.sizes.choose_length(field, style, 1, None)
            word = patterns.make_match(pattern, length, self.rng, pick)
        word = self._plant_phrase(field, word, pattern)
        self._last_word = word
        if not field.repeats:
            self.sizes.extents.append(len(word))
        return word

    def _plant_phrase(self, field: Field, word: str, pattern: str) -> str:
        phrases = [one for one in self.recipe.phrases if set(one) <= set(field.alphabet)]
        if not phrases or self.rng.random() > self.style_of(field).phrase_chance:
            return word
        planted = plant_phrase(word, self.rng.choice(phrases), self.rng, may_resize=field.is_size)
        return planted if re.fullmatch(pattern, planted) else word

    def _copy_letters(self, field: Field, length: int) -> str:
        """Returns a piece of the word before, at times with a letter changed: a near match."""
        before, rng = self._last_word, self.rng
        may_copy = self.style_of(field).copies_letters and (field.is_size or not field.repeats)
        if not (may_copy and before and length and set(before) <= set(field.alphabet)):
            return ""
        start = rng.randrange(max(1, len(before) - length + 1))
        letters = list(islice(cycle(before), start, start + length))
        if rng.random() < 0.5:
            letters[rng.choice((-1, rng.randrange(length)))] = rng.choice(before)
        return "".join(letters)

    def _begin_case(self, field: Field, size: int) -> None:
        self.sizes.note(field, size, self._row)
        self._streams.clear()
        self._edges.clear()
        self._letters.clear()
        if field is self.sizes.first:
            self._names.clear()
            self._listed.clear()

    def _keep_small(self, low: int, high: int, room: int = 0) -> tuple[int, int]:
        """A vertex or an index keeps its whole range, which is as small as the sizes are."""
        if not self.recipe.values or high - low + 1 in self.sizes.of_case:
            return low, high
        return narrow_to_small(low, high, max(self.recipe.values, room))

    def _choose_single(self, field: Field, low: int, high: int) -> int:
        style = self.style_of(field)
        if style.value is not None:
            return clamp(style.value, low, high)
        if style.shape in ("highest", "lowest", *FOR_WIDE_RANGES):
            return ARRANGEMENTS[style.shape](style.rng, 1, low, high)[0]
        if style.is_changed and style.shape == "few":
            return clamp(clamp(0, low, high) + style.rng.randint(1, 3), low, high)
        # A number at one of its ends would make light work of most large inputs.
        spares_shape = self.recipe.is_large and self.sizes.of_case and not style.is_changed
        if style.shape == "middle" or (spares_shape and style.shape not in ("", "ends")):
            # The middle of a far wider range, such as a modulus has, seldom meets the other values.
            is_wide = high - low > _WIDE_FACTOR * max(self.sizes.of_case, default=high - low)
            if is_wide and style.shape != "middle" and style.rng.random() < 0.6:
                plain = clamp(0, low, high)
                return clamp(plain + 1 + int((high - plain) ** style.rng.random() ** 2), low, high)
            quarter = (high - low) // 4
            return style.rng.randint(low + quarter, high - quarter)
        scale = self.rng.choice((3, 10, max(self.sizes.of_case, default=100)))
        return generate_single(
            style.rng if style.is_changed else self.rng, low, high, min(scale, high - low + 1)
        )

    def _is_vertex(self, field: Field, low: int, high: int) -> bool:
        return field.repeats and low in (0, 1) and high - low + 1 in self.sizes.of_case

    def _choose_in_loop(self, field: Field, low: int, high: int) -> int:
        if self._other_end and self._other_end[1] == high:
            vertex, self._other_end = self._other_end[0], None
            return vertex if vertex > low else low
        style = self._styles.get(field) or self.style_of(field)
        if style.reads_edges and low in (0, 1) and high - low + 1 in self.sizes.of_case:
            if field not in self._edges:
                self._edges[field] = self.choose_edges(field, high - low + 1, GraphRules(first=low))
            if edge := next(self._edges[field], None):
                self._other_end = edge[1], high
                return edge[0]
        if known := self._streams.get(field):
            own_low, own_high, stream = known
            if own_low != low or own_high != high:
                return self._follow_bounds(style, low, high)
            if stream:
                return stream.popleft()
        return self._take(field, 1, low, high, max(self.sizes.of_case, default=1))[0]

    def _take(self, field: Field, count: int, low: int, high: int, expected: int) -> list[int]:
        """Takes values from a list that is generated whole, since a shape spans all of a loop."""
        style = self.style_of(field)
        *bounds, stream = self._streams.setdefault(field, (low, high, deque()))
        if bounds != [low, high]:  # they move with the loop, as those of a vertex's parent do
            return [self._follow_bounds(style, low, high) for _ in range(count)]
        while len(stream) < count:
            window = style.narrow(low, high, expected)
            stream += ARRANGEMENTS[style.arrangement](self.rng, max(1, expected), *window)
        return [stream.popleft() for _ in range(count)]

    def _follow_bounds(self, style: Style, low: int, high: int) -> int:
        shape = style.shape if style.shape in ("path", "star") else style.arrangement
        if shape in ("highest", "sorted", "path"):
            return high
        if shape in ("lowest", "equal", "star"):
            return low
        return self.rng.randint(*style.narrow(low, high, self.recipe.size))
