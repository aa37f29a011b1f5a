"""All that a running server holds of its contest."""

import threading
from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path

from django.db.models import Max, QuerySet

from judge.api import Judge
from judge.contest.fairness import RateLimit
from judge.contest.finding import locate_problem
from judge.contest.schedule import Schedule
from judge.contest.settings import ListedProblem, Settings
from judge.contest.spec import Contest
from judge.contest.times import now
from judge.errors import Error, UsageError
from judge.languages.solutions import language_family
from judge.model import OUTPUTS, Language
from judge.units import name_letter
from judge.web.data.models import Account, ContestState, Message, Submission
from judge.web.data.safeguards import DataFiles
from judge.web.live.board import Board
from judge.web.live.files import File, load_files, name_pasted
from judge.web.live.languages import choose_languages
from judge.web.live.previews import Rejudge
from judge.web.live.problems import ServedProblem, load_problem, make_absent_problem
from judge.web.live.queue import JudgingQueue, JudgingTask
from judge.web.live.scope import Scope
from judge.web.live.state import (
    read_settings,
    settle_markings,
    settle_registration,
    settle_settings,
)
from judge.web.live.trials import Trial

_QUESTIONS_PER_MINUTE = 5
_WRONG_PASSWORDS_PER_MINUTE = 10
_REGISTRATIONS_PER_HOUR = 2000


class LiveContest:
    def __init__(
        self, spec: Contest, judge: Judge, data_folder: Path, warn: Callable[[str], None]
    ) -> None:
        self.spec = spec
        self.judge = judge
        self.workspace = judge.workspace
        self.data_folder = data_folder
        self.known_languages = {
            one.id: one for one in (*judge.workspace.programs.languages, OUTPUTS)
        }
        self.languages = judge.perform(choose_languages, spec.languages)
        self.loaded_problems = self._load_problems()
        """Those that the spec lists, and those that count until an edit of it is applied."""
        self.listed_problems = self._list_problems()
        settings, self.has_waiting_edits = settle_settings(spec, self.listed_problems)
        for listed in settings.problems:
            if listed.id not in self.loaded_problems:
                self.loaded_problems[listed.id] = self._load_unlisted(listed, warn)
        self.run_under(settle_markings(settings, self.loaded_problems.values()))
        settle_registration(spec)
        self.data_files = DataFiles(data_folder)
        self.queue = JudgingQueue(judge, self.known_languages)
        self.lock = threading.RLock()
        """Is held to change the settings, a problem, or which judging counts."""
        self.queued: dict[int, JudgingTask] = {}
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

    @property
    def schedule(self) -> Schedule:
        return self.settings.schedule

    @property
    def is_registration_open(self) -> bool:
        return ContestState.objects.filter(is_registration_open=True).exists()

    def list_visible_problems(self, account: Account | None, at: datetime) -> list[ServedProblem]:
        """A stranger may know their names wherever the scoreboard is public."""
        if account and account.is_organiser:
            return list(self.problems.values())
        if self.schedule.find_phase(at) == "waiting":
            return []
        return list(self.problems.values()) if account or self.shows_scoreboard_to(None) else []

    def shows_scoreboard_to(self, account: Account | None) -> bool:
        audience = self.spec.choose_audience(self.settings.scoring)
        if not account:
            return audience == "public"
        return account.is_organiser or audience != "organiser"

    def find_visible_scope(self, account: Account) -> Scope:
        """What was sent before the start would give a problem away, so it is hidden too."""
        if account.is_organiser:
            return Scope(tuple(self.problems))
        schedule = self.schedule
        problems = () if schedule.find_phase(now()) == "waiting" else tuple(self.problems)
        return Scope(problems, account.id, schedule.start)

    def select_visible_submissions(self, account: Account) -> QuerySet[Submission]:
        return self.find_visible_scope(account).select()

    def takes_submissions(self, problem: ServedProblem) -> bool:
        return problem.id not in self.settings.withdrawn and not problem.is_absent

    def list_languages(self, problem: ServedProblem) -> list[Language]:
        if problem.problem.takes_outputs:
            return [OUTPUTS]
        allowed = problem.problem.languages
        return [one for one in self.languages if allowed is None or language_family(one) in allowed]

    def read_problem(self, path: str) -> ServedProblem:
        """Reads it as its files are now, without serving it."""
        load = partial(load_problem, languages=self.languages)
        return self.judge.perform(load, self.judge.problem(path))

    def load_sources(self, submission: Submission) -> list[File]:
        """Returns its files, each with a name."""
        language = self.known_languages.get(submission.language)
        return name_pasted(load_files(submission.id), language)

    def run_under(self, settings: Settings) -> None:
        """The caller has saved them, and holds the lock."""
        problems = self._letter_problems(settings)
        self.board = Board(settings, problems)
        self.settings, self.problems = settings, problems

    def make_board(self, settings: Settings) -> Board:
        return Board(settings, self._letter_problems(settings))

    def find_max_extra_minutes(self) -> int:
        contestants = Account.objects.filter(is_organiser=False, is_active=True)
        return max(0, contestants.aggregate(max=Max("extra_minutes"))["max"] or 0)

    def _load_problems(self) -> dict[str, ServedProblem]:
        problems: dict[str, ServedProblem] = {}
        paths = {
            name: locate_problem(self.spec, self.workspace, name) for name in self.spec.problems
        }
        for name, place in self.spec.problems.items():
            problem = self.read_problem(paths[name])
            if problem.id in problems:
                raise UsageError(f"two problems have the id {problem.id}", place)
            if not self.list_languages(problem):
                raise UsageError(f"{problem.id} takes none of the contest's languages", place)
            problems[problem.id] = problem
        return problems

    def _list_problems(self) -> list[ListedProblem]:
        listed = list(map(ListedProblem, self.loaded_problems, self.spec.problems))
        if self.spec.is_made_up and (stored := read_settings()):
            places = {id: index for index, id in enumerate(stored.problem_ids)}
            listed.sort(key=lambda problem: places.get(problem.id, len(places)))
        return listed

    def _load_unlisted(self, listed: ListedProblem, warn: Callable[[str], None]) -> ServedProblem:
        """Its files may be gone too, and the server must still start to let that be applied."""
        try:
            return self.read_problem(locate_problem(self.spec, self.workspace, listed.path))
        except Error as error:
            warning = f"{listed.id} cannot be read, and takes nothing: {error.message}"
            warn(warning)
            return make_absent_problem(listed.id, listed.path, warning)

    def _letter_problems(self, settings: Settings) -> dict[str, ServedProblem]:
        numbered = enumerate(settings.problem_ids)
        return {
            id: self.loaded_problems[id]._replace(label=name_letter(index))
            for index, id in numbered
        }
