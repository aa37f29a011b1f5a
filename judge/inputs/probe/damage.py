"""Edits the tokens of an input or an output."""

import re

TOKEN = re.compile(rb"\S+")
INTEGER = re.compile(rb"(?<!\S)-?[0-9]{1,18}(?!\S)")


def sample_tokens(pattern: re.Pattern[bytes], text: bytes) -> list[re.Match[bytes]]:
    """Returns the first two matches, the middle one and the last."""
    found = list(pattern.finditer(text))
    places = {0, 1, len(found) // 2, len(found) - 1}
    return [found[index] for index in sorted(places) if 0 <= index < len(found)]


def replace_token(token: re.Match[bytes], new: bytes) -> bytes:
    return token.string[: token.start()] + new + token.string[token.end() :]


def without_last_token(text: bytes) -> bytes:
    kept = b"".join(text.rstrip().rsplit(None, 1)[:-1])
    return kept + b"\n" if kept else b""
