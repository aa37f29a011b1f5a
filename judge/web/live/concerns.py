"""What an organiser should know about a contest's data, at the start and on the overview."""

from collections import Counter

from judge.units import counted, list_some
from judge.web.data.models import Submission
from judge.web.live.contest import LiveContest


def list_concerns(contest: LiveContest) -> list[str]:
    concerns = [f"judging is held up: {reason}" for reason in set(contest.queue.failures.values())]
    sent = Submission.objects.filter(account__is_organiser=False, is_ignored=False)
    judged = sent.exclude(judging=None)
    outdated = Counter(
        problem
        for own in contest.board.get_attempts().values()
        for problem, attempts in own.items()
        for attempt in attempts
        if attempt.is_outdated
    )
    for problem in contest.problems.values():
        if count := outdated[problem.id]:
            concerns.append(
                f"{problem.id} has changed since it gave {counted(count, 'result')}: rejudge it"
            )
        if count := judged.filter(problem=problem.id, judging__beats_jury=True).count():
            concerns.append(
                f"the jury's best on {problem.id} is beaten by {counted(count, 'submission')}, for "
                "no more than full marks: `judge grade` scores the zip against everyone's best"
            )
    start = contest.schedule.start
    if count := (sent.filter(sent_at__lt=start) if start else sent).count():
        concerns.append(
            f"what was sent before the start does not count: {counted(count, 'submission')}"
        )
    dropped = sent.exclude(problem__in=contest.problems).values_list("problem", flat=True)
    if ids := sorted(dropped.distinct()):
        concerns.append(
            f"submissions to {list_some(ids)} do not count, as the spec does not list it"
        )
    return concerns
