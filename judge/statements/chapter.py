"""Joins a statement with what the spec says, into all that is shown of one problem."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from judge.model import Batch, Problem, Sample, Statement
from judge.scores import show_score
from judge.statements.cleaning import clean, raise_headings
from judge.statements.latex import read_latex
from judge.statements.limits import list_limits, show_memory_limit, show_time_limit
from judge.statements.markdown import read_markdown
from judge.statements.placing import lists_subtasks, place_samples, place_scoring
from judge.statements.samples import show_sample
from judge.statements.scoring import describe_objective, has_constraints, tabulate_subtasks
from judge.statements.source import Source
from judge.statements.tree import Node, find_all, has_class, plain_text, transform
from judge.statements.words import Words, base_language, words_in


class Entry(NamedTuple):
    """One problem of a document."""

    problem: Problem
    statement: Statement
    samples: Sequence[Sample]


class Chapter(NamedTuple):
    source: Source
    letter: str
    """Empty where the problem stands alone."""
    name: str
    language: str
    words: Words
    limits: list[tuple[str, str]]
    summary: dict[str, str]
    """Its row on the cover, by the keys of the columns' titles in `words`."""
    blocks: list[Node]


def build_chapter(entry: Entry, letter: str, language_names: Mapping[str, str]) -> Chapter:
    problem, statement, samples = entry
    source, words = Source(statement), words_in(statement.language)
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
    rule, subtasks = describe_objective(problem, words), tabulate_subtasks(source, problem, words)
    if lists_subtasks(blocks) and not has_constraints(problem):
        subtasks = []
    blocks = place_samples(place_scoring(blocks, rule, subtasks, words), shown, words)

    summary = {
        "time": show_time_limit(problem, language_names, words),
        "memory": show_memory_limit(problem, language_names, words),
        "points": show_score(problem.full_score),
    }
    limits = list_limits(problem, language_names, words)
    if letter:  # contestants name their files by it
        limits.insert(0, (words["id"], problem.id))
    language = base_language(statement.language)
    return Chapter(source, letter, name, language, words, limits, summary, blocks)
