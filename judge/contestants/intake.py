"""Every file ends up in an attempt, or on the list of those left out, with the reason."""

import os
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from judge.contestants import attempts
from judge.contestants.attempts import Source
from judge.contestants.gathering import LITTER, Item
from judge.contestants.names import Address, Names
from judge.contestants.people import identify
from judge.errors import Place, UsageError
from judge.formats.files import natural
from judge.formats.languages import extension
from judge.formats.programs import HEADERS, Programs
from judge.model import LeftOut, Solution


class Attempt(NamedTuple):
    problem: str
    solution: Solution
    parts: tuple[str, ...]
    """The program's other files."""


class Intake:
    """`attempts` are in the order sent, as far as names tell.

    `only` is the one problem to grade; `problem_ids` are all that a name may stand for.
    """

    def __init__(
        self, items: Sequence[Item], programs: Programs, problem_ids: Sequence[str], only: str = ""
    ) -> None:
        self.attempts: list[Attempt] = []
        self.left_out = [LeftOut(i.shown, LITTER, None, True) for i in items if i.fault == LITTER]
        self._programs = programs
        self._names = Names(problem_ids, programs.languages)
        self._problem_ids = problem_ids
        self._only = only
        addressed = self._addressed([item for item in items if item.fault != LITTER])
        people, self.notes = identify(address.sender for _, address in addressed)
        self.contestants = sorted(set(people.values()), key=lambda name: natural(name.casefold()))
        sent: dict[str, list[tuple[Item, Address]]] = defaultdict(list)
        for item, address in addressed:
            sent[people[address.sender]].append((item, address))
        for contestant in self.contestants:
            self._take(contestant, sent[contestant])

    def _is_source(self, item: Item) -> bool:
        return bool(item.path and self._programs.languages.of_file(item.parts[-1]))

    def _addressed(self, items: list[Item]) -> list[tuple[Item, Address]]:
        depth = 0
        while self._is_enclosed(items, depth):
            depth += 1
        pairs = [
            (
                item,
                self._names.address(item.parts[min(depth, len(item.parts) - 1) :], item.is_folder),
            )
            for item in items
        ]
        # Among people's folders, a loose PDF is the statement; among people's files, it is work.
        flat = {item.parts[:-1] for item, at in pairs if at.is_loose and self._is_source(item)}
        addressed = []
        for item, address in pairs:
            is_work = item.parts[:-1] in flat or bool(item.fault) or bool(address.problem)
            is_paper = address.sender.name.casefold() in ("readme", "index")
            if (address.is_loose and (is_paper or not is_work)) or (
                item.is_folder
                and self._names.is_problem(item.parts[-1])
                and len(item.parts) <= depth + 1
            ):
                self.left_out.append(LeftOut(item.shown, item.fault or _unknown(item)))
            else:
                addressed.append((item, address))
        return addressed

    def _is_enclosed(self, items: list[Item], depth: int) -> bool:
        """Whether one folder at this depth holds all the work, and is no person or problem."""
        inside = [i for i in items if len(i.parts) > depth + 1 or self._is_source(i) or i.is_folder]
        sources = list(filter(self._is_source, inside))
        others = [item for item in inside if not self._is_source(item)]
        if len({item.parts[depth : depth + 1] for item in inside}) != 1 or any(
            len(item.parts) <= depth + 1 for item in inside
        ):
            return False
        as_it_is = self._names.address(inside[0].parts[depth:])
        if as_it_is.sender.id or as_it_is.sender.folder:
            return False
        within = [self._names.address(item.parts[depth + 1 :]) for item in sources]
        loose = {at.sender.name for at in within if at.is_loose and not at.sender.folder}
        names = {at.sender.name for at in within} | {item.parts[depth + 1] for item in others}
        # One person's folder holds one name, or largely such names as main and knight.
        mains = sum(map(self._names.is_main, names))
        return not ((len(names) == 1 and loose) or (mains and 3 * mains >= len(names)))

    def _take(self, contestant: str, sent: list[tuple[Item, Address]]) -> None:
        sources = []
        for item, address in sent:
            try:
                sources.append(self._source(item, address))
            except UsageError as error:
                self.left_out.append(LeftOut(item.shown, error.message, contestant))
        sources.sort(key=lambda each: (each.address.resent, natural(each.shown.casefold())))
        used: set[Path] = set()
        for program in attempts.programs(sources, self._names.is_main):
            used.update(each.path for each in program)
            try:
                self.attempts.append(self._attempt(contestant, program))
            except UsageError as error:
                self.left_out += [
                    LeftOut(each.shown, error.message, contestant) for each in program
                ]
        reason = "a header that no source includes"
        self.left_out += [
            LeftOut(s.shown, reason, contestant) for s in sources if s.path not in used
        ]

    def _source(self, item: Item, address: Address) -> Source:
        name = item.parts[-1]
        language = self._programs.languages.of_file(name)
        if not item.path or not (language or extension(name) in HEADERS):
            raise UsageError(item.fault or _unknown(item))
        named = "" if address.is_loose and self._only else self._names.problem_in(address.rest)
        text = self._programs.text(item.path)
        return Source(item.shown, address, item.path, text, language, address.problem or named)

    def _attempt(self, contestant: str, sources: list[Source]) -> Attempt:
        entry, *parts = sources
        if parts:
            root = Path(os.path.commonpath([each.name.parent for each in sources]))
            named = {each.name.relative_to(root): each.path for each in sources}
            program = self._programs.of_named(named, Place(entry.shown), entry.path)
        else:
            program = self._programs.solution(entry.path)
        name = entry.shown.rpartition("/")[2]
        solution = Solution(name, entry.shown, program, contestant=contestant)
        return Attempt(self._problem(sources), solution, tuple(each.shown for each in parts))

    def _problem(self, sources: list[Source]) -> str:
        named = next((each.problem for each in sources if each.problem), "")
        if self._only and named not in ("", self._only):
            raise UsageError(f"it is for the problem {named}, not {self._only}")
        if not (named or self._only or len(self._problem_ids) == 1):
            ids = ", ".join(self._problem_ids[:8])
            raise UsageError(
                f"its name tells no problem: rename it to one of {ids}, or use --problem"
            )
        return named or self._only or self._problem_ids[0]


def _unknown(item: Item) -> str:
    if extension(item.parts[-1]) in (".rar", ".7z", ".gz", ".tar", ".tgz"):
        return "only zip archives are opened: unpack it"
    return "not a source in a known language"
