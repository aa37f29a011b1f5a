"""What the name of a file or a folder tells about its sender and its problem."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from judge.formats.languages import Languages

_MOODLE = re.compile(
    r"(?P<name>.+?)_(?P<id>[0-9]+)_assignsubmission_(?:file|onlinetext)_?(?P<file>.*)", re.S
)
_CANVAS = re.compile(r"(?P<name>.+?)_(?:LATE_)?(?P<id>[0-9]{3,})_[0-9]{3,}_(?P<file>.+)", re.S)
_SENT_AGAIN = re.compile(r"-([0-9]{1,3})(?=\.[^.]*$)")
_GENERIC = {"", "main", "sol", "solution", "program", "src", "code"}
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+|[^\W\d_]+")


class Sender(NamedTuple):
    name: str
    id: str = ""
    """What a learning system knows them by."""
    folder: tuple[str, ...] = ()
    """Where the name was found."""


class Address(NamedTuple):
    sender: Sender
    rest: tuple[str, ...]
    """The path below the sender."""
    problem: str = ""
    """Named outside of that path."""
    resent: int = 0
    is_loose: bool = False
    """Whether the sender is known only by the file's own name."""


class Names:
    def __init__(self, problem_ids: Sequence[str], languages: Languages) -> None:
        self._ids = {_words(id): id for id in problem_ids}
        self._languages = languages

    def address(self, parts: Sequence[str], is_folder: bool = False) -> Address:
        """For `[problem/]sender[/...]`, where the sender is a folder, a file or an export."""
        first, *rest = (unicodedata.normalize("NFC", part).strip() for part in parts)
        problem = ""
        folder: tuple[str, ...] = ()
        # Someone may be called Knight: then the next name is the problem's.
        if rest and self._exactly(first) and not self._exactly(self.stem(rest[0])):
            problem, folder = self._exactly(first), (first,)
            first, *rest = rest
        if found := _MOODLE.fullmatch(first) or _CANVAS.fullmatch(first):
            sender, file = Sender(found["name"].strip(), found["id"], folder), found["file"]
            resent = found.re is _CANVAS and _SENT_AGAIN.search(file)
            own = filter(None, (_SENT_AGAIN.sub("", file) if resent else file, *rest))
            return Address(sender, tuple(own), problem, int(resent[1]) if resent else 0)
        is_loose = not rest and not is_folder
        name = self.stem(first) if is_loose else first
        if not problem:
            name, problem = self._without_problem(name)
        return Address(Sender(name, "", folder), tuple(rest) or (first,), problem, 0, is_loose)

    def problem_in(self, parts: Iterable[str]) -> str:
        """A name that is just a problem's id beats one that holds it, as knight_v2.cpp does."""
        stems = [self.stem(part) for part in parts]
        exact = filter(None, map(self._exactly, stems))
        held = ([id for words, id in self._ids.items() if _holds(stem, words)] for stem in stems)
        return next(exact, "") or next((ids[0] for ids in held if len(ids) == 1), "")

    def is_problem(self, name: str) -> bool:
        return bool(self._exactly(name))

    def is_main(self, name: str) -> bool:
        """Whether a program's first file may well be called so."""
        return self.stem(name).casefold() in _GENERIC or self.is_problem(self.stem(name))

    def stem(self, name: str) -> str:
        """Without its extension, doubled or not. Other dots may belong to the name."""
        stem = re.sub(r"(?i)(?<=.)\s*\.\s*[a-z0-9+]{1,5}(\.txt)?$", "", name)
        while self._languages.of_file(stem):
            stem = stem.rpartition(".")[0]
        return stem.strip()

    def _exactly(self, name: str) -> str:
        return self._ids.get(_words(name), "")

    def _without_problem(self, name: str) -> tuple[str, str]:
        """Splits kim_knight and knight-kim. A space will not do: Ann Knight is a name."""
        if self._exactly(name):
            return name, ""
        for found in re.finditer(r"\s*[-_.]+\s*", name):
            before, after = name[: found.start()], name[found.end() :]
            for sender, problem in ((before, after), (after, before)):
                if sender and self._exactly(problem):
                    return sender, self._exactly(problem)
        return name, ""


def _words(name: str) -> tuple[str, ...]:
    return tuple(word.casefold() for word in _WORD.findall(name))


def _holds(name: str, wanted: tuple[str, ...]) -> bool:
    words = _words(name)
    return any(words[at : at + len(wanted)] == wanted for at in range(len(words)))
