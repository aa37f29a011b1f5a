"""`judge serve`."""

import logging
import signal
import time
import traceback
from contextlib import suppress
from typing import TYPE_CHECKING

from judge.cli.contests import find_named_contest
from judge.cli.context import Context
from judge.contest.people import ORGANISER
from judge.contest.times import now, show_moment
from judge.quoting import printable_lines
from judge.reports.screen import Screen, Styled
from judge.units import counted
from judge.web.site import Site, reserve_port

if TYPE_CHECKING:
    from judge.web.live.contest import LiveContest


def main(context: Context) -> int:
    options = context.options
    found = find_named_contest(options)
    from judge.web.feature import open_contest

    context.workspace = found.workspace
    site = Site(context.enter_context(reserve_port(options.host, options.port)), options.url)
    with open_contest(context.judge, found, site, context.progress.warn) as contest:
        from judge.web.application import run_contest

        logging.getLogger().addHandler(_LogHandler(context.errors))
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with run_contest(contest, site), suppress(KeyboardInterrupt):
            _announce(context, contest, site)
            while True:  # a signal that another thread receives is handled only once this one wakes
                time.sleep(1)
    context.screen.print_line("Stopped. What is not judged yet will be at the next start.")
    return 0


def _announce(context: Context, contest: "LiveContest", site: Site) -> None:
    from judge.web.live.accounts import set_up_organiser
    from judge.web.live.concerns import list_concerns

    screen, options, folder = context.screen, context.options, contest.data_folder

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
        Styled(contest.spec.name, "bold"),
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
    for url in site.list_urls():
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
