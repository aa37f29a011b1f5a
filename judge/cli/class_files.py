"""Writes what goes back to a class: the learning system's gradebook, and feedback."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from judge.cli.context import Context
from judge.errors import UsageError
from judge.files.destinations import (
    has_content,
    make_writable_folder,
    require_replaceable,
    require_writable,
    write_zip,
)
from judge.files.ownership import Ledger, refuse_replacing
from judge.files.writing import is_stream, write_file
from judge.grade.enrolment import Enrolment
from judge.grade.roster import Roster, parse_maximum
from judge.grade.roster.layouts import Column
from judge.model.classes import Gradebook
from judge.reports import feedback
from judge.scores import show_score
from judge.store import digest_of
from judge.units import counted


def check_destinations(context: Context) -> None:
    """Finds out before the judging whether these can be written, and overwrite nothing needed."""
    options = context.options
    if options.gradebook and not options.roster:
        raise UsageError("--gradebook fills in a roster", hint="add --roster FILE")
    if options.column and not options.gradebook:
        raise UsageError("--column chooses where --gradebook puts the marks")
    if options.dry_run:
        return
    if options.gradebook:
        require_writable(gradebook := Path(options.gradebook))
        if has_content(gradebook) and not Ledger(gradebook).has(gradebook):
            raise refuse_replacing(gradebook)
    if options.feedback and _is_zip(options.feedback):
        require_replaceable(Path(options.feedback))
    elif options.feedback:
        make_writable_folder(Path(options.feedback))


def check_feedback_files(context: Context, contestants: Iterable[str]) -> None:
    folder = context.options.feedback
    if not folder or _is_zip(folder):
        return
    for name in feedback.name_files(contestants):
        path = Path(folder, name)
        if path.is_dir() or (has_content(path) and not feedback.read_addressee(path)):
            raise refuse_replacing(path)


def choose_column(context: Context, roster: Roster | None, titles: Sequence[str]) -> Column | None:
    options = context.options
    return roster.choose_column(options.column, titles) if roster and options.gradebook else None


def write_gradebook(
    context: Context, roster: Roster, column: Column, enrolment: Enrolment, book: Gradebook
) -> None:
    """A mark that is not settled is left as the roster has it."""
    totals = {row.contestant: row.total or 0 for row in book.standings if row.is_settled}
    marks = {row: totals[name] for row, name in enrolment.owners.items() if name in totals}
    excused = [row for row in marks if roster.is_excused(column, row)]
    for row in excused:
        context.progress.warn(f"{enrolment.owners[row]} is excused in the roster, and gets no mark")
        del marks[row]
    if replaced := roster.list_replaced(column, marks, book.full_marks):
        changes = (f"{enrolment.owners[row]} from {old} to {new}" for row, old, new in replaced)
        context.progress.warn(
            f"marks that the roster has already are replaced: {'; '.join(changes)}"
        )
    if roster.is_unfit_for_upload:
        context.progress.warn(
            "Canvas takes only UTF-8 with commas or semicolons: save the gradebook so"
        )
    path = Path(context.options.gradebook or "")
    filled = roster.fill(column, marks, book.full_marks)
    if not is_stream(path):
        Ledger(path).add({path: digest_of(filled)})
    write_file(path, filled)
    parts = (f"{problem.id} {show_score(book.worth_of(problem))}" for problem in book.problems)
    most = parse_maximum(column)
    scaled = f", scaled to {show_score(float(most))}" if most else ""
    if roster.system and not most:
        context.progress.warn(
            f"the roster gives no maximum for {column.title}, so no mark is scaled"
        )
    context.screen.print_line(
        f"Wrote {path}: {counted(len(marks), 'mark')} in the column {column.heading}, "
        f"out of {show_score(book.full_marks)} ({' + '.join(parts)}){scaled}; "
        f"{counted(len(roster.entries) - len(marks), 'row')} left as found"
    )
    feedback_path = context.options.feedback
    if roster.system == "Moodle" and feedback_path and _is_zip(feedback_path):
        context.screen.print_line(
            f"Upload {path} first, and {feedback_path} after it: "
            "Moodle skips the marks of those whose feedback is newer than the worksheet"
        )


def write_feedback(context: Context, book: Gradebook) -> None:
    options, destination = context.options, Path(context.options.feedback or "")
    letters = feedback.render(book, context.store.read, options.show_tests)
    if _is_zip(str(destination)):
        files = (
            (path, text.encode())
            for contestant, name, text in letters
            for path in book.people[contestant].feedback_paths or (name,)
        )
        write_zip(destination, files)
        return
    written = set()
    for _, name, text in letters:
        write_file(destination / name, text.encode())
        written.add(os.stat(destination / name).st_ino)  # a disk may change a name's case or form
    for path in destination.glob("*.txt"):
        if path.is_file() and path.stat().st_ino not in written and feedback.is_own_file(path):
            path.unlink()


def _is_zip(path: str) -> bool:
    return path.lower().endswith(".zip") and not os.path.isdir(path)
