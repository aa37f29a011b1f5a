"""Strings and grids in the shapes that break solutions."""

import re
from random import Random

from judge.inputs.generate.styles import Style
from judge.inputs.structure import Field
from judge.inputs.values import collisions
from judge.inputs.values.numbers import choose_odd_places, choose_period

_SKEWS = (1, 1, 1, 2, 3, 8, 30)
_SKEWS_OF_A_MAZE = (1, 2, 2, 2, 3, 8, 30)
"""Paths wind most where about a third of the cells are walls."""


class LetterSource:
    """Gives one field its letters, all through one test case."""

    def __init__(self, field: Field, style: Style, rng: Random) -> None:
        self._field = field
        self._style = style
        self._rng = rng
        self._weights: dict[str, tuple[list[str], list[float]]] = {}
        self._rare_places: dict[int, str] = {}
        """They count from the end of the grid."""
        self._swaps: dict[int, int] = {}
        self._position = self._cells_left = 0
        chooser = Random(style.letter_seed)
        self._rare = self._choose_rare_letters(chooser)
        self._is_sparse = len(self._rare) == 1 and not field.rare_letters and chooser.random() < 0.7
        self._rows_from = chooser.choice((2, 2, 1, 3))
        self._are_far_apart = chooser.random() < 0.5 or bool(style.snake)
        self._is_mirrored = chooser.random() < 0.15
        self._is_colliding = bool(style.hash) or style.shape == "thue-morse"
        if self._is_colliding and not (field.rare_letters and field.repeats):
            self._rare, self._is_sparse = "", False
        self._words = 0

    def pick(self, alphabet: str, count: int) -> str:
        if len(alphabet) == 1:
            return alphabet * count
        letters, weights = self._weigh(alphabet)
        if self._style.snake and self._field.repeats and count:
            return self._pick_snake_row(alphabet, count, *self._style.snake)
        arrangement, rng = self._style.arrangement, self._rng
        if len(letters) > 1 and count:
            if self._is_colliding:
                return self._pick_colliding(letters[0] + letters[1], count)
            if arrangement == "nearly-equal":
                picked = [letters[0]] * count
                for place in choose_odd_places(rng, count):
                    picked[place] = letters[1]
                return "".join(picked)
            if arrangement == "periodic":
                period = [*letters[:2], *rng.choices(letters, k=choose_period(rng, count) - 2)]
                return ("".join(period) * (count // len(period) + 1))[:count]
        if arrangement in ("equal", "highest", "lowest"):
            by_name = {"equal": letters[0], "highest": max(letters), "lowest": min(letters)}
            return by_name[arrangement] * count
        if arrangement in ("balanced", "multiples"):
            period = rng.sample(letters, min(len(letters), rng.randint(2, 3)))
            return ("".join(period) * count)[:count]
        if arrangement == "ends":  # a naive search finds out only at the last letter
            return (letters[0] * (count - 1) + rng.choice(letters[:2]))[:count]
        if arrangement == "distinct" and count <= len(letters):
            return "".join(rng.sample(letters, count))
        picked = rng.choices(letters, weights, k=count)
        if arrangement in ("sorted", "reversed"):
            picked.sort(reverse=arrangement == "reversed")
        elif self._is_mirrored:
            picked[(count + 1) // 2 :] = picked[: count // 2][::-1]
        return "".join(picked)

    def place_rare_letters(self, word: str, sizes: list[int]) -> str:
        """`sizes` are those of this test case. One of them is taken for a grid's height."""
        if not self._cells_left:
            rows = sizes[-min(self._rows_from, len(sizes))] if self._field.repeats and sizes else 1
            self._begin_grid(max(1, rows) * len(word), width=len(word))
        for place, letter in self._rare_places.items():
            if 0 <= (index := self._cells_left - 1 - place) < len(word):
                word = f"{word[:index]}{letter}{word[index + 1 :]}"
        self._cells_left = max(0, self._cells_left - len(word))
        self._position += len(word)
        return word.translate(self._swaps)

    def _begin_grid(self, cells: int, width: int) -> None:
        """Rare letters stand in the first grid. A sparse style has a few of them in each."""
        rng, rare, alphabet = self._rng, self._rare, self._field.alphabet
        if self._is_sparse:
            rare = rare * rng.choice((1, 1, 2, 3))
            is_inverted = len(alphabet) == 2 and rng.random() < 0.2
            self._swaps = str.maketrans(alphabet, alphabet[::-1]) if is_inverted else {}
        elif self._position:
            rare = ""
        places = rng.sample(range(cells), min(cells, len(rare)))
        if self._are_far_apart and cells > 1:
            corners = self._choose_corners(cells, width)
            moved = 1 if self._is_sparse else 2
            places[:moved] = corners[:moved]
        self._cells_left, self._rare_places = cells, dict(zip(places, rare, strict=False))

    def _choose_corners(self, cells: int, width: int) -> list[int]:
        """Two on one side send a path along the border, where an index may slip off the grid."""
        corners = {0, cells - 1}
        if not self._style.snake:  # that runs from the first cell to the last
            corners |= {width - 1, cells - width}
        return self._rng.sample(sorted(corners), 2)

    def _pick_colliding(self, letters: str, count: int) -> str:
        """Strings together two blocks that have one hash. The next word has them swapped."""
        pair = self._style.hash and collisions.find_collision(*self._style.hash)
        if not pair or 2 * len(pair[0]) > count:
            pair = collisions.make_thue_morse_pair(count)
        else:  # the second halves serve a hash that runs the other way
            pair = pair[0] + pair[0][::-1], pair[1] + pair[1][::-1]
        self._words += 1
        blocks = pair if self._words % 2 else pair[::-1]
        order = collisions.make_thue_morse(count // len(pair[0]))
        digits = "".join(blocks[int(digit)] for digit in order).ljust(count, "0")
        return digits.translate(str.maketrans("01", letters))

    def _pick_snake_row(self, alphabet: str, count: int, width: int, thickness: int) -> str:
        common = [letter for letter in alphabet if letter not in self._rare] or list(alphabet)
        free = "." if "." in common else common[0]
        wall = next((letter for letter in common if letter != free), free)
        bend, row = divmod(self._position // count, width + thickness)
        if row < width:
            return free * count
        wall_with_gap = (wall * count + free * width)[-count:]
        return wall_with_gap[::-1] if bend % 2 else wall_with_gap

    def _choose_rare_letters(self, chooser: Random) -> str:
        """Returns the letters that are placed one by one, each as often as it is to stand."""
        field = self._field
        if self._style.snake and not field.rare_letters and len(field.alphabet) == 2:
            return ""
        # A grid has one goal, as a rule, but a word's letters are rare by chance.
        if field.rare_letters and chooser.random() < (0.8 if field.repeats else 0.2):
            # Beside a start and a goal, a small sample may just happen to have few walls.
            lone = "".join(letter for letter, count in field.rare_letters.items() if count == 1)
            if 0 < len(lone) < len(field.rare_letters) and chooser.random() < 0.8:
                return lone
            return "".join(letter * count for letter, count in field.rare_letters.items())
        marks = re.sub(r"[^A-Za-z@*]", "", field.alphabet)
        if "." in field.alphabet and len(marks) <= 3 and chooser.random() < 0.4:  # a maze's
            return marks if len(marks) > 1 else marks * chooser.randint(1, 2)
        if not 1 < len(field.alphabet) <= 6 or chooser.random() < 0.6:
            return ""
        letters = chooser.sample(field.alphabet, min(2, len(field.alphabet) - 1))
        return chooser.choice((letters[0], letters[0], 2 * letters[0], "".join(letters)))

    def _weigh(self, alphabet: str) -> tuple[list[str], list[float]]:
        """Chooses a few of the letters, in most inputs, and how common each is."""
        if alphabet not in self._weights:
            chooser = Random(self._style.alphabet_seed)
            letters = [letter for letter in alphabet if letter not in self._rare] or list(alphabet)
            count = min(len(letters), chooser.choice((2, 2, 2, 3, 4, len(letters), len(letters))))
            pool = letters[:count] if chooser.random() < 0.6 else letters
            chosen = chooser.sample(pool, count)
            skews = _SKEWS
            if "." in chosen and chooser.random() < 0.7:  # a grid is mostly open
                chosen.sort(key=lambda letter: letter != ".")
                skews = _SKEWS_OF_A_MAZE
            self._weights[alphabet] = chosen, [chooser.choice(skews), *[1.0] * (count - 1)]
        return self._weights[alphabet]
