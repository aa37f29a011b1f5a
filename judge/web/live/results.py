"""The results as files: a spreadsheet, the HTML report, and a folder that `judge grade` reads."""

from collections.abc import Iterator
from pathlib import PurePosixPath

import msgspec
from msgspec.structs import replace

from judge.contest.record import RECORD_FILE, ContestRecord, RecordedSubmission, name_attempt_folder
from judge.contest.scoring import Ruling
from judge.core.judging.pictures import illustrate
from judge.errors import UsageError
from judge.files.spreadsheet import render_csv
from judge.model import OUTPUTS, JudgedSolution, Judgement, Solution, Verdict
from judge.reports import page
from judge.scores import round_score
from judge.standings.combining import combine_subtasks
from judge.standings.ranking import EMPTY_CELL, BoardRow
from judge.standings.scoreboard import Scoreboard, Standing
from judge.web.data.models import Account, Submission
from judge.web.live.best_parts import find_bests
from judge.web.live.contest import LiveContest
from judge.web.live.details import read_details, read_or_say
from judge.web.live.files import File, clean_name, load_files
from judge.web.live.problems import ServedProblem
from judge.web.live.submitting import read_solution

_PENDING, _GUEST = "pending", "guest"
_OWN_HEADINGS = ("rank", "contestant", "username", "total", "penalty")
_RULES = {
    "icpc": "the first accepted submission counts",
    "points": "the best submission counts",
    "subtasks": "the best score on each subtask counts",
}


def render_results(contest: LiveContest) -> str:
    """A result that may yet change reads `pending`, so that nobody takes it for a mark."""
    standings = contest.board.get_standings(is_live=True)
    is_icpc = contest.settings.scoring == "icpc"
    usernames = dict(Account.objects.values_list("id", "username"))
    ids = list(contest.problems)
    columns = [f"problem {id}" if id.lower() in _OWN_HEADINGS else id for id in ids]
    headings = ["rank", "contestant", "username", *columns, "total"]
    if is_icpc:
        headings += ["penalty", *(f"{id} {what}" for id in ids for what in ("minute", "rejected"))]
    table: list[list[object]] = [[*headings]]
    is_unsettled = contest.settings.rules.is_unsettled
    are_ranks_final = not any(
        is_unsettled(cell) for row in standings.ranked_rows for cell in row.cells
    )
    for row in standings.rows:
        scores = [_PENDING if is_unsettled(cell) else round_score(cell.score) for cell in row.cells]
        is_settled = _PENDING not in scores
        rank = standings.find_rank(row) if are_ranks_final else _PENDING
        if row.is_guest:
            rank = _GUEST
        total = round_score(row.total) if is_settled else _PENDING
        line: list[object] = [rank, row.name, usernames[row.contestant], *scores, total]
        if is_icpc:
            line.append(row.penalty_minutes if is_settled else _PENDING)
            for cell in row.cells:
                minute = cell.minute if cell.is_solved else ""
                line += [_PENDING] * 2 if is_unsettled(cell) else [minute, cell.rejected]
        table.append(line)
    return render_csv(table)


def render_report(contest: LiveContest) -> Iterator[str]:
    """It has each contestant's best submission to each problem."""
    standings = contest.board.get_standings(is_live=True)
    usernames = dict(Account.objects.values_list("id", "username"))
    rows = [
        _make_standing(contest, row, standings.find_rank(row), usernames[row.contestant])
        for row in standings.rows
    ]
    problems = tuple(served.problem for served in contest.problems.values())
    weights = dict.fromkeys(contest.problems, 1.0) if contest.settings.scoring == "icpc" else {}
    board = Scoreboard(
        problems=problems,
        standings=tuple(rows),
        rule=_RULES[contest.settings.scoring],
        weights=weights,
        title=contest.spec.name,
    )
    judge = contest.judge
    try:
        pictures, _ = judge.perform(illustrate, board.submissions)
    except FileNotFoundError:  # the store has been emptied
        pictures = {}
    return page.render(
        board.submissions, judge.isolation, board, lambda file: read_or_say(judge, file), pictures
    )


def list_submitted_files(contest: LiveContest) -> Iterator[File]:
    """Yields every submission that counts, in its author's folder, and the contest's rules.

    Its name is just its problem's id: sum_2.py could be taken for a solution to sum2.
    """
    record = _make_record(contest)
    yield File(RECORD_FILE, msgspec.json.encode(record))
    for submission in Submission.objects.select_related("account").order_by("id").iterator():
        if submission.id not in record.submissions:
            continue
        account, language = submission.account, contest.known_languages.get(submission.language)
        folder = clean_name(f"{account.name[:40]} ({account.username})")
        stem = f"{folder}/{name_attempt_folder(submission.id)}/{submission.problem}"
        files = contest.load_sources(submission)
        if language == OUTPUTS or len(files) > 1:
            yield from (File(f"{stem}/{name}", content) for name, content in files)
        else:
            suffix = PurePosixPath(files[0].name).suffix
            if language and suffix not in language.extensions:
                suffix = language.extensions[0]
            yield File(stem + suffix, files[0].content)


def _make_record(contest: LiveContest) -> ContestRecord:
    guests = set(Account.objects.filter(is_guest=True).values_list("id", flat=True))
    submissions = {
        attempt.id: RecordedSubmission(attempt.seconds, account in guests, attempt.ruling)
        for account, own in contest.board.get_attempts().items()
        for attempts in own.values()
        for attempt in attempts
    }
    settings = contest.settings
    return ContestRecord(contest.spec.id, settings.scoring, settings.penalty_minutes, submissions)


def _make_standing(
    contest: LiveContest, row: BoardRow, rank: int | None, username: str
) -> Standing:
    name = f"{row.name} ({username})"
    shown, remarks = {}, {}
    marks: dict[str, float | None] = {}
    for problem, cell in zip(contest.problems.values(), row.cells, strict=True):
        if cell is EMPTY_CELL:
            continue
        is_unsettled = contest.settings.rules.is_unsettled(cell)
        if (is_unsettled and cell.pending) or not cell.best_id:
            pending = Judgement(problem.id, Verdict.SKIP, None, 0, "a submission is pending")
            solution = Solution(_PENDING, "", None, contestant=name)
            shown[problem.id] = JudgedSolution(problem.problem, solution, pending)
            marks[problem.id] = None
        else:
            shown[problem.id] = judged = _load_judged(contest, problem, cell.best_id, name)
            marks[problem.id] = None if is_unsettled else cell.score
            if contest.settings.scoring == "subtasks" and cell.score != judged.score:
                remarks[problem.id] = "the best subtasks of several submissions"
                shown[problem.id] = _load_combined(contest, problem, row.contestant, judged)
    standing = Standing(contestant=name, total=None, marks=marks, remarks=remarks, counted=shown)
    if None in marks.values():
        return standing
    return replace(standing, total=row.total, rank=rank, penalty_minutes=row.penalty_minutes)


def _load_combined(
    contest: LiveContest, problem: ServedProblem, account_id: int, best: JudgedSolution
) -> JudgedSolution:
    """`best` is the best single submission."""
    ids = sorted(set(find_bests(contest, account_id, problem).attempts.values()))
    attempts = [_load_judged(contest, problem, id, best.solution.contestant or "") for id in ids]
    are_comparable = all(one.judgement.tests for one in (best, *attempts))
    return combine_subtasks(attempts, best) if are_comparable else best


def _load_judged(
    contest: LiveContest, problem: ServedProblem, id: int, contestant: str
) -> JudgedSolution:
    submission = Submission.objects.select_related("judging").get(id=id)
    judgement = Judgement(problem.id, Verdict.SKIP, None, 0, "it is being judged again")
    if submission.judging:
        judgement = read_details(submission.judging).judgement
    if judgement.problem_digest != problem.digest:  # its tests are not the chart's
        notes = (*judgement.notes, "judged on an earlier version of the problem")
        judgement = replace(judgement, tests=(), groups=(), notes=notes)
    if submission.ruling:
        judgement = msgspec.convert(submission.ruling, Ruling).apply_to(judgement)
    if contest.settings.scoring == "icpc":  # its groups' points count for nothing
        judgement = replace(judgement, groups=())
    try:
        language = contest.known_languages.get(submission.language)
        solution = read_solution(contest, problem, load_files(id), language)
    except UsageError as error:
        solution = Solution("solution", "", None, error.message)
    solution = replace(solution, path=f"submission {id}", contestant=contestant)
    return JudgedSolution(problem.problem, solution, judgement)
