"""Samples in the form in which they are shown: two columns, or a dialogue."""

import re
from typing import Literal

from msgspec import Struct

from judge.model import Sample
from judge.statements.source import StatementSource
from judge.statements.words import Words

MAX_LINES = 200
MAX_CHARACTERS = 20_000
_COLUMN_CHARACTERS = 39
"""How many fit in half a page's width."""


class SamplePart(Struct, frozen=True):
    """A column of a sample, or a turn of a dialogue."""

    side: Literal["input", "output", "note"]
    text: str


class ShownSample(Struct, frozen=True):
    titles: tuple[str, str]
    parts: tuple[SamplePart, ...]
    dialogue_title: str = ""
    """Empty if it is no dialogue."""
    is_wide: bool = False
    """Whether its lines are too long for two columns."""


def show_sample(source: StatementSource, sample: Sample, number: int, words: Words) -> ShownSample:
    def decode(data: bytes) -> str:
        text = data.decode(errors="replace").removesuffix("\n")
        shown = "\n".join(text[:MAX_CHARACTERS].split("\n")[:MAX_LINES])
        if shown != text:
            limits = f"{MAX_LINES} lines or {MAX_CHARACTERS:,} characters"
            source.warn(f"the sample {sample.name} is cut short at the limit of {limits}")
            shown += "\n…"
        # Unicode has a visible sign for each control character.
        return re.sub(r"[\x00-\x08\x0b-\x1f]", lambda found: chr(0x2400 + ord(found[0])), shown)

    if sample.dialogue is not None:
        turns = _split_turns(decode(sample.dialogue), words)
        titles = (words["jury"], words["solution"])
        return ShownSample(titles, turns, words["sample_dialogue"].format(number))
    parts = (SamplePart("input", decode(sample.input)), SamplePart("output", decode(sample.answer)))
    widest = max(len(line) for part in parts for line in part.text.split("\n"))
    titles = (words["sample_input"].format(number), words["sample_output"].format(number))
    return ShownSample(titles, parts, is_wide=widest > _COLUMN_CHARACTERS)


def _split_turns(dialogue: str, words: Words) -> tuple[SamplePart, ...]:
    turns: list[SamplePart] = []
    for line in filter(None, dialogue.split("\n")):
        if line.startswith("<"):
            turn = SamplePart("input", line[2:])
        elif line.startswith(">"):
            turn = SamplePart("output", line[2:])
        else:
            turn = SamplePart("note", words["next_pass"] if line.strip() == "---" else line)
        if turns and turns[-1].side == turn.side:
            turn = SamplePart(turn.side, f"{turns.pop().text}\n{turn.text}")
        turns.append(turn)
    return tuple(turns)
