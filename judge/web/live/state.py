"""Stores the settings that a contest runs under, and holds them against its spec at a start."""

from collections.abc import Iterable, Sequence

import msgspec
from django.db import transaction
from msgspec.structs import replace

from judge.contest.edits import describe_edits
from judge.contest.marking import Marking
from judge.contest.schedule import Schedule, make_schedule
from judge.contest.settings import (
    ListedProblem,
    Sent,
    Settings,
    Situation,
    adopt_harmless,
    make_first_settings,
    propose_settings,
)
from judge.contest.spec import Contest
from judge.contest.times import now
from judge.web.data.models import Account, ContestState, Submission, write_log
from judge.web.live.problems import ServedProblem


def read_settings() -> Settings | None:
    state = ContestState.objects.get()
    if not state.settings:
        return None
    return msgspec.convert(state.settings | {"schedule": state.schedule}, Settings)


def save_settings(settings: Settings) -> None:
    fields = msgspec.to_builtins(settings)
    ContestState.objects.update(schedule=fields.pop("schedule"), settings=fields)


def settle_settings(spec: Contest, problems: Sequence[ListedProblem]) -> tuple[Settings, bool]:
    """Applies the spec's harmless edits. Returns the settings, and whether other edits wait."""
    situation, stored = read_situation(), read_settings()
    if not (old := stored):
        # Data that has only its times takes all else from the spec.
        times = ContestState.objects.get().schedule
        schedule = msgspec.convert(times, Schedule) if times else None
        old = make_first_settings(spec, problems, schedule or make_schedule(spec.plan, None, now()))
    proposed = propose_settings(old, spec, problems, situation)
    adopted = adopt_harmless(old, proposed, situation)
    if adopted != stored:  # a full disk must not stop a restart
        with transaction.atomic():
            save_settings(adopted)
            if edits := describe_edits(old, adopted, situation.now):
                write_log("contest.yaml", " ".join(edits))
    return adopted, adopted != proposed


def settle_markings(settings: Settings, problems: Iterable[ServedProblem]) -> Settings:
    """Records how each problem is marked now, unless it has results from before an edit."""
    markings = dict(settings.markings)
    judged = Submission.objects.filter(account__is_organiser=False, judging__isnull=False)
    for problem in problems:
        outdated = judged.filter(problem=problem.id).exclude(judging__problem_digest=problem.digest)
        if problem.id not in markings or not outdated.exists():
            markings[problem.id] = Marking.of(problem.problem)
    if markings != settings.markings:
        settings = replace(settings, markings=markings)
        save_settings(settings)
    return settings


def settle_registration(spec: Contest) -> None:
    """An edit of the spec overrules the organiser's switch."""
    is_open = spec.is_registration_open
    if is_open != ContestState.objects.get().was_registration_planned:
        switch_registration("contest.yaml", is_open)
        ContestState.objects.update(was_registration_planned=is_open)


def switch_registration(author: Account | str, is_open: bool) -> None:
    with transaction.atomic():
        ContestState.objects.update(is_registration_open=is_open)
        write_log(author, f"{'Opened' if is_open else 'Closed'} registration.")


def read_situation() -> Situation:
    submissions = Submission.objects.filter(account__is_organiser=False)
    rows = submissions.values_list("sent_at", "account__extra_minutes", "problem")
    has_contestants = Account.objects.filter(is_organiser=False).exists()
    return Situation(now(), [Sent(*row) for row in rows.iterator()], has_contestants)
