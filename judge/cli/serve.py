"""`judge serve`."""

import logging
import re
import signal
import socket
import traceback
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import psutil

from judge.cli import contests
from judge.cli.context import Context
from judge.contest.people import ORGANISER
from judge.contest.times import now, show_moment
from judge.errors import UsageError
from judge.quoting import printable_lines
from judge.reports.screen import Screen, Styled
from judge.units import counted

if TYPE_CHECKING:
    from judge.web.live.contest import LiveContest
    from judge.web.serving import Site

_PASSWORD_IN_URL = re.compile(r"://[^/]*:[^/]*@|[?&]password=")


def main(context: Context) -> int:
    contests.require_extra()
    from judge.web.data.opening import open_data, serving_alone
    from judge.web.serving import Site, reserve_port

    options = context.options
    spec, context.workspace = contests.open_contest(options)
    folder = contests.locate_data(options, spec, context.workspace)
    listener = context.enter_context(closing(reserve_port(options.host, options.port)))
    site = Site(listener, options.url)
    judge = context.judge
    if judge.isolation == "landlock" and _PASSWORD_IN_URL.search(options.database or ""):
        raise UsageError(
            "under landlock a program can read this command line, with the database's password",
            hint="take it out of the URL, and set PGPASSWORD or write it in ~/.pgpass",
        )
    open_data(folder, options.database, spec.id, site.make_settings())
    context.enter_context(serving_alone(folder))
    judge.hide([folder, spec.folder])
    from judge.web.application import hold
    from judge.web.live.contest import LiveContest

    contest = LiveContest(spec, judge, context.workspace, folder, context.progress.warn)
    context.progress.end()
    _set_up_log(context.errors)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    hold(contest, site, lambda: _announce(context, contest, site, folder))
    context.screen.print_line("Stopped. What is not judged yet will be at the next start.")
    return 0


def _announce(context: Context, contest: "LiveContest", site: "Site", folder: Path) -> None:
    from judge.web.live.accounts import set_up_organiser
    from judge.web.live.concerns import list_concerns

    screen, spec, options = context.screen, contest.spec, context.options

    def show(label: str, *parts: str | Styled) -> None:
        screen.print_line(Styled(f"  {label:<11}", "dim"), *parts)

    for concern in list_concerns(contest):
        context.progress.warn(concern)
    if contest.has_waiting_edits:
        context.progress.warn(
            "the contest has been edited in ways that would change results, letters or the freeze, "
            "so it runs as before until you apply them under Organise"
        )
    screen.print_line(
        Styled(spec.name, "bold"),
        f": {counted(len(contest.problems), 'problem')}, scoring: {contest.settings.scoring}, ",
        f"isolation: {contest.judge.isolation}",
    )
    show("when", _describe_times(contest))
    show("languages", ", ".join(language.id for language in contest.languages))
    show("accounts", "anyone can register" if contest.is_registration_open else "by the organiser")
    show("data", f"{folder}, and PostgreSQL" if options.database else str(folder))
    if password := set_up_organiser(options.new_password):
        show("username", ORGANISER)
        show("password", Styled(password, "bold"), "  (shown only this once)")
    else:
        show("username", f"{ORGANISER}  (if the password is lost, start with --new-password)")
    for url in _list_urls(site):
        show("address", Styled(url, "bold cyan"))
    reach = " Only this machine can reach it; --host 0.0.0.0 lets others in."
    screen.print_line("Ctrl-C stops it." + (reach if site.is_local and not site.proxy_url else ""))
    screen.stream.flush()


def _describe_times(contest: "LiveContest") -> str:
    schedule = contest.schedule
    if not schedule.start:
        return "it waits for the organiser to start it"
    if schedule.plan.is_practice and not schedule.end:
        return "always open"
    text = f"from {show_moment(schedule.start)}"
    if schedule.end:
        text += f" to {show_moment(schedule.end)}"
    return f"{text} ({schedule.find_phase(now())})"


def _list_urls(site: "Site") -> list[str]:
    from judge.web.serving import show_url

    host, port = site.listener.getsockname()[:2]
    hosts = [host]
    if host in ("0.0.0.0", "::"):
        addresses = (one for own in psutil.net_if_addrs().values() for one in own)
        hosts = [one.address for one in addresses if one.family == socket.AF_INET]
    return [*filter(None, [site.proxy_url]), *(show_url(host, port) for host in hosts)]


class _LogHandler(logging.Handler):
    """Prints through a screen, since a message may quote a stranger's text."""

    def __init__(self, screen: Screen) -> None:
        super().__init__(logging.ERROR)
        self._screen = screen

    def emit(self, record: logging.LogRecord) -> None:
        is_refusal = record.name == "django.request" and not record.exc_info
        if is_refusal or record.name.startswith("django.security"):
            return
        label = Styled(f"{now().astimezone():%H:%M:%S} judge error: ", "bold red")
        self._screen.print_line(label, record.getMessage())
        if record.exc_info:
            for line in printable_lines("".join(traceback.format_exception(record.exc_info[1]))):
                self._screen.print_line(Styled("  | ", "dim"), line)


def _set_up_log(screen: Screen) -> None:
    logging.getLogger().addHandler(_LogHandler(screen))
