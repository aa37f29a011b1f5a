"""Writes to a stream, in colour if it is a terminal, and never passes on a stranger's escapes."""

import os
import unicodedata
from typing import NamedTuple, TextIO

from judge.errors import Error
from judge.model import Verdict
from judge.quoting import printable, printable_lines

_CODES = {
    "bold": 1,
    "dim": 2,
    "red": 31,
    "green": 32,
    "yellow": 33,
    "magenta": 35,
    "cyan": 36,
}
_PIPED_WIDTH = 120

VERDICT_STYLES = {
    Verdict.AC: "green",
    Verdict.PA: "cyan",
    Verdict.WA: "red",
    Verdict.TLE: "yellow",
    Verdict.MLE: "yellow",
    Verdict.OLE: "yellow",
    Verdict.RE: "magenta",
    Verdict.CE: "magenta",
    Verdict.JE: "bold red",
    Verdict.SKIP: "dim",
}


class Styled(NamedTuple):
    text: str
    style: str


class Screen:
    def __init__(self, stream: TextIO) -> None:
        self.stream = stream
        self.is_terminal = stream.isatty() and os.environ.get("TERM") != "dumb"
        columns = os.get_terminal_size(stream.fileno()).columns if self.is_terminal else 0
        self.width = columns or _PIPED_WIDTH
        self._is_coloured = self.is_terminal and not os.environ.get("NO_COLOR")

    def print_line(self, *parts: str | Styled) -> None:
        print("".join(map(self._render, parts)).rstrip(" "), file=self.stream)

    def replace_line(self, *parts: str | Styled) -> None:
        """Writes over the terminal's present line, and goes back to its start.

        Wrapping is off meanwhile, so the terminal cuts the text, whatever its width is by now.
        """
        text = "".join(map(self._render, parts))
        print(f"\r\x1b[J\x1b[?7l{text} \x1b[?7h\r", end="", file=self.stream, flush=True)

    def clear(self) -> None:
        """Clears a terminal. Elsewhere it leaves an empty line."""
        print("\x1b[H\x1b[2J" if self.is_terminal else "\n", end="", file=self.stream, flush=True)

    def print_block(self, label: str, lines: list[str], indent: int = 2, style: str = "") -> None:
        """Prints lines in a column beside their label."""
        for index, text in enumerate(lines):
            self.print_line(
                " " * indent, Styled(f"{'' if index else label:<9}", "dim"), Styled(text, style)
            )

    def print_error(self, error: Error) -> None:
        where = f"{error.place}: " if error.place else ""
        self.print_line(
            Styled("judge error: " if error.exit_code == 3 else "error: ", "bold red"),
            where,
            error.message,
        )
        if error.place and error.place.text.strip():
            self.print_line(
                Styled(f"  {error.place.line} | ", "dim"), error.place.text.strip()[:200]
            )
        if error.detail.strip():
            for text in printable_lines(error.detail)[-20:]:
                self.print_line(Styled("  | ", "dim"), text[:200])
        if error.hint:
            self.print_line(Styled("  hint: ", "cyan"), error.hint)

    def _render(self, part: str | Styled) -> str:
        if isinstance(part, str):
            return printable(part)
        if not (self._is_coloured and part.style and part.text):
            return printable(part.text)
        codes = ";".join(str(_CODES[word]) for word in part.style.split())
        return f"\x1b[{codes}m{printable(part.text)}\x1b[0m"


def count_columns(text: str) -> int:
    """Returns how many columns the text takes."""
    text = printable(text)
    return len(text) if text.isascii() else sum(map(_character_width, text))


def pad_to_width(text: str, width: int) -> str:
    """Pads the text to exactly `width` columns, or cuts it if it is wider."""
    text = printable(text).replace("\t", " ")
    if count_columns(text) > width:
        text = text[: 2 * width]
        while count_columns(text) >= width:
            text = text[:-1]
        text += "…"
    return text + " " * (width - count_columns(text))


def _character_width(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1
