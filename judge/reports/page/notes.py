"""Builds the page's titled lists: the notes on a class, and the summary of a run."""

from collections.abc import Sequence

from msgspec import Struct

from judge.grade.gradebook import Gradebook
from judge.model import JudgedSolution
from judge.reports import class_notes
from judge.reports.failures import describe_misses
from judge.reports.page.chips import Chip, Chips
from judge.standings.scoreboard import Scoreboard
from judge.units import counted


class Note(Struct, frozen=True):
    text: str = ""
    aside: str = ""
    """Quiet words after the text."""
    chips: tuple[Chip, ...] = ()
    label: str = ""
    """Stands before the chips."""
    name: str = ""
    """Whose it is, for the search. A note without a name is always shown."""


class Section(Struct, frozen=True):
    title: str
    notes: list[Note]
    lead: str = ""
    """A sentence under the title."""


def list_doubts(board: Scoreboard) -> Section:
    return _make_section(class_notes.LOOK_TITLE, class_notes.describe_doubts(board))


def list_keys(board: Scoreboard) -> list[str]:
    """Returns the lines under the table."""
    weights = ((one.id, class_notes.describe_weight(board, one)) for one in board.problems)
    keys = [f"{id}: {weight}" for id, weight in weights if weight]
    if isinstance(board, Gradebook):
        return [*keys, class_notes.describe_systems(board.systems)]
    return [*keys, f"In this contest {board.rule}."]


def build_sections(book: Gradebook, chips: Chips) -> list[Section]:
    """Returns what a teacher should read before the marks go out."""
    listed = [*class_notes.list_sections(book), *class_notes.list_roster_sections(book.roster)]
    sections = [*(_make_section(*one) for one in listed), _list_similar(book, chips)]
    return [section for section in sections if section.notes]


def build_appendix(book: Gradebook, chips: Chips) -> list[Section]:
    sections = [
        _list_other_attempts(book, chips),
        Section("Names", [Note(text) for text in book.notes]),
        _list_ungraded(book),
    ]
    return [section for section in sections if section.notes]


def sum_up_expectations(solutions: Sequence[JudgedSolution], chips: Chips) -> Section | None:
    """Returns None if no solution was held to an expectation."""
    held = [judged for judged in solutions if judged.as_expected is not None or judged.missed]
    if not held:
        return None
    misses = [
        Note(
            f"{judged.problem.id}: {describe_misses(judged)}",
            chips=(chips.build(judged, judged.solution.name),),
        )
        for judged in held
        if judged.missed
    ]
    errors = sum(judged.judgement.has_judge_error and not judged.missed for judged in held)
    counts = {
        "not as expected": len(misses),
        "with a judge error": errors,
        "as expected": len(held) - len(misses) - errors,
    }
    title = ", ".join(f"{count:,} {status}" for status, count in counts.items() if count)
    return Section(title, misses)


def _make_section(title: str, lines: Sequence[str]) -> Section:
    return Section(title, [Note(line, name=line) for line in lines])


def _list_similar(book: Gradebook, chips: Chips) -> Section:
    """Each chip opens one of the sources."""
    sent = {
        (judged.problem.id, judged.solution.contestant, judged.solution.path): judged
        for judged in (*book.submissions, *book.other_attempts)
    }
    notes = []
    for similar in book.similar:
        own = tuple(
            chips.build(judged, name)
            for name, path in zip(similar.contestants, similar.paths, strict=True)
            if (judged := sent.get((similar.problem, name, path)))
        )
        notes.append(Note(label=similar.problem, chips=own, name=" ".join(similar.contestants)))
    return Section(class_notes.SIMILAR_TITLE, notes)


def _list_other_attempts(book: Gradebook, chips: Chips) -> Section:
    notes = [
        Note(
            judged.solution.path,
            chips=(chips.build(judged),),
            name=judged.solution.contestant or "",
        )
        for judged in book.other_attempts
    ]
    return Section("Other attempts", notes, lead=f"{book.rule[:1].upper()}{book.rule[1:]}.")


def _list_ungraded(book: Gradebook) -> Section:
    notes = [
        Note(item.path, item.explanation, name=item.contestant or "")
        for item in book.not_graded
        if not item.is_litter
    ]
    if litter := len(book.not_graded) - len(notes):
        notes.append(
            Note(aside=f"{counted(litter, 'item')} that editors, compilers and downloads leave")
        )
    return Section("Not graded", notes)
