"""Moodle: `Ann Lee_12345_assignsubmission_file/`, or those words before a file's name.

A group's folder has the group's name and number instead, and the default group's has no number.
"""

import re

from judge.grade.systems.origin import Adapter, Origin

_NAME = re.compile(
    r"(?P<prefix>(?P<name>.+?)(?:_(?P<id>[0-9]+))?_assignsubmission_(?:file|onlinetext)_?)"
    r"(?P<file>.*)",
    re.S,
)


class Moodle(Adapter):
    system = "Moodle"

    def match(self, name: str) -> Origin | None:
        if not (found := _NAME.fullmatch(name)):
            return None
        # A person gets a new number in each assignment, and under blind marking has nothing else.
        is_anonymous = found["name"] == "Participant"
        person = found["name"].strip()
        feedback = found["prefix"] + ("feedback.txt" if found["file"] else "/feedback.txt")
        return Origin(
            self.system, person, found["id"] or "", found["file"], is_anonymous, feedback=feedback
        )
