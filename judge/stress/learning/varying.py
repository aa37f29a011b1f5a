"""The ways in which one command is made of another."""

from collections.abc import Sequence

from judge.generators.rng import Rng
from judge.inputs.auto_line import parse_auto_line
from judge.inputs.shapes import EDITED, FIELD_SHAPES, NEARBY
from judge.stress.commands import CommandTemplate, GeneratorCommand

_MAX_CHANGES = 12
"""Each is made again whenever the line is generated."""
_SEEDS = 1000
_MIN_BASE, _MIN_MODULUS = 26, 10**6
_MAX_ATTACKS = 6
_MAX_PHRASES = 3


def vary_small(parent: GeneratorCommand, constants: Sequence[int], rng: Rng) -> GeneratorCommand:
    if not parent.template.schedule:
        return change_field(parent, constants, rng)
    kept = tuple(word for word in parent.changes if not word.startswith(("from=", "grow=")))
    parent = parent._replace(changes=kept[: _MAX_CHANGES - 1])
    if not _is_edited(parent) and rng.chance(0.4):
        return change_field(parent, constants, rng)
    if rng.chance(0.1):
        return parent.with_changes("grow=values")
    return parent.with_changes(f"edit={rng.int(1, _SEEDS)}")


def change_field(parent: GeneratorCommand, constants: Sequence[int], rng: Rng) -> GeneratorCommand:
    """Gives one field another shape, or a value from a source. Of a generator's line it changes the
    seed, and often one argument too: a range need not be a size."""
    schedule, variables = parent.template.schedule, parent.template.variables
    if not schedule and variables and rng.chance(0.7):
        position = rng.int(0, len(variables) - 1)
        value = variables[position]._replace(is_size=False).choose(rng, 1)
        return parent.with_choice(position, value).with_new_seed(rng)
    if not (schedule and schedule.survey.fields) or _is_edited(parent):
        return parent.with_new_seed(rng)
    number, role = rng.choice(schedule.survey.fields)
    change = f"{rng.choice(FIELD_SHAPES[role])}:{rng.int(1, _SEEDS)}"
    if constants and role in ("size", "number", "list") and rng.chance(0.2):
        change = str(rng.choice(constants) + rng.int(-1, 1))
    others = tuple(word for word in parent.changes if not word.startswith(f"field{number}="))
    return parent._replace(changes=others).with_changes(f"field{number}={change}")


def plant_phrases(parent: GeneratorCommand, phrases: Sequence[str], rng: Rng) -> GeneratorCommand:
    """Returns a new input of the same size, which has some strings of the sources in its words."""
    if not parent.template.schedule:
        return parent.with_new_seed(rng)
    chosen = rng.sample(phrases, rng.int(1, min(len(phrases), _MAX_PHRASES)))
    plain = parent.template.make_auto(parent.choice_indices[0] + 1, "random", rng)
    return plain.with_changes(*(f"word={phrase.replace(' ', '_')}" for phrase in chosen))


def scale_up(parent: GeneratorCommand, rng: Rng) -> GeneratorCommand:
    """Returns the same structure at the largest sizes."""
    template = parent.template
    if not template.schedule:
        return parent.with_sizes(2**64)
    line = parse_auto_line(parent.words[1:])
    if line.first_size or line.growth:
        return parent.with_new_seed(rng)
    large = parent.with_choice(0, template.schedule.survey.largest - 1).with_changes(
        f"from={line.size}"
    )
    if _is_edited(parent) or rng.chance(0.2):
        return large.with_changes(f"grow={rng.choice(('repeat', 'stretch'))}")
    return large


def list_hash_attacks(
    auto: CommandTemplate, constants: Sequence[Sequence[int]]
) -> list[GeneratorCommand]:
    """Takes a source's large odd constants for moduli, and its other ones for bases."""
    assert auto.schedule
    survey = auto.schedule.survey
    if "thue-morse" not in survey.shapes:
        return []
    pairs = [
        (base, modulus)
        for own in constants
        for modulus in own
        for base in own
        if modulus > _MIN_MODULUS and modulus % 2 and _MIN_BASE <= base < modulus
    ]
    likeliest = sorted(set(pairs), key=lambda pair: (pair[0] % 2 == 0, pair))[:_MAX_ATTACKS]
    plain = auto.make_auto(survey.largest, "thue-morse", Rng(0))
    return [plain.with_changes(f"hash={base}:{modulus}") for base, modulus in reversed(likeliest)]


def _is_edited(command: GeneratorCommand) -> bool:
    """Then its structure lies in its text, and no longer in its fields' styles."""
    line = parse_auto_line(command.words[1:])
    return bool(line.edits or line.growth or line.shape in (EDITED, NEARBY))
