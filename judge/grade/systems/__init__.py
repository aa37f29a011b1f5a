"""The learning systems. All that is particular to one is in its adapter.

To add one, subclass `adapter.LearningSystem` in a file of its own, and list it in `SYSTEMS`.
"""

from judge.grade.systems.adapter import LearningSystem
from judge.grade.systems.blackboard import Blackboard
from judge.grade.systems.brightspace import Brightspace
from judge.grade.systems.canvas import Canvas
from judge.grade.systems.github import GitHubClassroom
from judge.grade.systems.gradescope import Gradescope
from judge.grade.systems.moodle import Moodle

SYSTEMS = (Moodle, Blackboard, Brightspace, Canvas, Gradescope, GitHubClassroom)
"""A name that several could have given belongs to the first."""


def find_system(name: str) -> type[LearningSystem]:
    """The empty name stands for no system."""
    return next((system for system in SYSTEMS if system.name == name), LearningSystem)
