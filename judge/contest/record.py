"""What a contest's zip of submissions says of it, so that `judge grade` scores as its board did."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from judge.contest.scoring import ContestRules, Ruling, ScoredAttempt
from judge.contest.spec import DATA_FOLDER, SPEC_NAMES, Scoring, read_contest
from judge.errors import Place, UsageError
from judge.files.reading import find, read_bytes
from judge.model import MIB, JudgedSolution, Problem, Verdict
from judge.problems.workspace import Workspace
from judge.standings.scoreboard import Standing
from judge.standings.subtasks import Subtasks

RECORD_FILE = "judge-contest.json"

_FOLDER = re.compile(r"/attempt ([0-9]{1,15})(?:/|$)")
_MAX_BYTES = 256 * MIB


class RecordedSubmission(Struct, frozen=True, omit_defaults=True):
    seconds: float
    """Since the start."""
    is_guests: bool = False
    ruling: Ruling | None = None


class ContestRecord(Struct, frozen=True):
    contest: str
    scoring: Scoring
    penalty_minutes: int
    submissions: dict[int, RecordedSubmission]

    def score_attempt(self, judged: JudgedSolution) -> JudgedSolution:
        """Applies the jury's ruling, and under ICPC scoring takes away partial points."""
        judgement = judged.judgement
        if ruling := self._find(judged)[1].ruling:
            judgement = ruling.apply_to(judgement)
        if self.scoring == "icpc" and judgement.score is not None:
            score = judgement.max_score if judgement.verdict == Verdict.AC else 0
            judgement = replace(judgement, score=score, groups=())
        return replace(judged, judgement=judgement)

    def add_penalties(
        self, standings: Sequence[Standing], problems: Sequence[Problem]
    ) -> Iterator[Standing]:
        """Yields them with all that a contest's ranks depend on, such as who is a guest."""
        rules = ContestRules(self.scoring, self.penalty_minutes)
        subtasks = {problem.id: Subtasks(problem) for problem in problems}
        for standing in standings:
            sent = [*standing.counted.values(), *standing.other_attempts]
            cells = [
                rules.score_cell(self._list_attempts(sent, id), own) for id, own in subtasks.items()
            ]
            has_penalty = self.scoring == "icpc" and standing.total is not None
            yield replace(
                standing,
                is_guest=any(self._find(judged)[1].is_guests for judged in sent),
                penalty_minutes=rules.count_penalty(cells) if has_penalty else None,
                tie_break=rules.break_tie(cells),
            )

    def _list_attempts(self, sent: Sequence[JudgedSolution], problem: str) -> list[ScoredAttempt]:
        attempts = []
        for judged in sent:
            if judged.problem.id == problem and judged.score is not None:
                id, recorded = self._find(judged)
                attempts.append(ScoredAttempt(recorded.seconds, id, judged.verdict, judged.score))
        return sorted(attempts, key=lambda attempt: (attempt.seconds, attempt.id))

    def _find(self, judged: JudgedSolution) -> tuple[int, RecordedSubmission]:
        """A file that was put into the zip later counts as sent at the start."""
        found = _FOLDER.search(judged.solution.path)
        id = int(found[1]) if found else 0
        return id, self.submissions.get(id, RecordedSubmission(0))


def name_attempt_folder(submission_id: int) -> str:
    return f"attempt {submission_id}"


def read_record(path: Path, workspace: Workspace) -> ContestRecord:
    """A student's zip could hold one too, so rulings count only for a contest that is held here."""
    try:
        record = msgspec.json.decode(read_bytes(path, _MAX_BYTES), type=ContestRecord)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        hint = "download the contest's zip again"
        raise UsageError(f"cannot read it: {error}", Place(RECORD_FILE), hint) from None
    has_rulings = any(one.ruling for one in record.submissions.values())
    if has_rulings and record.contest not in _list_contests_here(workspace):
        raise UsageError(
            f"this sets marks as the jury of the contest {record.contest:.40}, which is not here",
            Place(RECORD_FILE),
            "grade it beside that contest's contest.yaml, or take this file out",
        )
    return record


def _list_contests_here(workspace: Workspace) -> list[str]:
    ids = [folder.name for folder in (workspace.root / DATA_FOLDER).glob("*/")]
    if spec := find(workspace.root, *SPEC_NAMES):
        ids.append(read_contest(spec, workspace.programs.encoding).id)
    return ids
