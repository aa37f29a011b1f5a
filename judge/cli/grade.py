"""`judge grade`."""

from functools import partial
from pathlib import Path

from judge.cli.context import Context
from judge.cli.judged import write_reports
from judge.errors import JudgeError
from judge.grade.feature import grade_class, plan_grading
from judge.grade.feedback_files import FeedbackFiles
from judge.grade.gradebook import GradingPlan
from judge.grade.request import GradeRequest
from judge.reports import challenges, class_notes, feedback, gradebook_csv, json_report, scoreboard


def main(context: Context) -> int:
    options, screen, read = context.options, context.screen, context.store.read
    request = context.build_request(GradeRequest, problems=options.graded)
    if options.dry_run:
        _show_plan(context, context.perform(plan_grading, request))
        return 0
    letters = FeedbackFiles(Path(options.feedback)) if options.feedback else None
    grade = partial(grade_class, check_contestants=letters.check if letters else None)
    book = context.perform(grade, request)

    if options.challenge is not None:
        challenges.show(screen, read, book.challenges, book.seed)
    scoreboard.show(screen, book, context.seconds, options.verbose)
    if letters:
        letters.write(book.people, feedback.render(book, read, options.show_tests))
    if filled := book.filled_roster:
        screen.print_line(
            f"Wrote {options.gradebook}: {class_notes.describe_filling(book, filled)}"
        )
        if filled.feedback_hazard and letters and letters.is_zip:
            order = f"Upload {options.gradebook} first, and {options.feedback} after it"
            screen.print_line(f"{order}: {filled.feedback_hazard}")
    write_reports(context, book.submissions, book)
    context.write_report("csv", gradebook_csv.render(book))
    for warning in book.warnings:
        context.progress.warn(warning)
    if book.doubtful and options.csv:
        context.progress.warn("the CSV cannot say who needs a look: it has their points so far")
    is_everyone_graded = all(row.total is not None for row in book.standings)
    return 0 if is_everyone_graded else JudgeError.exit_code


def _show_plan(context: Context, plan: GradingPlan) -> None:
    options = context.options
    scoreboard.show_plan(context.screen, plan, options.verbose)
    context.write_report("json", [json_report.render_plan(plan)])
    if options.csv or options.html or options.junit or options.feedback or options.gradebook:
        context.progress.warn("a dry run writes no report but JSON")
