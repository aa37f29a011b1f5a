"""Decides which problem a file is for, from its own name and those around it."""

from collections.abc import Sequence

from judge.errors import UsageError
from judge.grade.intake.names import Address, Names, drop_full_name


class NotForGrading(UsageError):
    """The file is known to hold no work that should count."""


class ProblemChooser:
    """`only` is the one problem to grade; `problem_ids` are all that a name may stand for."""

    def __init__(self, names: Names, problem_ids: Sequence[str], only: str) -> None:
        self._names = names
        self._problem_ids = problem_ids
        self._only = only

    def find_named(self, address: Address, is_helper: bool = False) -> str:
        """The rules come first, then a file's own exact name, and then those of its folders.

        A helper's name tells nothing: Cards.java may be a part of any program.
        """
        names, sender = self._names, address.sender
        rest = address.rest if address.is_loose else _drop_senders_name(address)
        if address.is_loose and (sender.problem or self._only):  # the file's name is the person's
            return sender.problem
        if len(by_rules := names.find_problems_by_rules(rest)) == 1:
            return by_rules[0]
        folders = sender.problem or names.find_problem(rest[:-1])
        if by_rules:
            return folders if folders in by_rules else ""
        if folders and is_helper:
            return folders
        own = names.find_problem_of_file(rest[-1]) if rest else ""
        hint = "" if self._only and not address.origin else sender.hint
        return own or sender.problem or names.find_problem(rest) or hint

    def is_named_only_by_folder(self, address: Address) -> bool:
        names = self._names
        *folders, file = _drop_senders_name(address) or [""]  # the system's name may be all of it
        is_named = names.find_problem([file]) or names.find_problems_by_rules([file])
        is_in_named_folder = address.whole_name or names.find_problem(folders)
        return bool(is_in_named_folder and not is_named and not names.is_main(file))

    def require_wanted(self, named: str) -> None:
        if self._only and named not in ("", self._only):
            raise NotForGrading(f"it is for the problem {named}, not {self._only}")

    def choose(self, named: str) -> str:
        self.require_wanted(named)
        if not (problem := self.assume(named)):
            ids = ", ".join(self._problem_ids[:8])
            hint = f"rename it to one of {ids}, list it under `files:` in --rules, or use --problem"
            raise UsageError("its name tells no problem", hint=hint)
        return problem

    def assume(self, named: str) -> str:
        """Returns "" if the name tells none, and there are several that it could be."""
        return named or self._only or (self._problem_ids[0] if len(self._problem_ids) == 1 else "")


def _drop_senders_name(address: Address) -> list[str]:
    return [drop_full_name(part, address.sender.name) for part in address.rest]
