"""Finds the problem or the solution that an id or a path stands for."""

import os
from contextlib import ExitStack
from pathlib import Path

from judge.errors import Place, UsageError, suggest_spelling
from judge.files.changes import note_read
from judge.files.compression import drop_gz
from judge.files.hiding import HiddenFolders
from judge.files.reading import files_under, list_folder, locate, missing_error
from judge.languages.programs import Programs
from judge.languages.solutions import find_solution
from judge.languages.table import Languages
from judge.model import Language, Problem, Solution
from judge.problems.examples import examples_folder
from judge.problems.formats import CONFIG_NAMES, find_format, require_format
from judge.problems.package import Package
from judge.problems.pairing import pair_tests
from judge.store import Store, store_root

PROBLEMS, SOLUTIONS = Path("problems"), Path("solutions")
ARCHIVES = (".zip", ".kpp")


class Workspace:
    """A folder that may hold problems/, solutions/ and a languages.yaml, and its store."""

    def __init__(self, root: Path, encoding: str = "", store: Store | None = None) -> None:
        """`encoding` is that of the sources that do not tell their own."""
        self.root = root
        self.store = store or Store(store_root(root))
        self.programs = Programs(self.store, Languages(self.store, root), encoding, root)
        self._problems, self._solutions = root / PROBLEMS, root / SOLUTIONS
        self.hidden = HiddenFolders(["~", ".", root, self.store.root, store_root(root)])
        """It grows by the folder of each problem and named solution that is read."""
        for top in (root, examples_folder()):
            self.hidden.add([top / PROBLEMS, top / SOLUTIONS])

    def problem_ids(self) -> list[str]:
        return [folder.name for folder in _subfolders(self._problems)]

    def stray_solution_folders(self) -> list[Path]:
        """Returns the folders of solutions that belong to no problem."""
        ids = self.problem_ids()
        return [path for path in _subfolders(self._solutions) if ids and path.name not in ids]

    def problem_names(self) -> list[str]:
        """Returns a name for each problem here. The workspace may itself be one."""
        if ids := self.problem_ids():
            return ids
        if self.has_format(self.root):
            return [str(self.root)]
        raise UsageError(
            "there is no problem under problems/ in this folder",
            hint="name a problem's folder or a source, or make a workspace with `judge init DIR`",
        )

    def read_problem(self, name: str, cleanup: ExitStack) -> Problem:
        """Reads the problem with this id or path. An unpacked zip lasts until `cleanup` ends."""
        problem = self._read_at(self.locate_problem(name), cleanup)
        self.hidden.add([problem.path])
        self._hide_solutions(*problem.solutions)
        return problem

    def find_solution(
        self, problem: Problem, name: str, language: Language | None = None
    ) -> Solution:
        """Finds one of the problem's solutions by its name, or any source by its path."""
        path = self.locate(name)
        solution = find_solution(
            self.programs, problem, str(path) if path != Path(name) else name, language
        )
        self._hide_solutions(solution)
        return solution

    def _hide_solutions(self, *solutions: Solution) -> None:
        self.hidden.add({os.path.dirname(solution.path) or "." for solution in solutions})

    def _read_at(self, path: Path, cleanup: ExitStack) -> Problem:
        if path.name.lower() in CONFIG_NAMES and not path.is_dir():
            path = path.parent
        if path.is_dir():
            return self._read_folder(path, Path(os.path.abspath(path)).name)
        if path.suffix.lower() not in ARCHIVES:
            raise UsageError(
                "a problem is a folder or a zip",
                Place(str(path)),
                "name the problem first, then the solutions",
            )
        from judge.problems import unpacking

        unpacked = unpacking.unpack(path, cleanup)
        problem = self._read_folder(unpacking.find_content(unpacked), path.stem)
        return unpacking.rename_paths(problem, unpacked)

    def is_problem(self, name: str) -> bool:
        """Tells whether the name is a problem's, and not a solution's."""
        path = self.locate(name)
        if name in self.problem_ids() or not path.is_dir():
            return not self.programs.languages.of_file(name)
        if self.has_format(path):
            return True
        files = [file.relative_to(path).as_posix() for file in files_under(path)]
        has_usual_name = any(drop_gz(file).lower().endswith((".in", ".ans")) for file in files)
        return has_usual_name or len(pair_tests(files).answers) > 1

    def is_source(self, name: str, has_any_extension: bool = False) -> bool:
        """Tells whether the name is a source file's. The file need not exist."""
        path = self.locate(name)
        if os.path.isdir(path) or os.path.isdir(self._problems / name):
            return False
        if has_any_extension and os.path.isfile(path):
            return path.name.lower() not in CONFIG_NAMES and path.suffix.lower() not in ARCHIVES
        return bool(self.programs.languages.of_file(name))

    def find_problem_of(self, source: Path) -> str | None:
        """Returns the problem that a source is for, if its place or its name tells that."""
        for folder in (source.parent, self.root):
            if problem := self._find_problem_around(Path(os.path.abspath(folder))):
                return os.path.relpath(problem)
        for id in self.problem_ids():
            if id.lower() == source.stem.lower():
                return id
        return None

    def locate_problem(self, name: str) -> Path:
        is_id = "/" not in name and name not in ("", ".", "..")
        if is_id and os.path.isdir(self._problems / name):
            return self._problems / name
        if name and os.path.exists(path := self.locate(name)):
            return path
        if is_id and (ids := self.problem_ids()):
            raise UsageError(f"there is no problem {name}", hint=suggest_spelling(name, ids))
        raise missing_error(Path(name), "problem")

    def locate(self, name: str) -> Path:
        return locate(self.root, name)

    def _read_folder(self, folder: Path, id: str) -> Problem:
        format, config = require_format(folder, self.programs.encoding, self.store)
        solutions = self._solutions / id
        if not format.lists_solutions:
            solutions = _find_nearer_solutions(folder, id) or solutions
        return format.read(Package(folder, self.programs, id, solutions), config)

    def _find_problem_around(self, folder: Path) -> Path | None:
        """Returns the problem whose own folder this is, or whose solutions it holds."""
        if folder.parent.name == SOLUTIONS.name:
            in_workspace = folder.parent.parent / PROBLEMS / folder.name
            if os.path.isdir(in_workspace):
                return in_workspace
        candidates = [folder]
        for inner in (folder, folder.parent):
            if inner.name in (SOLUTIONS.name, "submissions", "sol", "std"):
                candidates.append(inner.parent)
        return next(filter(self.has_format, candidates), None)

    def has_format(self, folder: Path) -> bool:
        return find_format(folder, self.programs.encoding, self.store) is not None


def _find_nearer_solutions(folder: Path, id: str) -> Path | None:
    """Returns those of the workspace that the problem is in, or else its own."""
    if Path(os.path.abspath(folder)).parent.name == PROBLEMS.name:
        return Path(os.path.normpath(folder / ".." / ".." / SOLUTIONS / id))
    return folder / SOLUTIONS if (folder / SOLUTIONS).is_dir() else None


def _subfolders(folder: Path) -> list[Path]:
    note_read(folder)
    return [path for path in list_folder(folder) if path.is_dir()] if folder.is_dir() else []
