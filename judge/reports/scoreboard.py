"""Shows the report of `judge grade` on a terminal: who needs a look, the scoreboard, and notes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

from judge.grade.gradebook import Gradebook, GradingPlan, RosterCheck, UngradedFile
from judge.model import JudgedSolution, Verdict
from judge.reports import class_notes, groups
from judge.reports.screen import VERDICT_STYLES, Screen, Styled, count_columns, pad_to_width
from judge.scores import show_score
from judge.standings.scoreboard import Standing
from judge.units import counted

_MAX_NAME_COLUMNS = 40
_MAX_LISTED = 30


def show(screen: Screen, book: Gradebook, seconds: float, verbose: bool) -> None:
    _show_section(screen, class_notes.LOOK_TITLE, class_notes.describe_doubts(book), verbose=True)
    _show_table(screen, book)
    for title, lines in class_notes.list_sections(book):
        _show_section(screen, title, lines, verbose)
    _show_section(screen, class_notes.SIMILAR_TITLE, class_notes.describe_similar(book), verbose)
    _show_roster(screen, book.roster)
    _show_section(screen, book.rule.capitalize(), _describe_repeated_attempts(book), verbose)
    _show_section(screen, "Names", book.notes, verbose)
    notes = []
    for judged in (*book.submissions, *book.other_attempts):
        refusals = [judged.solution.refusal] if judged.solution.breaks_rules else []
        for note in (*refusals, *judged.judgement.notes):
            notes.append(f"{judged.solution.path} ({judged.verdict}): {note}")
    _show_section(screen, "Notes", notes, verbose)
    _show_not_graded(screen, book.not_graded, verbose)
    unjudged = [judged for judged in book.submissions if judged.score is None]
    causes = Counter(
        f"{judged.problem.id}: {judged.verdict}: {_find_cause(judged)}" for judged in unjudged
    )
    lines = [f"{cause} ({counted(count, 'submission')})" for cause, count in causes.items()]
    _show_section(screen, "Not judged, through no fault of the contestant", lines, verbose)
    screen.print_line(Styled(class_notes.describe_systems(book.systems), "dim"))
    if doubtful := len(book.doubtful):
        verb = "needs" if doubtful == 1 else "need"
        screen.print_line(Styled(f"{counted(doubtful, 'contestant')} {verb} a look", "bold yellow"))
    summary = (
        f"{counted(len(book.standings), 'contestant')}, "
        f"{counted(len(book.submissions) + len(book.other_attempts), 'submission')}"
    )
    if unjudged:
        summary += f", {len(unjudged)} not judged"
    screen.print_line(
        Styled(summary, "bold red" if unjudged else "bold green"),
        Styled(f" ({seconds:.1f} s, isolation: {book.isolation})", "dim"),
    )


def show_plan(screen: Screen, plan: GradingPlan, verbose: bool) -> None:
    """Shows who sent what for which problem."""
    sent: dict[str, list[str]] = {contestant: [] for contestant in plan.contestants}
    problem_width = max((count_columns(attempt.problem) for attempt in plan.attempts), default=0)
    for attempt in plan.attempts:
        language = attempt.solution.program.language.name if attempt.solution.program else ""
        files = attempt.path
        if attempt.parts:
            files += f" with {', '.join(attempt.parts)}"
        sent[attempt.contestant].append(
            f"{pad_to_width(attempt.problem, problem_width)}  {language:<10}  {files}"
        )
    width = min(_MAX_NAME_COLUMNS, max(map(count_columns, sent)))
    for contestant, lines in sent.items():
        for index, line in enumerate(lines or ["nothing to grade"]):
            screen.print_line(
                Styled(pad_to_width("" if index else contestant, width), "bold"), f"  {line}"
            )
    screen.print_line()
    _show_not_graded(screen, plan.not_graded, verbose)
    _show_roster(screen, plan.roster)
    for note in (class_notes.describe_systems(plan.systems), *plan.notes):
        screen.print_line(note)


def _show_not_graded(screen: Screen, not_graded: Sequence[UngradedFile], verbose: bool) -> None:
    lines = [f"{one.path}: {one.explanation}" for one in not_graded if verbose or not one.is_litter]
    if litter := len(not_graded) - len(lines):
        lines.append(
            f"{counted(litter, 'item')} that editors, compilers and downloads leave (-v lists them)"
        )
    _show_section(screen, "Not graded", lines, verbose=True)


def _show_roster(screen: Screen, roster: RosterCheck | None) -> None:
    for title, lines in class_notes.list_roster_sections(roster):
        _show_section(screen, title, lines, verbose=True)


def _show_table(screen: Screen, book: Gradebook) -> None:
    name_width = min(
        _MAX_NAME_COLUMNS, max(10, *(count_columns(row.contestant) for row in book.standings))
    )
    rank_width = len(str(len(book.standings))) + 1
    columns = (_lay_out_column(book, problem.id) for problem in book.problems)
    headings, *rows = zip(*columns, strict=True)
    screen.print_line(
        Styled(f"{'#':>{rank_width}}  {'contestant':<{name_width}}", "dim"),
        *chain(*headings),
        Styled("    total", "dim"),
    )
    for row, cells in zip(book.standings, rows, strict=True):
        screen.print_line(
            Styled(f"{row.rank or '':>{rank_width}}  ", "dim"),
            pad_to_width(row.contestant, name_width),
            *chain(*cells),
            Styled(f"{class_notes.show_total(row):>9}", "bold"),
            Styled(f"  {row.penalty_minutes} min" if row.penalty_minutes else "", "dim"),
            Styled("  needs a look" if row.doubts else "", "yellow"),
        )
    for problem in book.problems:
        if points := class_notes.describe_weight(book, problem):
            screen.print_line(Styled(f"{'':>{rank_width}}  {problem.id}: {points}", "dim"))
    screen.print_line()


def _lay_out_column(book: Gradebook, id: str) -> Iterator[tuple[str, Styled, Styled]]:
    """Yields the heading and then the cells, padded to one width."""
    cells = [(Styled(id, "dim"), ""), *(_make_cell(row, id) for row in book.standings)]
    width = 2 + max(9, *(count_columns(mark.text) for mark, _ in cells))
    terms_width = max(len(terms) for _, terms in cells)
    for mark, terms in cells:
        yield (
            " " * (width - count_columns(mark.text)),
            mark,
            Styled(terms.ljust(terms_width), "dim"),
        )


def _make_cell(row: Standing, id: str) -> tuple[Styled, str]:
    """Returns the mark, and the groups' scores that add up to it."""
    mark = class_notes.show_mark(row, id)
    if judged := row.counted.get(id):
        verdict, terms = judged.shown_verdict, groups.show_as_sum(judged.judgement)
        return Styled(f"{verdict} {mark:>3}", VERDICT_STYLES[verdict]), terms and f" ({terms})"
    if mark:
        return Styled(mark, "bold"), ""
    return Styled("look", "yellow") if id in row.doubts else Styled("-", "dim"), ""


def _describe_repeated_attempts(book: Gradebook) -> list[str]:
    """Says which attempt counts, wherever a contestant has sent several for one problem."""
    lines = []
    for row in book.standings:
        for id, counting in row.counted.items():
            others = [
                _describe_attempt(other) for other in row.other_attempts if other.problem.id == id
            ]
            if counting.taken_from:
                parts = (f"{group} from {one.path}" for group, one in counting.taken_from.items())
                lines.append(f"{row.contestant}, {id}: {', '.join(parts)}")
            elif others:
                lines.append(
                    f"{row.contestant}, {id}: {_describe_attempt(counting)} counts, "
                    f"not {', '.join(others)}"
                )
    return lines


def _describe_attempt(judged: JudgedSolution) -> str:
    return f"{judged.solution.path} ({judged.verdict} {show_score(judged.score)})"


def _find_cause(judged: JudgedSolution) -> str:
    errors = (test.message for test in judged.judgement.failures if test.verdict == Verdict.JE)
    return next(errors, judged.judgement.message)


def _show_section(screen: Screen, title: str, lines: Sequence[str], verbose: bool) -> None:
    if not lines:
        return
    screen.print_line(Styled(title, "bold"))
    shown = lines if verbose else lines[:_MAX_LISTED]
    for line in shown:
        screen.print_line(f"  {line}")
    if hidden := len(lines) - len(shown):
        screen.print_line(Styled(f"  and {hidden:,} more (-v lists them)", "dim"))
    screen.print_line()
