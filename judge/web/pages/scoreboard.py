"""The scoreboard's page."""

from datetime import timedelta
from functools import lru_cache
from typing import NamedTuple

from django.http import HttpResponseBase
from django.urls import reverse
from markupsafe import Markup, escape

from judge.scores import show_score
from judge.standings.ranking import BoardCell, BoardRow, RankedRows
from judge.units import counted
from judge.web.live.problems import ServedProblem
from judge.web.live.refusal import make_not_found
from judge.web.pages.access import ask_to_sign_in, page
from judge.web.pages.replies import paginate, render
from judge.web.pages.searching import is_match
from judge.web.pages.templating import render_shared
from judge.web.requests import WebRequest


class _Style(NamedTuple):
    first_solves: tuple[float | None, ...]
    """Empty while the problems are secret."""
    is_icpc: bool
    links_names: bool


class _ProblemHeading(NamedTuple):
    id: str
    label: str
    name: str
    is_withdrawn: bool
    solved_count: int


@page("anyone")
def show_scoreboard(request: WebRequest) -> HttpResponseBase:
    contest, viewer = request.contest, request.viewer
    if not contest.shows_scoreboard_to(viewer):
        if viewer:
            raise make_not_found()
        return ask_to_sign_in(request)
    schedule, is_icpc = contest.schedule, contest.settings.scoring == "icpc"
    is_organiser = bool(viewer and viewer.is_organiser)
    is_live = is_organiser and "frozen" not in request.GET
    standings = contest.board.get_standings(is_live)
    problems = contest.list_visible_problems(viewer, request.arrived)
    rows = standings.rows
    if wanted := request.GET.get("find", "").strip():
        rows = [row for row in rows if is_match(wanted, row.name)]
    shown = paginate(request, rows)
    style = _Style(standings.first_solves if problems else (), is_icpc, is_organiser)
    ids = tuple(row.contestant for row in shown.object_list)
    lines = _show_rows(standings, ids, style)
    own_row = standings.by_contestant.get(viewer.id) if viewer else None
    if own_row and (own_row.contestant in lines or not wanted):
        own_line = _show_row(own_row, standings.find_rank(own_row), True, style)
        lines = lines | {own_row.contestant: own_line}
    minutes_frozen = None
    if schedule.frozen_at and schedule.end:
        minutes_frozen = max(0, round((schedule.end - schedule.frozen_at) / timedelta(minutes=1)))
    return render(
        request,
        "scoreboard.html",
        page=shown,
        rows=Markup("\n".join(lines.values())),
        head=_show_head(request, problems, standings),
        problems=problems,
        is_live=is_live,
        is_icpc=is_icpc,
        minutes_frozen=minutes_frozen,
    )


def _show_head(request: WebRequest, problems: list[ServedProblem], standings: RankedRows) -> Markup:
    settings = request.contest.settings
    columns = tuple(
        _ProblemHeading(
            problem.id, problem.label, problem.name, problem.id in settings.withdrawn, count
        )
        for problem, count in zip(problems, standings.solved_counts, strict=False)
    )
    return render_shared(
        "scoreboard-head.html",
        columns=columns,
        is_icpc=settings.scoring == "icpc",
        links_problems=bool(request.viewer),
    )


@lru_cache(maxsize=64)
def _show_rows(standings: RankedRows, ids: tuple[int, ...], style: _Style) -> dict[int, str]:
    """All who see the same standings share these lines, by contestant."""
    rows = (standings.by_contestant[id] for id in ids)
    return {row.contestant: _show_row(row, standings.find_rank(row), False, style) for row in rows}


@lru_cache(maxsize=4096)
def _show_row(row: BoardRow, rank: int | None, is_own: bool, style: _Style) -> str:
    """It is no template, because most rows stay the same, and everyone asks for them often."""
    name = f"<bdi>{escape(row.name)}</bdi>"
    if style.links_names:
        name = f'<a href="{reverse("person", args=[row.contestant])}">{name}</a>'
    if row.is_guest:
        name += "<small>guest</small>"
    penalty = f"<small>{row.penalty_minutes} min</small>" if style.is_icpc else ""
    first_solves = [None] * len(style.first_solves) if row.is_guest else style.first_solves
    pairs = zip(row.cells, first_solves, strict=False)
    cells = "".join(f"<td>{_show_cell(cell, first, style.is_icpc)}</td>" for cell, first in pairs)
    opening = '<tr class="own">' if is_own else "<tr>"
    return (
        f'{opening}<td class="rank">{rank or "–"}</td><th scope="row" class="name">{name}</th>'
        f'<td class="total"><b>{show_score(row.total)}</b>{penalty}</td>{cells}</tr>'
    )


def _show_cell(cell: BoardCell, first_solve: float | None, is_icpc: bool) -> str:
    tries = cell.rejected + cell.is_solved if is_icpc else cell.judged
    if not (tries or cell.pending):
        return ""
    aside = "1 try" if tries == 1 else f"{tries} tries"
    if cell.is_solved:
        kind, meaning = "AC", "solved"
        if cell.solved_at == first_solve:
            kind, meaning = "AC first", "first to solve"
    elif cell.pending:
        kind, meaning = "pending", "pending"
    else:
        kind, meaning = ("PA", "partly solved") if cell.score else ("WA", "not solved")
    text = show_score(cell.score) if cell.judged else "?"
    if is_icpc:
        text = str(cell.minute) if cell.is_solved else "?" if cell.pending else "✗"
    if cell.pending:
        aside = f"{tries} + {cell.pending}?"
        meaning += f", {counted(cell.pending, 'submission')} with no result yet"
    return f'<div class="cell {kind}" title="{meaning}"><b>{text}</b><small>{aside}</small></div>'
