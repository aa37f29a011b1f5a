"""Reads the files that a problem's author has set aside for contestants."""

from pathlib import Path

from judge.formats.package import Package
from judge.formats.reading.files import MOST_TEST_BYTES, find, read_bytes
from judge.formats.sources.programs import Programs
from judge.model import Problem


def read_attachments(problem: Problem, programs: Programs) -> dict[str, bytes]:
    """They lie under attachments/, or are listed by a package."""
    package = Package(root := Path(problem.path), programs)
    paths = {}
    places = [root / name for name in problem.attachments]
    if (folder := find(root, "attachments")) and folder.is_dir():
        places.insert(0, folder)
    for place in places:
        if place.is_dir():
            for path in package.files_under(place):
                paths[path.relative_to(place).as_posix()] = path
        else:
            paths[place.name] = package.require_inside(place)
    return {name: read_bytes(path, MOST_TEST_BYTES) for name, path in paths.items()}
