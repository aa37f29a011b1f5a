"""Turns what a site says of a problem into the settings of its folder."""

from typing import Any

from judge.listen.sent import SentProblem, SentStream
from judge.model import MIB, Limits
from judge.problems.native.tasks import parse_file_name
from judge.quoting import printable
from judge.units import MAX_SIZE_BYTES, MAX_TIME_MS, show_bytes, show_time

_MIN_MEMORY_MIB = 16
"""Even an empty program is measured at about 10 MiB, and some sites allow just 1."""


def translate_settings(sent: SentProblem) -> tuple[dict[str, Any], list[str]]:
    """Returns the keys of a samples.yaml, and notes on where they depart from the site's rules."""
    notes: list[str] = []
    settings: dict[str, Any] = {
        "name": _tidy_line(sent.name),
        "url": _tidy_line(sent.url),
        "limits": {
            "time": f"{_choose_time_ms(sent.time_ms, notes) / 1000:.12g}s",
            "memory": f"{_choose_memory_mib(sent.memory_mib, notes)}MiB",
        },
    }
    if io := _choose_io(sent, notes):
        settings["io"] = io
    if sent.is_interactive:
        settings["interactive"] = True
        notes.append("it is interactive, so `judge run` shows the output and does not check it")
    return settings, notes


def _tidy_line(text: str) -> str:
    return printable(" ".join(text.split()))


def _choose_time_ms(given: float | None, notes: list[str]) -> int:
    if given and 1 <= given <= MAX_TIME_MS:
        return round(given)
    notes.append(f"it came with no usable time limit, so it gets {show_time(Limits().time_ms)}")
    return Limits().time_ms


def _choose_memory_mib(given: float | None, notes: list[str]) -> int:
    if not (given and 0 < given <= MAX_SIZE_BYTES / MIB):
        default = Limits().memory_bytes
        notes.append(f"it came with no usable memory limit, so it gets {show_bytes(default)}")
        return default // MIB
    if given < _MIN_MEMORY_MIB:
        notes.append(f"the site allows {given:g} MiB, less than judge can measure")
    return max(round(given), _MIN_MEMORY_MIB)


def _choose_io(sent: SentProblem, notes: list[str]) -> dict[str, str]:
    fallback = "use the standard streams, or files such as input.txt and output.txt"
    if sent.input.type == "regex":  # contestants run these themselves, so any name will do
        notes.append(f"its input file has no fixed name: {fallback}")
        return {}
    try:
        input, output = _parse_stream(sent.input), _parse_stream(sent.output)
    except ValueError:
        notes.append(f"the name of its input or output file cannot be used: {fallback}")
        return {}
    if input and input == output:
        notes.append(f"its input and output are one file, which judge cannot do: {fallback}")
        return {}
    return {key: name for key, name in (("input", input), ("output", output)) if name}


def _parse_stream(stream: SentStream) -> str:
    """Returns the file's name, or nothing for a standard stream."""
    return parse_file_name((stream.file_name or "").strip()) if stream.type == "file" else ""
