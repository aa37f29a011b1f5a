"""`judge listen`."""

import os
import signal
from contextlib import suppress
from functools import partial
from pathlib import Path

from judge.cli.context import Context
from judge.files.destinations import make_writable_folder
from judge.listen.saving import SavedProblem, save_problem
from judge.listen.sent import SentProblem
from judge.listen.server import EXTENSION_PORTS, Listener
from judge.reports.screen import Styled
from judge.units import counted, parse_bytes, parse_time_ms, show_bytes, show_time


def main(context: Context) -> int:
    options, screen = context.options, context.screen
    out = Path(options.out or ".")
    take = partial(_take, context, out)
    with Listener(options.listening_port, take, context.progress.warn) as listener:
        make_writable_folder(out)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            _announce(context, listener.port, out)
            listener.serve_forever()
        listener.stop_taking()
    screen.print_line("Stopped.")
    return 0


def _announce(context: Context, port: int, out: Path) -> None:
    if port not in EXTENSION_PORTS:
        context.progress.note(f"add {port} to the custom ports in the extension's options")
    screen = context.screen
    screen.print_line(f"Listening on port {port}. Problems go into {os.path.abspath(out)}")
    screen.print_line("Click Competitive Companion on a problem or a contest. Ctrl-C stops.")
    screen.stream.flush()


def _take(context: Context, out: Path, sent: SentProblem) -> None:
    saved, screen = save_problem(out, sent), context.screen
    screen.print_line(Styled(f"{saved.folder}/", "bold"), "  ", _summarize(saved))
    for note in saved.notes:
        screen.print_line(Styled("  note: ", "cyan"), note)
    screen.stream.flush()


def _summarize(saved: SavedProblem) -> str:
    samples = counted(saved.added_samples, "sample")
    if not saved.is_new:
        return f"is here already; added {samples}" if saved.added_samples else "is here already"
    limits, files = saved.settings["limits"], saved.settings.get("io", {})
    time, memory = parse_time_ms(limits["time"]), parse_bytes(limits["memory"])
    return ", ".join([samples, show_time(time), show_bytes(memory), *files.values()])
