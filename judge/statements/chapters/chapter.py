"""Joins a statement with what the spec says, into all that is shown of one problem."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from judge.model import Batch, Problem, Sample, Statement
from judge.scores import show_score
from judge.statements.chapters.limits import list_limits
from judge.statements.chapters.placing import lists_subtasks, place_samples, place_scoring
from judge.statements.chapters.samples import show_sample
from judge.statements.chapters.scoring import tabulate_subtasks
from judge.statements.parsing.cleaning import clean, raise_headings
from judge.statements.parsing.latex import read_latex
from judge.statements.parsing.markdown import read_markdown
from judge.statements.source import StatementSource
from judge.statements.subtasks import has_constraints
from judge.statements.tree import Node, find_all, has_class, make, make_text, plain_text, transform
from judge.statements.words import Words, base_language, load_words


class Chapter(NamedTuple):
    source: StatementSource
    letter: str
    """Empty where the problem stands alone."""
    name: str
    language: str
    words: Words
    limits: list[tuple[str, str]]
    points: float
    blocks: list[Node]


class Cover(Struct, frozen=True):
    """A booklet's first page, with a table of its problems."""

    title: str
    columns: list[str]
    """The titles of the columns that follow the letter's. The first is the problem's name."""
    rows: list[tuple[str, ...]]
    page: str
    """The title of the column of page numbers."""


def build_chapter(
    problem: Problem,
    statement: Statement,
    samples: Sequence[Sample],
    letter: str,
    language_names: Mapping[str, str],
) -> Chapter:
    source, words = StatementSource(statement), load_words(statement.language)
    if statement.markup == "latex":
        blocks = read_latex(source, words, None if problem.timing else problem.limits.time_ms)
    else:
        blocks = read_markdown(source)
    blocks = clean(source, blocks)

    names = [plain_text(div) for div in find_all(blocks, "Div") if has_class(div, "judge-name")]
    name = next(filter(None, names), statement.name or problem.name)
    blocks = transform(blocks, lambda node: [] if has_class(node, "judge-name") else None)
    if not blocks:
        source.warn("the statement is empty")
    raise_headings(blocks)

    if isinstance(problem.task, Batch) and problem.task.function:
        words = words | {"sample_input": words["arguments"], "sample_output": words["returned"]}
    shown = [show_sample(source, sample, number, words) for number, sample in enumerate(samples, 1)]
    scoring = tabulate_subtasks(source, problem, words)
    if lists_subtasks(blocks) and not has_constraints(problem):
        scoring = []
    if problem.objective:
        scoring.insert(0, make("Para", make_text(words[problem.objective])))
    blocks = place_samples(place_scoring(blocks, scoring, words), shown, words)

    limits = list_limits(problem, language_names, words)
    if letter:  # contestants name their files by it
        limits.insert(0, (words["id"], problem.id))
    return Chapter(
        source=source,
        letter=letter,
        name=name,
        language=base_language(statement.language),
        words=words,
        limits=limits,
        points=problem.full_score,
        blocks=blocks,
    )


def build_cover(chapters: Sequence[Chapter], title: str) -> Cover:
    words = chapters[0].words
    columns = {words["problem"]: [chapter.name for chapter in chapters]}
    for key in ("time", "memory"):
        limits = [dict(chapter.limits).get(chapter.words[key]) for chapter in chapters]
        if any(limits):
            columns[words[key]] = [limit or "—" for limit in limits]
    if len({chapter.points for chapter in chapters}) > 1:
        columns[words["points"]] = [show_score(chapter.points) for chapter in chapters]
    rows = list(zip(*columns.values(), strict=True))
    return Cover(title or words["problems"], list(columns), rows, words["page"])
