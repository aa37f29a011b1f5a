"""Turns `stress:` lines into templates, and chooses generator commands from them, small first."""

from collections.abc import Iterator, Sequence
from itertools import chain, count
from typing import NamedTuple, Self

from judge.core.execution.jobs import Describe, Parameter
from judge.core.runner import Runner
from judge.errors import Error
from judge.generators.rng import Rng, seed_of
from judge.inputs.auto_line import parse_auto_line
from judge.inputs.shapes import SHAPES
from judge.model import Problem, StressLine, Tool
from judge.problems import braces
from judge.stress.auto import AutoSchedule

_FULL_SIZE_EVERY = 41
"""This is a prime, so that every line gets its turn at the largest sizes."""
_FIRST_SCALE = 0.25
"""Few faults show at the very least size, and shrinking goes back there anyway."""
_CHANCE_OF_THE_TOP = 0.04
_SEEDS = 1 << 31


class Variable(NamedTuple):
    """A part of a generator command that takes one of several values."""

    choices: braces.Choices
    is_size: bool

    @property
    def last_index(self) -> int:
        return braces.count(self.choices) - 1

    def choose(self, rng: Rng, scale: float) -> int:
        """Returns the index of a random choice.

        A size grows exponentially with `scale`, from its least at 0 to its most at 1.
        """
        if self.is_size:
            if scale >= 1:
                return self.last_index
            share = 1 if rng.chance(_CHANCE_OF_THE_TOP) else rng.float() ** 1.5
            return min(self.last_index, int((self.last_index + 2) ** (scale * share)) - 1)
        if not isinstance(self.choices, range):
            return rng.int(0, self.last_index)
        # Faults gather at the ends of a range, and where values are few enough to repeat.
        small = int((self.last_index + 2) ** rng.float()) - 1
        anywhere = rng.int(0, self.last_index)
        return rng.choice((0, self.last_index, min(small, self.last_index), anywhere, anywhere))


class CommandTemplate(NamedTuple):
    """A `stress:` line, split into fixed text and variables."""

    source: StressLine
    words: tuple[tuple[str | int, ...], ...]
    """Each word is made of plain text, and of positions in `variables`."""
    variables: tuple[Variable, ...]
    schedule: AutoSchedule | None = None
    """Only the line `auto` has one. Its two variables are the size and the shape."""

    def make_auto(self, size: int, shape: str, rng: Rng) -> "GeneratorCommand":
        return GeneratorCommand(self, (size - 1, SHAPES.index(shape)), rng.int(1, _SEEDS - 1))

    def choose_largest(self, rng: Rng, turn: int) -> "GeneratorCommand":
        """The shapes of `auto` take turns."""
        if schedule := self.schedule:
            return self.make_auto(schedule.survey.largest, schedule.choose_large_shape(turn), rng)
        return self.choose(rng, 1)

    def choose(self, rng: Rng, scale: float) -> "GeneratorCommand":
        if schedule := self.schedule:
            if scale >= 1:
                return self.choose_largest(rng, rng.int(0, _SEEDS))
            size = self.variables[0].choose(rng, scale) + 1
            return self.make_auto(size, schedule.choose_shape(rng), rng)
        choice_indices = tuple(variable.choose(rng, scale) for variable in self.variables)
        return GeneratorCommand(self, choice_indices, rng.int(1, _SEEDS - 1))


class GeneratorCommand(NamedTuple):
    """A template with a seed, and with a value chosen for each variable."""

    template: CommandTemplate
    choice_indices: tuple[int, ...]
    seed: int
    changes: tuple[str, ...] = ()
    """Further words of an `auto` line, which a search has added."""
    is_out_of_reach: bool = False
    """Whether the reference is not to be asked, since it would be too slow."""

    @property
    def words(self) -> tuple[str, ...]:
        variables = self.template.variables

        def fill_in(piece: str | int) -> str:
            if isinstance(piece, int):
                return str(variables[piece].choices[self.choice_indices[piece]])
            return str(self.seed) if piece == braces.SEED else piece

        return (*("".join(map(fill_in, word)) for word in self.template.words), *self.changes)

    @property
    def shape(self) -> str:
        """Only a command for the validator has one."""
        return SHAPES[self.choice_indices[1]] if self.template.schedule else ""

    @property
    def size(self) -> int:
        """Only a command for the validator has one."""
        return self.choice_indices[0] + 1 if self.template.schedule else 0

    @property
    def values(self) -> int:
        """The limit on the numbers in an input from the validator, or 0 if there is none."""
        return parse_auto_line(self.changes).values

    @property
    def is_largest_auto(self) -> bool:
        schedule = self.template.schedule
        return schedule is not None and self.size == schedule.survey.largest

    def with_new_seed(self, rng: Rng) -> Self:
        return self._replace(seed=rng.int(1, _SEEDS - 1))

    def with_changes(self, *words: str) -> Self:
        return self._replace(changes=(*self.changes, *words))

    def with_values(self, values: int) -> Self:
        """With 0 there is no limit."""
        others = tuple(word for word in self.changes if not word.startswith("values="))
        return self._replace(changes=(f"values={values}", *others) if values else others)

    def with_auto_words(self, words: Sequence[str]) -> Self:
        """Takes from these words of an `auto` line what they give, and keeps the rest."""
        line, (size_index, shape_index) = parse_auto_line(words), self.choice_indices
        if line.size:
            size_index = min(line.size - 1, self.template.variables[0].last_index)
        return self._replace(
            choice_indices=(size_index, SHAPES.index(line.shape) if line.shape else shape_index),
            seed=self.seed if line.seed is None else line.seed,
            changes=tuple(
                word for word in words if not word.startswith(("size=", "shape=", "seed="))
            ),
        )

    def with_choice(self, position: int, choice_index: int) -> Self:
        indices = list(self.choice_indices)
        indices[position] = choice_index
        return self._replace(choice_indices=tuple(indices))

    def with_sizes(self, choice_index: int) -> Self:
        """Sets every size to this choice, or to its largest if it has fewer choices."""
        indices = tuple(
            min(choice_index, variable.last_index) if variable.is_size else current
            for variable, current in zip(self.template.variables, self.choice_indices, strict=True)
        )
        return self._replace(choice_indices=indices)


def parse_stress_lines(runner: Runner, problem: Problem) -> list[CommandTemplate]:
    return [_parse_line(runner, source) for source in problem.stress]


def make_auto_template(format_tool: Tool, schedule: AutoSchedule) -> CommandTemplate:
    words = (("auto",), ("size=", 0), ("shape=", 1), ("seed=", braces.SEED))
    sizes = Variable(range(1, schedule.survey.largest + 1), is_size=True)
    variables = (sizes, Variable(SHAPES, is_size=False))
    return CommandTemplate(StressLine(format_tool, ("auto",)), words, variables, schedule)


def rng_for(seed: int, *purpose: object) -> Rng:
    return Rng(seed_of(map(str, (seed, *purpose))))


def generate_commands(
    templates: Sequence[CommandTemplate], seed: int, ramp: int
) -> Iterator[GeneratorCommand]:
    """Yields commands without end. They depend only on the arguments, and so not on -j.

    Where there is an `auto` line among others, it has every other turn.
    """
    lines = [template for template in templates if not template.schedule]
    streams = [
        _follow_schedule(template, seed, ramp) for template in templates if template.schedule
    ]
    if lines:
        streams.insert(0, generate_growing(lines, seed, ramp))
    return chain.from_iterable(zip(*streams, strict=False))


def _follow_schedule(template: CommandTemplate, seed: int, ramp: int) -> Iterator[GeneratorCommand]:
    assert template.schedule
    for index in count():
        rng = rng_for(seed, "auto", index)
        yield template.make_auto(*template.schedule.choose_turn(index, rng, ramp), rng)


def generate_growing(
    templates: Sequence[CommandTemplate], seed: int, ramp: int
) -> Iterator[GeneratorCommand]:
    """Yields commands of which the `ramp`th is the first with the largest sizes."""
    for index in count():
        past_ramp = index + 1 - ramp
        if past_ramp >= 0 and past_ramp % _FULL_SIZE_EVERY == 0:
            scale = 1.0
        else:
            scale = min(0.999, _FIRST_SCALE + (1 - _FIRST_SCALE) * index / ramp)
        yield templates[(seed + index) % len(templates)].choose(rng_for(seed, index), scale)


def _parse_line(runner: Runner, source: StressLine) -> CommandTemplate:
    variables: list[Variable] = []

    def register(variable: Variable) -> str | int:
        """Returns the variable's position, or its text if it has only one choice."""
        if variable.last_index == 0:
            return str(variable.choices[0])
        variables.append(variable)
        return len(variables) - 1

    words = [
        tuple(register(_parse_piece(piece)) for piece in braces.parse_pieces(word))
        for word in source.words
    ]
    if source.generator.protocol == "api":
        given = {word.partition("=")[0] for word in source.words[1:] if "=" in word}
        for parameter in _read_parameters(runner, source):
            if parameter.name not in given:
                words.append((f"{parameter.name}=", register(_parse_parameter(parameter))))
        if "seed" not in given:
            words.append(("seed=", braces.SEED))
    return CommandTemplate(source, tuple(words), tuple(variables))


def _read_parameters(runner: Runner, source: StressLine) -> tuple[Parameter, ...]:
    try:
        return runner.run(Describe(source.generator, source.words[1:2])).parameters
    except Error as error:
        raise type(error)(error.message, source.place, error.hint, error.detail) from None


def _parse_piece(choices: braces.Choices) -> Variable:
    """A range that a line spells out is taken for a size."""
    if isinstance(choices, range):
        return Variable(choices if choices.step > 0 else choices[::-1], is_size=True)
    return Variable(choices, is_size=False)


def _parse_parameter(parameter: Parameter) -> Variable:
    if not parameter.is_range:
        return Variable(parameter.values, is_size=False)
    low, high = map(int, parameter.values)
    return Variable(range(low, high + 1), parameter.is_size)
