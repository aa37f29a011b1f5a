"""Leads from the names that a program was compiled under to the files that its author knows."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from judge.core.execution.compilers import java
from judge.model import Problem, Program, SourceLine
from judge.store import Store

_WORKING_FOLDER = "/box/"
"""How the path of a sandbox's folder ends, at every level of isolation."""
_PATH_PREFIX = rf"(?:(?:file://)?(?:/[^\s\"'()]*)?{_WORKING_FOLDER})?(?:\./)*"
_MAX_QUOTED_CHARACTERS = 200


class _File(NamedTuple):
    path: str
    lines: list[str]


class OwnFiles:
    """The contestant's sources. A grader's files are not among them."""

    def __init__(self, store: Store, problem: Problem, program: Program, path: str) -> None:
        """`path` is the file or the folder that the program was read from."""
        jurys = {file for grader in problem.graders.values() for file in grader.files}
        own = [file for file in program.files if file not in jurys]
        is_lone_file = len(own) == 1 and not os.path.isdir(path)
        self._files: dict[str, _File] = {}
        for name, digest in own:
            text = store.read(digest).decode(errors="replace")
            own_path = path if is_lone_file else _find_in_folder(path, name, program)
            file = _File(own_path, text.split("\n"))
            self._files[name] = file
            if program.language.jvm:  # its traces name no folder
                compiled = java.file_name(name, text) if name.endswith(".java") else name
                self._files[os.path.basename(compiled)] = file
        names = "|".join(map(re.escape, self._files))
        self._mention = re.compile(rf"(?<![\w./-]){_PATH_PREFIX}({names})(?![\w.])")

    def quote(self, frames: Iterable[SourceLine]) -> list[SourceLine]:
        """Returns the frames that lie in these files. A recursion's are given once."""
        lines = []
        for frame in dict.fromkeys(frames):
            file = self._find(frame.file)
            if file and 0 < frame.line <= len(file.lines):
                text = file.lines[frame.line - 1].strip()[:_MAX_QUOTED_CHARACTERS]
                lines.append(SourceLine(file.path, frame.line, text, frame.note))
        return list(dict.fromkeys(lines))

    def rename_in(self, text: str) -> str:
        return self._mention.sub(lambda found: self._files[found[1]].path, text)

    def _find(self, path: str) -> _File | None:
        path = os.path.normpath(path)
        for name, file in self._files.items():
            if path == name or path.endswith(_WORKING_FOLDER + name):
                return file
        return None


def _find_in_folder(folder: str, name: str, program: Program) -> str:
    """A grader may have given one of the folder's files another name."""
    path = Path(folder, name)
    if not path.exists():
        others = Path(folder).glob(f"*{path.suffix}")
        path = next((file for file in others if file.name not in dict(program.files)), path)
    return str(path)
