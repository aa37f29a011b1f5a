"""The result of a run on a contestant's own input. It is kept only in memory."""

import logging
from concurrent.futures import Future
from typing import NamedTuple

from judge.core.trial import TrialResult
from judge.errors import Error
from judge.model import Verdict
from judge.quoting import excerpt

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


def sum_up_trial(problem: str, done: Future[TrialResult]) -> Trial:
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
