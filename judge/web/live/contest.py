"""All that a running server holds of its contest."""

import os
import threading
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from django.db.models import QuerySet

from judge.contest.fairness import RateLimit
from judge.contest.schedule import Schedule, make_schedule
from judge.contest.scoring import Rules
from judge.contest.spec import Contest
from judge.contest.times import now, show_moment
from judge.errors import JudgeError, UsageError
from judge.formats.sources.languages import is_installed
from judge.formats.sources.solutions import language_family
from judge.formats.workspace import Workspace
from judge.model import OUTPUTS, Language, Progress
from judge.service.judge import Judge
from judge.statements.document import name_letter
from judge.web.data.models import Account, ContestState, Message, Submission
from judge.web.live.board import Board
from judge.web.live.files import File, load_files, name_pasted
from judge.web.live.problems import ServedProblem, load_problem
from judge.web.live.queue import JudgingQueue, Order

if TYPE_CHECKING:
    from judge.web.live.rejudging import Rejudge
    from judge.web.live.trials import Trial

_QUESTIONS_PER_MINUTE = 5
_WRONG_PASSWORDS_PER_MINUTE = 10
_REGISTRATIONS_PER_HOUR = 2000


class LiveContest:
    def __init__(
        self,
        spec: Contest,
        judge: Judge,
        workspace: Workspace,
        data_folder: Path,
        progress: Progress,
        warn: Callable[[str], None],
    ) -> None:
        self.spec = spec
        self.judge = judge
        self.workspace = workspace
        self.data_folder = data_folder
        self.warn = warn
        self.known_languages = {one.id: one for one in (*workspace.programs.languages, OUTPUTS)}
        self.languages = self._choose_languages(progress)
        self.problems = self._load_problems(progress)
        self.schedule, self.is_registration_open = _restore_state(spec, warn)
        self.rules = Rules(spec.scoring, spec.penalty_minutes)
        subtasks = {id: problem.subtasks for id, problem in self.problems.items()}
        self.board = Board(self.rules, subtasks, self.schedule)
        self.queue = JudgingQueue(judge, self.known_languages)
        self.lock = threading.RLock()
        """Is held to change the schedule, a problem, or which judging counts."""
        self.orders: dict[int, Order] = {}
        """The submissions that are in the queue, by id."""
        self.jury_messages = list(Message.objects.filter(asker=None).order_by("id"))
        """Every page looks for new ones, which must not cost a query."""
        self.rejudges: dict[str, Rejudge] = {}
        self.trials: dict[int, Trial] = {}
        """Each account's last."""
        self.submission_limit = RateLimit(spec.limits.submissions_per_minute)
        self.trial_limit = RateLimit(spec.limits.submissions_per_minute)
        self.question_limit = RateLimit(_QUESTIONS_PER_MINUTE)
        self.wrong_password_limit = RateLimit(_WRONG_PASSWORDS_PER_MINUTE)
        self.registration_limit = RateLimit(_REGISTRATIONS_PER_HOUR, 3600)

    def list_visible_problems(self, account: Account | None, at: datetime) -> list[ServedProblem]:
        """A stranger may know their names wherever the scoreboard is public."""
        if account and account.is_organiser:
            return list(self.problems.values())
        if self.schedule.find_phase(at) == "waiting":
            return []
        return list(self.problems.values()) if account or self.shows_scoreboard_to(None) else []

    def shows_scoreboard_to(self, account: Account | None) -> bool:
        if not account:
            return self.spec.scoreboard == "public"
        return account.is_organiser or self.spec.scoreboard != "organiser"

    def select_visible_submissions(self, account: Account) -> QuerySet[Submission]:
        """What was sent before the start would give a problem away, so it is hidden too."""
        submissions = Submission.objects.filter(problem__in=self.problems)
        if account.is_organiser:
            return submissions
        if self.schedule.find_phase(now()) == "waiting":
            return submissions.none()
        return submissions.filter(account=account, sent_at__gte=self.schedule.start)

    def list_languages(self, problem: ServedProblem) -> list[Language]:
        if problem.problem.takes_outputs:
            return [OUTPUTS]
        allowed = problem.problem.languages
        return [one for one in self.languages if allowed is None or language_family(one) in allowed]

    def read_problem(self, path: str, label: str) -> ServedProblem:
        """Reads it as its files are now, without serving it."""
        return load_problem(self.judge, self.workspace, path, label, self.languages, self.warn)

    def load_sources(self, submission: Submission) -> list[File]:
        """Returns its files, each with a name."""
        language = self.known_languages.get(submission.language)
        return name_pasted(load_files(submission.id), language)

    def set_schedule(self, schedule: Schedule) -> None:
        with self.lock:
            ContestState.objects.update(schedule=msgspec.to_builtins(schedule))
            self.board.set_schedule(schedule)
            self.schedule = schedule

    def _choose_languages(self, progress: Progress) -> list[Language]:
        known, named = self.workspace.programs.languages, self.spec.languages
        candidates = []
        for id, place in named.items():
            try:
                candidates.append(known[id])
            except UsageError as error:
                raise UsageError(error.message, place, error.hint) from None
        candidates = candidates or list(known)
        progress.begin("trying each language", None)
        working = []
        outcomes = self.judge.session().try_languages(candidates)
        for language, outcome in zip(candidates, outcomes, strict=True):
            if isinstance(outcome, str):
                working.append(language)
            elif named:
                message = f"{language.name} does not work here: {outcome.message}"
                raise JudgeError(message, named[language.id], outcome.hint, outcome.detail)
            elif is_installed(language):
                self.warn(f"{language.name} is not offered: {outcome.message}")
        return working

    def _load_problems(self, progress: Progress) -> dict[str, ServedProblem]:
        problems: dict[str, ServedProblem] = {}
        paths = {name: self._locate(name) for name in self.spec.problems}
        for index, (name, place) in enumerate(self.spec.problems.items()):
            progress.begin(f"{name}: building the tests", None)
            problem = self.read_problem(paths[name], name_letter(index))
            if problem.id in problems:
                raise UsageError(f"two problems have the id {problem.id}", place)
            if not self.list_languages(problem):
                raise UsageError(f"{problem.id} takes none of the contest's languages", place)
            problems[problem.id] = problem
        return problems

    def _locate(self, name: str) -> str:
        """An id comes first, and then a path from the spec's folder."""
        beside_spec = self.spec.folder / os.path.expanduser(name)
        if name not in self.workspace.problem_ids() and os.path.exists(beside_spec):
            return str(beside_spec)
        try:
            return str(self.workspace.locate_problem(name))
        except UsageError as error:
            raise UsageError(error.message, self.spec.problems[name], error.hint) from None


def _restore_state(spec: Contest, warn: Callable[[str], None]) -> tuple[Schedule, bool]:
    """Returns the schedule, and whether registration is open."""
    state = ContestState.objects.get()
    earlier = msgspec.convert(state.schedule, Schedule) if state.schedule else None
    schedule = make_schedule(spec.plan, earlier, now())
    if earlier and earlier.start and earlier.end and earlier.end != schedule.end:
        times = f"{show_moment(earlier.start)} to {show_moment(earlier.end)}"
        warn(f"the times in the spec have changed, and take the place of {times}")
    if schedule != earlier or spec.is_registration_open != state.was_registration_planned:
        if spec.is_registration_open != state.was_registration_planned:
            state.is_registration_open = state.was_registration_planned = spec.is_registration_open
        state.schedule = msgspec.to_builtins(schedule)
        state.save()
    return schedule, state.is_registration_open
