"""Reads the values in YAML files. Each key may be missing, and then has its default."""

import math
import re
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import TypeVar

from judge.files.reading import parse_yaml, read_bytes
from judge.files.yamltree import MAX_BYTES, Node
from judge.text import decode

T = TypeVar("T")

Fields = Mapping[str, Node]


def read_settings(path: Path, encoding: str) -> Node:
    """Reads YAML that holds no test data, so that a no-break space from a web page is a space."""
    source = decode(read_bytes(path, MAX_BYTES), encoding).text
    return parse_yaml(source.replace("\N{NO-BREAK SPACE}", " "), str(path))


def read_words(node: Node | None) -> tuple[str, ...]:
    """Reads a list of words, or the string with spaces that the legacy format has instead."""
    if node and isinstance(node.value, str):
        return tuple(node.value.split())
    return tuple(item.text("this") for item in node.items()) if node else ()


def read_value(fields: Fields, key: str, parse: Callable[[str], T], default: T) -> T:
    return fields[key].parse_with(key, parse) if key in fields else default


def read_number(fields: Fields, key: str, default: float) -> float:
    return read_value(fields, key, parse_number, default)


def read_string(fields: Fields, key: str, default: str = "") -> str:
    return read_value(fields, key, str, default)


def read_flag(fields: Fields, key: str, default: bool = False) -> bool:
    return fields[key].flag(key) if key in fields else default


def read_choice(fields: Fields, key: str, choices: Collection[str], default: str) -> str:
    return fields[key].choice(key, choices) if key in fields else default


def read_items(fields: Fields, key: str) -> list[Node]:
    return fields[key].items() if key in fields else []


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


def parse_number(text: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 <= value < 1e15:
        raise ValueError(f"{text} is not a number from 0 up")
    return value
