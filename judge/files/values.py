"""Reads the values in YAML files."""

import math
import re
from collections.abc import Mapping
from pathlib import Path

from judge.files.reading import parse_yaml, read_bytes
from judge.files.yamltree import MAX_BYTES, Node
from judge.text import decode


def read_settings(path: Path, encoding: str) -> Node:
    """Reads YAML that holds no test data, so that a no-break space from a web page is a space."""
    source = decode(read_bytes(path, MAX_BYTES), encoding).text
    return parse_yaml(source.replace("\N{NO-BREAK SPACE}", " "), str(path))


def read_words(node: Node | None) -> tuple[str, ...]:
    """Reads a list of words, or the string with spaces that the legacy format has instead."""
    if node and isinstance(node.value, str):
        return tuple(node.value.split())
    return tuple(item.text("this") for item in node.items()) if node else ()


def read_number(fields: Mapping[str, Node], key: str, default: float) -> float:
    return fields[key].parse_with(key, _parse_amount) if key in fields else default


def read_file_name(node: Node | None) -> str:
    """Reads the name of a file that solutions use. An empty one stands for a standard stream."""
    name = node.text("a file's name") if node else ""
    if node and not re.fullmatch(r"(\w[\w.-]{0,100})?", name):
        node.fail(f"{name} cannot be used: write a plain file name")
    return name


def compile_pattern(text: str, flags: int = 0) -> re.Pattern[str]:
    try:
        return re.compile(text, flags)
    except (re.error, OverflowError, RecursionError) as error:
        raise ValueError(str(error)) from None


def _parse_amount(text: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 <= value < 1e15:
        raise ValueError(f"{text} is not a number from 0 up")
    return value
