"""Reads what the name of a file or a folder tells about its sender and its problem."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from fnmatch import filter as filter_names
from glob import has_magic
from itertools import combinations
from typing import NamedTuple

from judge.grade.systems import Downloads
from judge.grade.systems.adapter import Origin
from judge.grade.unpacking.gathering import Item
from judge.languages.table import Languages

_MAX_WORDS = 30
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+|[^\W\d_]+")
_WHOLE_WORD = re.compile(r"[^\W_]+")
_VERSION = re.compile(r"(?i)\([0-9]+\)|(?<![a-z])(v|ver|version|try|attempt)[ _-]?[0-9]+")
_GENERIC = re.compile(
    r"[0-9]+|[a-z]|main|sol|solution|program|src|code|task|problem|project|work|hw|my|test|tests|"
    r"lib|utils?|include|old|new|final|fixed|fix|copy|draft|backup|try|attempt|version|ver|fast|slow"
)
"""These words name a program, a part or a version, and never a person."""


class Sender(NamedTuple):
    name: str
    id: str = ""
    """A learning system knows them by this."""
    is_lasting: bool = False
    """This says whether `id` is the same in every assignment."""
    group: tuple[str, ...] = ()
    """These are the folders above, such as a class's."""
    problem: str = ""
    """This is the problem that is named outside of the sender's own folder or file."""
    hint: str = ""
    """This is the problem that the download's title holds, for files that name none."""
    system: str = ""


class Address(NamedTuple):
    item: Item
    sender: Sender
    rest: tuple[str, ...]
    """This is the path below the sender."""
    origin: Origin | None = None
    is_loose: bool = False
    """This says whether the sender is known only by the file's own name."""
    whole_name: str = ""
    """This is the name of the sender's folder, if a problem's id was split off it."""

    @property
    def sent(self) -> tuple[int, int]:
        """This is larger for what a learning system got later."""
        return self.origin.order if self.origin else (0, 0)

    @property
    def sent_at(self) -> datetime | None:
        return self.origin.time if self.origin else None


class Names:
    def __init__(
        self,
        problem_ids: Sequence[str],
        languages: Languages,
        downloads: Downloads,
        patterns: Mapping[str, Sequence[str]],
        top: str,
    ) -> None:
        """`patterns` are the names that the rules let stand for each problem.

        `top` is the name of the folder or archive that holds everything.
        """
        self._top = top
        self._languages = languages
        self.match_export = downloads.match
        self._find_origin = downloads.find_origin
        self._patterns = [(one.casefold(), id) for id, own in patterns.items() for one in own]
        self._exact_ids = set(problem_ids)
        self._whole_names = {id.casefold() for id in problem_ids}
        self._whole_names.update(self.stem(pattern) for pattern, _ in self._patterns)
        self._ids = {_split_words(id.lower()): id for id in problem_ids}
        self._ids |= {_split_words(id): id for id in problem_ids}
        # A name with no star is as good as an id, so that ann_ex1.py is Ann's.
        for pattern, id in self._patterns:
            if not has_magic(pattern) and not self.is_main(pattern):
                self._ids.setdefault(_split_words(self.stem(pattern)), id)
        self._problem_words = {word for words in self._ids for word in words}
        self._joined_ids = {"".join(words): id for words, id in self._ids.items()}

    def parse_address(self, item: Item, depth: int) -> Address:
        """Takes for the sender the first name from a learning system, else the one at `depth`."""
        parts = [unicodedata.normalize("NFC", part).strip() for part in item.parts]
        exported = (index for index, part in enumerate(item.parts) if self.match_export(part))
        depth = next(exported, min(depth, len(parts) - 1))
        above, (first, *rest) = parts[:depth], parts[depth:]
        group = tuple(part for part in above if not self.is_problem(part))
        problem = next(filter(None, map(self._find_problem_id, reversed(above))), "")
        origin = self._find_origin(item.parts[: depth + 1])
        titles = [self._top, *above, origin.title if origin else ""]
        hint = next(filter(None, map(self._find_held_id, reversed(titles))), "")
        if origin:
            file = unicodedata.normalize("NFC", self._choose_file_name(origin))
            sender = Sender(
                unicodedata.normalize("NFC", origin.name),
                group=group,
                problem=problem,
                hint=hint,
                system=origin.system,
                id=origin.id,
                is_lasting=origin.is_lasting,
            )
            return Address(item, sender, tuple(filter(None, (file.strip(), *rest))), origin)
        is_loose = not rest and not item.is_folder
        name = whole_name = self.stem(first) if is_loose else first
        if not problem:
            name, problem = self._split_off_problem(name)
        return Address(
            item,
            Sender(name, group=group, problem=problem, hint=hint),
            tuple(rest) or (first,),
            is_loose=is_loose,
            whole_name=whole_name if name != whole_name and not is_loose else "",
        )

    def find_problem(self, parts: Iterable[str]) -> str:
        """Returns the problem that these names stand for, or "".

        A name that is just a problem's id beats one that holds it, as knight_v2.cpp does.
        """
        stems = [self.stem(part) for part in parts]
        exact = filter(None, map(self._find_problem_id, reversed(stems)))
        return next(exact, "") or next(filter(None, map(self._find_held_id, stems)), "")

    def find_problem_of_file(self, name: str) -> str:
        """Returns the problem that a file's name leaves no doubt about, whatever its folder's."""
        stem = self.stem(name)
        id = self._find_problem_id(stem)
        return id or ("" if self.is_personal(stem) else self._find_held_id(stem))

    def find_problems_by_rules(self, parts: Sequence[str]) -> list[str]:
        """The innermost name that a pattern matches decides. One with no star beats the others."""
        for part in reversed(parts):
            spellings = (part.casefold(), self.stem(part).casefold())
            found = [(one, id) for one, id in self._patterns if filter_names(spellings, one)]
            plain = [(one, id) for one, id in found if not has_magic(one)]
            if found:
                return list(dict.fromkeys(id for _, id in plain or found))
        return []

    def is_problem(self, name: str) -> bool:
        return bool(self._find_problem_id(name))

    def is_main(self, name: str) -> bool:
        """Tells whether a program's first file may well be called so."""
        stem = self.stem(name)
        return _split_words(stem) in (("main",), ("solution",)) or self.is_problem(stem)

    def is_personal(self, name: str) -> bool:
        """Tells whether the name holds a word that could be someone's name."""
        return all(
            any(not _GENERIC.fullmatch(word) and word not in self._problem_words for word in words)
            for words in (_split_words(name), _split_words(name.lower()))
        )

    def may_tell_sender(self, name: str) -> bool:
        """Unlike `knight_v2 (1)`, `knight_1001` and `knight_b` may hold a number or an initial."""
        if self.is_problem(name):
            return False
        words = set(_split_words(_VERSION.sub(" ", name))) - self._problem_words
        return self.is_personal(name) or any(word.isdigit() or len(word) == 1 for word in words)

    def stem(self, name: str) -> str:
        """Removes the extension, doubled or not. In `Smith J.C.cpp` the C is an initial."""
        stem = re.sub(r"(?i)(?<=.)\s*\.\s*[a-z0-9+]{1,5}(\.txt)?$", "", name)
        while self._languages.of_file(stem):
            head, _, inner = stem.rpartition(".")
            if not inner.islower() and len(inner) < 3 and not name.endswith(f".{inner}"):
                break
            stem = head
        return stem.strip()

    def _choose_file_name(self, origin: Origin) -> str:
        """The number in `task-1.py` is the student's own if the problem is told by it."""
        numbered, plain = origin.numbered_file, origin.file
        if not numbered:
            return plain
        if self.stem(numbered).casefold() in self._whole_names:
            return numbered
        is_told = self.is_main(plain) or self.find_problem([plain])
        if is_told or self.find_problems_by_rules([plain]):
            return plain
        is_told_by_number = self.find_problem([numbered]) or self.find_problems_by_rules([numbered])
        return numbered if is_told_by_number else plain

    def _find_problem_id(self, name: str) -> str:
        """TwoSum stands for two-sum, and also for twosum. But sum2 and sum_2 may both be ids."""
        if name in self._exact_ids:
            return name
        return self._ids.get(_split_words(name)) or self._ids.get(_split_words(name.lower()), "")

    def _find_held_id(self, name: str) -> str:
        """Returns "" unless the name holds the id of exactly one problem."""
        for spelling in (name, name.lower()):
            runs = _join_runs(_split_words(spelling)) & self._joined_ids.keys()
            if len(ids := {self._joined_ids[run] for run in runs}) == 1:
                return ids.pop()
        return ""

    def _split_off_problem(self, name: str) -> tuple[str, str]:
        """Splits kim_knight_v2, knight-kim and `kim knight`. But Ann Knight is a name.

        Of two ids the last is the problem, as in ann_knight_cards.
        """
        cuts = [found.span() for found in re.finditer(r"[-_.\s]+", name)]
        spans = combinations([(0, 0), *cuts[:_MAX_WORDS], (len(name), 0)], 2)
        for (end, start), (stop, _) in sorted(spans, key=lambda span: (-span[1][0], span[0])):
            before, middle, after = name[:end], name[start:stop], name[stop:].lstrip("-_. ")
            separator = name[end:start] if before else name[stop : len(name) - len(after)]
            is_full_name = separator.isspace() and middle.istitle() and (before or after).istitle()
            problem = self._find_problem_id(middle)
            if problem and not is_full_name:
                if before and not self.is_personal(after):
                    return before, problem
                if not before and self.is_personal(after):
                    return after, problem
        return name, ""


def drop_full_name(part: str, name: str) -> str:
    """Takes a sender's name out of a file's, so that `Max Roth primes.py` is not for max."""
    own = sorted(_WHOLE_WORD.findall(name.casefold()))
    if len(own) < 2:
        return part
    words = list(_WHOLE_WORD.finditer(part))
    for start in range(len(words) - len(own) + 1):
        run = words[start : start + len(own)]
        if sorted(word[0].casefold() for word in run) == own:
            return f"{part[: run[0].start()]}_{part[run[-1].end() :]}"
    return part


def _split_words(name: str) -> tuple[str, ...]:
    return tuple(word.casefold() for word in _WORD.findall(name))


def _join_runs(words: tuple[str, ...]) -> set[str]:
    """Returns each run of a few words as one, so that max_sub_v2 holds maxsub."""
    spans = combinations(range(min(len(words), _MAX_WORDS) + 1), 2)
    return {"".join(words[start:end]) for start, end in spans}
