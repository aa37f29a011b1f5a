"""Words for what a teacher should know about a graded class, on the screen and on the page."""

from collections import defaultdict
from collections.abc import Sequence

from judge.grade.gradebook import FilledRoster, Gradebook, RosterCheck
from judge.model import Problem
from judge.reports import groups
from judge.scores import show_score
from judge.standings.scoreboard import Scoreboard, Standing
from judge.units import counted

Section = tuple[str, Sequence[str]]

LOOK_TITLE = "Needs a look: they sent something that could not be graded"
SIMILAR_TITLE = "Similar: the same but for names, comments and layout. No mark is changed"

_MAX_FILES = 3


def describe_doubts(book: Scoreboard) -> list[str]:
    lines = []
    for row in sorted(book.doubtful, key=lambda row: row.contestant.casefold()):
        files = [f"{path} ({reason})" for path, reason in row.doubtful_files.items()]
        if len(files) > _MAX_FILES:
            files[_MAX_FILES:] = [f"{len(files) - _MAX_FILES:,} more"]
        lines.append(f"{row.contestant}, for {' or '.join(row.doubts)}: {', '.join(files)}")
    return lines


def describe_similar(book: Gradebook) -> list[str]:
    return [
        f"{one.problem}: " + ", ".join(map("{} ({})".format, one.contestants, one.paths))
        for one in book.similar
    ]


def list_sections(book: Gradebook) -> list[Section]:
    return [
        ("Changed since the last grading", _describe_changes(book)),
        ("Marks that the rules have changed (*)", _describe_adjustments(book)),
    ]


def list_roster_sections(roster: RosterCheck | None) -> list[Section]:
    if not roster:
        return []
    return [
        ("Not matched to the roster, so their marks are not in it", roster.unmatched),
        ("On the roster, with no work matched", roster.absent),
    ]


def describe_systems(systems: Sequence[str]) -> str:
    if systems:
        return f"Read as a download from {' and '.join(systems)}."
    return "No learning system was recognised: people are known by their files' and folders' names."


def describe_weight(book: Scoreboard, problem: Problem) -> str:
    """Returns the key to a column: its groups' points, and what those count for."""
    points, weight = groups.describe_points(problem), book.weight_of(problem)
    if weight == problem.full_score:
        return points
    return f"{points or show_score(problem.full_score)} counts as {show_score(weight)}"


def describe_filling(book: Gradebook, filled: FilledRoster) -> str:
    parts = (f"{problem.id} {show_score(book.weight_of(problem))}" for problem in book.problems)
    scaled = f", scaled to {show_score(filled.maximum)}" if filled.maximum else ""
    return (
        f"{counted(filled.rows_marked, 'mark')} in the column {filled.column}, "
        f"out of {show_score(book.full_marks)} ({' + '.join(parts)}){scaled}; "
        f"{counted(filled.rows_left, 'row')} left as found"
    )


def show_mark(row: Standing, problem: str) -> str:
    """Returns "" where there is none."""
    if problem not in row.marks:
        return ""
    return show_score(row.marks[problem]) + ("*" if problem in row.remarks else "")


def show_total(row: Standing) -> str:
    """A total that may yet grow never reads as a plain number."""
    if not row.doubts:
        return show_score(row.total)
    return f"{show_score(row.total)}+?" if row.total else "?"


def _describe_changes(book: Gradebook) -> list[str]:
    by_person = defaultdict(list)
    for change in book.changes:
        before = "no mark" if change.is_new else show_score(change.before)
        after = show_score(change.after)
        by_person[change.contestant].append(f"{change.problem} from {before} to {after}")
    return [f"{name}: {', '.join(own)}" for name, own in by_person.items()]


def _describe_adjustments(book: Gradebook) -> list[str]:
    lines = []
    for row in book.standings:
        parts = [f"{id} {remark}" for id, remark in row.remarks.items()]
        if parts or row.note:
            lines.append(f"{row.contestant}: {'; '.join(filter(None, (*parts, row.note)))}")
    return lines
