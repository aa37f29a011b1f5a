"""A problem.yaml as text, for edits that leave its comments, encoding and line ends alone."""

import re
from pathlib import Path

from judge import text
from judge.files.reading import parse_yaml
from judge.files.writing import write_file
from judge.files.yamltree import Node

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n|\Z)")


class SpecText:
    """Change `source`, and then call `write`."""

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        data = self.path.read_bytes()
        self._encoding, _ = text.find_encoding(data)
        self.source = data.decode(self._encoding, errors="surrogateescape")

    @property
    def lines(self) -> list[str]:
        """Each has its line end."""
        return _LINE.findall(self.source)

    @property
    def newline(self) -> str:
        first = re.search(r"\r\n?|\n", self.source)
        return first[0] if first else "\n"

    def parse(self) -> Node:
        return parse_yaml(text.decode(self._encode(), self._encoding).text, str(self.path))

    def offset(self, position: tuple[int, int]) -> int:
        """Returns where in `source` a node's start or end is."""
        row, column = position
        return sum(map(len, self.lines[:row])) + column

    def replace(self, start: int, end: int, new: str) -> None:
        self.source = self.source[:start] + new + self.source[end:]

    def write(self) -> None:
        write_file(self.path, self._encode())

    def _encode(self) -> bytes:
        return self.source.encode(self._encoding, errors="surrogateescape")
