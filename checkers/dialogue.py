"""The solution, as an interactor sees it: a reader that waits for tokens, and can be written to."""

from __future__ import annotations

import os

from checkers.reader import Int, Reader
from checkers.wording import spelled

_MOST_BYTES = 1 << 29


class Dialogue(Reader):
    def __init__(self, incoming: Int, outgoing: Int) -> None:
        """Both are file descriptors."""
        self._heard = bytearray()
        super().__init__(self._heard, "output")  # type: ignore[arg-type]
        self._incoming = incoming
        self._outgoing = outgoing
        self._has_ended = False

    def send(self, *values: object) -> None:
        """Writes one line, with spaces between the values, and flushes it."""
        line = f"{spelled(values)}\n".encode()
        while line:
            line = line[os.write(self._outgoing, line) :]

    def ints(
        self, count: Int, low: Int | None = None, high: Int | None = None, name: str = ""
    ) -> list[Int]:
        return [self.int(low, high, name) for _ in range(count)]

    def line(self) -> Reader:
        """The line of the next token."""
        self._await_token()
        self._position, self._mid_line = self._next_token(self._position).start(1), False
        searched = self._position
        while self._heard.find(b"\n", searched) < 0:
            searched = len(self._heard)
            if not self._listen():
                break
        return super().line()

    def at_end(self) -> bool:
        self._await_token()
        return super().at_end()

    def finish(self) -> None:
        """Later output may or may not have come by now, so only a line that is open counts."""
        self._close_line()

    def _token(self, wanted: str) -> bytes:
        self._await_token()
        return bytes(super()._token(wanted))

    def _await_token(self) -> None:
        searched = self._position
        while not self._next_token(searched)[1]:
            searched = self._end
            if not self._listen():
                break

    def _listen(self) -> bool:
        """Takes in what has come. A token counts once white space, or the end, follows it."""
        if self._has_ended:
            return False
        chunk = os.read(self._incoming, 1 << 16)
        self._heard += chunk
        if len(self._heard) > _MOST_BYTES:
            self.reject(f"the output passes {_MOST_BYTES >> 20} MiB")
        self._has_ended = not chunk
        unfinished = 0 if chunk[-1:].isspace() or not chunk else len(chunk.rsplit(None, 1)[-1])
        if unfinished < len(chunk) or not chunk:
            self._end = len(self._heard) - unfinished
        return True
