"""Reads the files that a problem's author has set aside for contestants."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from judge.files.reading import MAX_TEST_BYTES, find, read_bytes
from judge.handout.cms import locate_tests
from judge.languages.programs import Programs
from judge.model import Case, Problem
from judge.problems.package import Package


def read_attachments(
    problem: Problem, cases: Sequence[Case], programs: Programs
) -> dict[str, bytes]:
    """They lie under attachments/, or are listed by a package."""
    package = Package(root := Path(problem.path), programs)
    places = [root / name for name in problem.attachments]
    if (folder := find(root, "attachments")) and folder.is_dir():
        places.insert(0, folder)
    tests, files = locate_tests(problem, cases), {}
    for place in places:
        for path in _list_files(package, place):
            name = place.name if path == place else path.relative_to(place).as_posix()
            if not path.exists() and (digest := tests.get(Path(os.path.realpath(path)))):
                files[name] = programs.store.read(digest)
            else:
                files[name] = read_bytes(package.require_inside(path), MAX_TEST_BYTES)
    return files


def _list_files(package: Package, place: Path) -> Iterator[Path]:
    """Unlike `files_under`, it yields a link whose target is missing."""
    if not place.is_dir():
        yield place
    for path in package.list_folder(place):
        yield from _list_files(package, path)
