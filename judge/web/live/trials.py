"""The result of a run on a contestant's own input. It is kept only in memory."""

import logging
from concurrent.futures import Future
from typing import NamedTuple

from judge.core.trial import TrialResult
from judge.errors import Error
from judge.model import Outcome, Verdict
from judge.quoting import excerpt

_SHOWN_LINES, _SHOWN_WIDTH = 100, 300

_log = logging.getLogger(__name__)


class Trial(NamedTuple):
    problem: str
    outcome: Outcome | None = None
    """None until it has run. AC means only that the program ended well."""
    sections: tuple[tuple[str, list[str]], ...] = ()


def sum_up_trial(problem: str, done: Future[TrialResult]) -> Trial:
    error = done.exception()
    if error or done.result().outcome.verdict in (Verdict.JE, Verdict.SKIP):
        if not error or isinstance(error, Error | OSError):
            _log.error("a trial of %s failed: %s", problem, error or done.result().outcome.message)
        elif isinstance(error, Exception):
            _log.error("a fault in the judge itself", exc_info=error)
        message = "the judge could not run it, through no fault of yours"
        return Trial(problem, Outcome(Verdict.JE, message))
    outcome, output, compiler_output = done.result()
    texts = {"compiler": compiler_output.encode(), "output": output}
    texts["stderr"] = outcome.stderr.encode(errors="replace")
    sections = tuple(
        (label, excerpt(text, 1, _SHOWN_LINES, _SHOWN_WIDTH))
        for label, text in texts.items()
        if text or (label == "output" and outcome.verdict != Verdict.CE)
    )
    return Trial(problem, outcome, sections)
