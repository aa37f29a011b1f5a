"""Chooses the group and the folder for a new test."""

from collections.abc import Mapping

from msgspec.structs import replace

from judge.core.judging.cases import validate_input
from judge.core.runner import Runner
from judge.errors import UsageError, suggest_spelling
from judge.model import Case, Digest, Group, Problem
from judge.problems.native import saving


def find_group(problem: Problem, name: str | None) -> Group | None:
    """Returns the group that `--group` names, if the flag is given."""
    if not name:
        return None
    groups = {group.name: group for group in problem.groups if group.name}
    if name not in groups:
        hint = suggest_spelling(name, groups) if groups else "leave out --group"
        raise UsageError(f"{problem.id} has no group {name}", hint=hint)
    return groups[name]


def find_unfit_groups(runner: Runner, problem: Problem, input: Digest) -> dict[str, str]:
    """Returns the groups that the input does not fit, each with the reason."""
    faults = {
        group.name: validate_input(runner, replace(problem, validators=group.validators), input)
        for group in problem.groups
    }
    return {name: fault for name, fault in faults.items() if fault}


def choose_group(problem: Problem, named: str | None, unfit: Mapping[str, str]) -> str:
    if named and named in unfit:
        message = f"the test is not saved, since it does not fit the group {named}: {unfit[named]}"
        raise UsageError(message, hint="leave out --group, for the last group that it fits")
    if named:
        return named
    for group in reversed(list_homes(problem)):
        if group.name not in unfit:
            return group.name
    raise UsageError(
        "the test is not saved, since it fits no group",
        hint="search within one, with `judge stress --group NAME`",
        detail="\n".join(f"{name}: {fault}" for name, fault in unfit.items()),
    )


def list_homes(problem: Problem) -> list[Group]:
    """The samples' group has no bounds as a rule, and is still no home for any test."""
    samples = {test.name for test in problem.tests if test.sample}
    homes = [group for group in problem.groups if group.points or not samples >= {*group.tests}]
    return homes or list(problem.groups)


def choose_folder(problem: Problem, case: Case, unfit: Mapping[str, str]) -> str:
    """A group's pattern, such as `tests/*.in`, would take in the new file without asking."""
    folders = problem.test_folders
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
