"""Renders the JSON of `run` and `grade`. Programs rely on it: add fields, but never change one."""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from msgspec.structs import asdict

from judge.grade.gradebook import Gradebook, GradingPlan, UngradedFile
from judge.model import JudgedSolution, TestResult
from judge.reports import challenges
from judge.reports.diagnoses import describe_diagnosis
from judge.reports.failures import Read
from judge.scores import round_score
from judge.standings.scoreboard import Standing

SCHEMA = 1


def render(
    submissions: Sequence[JudgedSolution], isolation: str, book: Gradebook | None, read: Read
) -> Iterator[str]:
    """Yields the report an item at a time, so that a large class needs little memory."""
    yield f'{{"schema": {SCHEMA}, "isolation": {json.dumps(isolation)}'
    if book:
        roster = asdict(book.roster) if book.roster else None
        yield f', "systems": {json.dumps(book.systems)}, "roster": {json.dumps(roster)}'
    describe = partial(_describe_submission, read)
    lists: dict[str, Iterable[object]] = {"submissions": map(describe, submissions)}
    if book:
        lists |= {
            "other_attempts": map(describe, book.other_attempts),
            "standings": map(_describe_standing, book.standings),
            "not_graded": map(_describe_ungraded, book.not_graded),
            "similar": map(asdict, book.similar),
            "changes": map(asdict, book.changes),
            "notes": book.notes,
            "challenges": (challenges.describe(one, read) for one in book.challenges),
        }
    for name, items in lists.items():
        yield f',\n "{name}": ['
        for index, item in enumerate(items):
            separator = "," if index else ""
            yield f"{separator}\n  {json.dumps(item)}"
        yield "]"
    yield "}\n"


def render_plan(plan: GradingPlan) -> str:
    attempts = [
        {"problem": one.problem, "contestant": one.contestant, "path": one.path, "parts": one.parts}
        for one in plan.attempts
    ]
    described = {
        "schema": SCHEMA,
        "attempts": attempts,
        "not_graded": list(map(_describe_ungraded, plan.not_graded)),
        "notes": plan.notes,
        "systems": plan.systems,
    }
    return json.dumps(described, indent=1) + "\n"


def _plain_number(value: float | None) -> float | None:
    """Turns a whole number into an int, so that it is written without `.0`."""
    return int(value) if value is not None and value == int(value) else value


def _describe_standing(row: Standing) -> dict[str, object]:
    return {
        "contestant": row.contestant,
        "rank": row.rank,
        "total": round_score(row.total),
        "penalty_minutes": row.penalty_minutes,
        "ids": row.ids,
        "marks": {id: round_score(mark) for id, mark in row.marks.items()},
        "needs_a_look": row.needs_a_look,
    }


def _describe_ungraded(item: UngradedFile) -> dict[str, object]:
    return {
        "path": item.path,
        "reason": item.explanation,
        "contestant": item.contestant,
        "is_litter": item.is_litter,
    }


def _describe_submission(read: Read, judged: JudgedSolution) -> dict[str, object]:
    solution, judgement = judged.solution, judged.judgement
    message = judgement.message
    if solution.program and solution.program.encoding_note in judgement.notes:
        message += f"; {solution.program.encoding_note}"
    return {
        "problem": judgement.problem,
        "name": solution.name,
        "path": solution.path,
        "contestant": solution.contestant,
        "sent_at": solution.sent_at.isoformat() if solution.sent_at else None,
        "is_late": solution.is_late,
        "language": judgement.language,
        "verdict": judgement.verdict,
        "score": round_score(judgement.score),
        "message": message,
        "as_expected": judged.as_expected,
        "compiler_output": judgement.compiler_output,
        "standard": judgement.standard,
        "notes": judgement.notes,
        "debug": describe_diagnosis(judged.diagnosis),
        "groups": [
            {
                "name": group.name,
                "verdict": group.verdict,
                "score": round_score(group.score),
                "max_score": round_score(group.max_score),
            }
            for group in judgement.groups
        ],
        "tests": [
            {
                "name": test.name,
                "verdict": test.verdict,
                "message": test.message,
                "cpu_ms": test.cpu_ms,
                "wall_ms": test.wall_ms,
                "memory_kib": test.memory_kib,
                "cached": test.cached,
                "score": _plain_number(test.score),
                "stderr": test.stderr,
                "value": _plain_number(test.value),
                "unanswered": test.is_unanswered,
                "output": _read_unanswered_output(read, test),
            }
            for test in judgement.tests
        ],
    }


def _read_unanswered_output(read: Read, test: TestResult) -> str | None:
    if test.is_unanswered and test.output:
        return read(test.output).decode(errors="replace")
    return None
