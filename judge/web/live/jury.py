"""What the jury can do to a submission, a problem and the results. Each gives a `RecordChange`."""

from datetime import datetime
from functools import partial
from http import HTTPStatus

import msgspec
from msgspec.structs import replace

from judge.contest.edits import describe_edits
from judge.contest.scoring import Ruling
from judge.contest.settings import propose_settings
from judge.model import Verdict
from judge.scores import show_score
from judge.units import counted, parse_amount
from judge.web.data.models import Account, Submission
from judge.web.live.changes import RecordChange
from judge.web.live.contest import LiveContest
from judge.web.live.problems import ServedProblem
from judge.web.live.refusal import Refusal, refusing_bad_input
from judge.web.live.state import read_situation

RULING_VERDICTS = tuple(one for one in Verdict if one not in (Verdict.JE, Verdict.SKIP))
MAX_NOTE_LENGTH = 500


def make_ruling(full: float, verdict: str, points: str, note: str, at: datetime) -> Ruling:
    """Without points, AC gives full marks and a failure none."""
    note = " ".join(note.replace("\0", " ").split())
    if verdict not in RULING_VERDICTS:
        raise Refusal("Choose a verdict.")
    if not 1 <= len(note) <= MAX_NOTE_LENGTH:
        raise Refusal(
            f"Say why in a note of up to {MAX_NOTE_LENGTH} characters. Its author reads it."
        )
    score = full if verdict == Verdict.AC else 0
    if points.strip():
        with refusing_bad_input():
            score = parse_amount(points.strip())
    if score > full:
        raise Refusal(f"The problem is worth only {show_score(full)} points.")
    return Ruling(Verdict(verdict), score, note, at)


def overrule(contest: LiveContest, submission: Submission, ruling: Ruling | None) -> RecordChange:
    """Without a ruling, the judge's own result counts again."""
    name = _name_submission(contest, submission)
    if not ruling:
        return _update(submission, f"Undo the ruling on {name}", ruling=None)
    result: str = ruling.verdict
    if contest.settings.scoring != "icpc":
        result += f" with {show_score(ruling.score)} points"
    details = [f"It gets {result}, whatever a rejudge gives.", f"The note: {ruling.note}"]
    return _update(submission, f"Overrule {name}", *details, ruling=msgspec.to_builtins(ruling))


def ignore(contest: LiveContest, submission: Submission, is_ignored: bool) -> RecordChange:
    name = _name_submission(contest, submission)
    if not is_ignored:
        return _update(submission, f"Count {name} again", is_ignored=False)
    return _update(submission, f"Ignore {name}", "It neither scores nor costs.", is_ignored=True)


def withdraw(contest: LiveContest, problem: ServedProblem, is_withdrawn: bool) -> RecordChange:
    settings, name = contest.settings, f"{problem.label}, {problem.name}"
    if not is_withdrawn:
        restored = replace(settings, withdrawn=settings.withdrawn - {problem.id})
        return RecordChange(f"Bring back {name}", settings=restored)
    return RecordChange(
        f"Withdraw {name}",
        ["It keeps its letter, takes no submissions, and counts for nobody."],
        replace(settings, withdrawn=settings.withdrawn | {problem.id}),
    )


def apply_edits(contest: LiveContest) -> RecordChange:
    """Gives the contest what its spec said when the server started."""
    if not contest.has_waiting_edits:
        raise Refusal("No edit of contest.yaml is waiting.", HTTPStatus.CONFLICT)
    old, situation = contest.settings, read_situation()
    new = propose_settings(old, contest.spec, contest.listed_problems, situation)
    if contest.rejudges.keys() - set(new.problem_ids):
        message = "A problem that would be removed has a rejudge. Discard that first."
        raise Refusal(message, HTTPStatus.CONFLICT)
    details = describe_edits(old, new, situation.now)
    before, after = situation.list_counting(old.schedule), situation.list_counting(new.schedule)
    pairs = list(zip(before, after, strict=True))
    if lost := pairs.count((True, False)):
        details.append(f"Outside of the new times, and no longer counted: {_count_sent(lost)}.")
    if gained := pairs.count((False, True)):
        details.append(f"Inside of the new times, and now counted: {_count_sent(gained)}.")
    return RecordChange("Apply the edits of contest.yaml", details, new, applies_edits=True)


def finalize(contest: LiveContest, at: datetime) -> RecordChange:
    if obstacles := list_obstacles_to_finalizing(contest, at):
        message = f"The results cannot be final yet: {'; '.join(obstacles)}."
        raise Refusal(message, HTTPStatus.CONFLICT)
    details = ["Nothing can change them until you reopen them. A freeze stays until you lift it."]
    last_account = Account.objects.latest("id").id
    settings = replace(contest.settings, finalized_at=at, last_final_account=last_account)
    return RecordChange("Finalize the results", details, settings)


def reopen(contest: LiveContest) -> RecordChange:
    return RecordChange(
        "Reopen the results",
        ["They are no longer final."],
        replace(contest.settings, finalized_at=None),
        may_follow_finalizing=True,
    )


def list_obstacles_to_finalizing(contest: LiveContest, at: datetime) -> list[str]:
    by_account = contest.board.get_attempts().values()
    attempts = [one for own in by_account for column in own.values() for one in column]
    pending = sum(not attempt.verdict for attempt in attempts)
    outdated = sum(attempt.is_outdated for attempt in attempts)
    obstacles = []
    if contest.schedule.find_phase(at, contest.find_max_extra_minutes()) != "ended":
        obstacles.append("the contest has not ended for everyone")
    if pending:
        obstacles.append(f"no result yet for {_count_sent(pending)}")
    if outdated:
        obstacles.append(f"{counted(outdated, 'result')} from earlier tests must be rejudged")
    if contest.rejudges:
        obstacles.append("a rejudge is neither applied nor discarded")
    if contest.has_waiting_edits:
        obstacles.append("edits of contest.yaml are waiting")
    return obstacles


def _update(submission: Submission, title: str, *details: str, **fields: object) -> RecordChange:
    save = partial(Submission.objects.filter(id=submission.id).update, **fields)
    return RecordChange(title, details, account_id=submission.account_id, save=save)


def _name_submission(contest: LiveContest, submission: Submission) -> str:
    label = contest.problems[submission.problem].label
    return f"submission {submission.id} to {label} by {submission.account}"


def _count_sent(count: int) -> str:
    return counted(count, "submission")
