"""Reads kinds of value that several YAML files have."""

import re
from pathlib import Path

from judge.files.reading import parse_yaml, read_bytes
from judge.files.yamltree import MAX_BYTES, Node
from judge.text import decode


def read_settings(path: Path, encoding: str) -> Node:
    """Reads YAML that holds no test data, so that a no-break space from a web page is a space."""
    source = decode(read_bytes(path, MAX_BYTES), encoding).text
    return parse_yaml(source.replace("\N{NO-BREAK SPACE}", " "), str(path))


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
