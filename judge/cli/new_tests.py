"""The `--save` of `stress` and `audit`: adds a test to a group that it fits, or not at all."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from judge.cli.context import Context
from judge.core.judging.cases import compute_answer
from judge.errors import Error, UsageError, suggest_spelling
from judge.model import Case, Group, Problem, Test
from judge.problems.native import saving
from judge.stress.new_tests import _find_missed_expectations as find_upsets
from judge.stress.placing import find_unfit_groups


class SavedTest(NamedTuple):
    path: Path
    group: str


def find_group(problem: Problem, name: str) -> Group | None:
    """Returns the group that `--group` names, if the flag is given."""
    if not name:
        return None
    groups = {group.name: group for group in problem.groups if group.name}
    if name not in groups:
        hint = suggest_spelling(name, groups) if groups else "leave out --group"
        raise UsageError(f"{problem.id} has no group {name}", hint=hint)
    return groups[name]


class TestSaver:
    """A test that cannot be saved is reported at once, and does not stop the command."""

    __test__ = False  # pytest is not to collect it

    def __init__(self, context: Context) -> None:
        self.has_failed = False
        self._context = context

    def save(self, problem: Problem, case: Case, reason: str) -> SavedTest | None:
        context = self._context
        unfit = find_unfit_groups(context.runner, problem, case.input)
        try:
            group = _choose_group(problem, context.options.group, unfit)
            folder = _choose_folder(problem, case, unfit)
            case = case if case.test.answer else self._add_answer(problem, case)
            path = saving.save(context.store, problem, case, reason, group, folder)
        except Error as error:
            context.errors.print_error(error)
            self.has_failed = True
            return None
        self._warn_of_upsets(problem, path)
        return SavedTest(path, group)

    def _add_answer(self, problem: Problem, case: Case) -> Case:
        try:
            return replace(case, answer=compute_answer(self._context.runner, problem, case.input))
        except Error as error:
            raise UsageError(f"the test is not saved: {error.message}", hint=error.hint) from None

    def _warn_of_upsets(self, problem: Problem, path: Path) -> None:
        context = self._context
        reread = self._reread(problem)
        if not (test := _find_test(reread, path)):
            return
        upsets = find_upsets(context.runner, reread, test)
        context.progress.end()
        for solution, miss in upsets:
            context.progress.warn(
                f"with the new test {test.name}, {solution.name} is not as expected: {miss.text}"
            )

    def _reread(self, problem: Problem) -> Problem:
        context = self._context
        reread = context.workspace.read_problem(os.path.abspath(problem.path), context)
        return reread.with_limits(context.options.time, context.options.memory)


def _choose_group(problem: Problem, named: str, unfit: Mapping[str, str]) -> str:
    if named in unfit:
        message = f"the test is not saved, since it does not fit the group {named}: {unfit[named]}"
        raise UsageError(message, hint="leave out --group, for the last group that it fits")
    if named:
        return named
    # The samples' group has no bounds as a rule, and is still no home for any test.
    samples = {test.name for test in problem.tests if test.sample}
    homes = [group for group in problem.groups if group.points or not samples >= {*group.tests}]
    for group in reversed(homes or problem.groups):
        if group.name not in unfit:
            return group.name
    raise UsageError(
        "the test is not saved, since it fits no group",
        hint="search within one, with `judge stress --group NAME`",
        detail="\n".join(f"{name}: {fault}" for name, fault in unfit.items()),
    )


def _choose_folder(problem: Problem, case: Case, unfit: Mapping[str, str]) -> str:
    """A group's pattern, such as `tests/*.in`, would take in the new file without asking."""
    folders = saving.list_folders(problem)
    faults = []
    for folder in folders:
        path = saving.input_path(problem, case, folder)
        if not (fault := saving.find_harmful_pattern(problem, path, unfit)):
            return folder
        faults.append(fault)
    raise UsageError(
        f"the test is not saved: {faults[0]}",
        hint=f"narrow that pattern, so that it does not match {folders[0]}/{case.test.name}.in",
    )


def _find_test(problem: Problem, path: Path) -> Test | None:
    names = (f"{path.parent.name}/{path.stem}", path.stem)
    return next((test for test in problem.tests if test.name in names), None)
