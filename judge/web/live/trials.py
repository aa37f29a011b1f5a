"""Runs on a contestant's own input. They cost nothing, and are kept only in memory."""

import logging
from concurrent.futures import Future
from http import HTTPStatus
from typing import NamedTuple

from judge.core.trial import TrialResult
from judge.errors import Error
from judge.model import MIB, Verdict
from judge.quoting import excerpt
from judge.text import clean_test
from judge.units import show_bytes
from judge.web.data.models import Account
from judge.web.live.contest import LiveContest
from judge.web.live.queue import TRIAL_PRIORITY
from judge.web.live.refusal import Refusal, refusing_bad_input, require_allowance
from judge.web.live.submitting import Draft, check_draft, read_solution, require_started

MAX_INPUT_BYTES = MIB
_SHOWN_LINES, _SHOWN_WIDTH = 100, 300

_log = logging.getLogger(__name__)


class Trial(NamedTuple):
    problem: str
    verdict: Verdict | None = None
    """None until it has run. AC means only that the program ended well."""
    message: str = ""
    cpu_ms: float = 0
    memory_kib: int = 0
    sections: tuple[tuple[str, list[str]], ...] = ()


def begin_trial(contest: LiveContest, account: Account, draft: Draft, input: bytes) -> None:
    problem = draft.problem
    require_started(contest, account, draft.arrived)
    if not problem.takes_trials:
        raise Refusal("This kind of problem cannot be tried here. Its download has what you need.")
    if len(input) > MAX_INPUT_BYTES:
        message = f"The input is larger than the limit of {show_bytes(MAX_INPUT_BYTES)}."
        raise Refusal(message, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
    if (last := contest.trials.get(account.id)) and not last.verdict:
        raise Refusal("Your last run has not ended yet.", HTTPStatus.TOO_MANY_REQUESTS, wait=1)
    require_allowance(contest.trial_limit, account.id, "runs a minute")
    language, files = check_draft(contest, draft)
    with refusing_bad_input():
        solution = read_solution(contest, problem, files, language)

    def keep_result(done: Future[TrialResult]) -> None:
        contest.trials[account.id] = _sum_up(problem.id, done)

    pending = contest.judge.try_solution(
        problem.problem, solution, clean_test(input), TRIAL_PRIORITY
    )
    contest.trial_limit.count(account.id)
    contest.trials[account.id] = Trial(problem.id)
    pending.add_done_callback(keep_result)


def forget_trial(contest: LiveContest, account: Account) -> None:
    """A finished run's output would push the next verdict out of sight."""
    if (last := contest.trials.get(account.id)) and last.verdict:
        contest.trials.pop(account.id, None)


def _sum_up(problem: str, done: Future[TrialResult]) -> Trial:
    error = done.exception()
    if error or done.result().outcome.verdict in (Verdict.JE, Verdict.SKIP):
        if not error or isinstance(error, Error | OSError):
            _log.error("a trial of %s failed: %s", problem, error or done.result().outcome.message)
        elif isinstance(error, Exception):
            _log.error("a fault in the judge itself", exc_info=error)
        return Trial(problem, Verdict.JE, "the judge could not run it, through no fault of yours")
    outcome, output, compiler_output = done.result()
    texts = {"compiler": compiler_output.encode(), "output": output}
    texts["stderr"] = outcome.stderr.encode(errors="replace")
    sections = tuple(
        (label, excerpt(text, 1, _SHOWN_LINES, _SHOWN_WIDTH))
        for label, text in texts.items()
        if text or (label == "output" and outcome.verdict != Verdict.CE)
    )
    message = "; ".join(filter(None, (outcome.message, outcome.hint)))
    return Trial(problem, outcome.verdict, message, outcome.cpu_ms, outcome.memory_kib, sections)
