"""Runs a contest: its judging, and its pages."""

import gc
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from wsgiref.types import StartResponse, WSGIEnvironment

from django.core.wsgi import get_wsgi_application
from django.urls import reverse

from judge.web.data.models import Judging
from judge.web.live.contest import LiveContest
from judge.web.live.judging import retry, select_judge_errors, sweep
from judge.web.live.submitting import MAX_INPUT_BYTES
from judge.web.pages.templating import compile_templates
from judge.web.requests import CONTEST
from judge.web.serving import Server
from judge.web.sessions import preload_sessions
from judge.web.site import Site
from judge.web.turns import find_turn


@contextmanager
def run_contest(contest: LiveContest, site: Site) -> Iterator[None]:
    """It runs on threads of its own, until the block is left."""
    handler = get_wsgi_application()

    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return handler(environ | {CONTEST: contest}, start_response)

    is_closed = threading.Event()
    try:
        Judging.objects.filter(is_preview=True).delete()
        # Whoever restarts a server has often just mended what made a judging fail.
        retry(contest, select_judge_errors(contest))
        _warm_up(contest)
        # A migration or a kill can leave a long log, whose copying would hold up requests.
        contest.data_files.checkpoint()
        threading.Thread(target=sweep, args=(contest, is_closed), daemon=True).start()
        # A command collects seldom, which in a server means long pauses and more memory.
        gc.collect()
        gc.freeze()  # what the start has made stays, and need not be visited again
        gc.set_threshold(2000)
        server = Server(application, site, _find_max_body_bytes(contest), find_turn)
        with server.run_in_background():
            yield
    finally:
        is_closed.set()
        contest.queue.close()


def _warm_up(contest: LiveContest) -> None:
    """Does what the first request would, since after a restart hundreds would wait behind it."""
    contest.board.get_standings(is_live=False)
    preload_sessions()
    reverse("home")  # it imports the views
    compile_templates()


def _find_max_body_bytes(contest: LiveContest) -> int:
    """It leaves room for encoding, and for a kinder refusal of what is only somewhat too large."""
    limits = contest.spec.limits
    takes_outputs = any(served.problem.takes_outputs for served in contest.loaded_problems.values())
    max_outputs = limits.outputs_bytes if takes_outputs else 0
    return 2 * max(max_outputs, 2 * (limits.source_bytes + MAX_INPUT_BYTES))
