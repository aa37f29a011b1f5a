"""Shows the solution to an interactor as a reader that waits for tokens, and can be written to."""

from __future__ import annotations

import os
from typing import Any

from checkers.reader import Int, Reader
from checkers.wording import format_line

_MAX_BYTES = 1 << 29


class Dialogue(Reader):
    def __init__(self, incoming: Int, outgoing: Int) -> None:
        """`incoming` and `outgoing` are file descriptors."""
        self._received = bytearray()
        super().__init__(self._received, "output")  # type: ignore[arg-type]
        self._incoming = incoming
        self._outgoing = outgoing
        self._has_ended = False

    def send(self, *values: object) -> None:
        """Writes one line, with spaces between the values, and flushes it."""
        line = f"{format_line(values)}\n".encode()
        while line:
            line = line[os.write(self._outgoing, line) :]

    def ints(
        self, count: Int, low: Int | None = None, high: Int | None = None, name: str = ""
    ) -> list[Int]:
        return [self.int(low, high, name) for _ in range(count)]

    def line(self) -> Reader:
        """Returns a reader of the line that holds the next token."""
        self._skip_to_token()
        searched = self._position
        while self._received.find(b"\n", searched) < 0:
            searched = len(self._received)
            if not self._receive():
                break
        return super().line()

    def at_end(self) -> bool:
        self._await_token(self._position)
        return super().at_end()

    def finish(self) -> None:
        """Checks only a line that is open, since later output may or may not have come by now."""
        self._close_line()

    def _read_piece(self, name: str, kind: str) -> Any:
        if self._open_line:
            self._await_token(self._position)
        return super()._read_piece(name, kind)

    def _split_more(self, skips_blank_lines: bool = False) -> bool:
        self._await_token(self._block.end)
        return super()._split_more(skips_blank_lines)

    def _await_token(self, searched: Int) -> None:
        while searched == self._source.end or not self._find_token(searched)[1]:
            searched = self._source.end
            if not self._receive():
                break

    def _receive(self) -> bool:
        """Takes in what has come. A token counts once white space, or the end, follows it."""
        if self._has_ended:
            return False
        chunk = os.read(self._incoming, 1 << 16)
        self._received += chunk
        if len(self._received) > _MAX_BYTES:
            self.reject(f"the output passes {_MAX_BYTES >> 20} MiB")
        self._has_ended = not chunk
        if self._has_ended or chunk[-1:].isspace():
            self._source.end = len(self._received)
        elif (unfinished := len(chunk.rsplit(None, 1)[-1])) < len(chunk):
            self._source.end = len(self._received) - unfinished
        return True
