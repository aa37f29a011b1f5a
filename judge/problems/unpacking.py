"""Unpacks a problem's zip, and keeps the temporary folder out of all that the user is told."""

import os
import tempfile
from contextlib import ExitStack
from pathlib import Path

from msgspec.structs import replace

from judge.errors import Error, Place
from judge.files import archives
from judge.files.changes import note_read, note_temporary
from judge.files.reading import list_folder
from judge.model import Problem, Solution, Test, Unpacked


def unpack(archive: Path, cleanup: ExitStack) -> Unpacked:
    """The files last until `cleanup` ends. An error that passes through it gets the zip's path."""
    note_read(archive)
    top = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="judge-"))).resolve()
    cleanup.callback(note_temporary, top)
    folder = top / archive.name
    unpacked = Unpacked(str(archive), str(folder))
    cleanup.push(lambda _, error, __: _rename_in_error(error, unpacked))
    for link, target in archives.unpack(archive, folder, archives.Budget()).items():
        inner = Path(os.path.normpath(link.parent.resolve() / target))
        # One that leads out leads nowhere, which is an error only if the problem needs it.
        link.symlink_to(inner if inner.is_relative_to(folder) else top / "outside")
    return unpacked


def find_content(unpacked: Unpacked) -> Path:
    """Returns the folder that holds the problem, however many others the zip wraps it in."""
    folder = Path(unpacked.folder)
    while (
        len(inside := list_folder(folder)) == 1
        and inside[0].is_dir()
        and not inside[0].is_symlink()
    ):
        folder = inside[0]
    return folder


def rename_paths(problem: Problem, unpacked: Unpacked) -> Problem:
    """Gives the problem's files their paths in the zip. Only `problem.path` stays a real one."""
    show = unpacked.show

    def rename_test(test: Test) -> Test:
        return replace(test, origin=show(test.origin), place=_rename_place(test.place, unpacked))

    def rename_solution(solution: Solution) -> Solution:
        return replace(solution, path=show(solution.path), refusal=show(solution.refusal))

    return replace(
        problem,
        tests=tuple(map(rename_test, problem.tests)),
        solutions=tuple(map(rename_solution, problem.solutions)),
        references=tuple(map(rename_solution, problem.references)),
        main=problem.main and rename_solution(problem.main),
        notes=tuple(map(show, problem.notes)),
        warnings=tuple(map(show, problem.warnings)),
        unpacked=unpacked,
        test_folders=(),
    )


def _rename_in_error(error: BaseException | None, unpacked: Unpacked) -> None:
    if isinstance(error, Error):
        error.message, error.hint, error.detail = map(
            unpacked.show, (error.message, error.hint, error.detail)
        )
        error.place = _rename_place(error.place, unpacked)


def _rename_place(place: Place | None, unpacked: Unpacked) -> Place | None:
    return place and place._replace(file=unpacked.show(place.file))
