"""Times and sizes as people write them."""

import math
import re
import string
from collections.abc import Sequence

_TIME_MS = {"ms": 1, "s": 1000, "sec": 1000, "second": 1000, "seconds": 1000, "min": 60_000}
# Contests say MB for 2^20 bytes.
_BYTES = {"b": 1} | {
    prefix + ending: 1 << 10 * power
    for power, prefix in enumerate("kmg", 1)
    for ending in ("", "b", "ib")
}
MAX_TIME_MS = 3_600_000
MAX_SIZE_BYTES = 1 << 40


def parse_time_ms(text: str) -> int:
    return _parse(text, _TIME_MS, "2s or 500ms", MAX_TIME_MS, "1ms to 60min")


def parse_bytes(text: str) -> int:
    return _parse(text, _BYTES, "256MiB or 1GiB", MAX_SIZE_BYTES, "1B to 1024GiB")


def parse_seconds(text: str) -> int:
    """Reads a plain number of seconds, as packages have it, and returns milliseconds."""
    return parse_time_ms(f"{text}s")


def parse_mebibytes(text: str) -> int:
    return parse_bytes(f"{text}MiB")


def parse_amount(text: str) -> float:
    is_decimal = re.fullmatch(r"([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?", text)
    if not is_decimal or math.isinf(float(text)):
        raise ValueError(f"{text} is not a number from 0 up")
    return float(text)


def parse_number(text: str) -> float:
    """Unlike `parse_amount`, it takes 1_000 and +1, as YAML does."""
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 <= value < 1e15:
        raise ValueError(f"{text} is not a number from 0 up")
    return value


def _parse(text: str, units: dict[str, int], examples: str, maximum: int, span: str) -> int:
    found = re.fullmatch(r"\s*([0-9]{1,15}(?:\.[0-9]*)?|\.[0-9]+)\s*([a-z]*)\s*", text.lower())
    if found and not found[2]:
        raise ValueError(f"{text} has no unit: write it like {examples}")
    if not found or found[2] not in units:
        raise ValueError(f"cannot read {text!r}: write it like {examples}")
    value = round(float(found[1]) * units[found[2]])
    if not 1 <= value <= maximum:
        raise ValueError(f"{text} is outside the range of {span}")
    return value


def show_time(ms: float) -> str:
    return f"{ms / 1000:g} s"


def show_bytes(size: int) -> str:
    for unit, scale in (("MiB", 1 << 20), ("KiB", 1 << 10)):
        if size >= scale:
            return f"{round(size / scale, 1):g} {unit}"
    return f"{size} bytes"


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def list_some(names: Sequence[str], max_names: int = 5) -> str:
    more = f" and {len(names) - max_names:,} more" if len(names) > max_names else ""
    return ", ".join(names[:max_names]) + more


def name_letter(index: int) -> str:
    """Returns A for 0, Z for 25, and AA for 26."""
    before, last = divmod(index, len(string.ascii_uppercase))
    return (name_letter(before - 1) if before else "") + string.ascii_uppercase[last]
