"""Puts the samples and the subtasks where the author wants them, or else where they are usual."""

import re

from judge.statements.chapters.samples import ShownSample
from judge.statements.tree import (
    Node,
    find_all,
    has_class,
    make,
    make_heading,
    plain_text,
    transform,
)
from judge.statements.words import Words

_SAMPLE_MARKS = ("judge-samples", "judge-nextsample")
_SAMPLE_WORDS = (
    "samples?|examples?|примеры?|样例|示例|exempel(fall)?|beispiele?|exemples?|ejemplos?"
)
_SAMPLES = re.compile(rf"(?i)({_SAMPLE_WORDS})\b")
_ABOUT_SAMPLES = re.compile(f"(?i){_SAMPLE_WORDS}")
_NOTES = re.compile(
    r"(?i)(notes?|hints?|remarks?)\W*$|.*(explanation|примечани|замечани|пояснени|解释|说明|提示"
    r"|förklaring|erklärung|explicaci|explication)"
)
_SCORING = re.compile(
    r"(?i).*(scoring|points|subtask|grading|оценк|оценив|подзадач|评分|子任务|poäng|bewertung|teilaufgabe)"
)


def lists_subtasks(blocks: list[Node]) -> bool:
    """Tells whether the author has written out the subtasks, and does not ask for our table."""
    start = _find_heading(blocks, _SCORING)
    if start == len(blocks) or _has_mark(blocks, "judge-subtasks"):
        return False
    section = blocks[start : _find_section_end(blocks, start)]
    return any(find_all(section, "Table", "BulletList", "OrderedList", "DefinitionList"))


def place_scoring(blocks: list[Node], scoring: list[Node], words: Words) -> list[Node]:
    for div in find_all(blocks, "Div"):
        if has_class(div, "judge-subtasks"):
            div["c"][1] = scoring
            return blocks
    start = _find_heading(blocks, _SCORING)
    if start < len(blocks):
        end = _find_section_end(blocks, start)
        return [*blocks[:end], *scoring, *blocks[end:]]
    if not scoring:
        return blocks
    marks = (index for index, block in enumerate(blocks) if _has_mark([block], *_SAMPLE_MARKS))
    first_mark = next(marks, len(blocks))
    index = min(_find_heading(blocks, _SAMPLES), _find_heading(blocks, _NOTES), first_mark)
    return [*blocks[:index], make_heading(words["scoring"]), *scoring, *blocks[index:]]


def place_samples(blocks: list[Node], samples: list[ShownSample], words: Words) -> list[Node]:
    """Each sample becomes a node of our own, `Sample`."""
    is_marked = _has_mark(blocks, *_SAMPLE_MARKS)
    waiting = [
        make("Sample", sample)
        for sample in samples
        if is_marked or not _is_written_out(sample, blocks)
    ]

    def take_samples(node: Node) -> list[Node] | None:
        if not any(has_class(node, mark) for mark in _SAMPLE_MARKS):
            return None
        count = 1 if has_class(node, "judge-nextsample") else len(waiting)
        taken = waiting[:count]
        del waiting[:count]
        return taken

    placed: list[Node] = transform(blocks, take_samples)
    if not waiting or is_marked:
        return [*placed, *waiting]
    index, own_heading = _find_heading(placed, _NOTES), _find_heading(placed, _SAMPLES)
    if own_heading < index:
        return [*placed[: own_heading + 1], *waiting, *placed[own_heading + 1 :]]
    title = make_heading(words["samples" if len(waiting) > 1 else "sample"])
    return [*placed[:index], title, *waiting, *placed[index:]]


def _is_written_out(sample: ShownSample, blocks: list[Node]) -> bool:
    """Tells whether the statement's own text shows the sample, as a sample."""
    sections = _gather_sample_sections(blocks)
    codes = [" ".join(node["c"][1].split()) for node in find_all(sections, "Code", "CodeBlock")]
    cells = [plain_text(cell) for cell in find_all(sections, "Plain")]
    if sample.dialogue_title:
        written = f" {' '.join([*codes, *cells])} "
        lines = [line for part in sample.parts for line in part.text.split("\n")]
        return bool(sections) and all(f" {' '.join(line.split())} " in written for line in lines)
    texts = [" ".join(part.text.split()) for part in sample.parts if part.text.strip()]
    return bool(texts) and all(text in codes or text in cells for text in texts)


def _gather_sample_sections(blocks: list[Node]) -> list[Node]:
    """A story or an explanation may quote a sample, without saying what is input or output."""
    gathered: list[Node] = []
    has_begun = is_shown = False
    for block in blocks:
        if block["t"] == "Header":
            has_begun = has_begun or bool(_ABOUT_SAMPLES.search(plain_text(block)))
            is_shown = has_begun and not _NOTES.match(plain_text(block))
        elif is_shown:
            gathered.append(block)
    return gathered


def _has_mark(blocks: list[Node], *marks: str) -> bool:
    return any(has_class(node, mark) for node in find_all(blocks, "Div") for mark in marks)


def _find_heading(blocks: list[Node], title: re.Pattern[str]) -> int:
    """Returns the index of the first such heading, or else that of the end."""
    for index, block in enumerate(blocks):
        if block["t"] == "Header" and title.match(plain_text(block)):
            return index
    return len(blocks)


def _find_section_end(blocks: list[Node], start: int) -> int:
    level = blocks[start]["c"][0]
    for index, block in enumerate(blocks[start + 1 :], start + 1):
        is_next_section = block["t"] == "Header" and block["c"][0] <= level
        if is_next_section or _has_mark([block], *_SAMPLE_MARKS):
            return index
    return len(blocks)
