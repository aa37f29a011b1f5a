"""Reads a problem in the current folder, and runs nothing."""

from contextlib import ExitStack
from pathlib import Path

import pytest

from judge.errors import UsageError
from judge.problems.workspace import Workspace


def read_problem(name):
    with ExitStack() as cleanup:
        return Workspace(Path()).read_problem(name, cleanup)


def read_refusal(name):
    """Returns the place, the message and the hint, as one text."""
    with pytest.raises(UsageError) as caught:
        read_problem(name)
    return f"{caught.value.place}: {caught.value.message}\n{caught.value.hint}"


def read_remarks(name):
    """Returns the notes and the warnings, as one text."""
    problem = read_problem(name)
    return "\n".join((*problem.notes, *problem.warnings))


def read_tests(name):
    """Returns each test's input and answer, by its name."""
    read = Workspace(Path()).store.read
    return {test.name: (read(test.input), read(test.answer)) for test in read_problem(name).tests}


def list_groups(problem):
    """Returns each group's name, tests, points and scoring, and then the groups that it needs."""
    return [
        (group.name, " ".join(group.tests), group.points, group.scoring, *group.needs)
        for group in problem.groups
    ]
