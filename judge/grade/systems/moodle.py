"""Moodle: `Ann Lee_12345_assignsubmission_file/`, or those words before a file's name.

A group's folder has the group's name and number instead, and the default group's has no number.
"""

import re

from judge.files.headings import NumberedRows
from judge.files.table import Row
from judge.grade.people import Identity
from judge.grade.spelling import split_name
from judge.grade.systems.adapter import LearningSystem, Origin
from judge.grade.systems.moodle_worksheet import read_worksheet
from judge.grade.systems.rosters import (
    RosterLayout,
)

_NAME = re.compile(
    r"(?P<prefix>(?P<name>.+?)(?:_(?P<id>[0-9]+))?_assignsubmission_(?:file|onlinetext)_?)"
    r"(?P<file>.*)",
    re.S,
)


class Moodle(LearningSystem):
    name = "Moodle"
    ids_stand_on = "no other"
    renumbers_people = True
    names_groups_like_people = True
    has_vague_roster = True
    feedback_hazard = "Moodle skips the marks of those whose feedback is newer than the worksheet"

    def match(self, name: str) -> Origin | None:
        if not (found := _NAME.fullmatch(name)):
            return None
        # A person gets a new number in each assignment, and under blind marking has nothing else.
        is_anonymous = found["name"] == "Participant"
        person = found["name"].strip()
        feedback = found["prefix"] + ("feedback.txt" if found["file"] else "/feedback.txt")
        return Origin(
            self.name, person, found["id"] or "", found["file"], is_anonymous, feedback=feedback
        )

    @classmethod
    def read_roster(cls, headings: Row, below: NumberedRows) -> RosterLayout | None:
        return read_worksheet(cls.name, headings, below)

    @staticmethod
    def is_anonymous(sender: Identity, listed: Identity) -> bool:
        if not (placeholder := split_name(listed.placeholder)):
            return False
        # Moodle 3 puts a group's name first. `Teilnehmer/in` loses its slash in a folder's name.
        joined = "".join(split_name(sender.name))
        return joined.endswith(("participant", placeholder[0], "".join(placeholder)))
