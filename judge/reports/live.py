"""Shows warnings and notes as they come, and a progress bar for work that takes a while."""

import threading
import time

from judge.model import Progress
from judge.reports.screen import Screen, Styled

_DELAY_SECONDS = 0.2
_REFRESH_SECONDS = 0.125
_BAR_COLUMNS = 20
_SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"


class LiveProgress(Progress):
    """The bar is one line of the terminal. It is erased before anything else is printed."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._lock = threading.Lock()
        self._stage, self._detail, self._done = "", "", 0
        self._total: int | None = None
        self._stage_start = 0.0
        self._stop_painting: threading.Event | None = None

    def begin(self, stage: str, total: int | None) -> None:
        with self._lock:
            self._stage, self._total, self._detail, self._done = stage, total, "", 0
            self._stage_start = time.monotonic()
            if self._screen.is_terminal and not self._stop_painting:
                self._stop_painting = stop = threading.Event()
                threading.Thread(target=self._paint, args=[stop], daemon=True).start()

    def advance(self, steps: int = 1, note: str = "") -> None:
        with self._lock:
            self._done += steps
            self._detail = note or self._detail

    def end(self) -> None:
        with self._lock:
            self._erase()
            if self._stop_painting:
                self._stop_painting.set()
                self._stop_painting = None

    def note(self, message: str) -> None:
        with self._lock:
            self._erase()
            self._screen.print_line(Styled("note: ", "cyan"), message)

    def warn(self, message: str) -> None:
        with self._lock:
            self._erase()
            self._screen.print_line(Styled("warning: ", "bold yellow"), message)

    def _paint(self, stop: threading.Event) -> None:
        stop.wait(_DELAY_SECONDS)
        while not stop.wait(_REFRESH_SECONDS):
            with self._lock:
                if not stop.is_set():
                    self._screen.replace_line(self._describe(), Styled(self._detail, "dim"))

    def _erase(self) -> None:
        if self._stop_painting:
            self._screen.replace_line()

    def _describe(self) -> str:
        """The numbers come before the bar, since a narrow terminal shows only the start."""
        seconds = time.monotonic() - self._stage_start
        # The cursor rests on the first column.
        text = f" {_SPINNER[int(seconds / _REFRESH_SECONDS) % len(_SPINNER)]} {self._stage} "
        if not self._total:
            return f"{text}{self._done} " if self._done else text
        text += f"{self._done}/{self._total} "
        if share := min(1, self._done / self._total):
            minutes_left, seconds_left = divmod(round(seconds / share - seconds), 60)
            text += f"{minutes_left:02}:{seconds_left:02} "
        return text + ("━" * round(share * _BAR_COLUMNS)).ljust(_BAR_COLUMNS, "╌") + " "
