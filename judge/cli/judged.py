"""The reports that `run` and `grade` both write to files."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from judge.cli.context import Context
from judge.model import JudgedSolution

if TYPE_CHECKING:
    from judge.grade.gradebook import Gradebook


def write_reports(
    context: Context, judged: Sequence[JudgedSolution], book: "Gradebook | None" = None
) -> None:
    """The page comes first. It reads the store, so the command may have to start again there,
    and by then nothing must have gone to standard output."""
    options, isolation = context.options, context.judge.isolation
    if options.html:
        from judge.core.judging.pictures import illustrate
        from judge.reports import page

        pictures, errors = context.perform(illustrate, judged)
        if errors:
            context.progress.warn(f"some pictures are missing: {errors[0]}")
        pieces = page.render(judged, isolation, book, context.store.read, pictures)
        context.write_report("html", pieces)
    if options.json:
        from judge.reports import json_report

        context.write_report(
            "json", json_report.render(judged, isolation, book, context.store.read)
        )
    if options.junit:
        from judge.reports import junit

        context.write_report("junit", junit.render(judged, isolation))
