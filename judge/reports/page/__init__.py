"""Renders one self-contained HTML page.

Strangers' text is escaped here, or set as text by the script. The files in `parts/` know nothing
of this report, so that other pages can share them.
"""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import jinja2

from judge import units
from judge.grade.gradebook import Gradebook
from judge.model import JudgedSolution
from judge.model.pictures import MAX_PICTURES, list_wanted_pictures
from judge.quoting import printable
from judge.reports import class_notes, failures, groups
from judge.reports.page.charts import Chart
from judge.reports.page.details import DialogData, Pictures
from judge.reports.terminal import mark
from judge.scores import show_score
from judge.standings.scoreboard import Scoreboard

_FOLDER = Path(__file__).parent
_STYLES = "parts/theme parts/chip parts/table parts/dialog report problem details"
_SCRIPTS = "parts/element parts/theme parts/table parts/search parts/dialog details report"


def render(
    submissions: Sequence[JudgedSolution],
    isolation: str,
    board: Scoreboard | None,
    read: failures.Read,
    pictures: Pictures,
) -> Iterator[str]:
    """Without a scoreboard it shows a run. A class's scoreboard comes with notes."""
    everything = list(submissions)
    by_problem: dict[str, list[JudgedSolution]] = {}
    if board:
        everything += board.other_attempts
        by_problem = {problem.id: [] for problem in board.problems}
    for judged in submissions:
        by_problem.setdefault(judged.problem.id, []).append(judged)
    wanted = list(list_wanted_pictures(submissions))
    template = _build_environment(everything).get_template("report.html")
    return template.generate(
        board=board,
        book=board if isinstance(board, Gradebook) else None,
        submissions=submissions,
        count=len(everything),
        isolation=isolation,
        expectations=_sum_up_expectations(submissions),
        class_notes=class_notes,
        sent={
            (one.problem.id, one.solution.contestant, one.solution.path): one for one in everything
        },
        charts=[Chart(group) for group in by_problem.values() if group],
        max_pictures=MAX_PICTURES,
        wanted_pictures=len(wanted),
        details=DialogData(read, pictures, set(wanted[:MAX_PICTURES])).encode(everything),
        meanings=failures.MEANINGS,
        styles=_join_files(_STYLES, ".css"),
        scripts=_join_files(_SCRIPTS, ".js"),
    )


def _sum_up_expectations(solutions: Sequence[JudgedSolution]) -> str:
    """Returns "" if no solution was held to an expectation."""
    counts = {"not as expected": 0, "with a judge error": 0, "as expected": 0}
    for judged in solutions:
        if judged.missed:
            counts["not as expected"] += 1
        elif judged.as_expected is not None:
            counts["with a judge error" if judged.judgement.has_judge_error else "as expected"] += 1
    return ", ".join(f"{count:,} {status}" for status, count in counts.items() if count)


def _join_files(names: str, suffix: str) -> str:
    return "".join((_FOLDER / f"{name}{suffix}").read_text("utf-8") for name in names.split())


def _load_template(name: str) -> str:
    """Drops its indentation, which a large class would repeat thousands of times."""
    return re.sub(r"\n +", "\n", (_FOLDER / name).read_text("utf-8"))


def _build_environment(everything: Sequence[JudgedSolution]) -> jinja2.Environment:
    numbers = {id(judged): number for number, judged in enumerate(everything)}
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(_load_template),
        autoescape=True,
        trim_blocks=True,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.filters |= {
        "time": units.show_time,
        "bytes": units.show_bytes,
        "counted": units.counted,
        "mark": mark,
        "points": groups.describe_points,
        "score": show_score,
        "terms": groups.show_as_sum,
        "misses": failures.describe_misses,
        "number": lambda judged: numbers[id(judged)],
    }
    return environment
