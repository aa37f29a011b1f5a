"""A made-up class, as each learning system's download would hold it."""

import io
import json
import tarfile
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from judge.grade.intake.sorting import Intake
from judge.grade.unpacking.gathering import Item
from judge.languages.programs import Programs
from judge.store import Store
from support import needs
from support.project import PRODUCT, SUM

ECHO = "print(input())\n"


class Student(NamedTuple):
    number: int
    first: str
    last: str
    login: str

    @property
    def name(self):
        return f"{self.first} {self.last}"


class Upload(NamedTuple):
    student: Student
    file: str
    content: str | bytes
    day: int = 1


ANN = Student(101, "Ann", "Example", "aexample")
BO = Student(102, "Bo", "Sum", "bo_sum")
CY = Student(103, "Cy", "Müster-Mann", "cy-mm")
DI = Student(104, "Di", "O'Sample", "dosample")
ED = Student(105, "Ed", "Nobody", "enobody")
STUDENTS = (ANN, BO, CY, DI, ED)


def add_problems(project):
    """`sum` is A + B, and `echo` repeats the line."""
    project.problem()
    project.problem(id="echo", files={"data/1.ans": "2 2\n", "data/2.ans": "1 2\n"}, solutions={})


def tarred(files, mode="w:gz"):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode=mode) as archive:
        for name, text in files.items():
            data = text if isinstance(text, bytes) else text.encode()
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return content.getvalue()


def notebook(*cells):
    listed = [{"cell_type": "markdown", "source": ["# Not code"]}]
    listed += [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]
    return json.dumps({"cells": listed, "metadata": {"kernelspec": {"language": "python"}}})


def as_moodle(uploads):
    return {
        f"{one.student.name}_{one.student.number}_assignsubmission_file/{one.file}": one.content
        for one in uploads
    }


def as_canvas(uploads):
    files = {}
    for number, one in enumerate(uploads):
        name = f"{one.student.last}{one.student.first}".lower().replace("'", "").replace("-", "")
        late = "LATE_" if one.day > 1 else ""
        files[f"{name}_{late}{one.student.number}_{one.day}{number:03}_{one.file}"] = one.content
    return files


def as_blackboard(uploads):
    files = {}
    for one in uploads:
        start = f"Sum_and Echo_{one.student.login}_attempt_2025-10-{one.day:02}-10-00-00"
        files[f"{start}.txt"] = f"Name: {one.student.name} ({one.student.login})\r\nAssignment: 1"
        files[f"{start}_{one.file}"] = one.content
    return files


def as_brightspace(uploads):
    files = {"index.html": "<html>"}
    for one in uploads:
        folder = f"{one.student.number}-500001 - {one.student.name} - Oct {one.day}, 2025 1000 AM"
        files[f"{folder}/{one.file}"] = one.content
    return files


def as_gradescope(uploads):
    files = {f"export/submission_{one.student.number}/{one.file}": one.content for one in uploads}
    lines = ["---"]
    for student, day in {one.student: one.day for one in uploads}.items():
        lines += [
            f"submission_{student.number}:",
            "  :submitters:",
            f"  - :name: {json.dumps(student.name)}",
            f"    :sid: '{student.number}'",
            f"    :email: {student.login}@example.com",
            f"  :created_at: !ruby/time {datetime(2025, 10, day, 10)}.123456000 Z",
            "  :history:",
            "  - :created_at: 2020-01-01 00:00:00.000000000 Z",
            "    :submitters: [{':name': Nobody}]",
        ]
    return files | {"export/submission_metadata.yml": "\n".join(lines)}


def as_github(uploads):
    files = {}
    for one in uploads:
        clone = f"week-1-{one.student.login}"
        files |= {f"{clone}/.git/HEAD": "", f"{clone}/README.md": ""}
        files[f"{clone}/{one.file}"] = one.content
    return files


SYSTEMS = {
    "Moodle": as_moodle,
    "Canvas": as_canvas,
    "Blackboard": as_blackboard,
    "Brightspace": as_brightspace,
    "Gradescope": as_gradescope,
    "GitHub Classroom": as_github,
}
PLAIN_UPLOADS = [
    Upload(ANN, "sum.py", SUM),
    Upload(ANN, "echo.py", ECHO),
    Upload(BO, "sum.py", PRODUCT),
    Upload(BO, "echo.py", ECHO),
    Upload(CY, "sum.py", SUM, day=3),
    Upload(DI, "essay.pdf", "%PDF"),
]
"""Ann has 200, Bo and Cy have 100, Di needs a look, and Ed is absent."""


def write_class(project, system, uploads=PLAIN_UPLOADS, folder="class"):
    project.write({f"{folder}/{name}": text for name, text in SYSTEMS[system](uploads).items()})


def take_in_names(files, problems=("sum", "echo"), **options):
    """Sorts a class without building its folders. Files of equal content share one on disk."""
    paths = {text: Path(f"content {number}.py") for number, text in enumerate(set(files.values()))}
    for text, path in paths.items():
        path.write_text(text)
    items = [Item(name, tuple(name.split("/")), paths[text]) for name, text in files.items()]
    return Intake(items, Programs(Store(Path(".judge")), needs.languages()), problems, **options)
