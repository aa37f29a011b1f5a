"""The progress bar, on a pseudo-terminal."""

import os
import pty
import re
import select
import signal
import termios

import pytest

from judge.reports.live import LiveProgress
from judge.reports.screen import Screen

ERASE = "\r\x1b[J"
UNWRAPPED = re.compile(r"\x1b\[\?7l(.*?)\x1b\[\?7h")


class Terminal:
    def __init__(self):
        self._ours, theirs = pty.openpty()
        termios.tcsetwinsize(theirs, (24, 40))
        self.stream = os.fdopen(theirs, "w")
        self.received = b""

    def wait_for(self, text):
        """Returns the lines that are left on the screen, once it has received the text."""
        while text.encode() not in self.received:
            assert select.select([self._ours], [], [], 60)[0], self.received
            self.received += os.read(self._ours, 10_000)
        lines = self.received.decode(errors="replace").split("\r\n")
        return [UNWRAPPED.sub(r"\1", line.rpartition(ERASE)[2]).strip() for line in lines]

    def close(self):
        self.stream.close()
        os.close(self._ours)


@pytest.fixture
def terminal(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", "1")
    terminal = Terminal()
    yield terminal
    terminal.close()


def test_the_bar_makes_way_for_a_warning_and_leaves_nothing(terminal):
    progress = LiveProgress(Screen(terminal.stream))
    progress.begin("judging", 4)
    progress.advance(note="a\x1b[2J.py")
    (bar,) = terminal.wait_for(".py \x1b[?7h")
    assert re.fullmatch(r". judging 1/4 \d\d:\d\d ━{5}╌{15} a\\x1b\[2J.py", bar)
    progress.warn("mind the gap")
    progress.advance(note="b.py")
    warning, bar = terminal.wait_for("b.py \x1b[?7h")
    assert (warning, "2/4" in bar) == ("warning: mind the gap", True)
    progress.end()
    print("done", file=terminal.stream)
    assert terminal.wait_for("done\r\n") == ["warning: mind the gap", "done", ""]
    # The bar is wider than the terminal, and a line that had wrapped could not be erased.
    assert "judging" not in UNWRAPPED.sub("", terminal.received.decode())


def test_ctrl_c_leaves_no_bar(project, terminal):
    project.problem("limits: {time: 60s}", {"a.py": "import time\ntime.sleep(99)"})
    process = project.start("run", stderr=terminal.stream)
    try:
        terminal.wait_for("judging")
    finally:
        process.send_signal(signal.SIGINT)
        process.communicate()
    assert process.returncode == 130
    assert terminal.wait_for("kept\r\n") == ["interrupted; finished work is kept", ""]


def test_a_pipe_gets_warnings_and_no_bar(tmp_path):
    with open(tmp_path / "log", "w") as stream:
        progress = LiveProgress(Screen(stream))
        progress.begin("judging", 4)
        progress.warn("mind the gap")
        progress.end()
    assert (tmp_path / "log").read_text() == "warning: mind the gap\n"
