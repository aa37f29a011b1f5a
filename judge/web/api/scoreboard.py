"""The scoreboard as JSON."""

from datetime import timedelta
from functools import lru_cache

import msgspec

from judge.contest.people import MAX_PEOPLE
from judge.scores import round_score
from judge.standings.ranking import BoardCell, BoardRow
from judge.web.api.objects import (
    Json,
    describe_state,
    is_pass_fail,
    show_contest_time,
    show_duration,
    show_time,
)
from judge.web.requests import WebRequest


def describe_scoreboard(request: WebRequest) -> Json:
    contest, viewer, is_icpc = request.contest, request.viewer, is_pass_fail(request)
    standings = contest.board.get_standings(is_live=bool(viewer and viewer.is_organiser))
    ids = tuple(problem.id for problem in contest.list_visible_problems(viewer, request.arrived))
    rows = [
        {"rank": standings.find_rank(row), **_describe_row(row, ids, is_icpc)}
        for row in standings.ranked_rows
    ]
    return {
        "time": show_time(request.arrived),
        "contest_time": show_contest_time(request, request.arrived),
        "state": describe_state(request),
        "rows": rows,
    }


@lru_cache(maxsize=MAX_PEOPLE)
def _describe_row(row: BoardRow, ids: tuple[str, ...], is_icpc: bool) -> Json:
    return {
        "team_id": str(row.contestant),
        "score": _describe_total(row, is_icpc),
        "problems": _encode_cells(row.cells, ids, is_icpc),
    }


def _describe_total(row: BoardRow, is_icpc: bool) -> Json:
    last = _show_minute(max(cell.minute for cell in row.cells)) if row.total else None
    if not is_icpc:
        return {"score": round_score(row.total), "time": last}
    penalty = _show_minute(row.penalty_minutes)
    return {"num_solved": round(row.total), "total_time": penalty, "time": last}


def _encode_cells(cells: tuple[BoardCell, ...], ids: tuple[str, ...], is_icpc: bool) -> msgspec.Raw:
    described = []
    for id, cell in zip(ids, cells, strict=False):
        own: Json = {"problem_id": id, "num_judged": cell.judged, "num_pending": cell.pending}
        own |= {"solved": cell.is_solved} if is_icpc else {"score": round_score(cell.score)}
        if cell.score:
            own["time"] = _show_minute(cell.minute)
        described.append(own)
    return msgspec.Raw(msgspec.json.encode(described))


@lru_cache(maxsize=4096)
def _show_minute(minute: int) -> str:
    return show_duration(timedelta(minutes=minute))
