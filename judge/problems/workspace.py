"""Finds the problem that an id or a path stands for, and reads it in whatever format it has."""

import importlib
import os
from contextlib import ExitStack, suppress
from pathlib import Path

from msgspec.structs import replace

from judge.errors import Place, UsageError, suggest_spelling
from judge.files.changes import note_read
from judge.files.hiding import HiddenFolders
from judge.files.reading import files_under, find, list_folder, missing_error, read_yaml
from judge.files.yamltree import Node
from judge.languages.programs import Programs
from judge.languages.solutions import admit_solution, find_solution, read_unlisted_solutions
from judge.languages.table import Languages
from judge.model import Language, Problem, Solution
from judge.problems.examples import examples_folder
from judge.problems.pairing import pair_tests
from judge.problems.systems import CONFIG_NAMES, find_system, refuse_system
from judge.store import Store, store_root

PROBLEMS, SOLUTIONS = Path("problems"), Path("solutions")
ARCHIVES = (".zip", ".kpp")
SPEC_NAMES = ("problem.yaml", "problem.yml", "problem.yaml.txt")
_POLYGON_SPEC = "problem.xml"
_CMS_SPECS = ("task.yaml.orig", "task.yaml")
_ANY_SPEC = (*SPEC_NAMES, _POLYGON_SPEC)
_ICPC_VALIDATORS = ("output_validators", "output_validator")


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
        if _has_spec(self.root):
            return [str(self.root)]
        raise UsageError(
            "there is no problem under problems/ in this folder",
            hint="name a problem's folder or a source, or make a workspace with `judge init DIR`",
        )

    def read_problem(self, name: str, cleanup: ExitStack) -> Problem:
        """Reads the problem with this id or path. An unpacked zip lasts until `cleanup` ends."""
        problem = self._read_at(self.locate_problem(name), cleanup)
        self.hidden.add([problem.path])
        self._hide_solutions(*problem.solutions, *filter(None, [problem.main]))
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
        if path.name.lower() in (*_ANY_SPEC, *CONFIG_NAMES) and not path.is_dir():
            path = path.parent
        if path.is_dir():
            return self._load(path, Path(os.path.abspath(path)).name)
        if path.suffix.lower() not in ARCHIVES:
            raise UsageError(
                "a problem is a folder or a zip",
                Place(str(path)),
                "name the problem first, then the solutions",
            )
        from judge.problems import unpacking

        unpacked = unpacking.unpack(path, cleanup)
        problem = self._load(unpacking.find_content(unpacked), path.stem)
        return replace(unpacking.rename_paths(problem, unpacked), test_folders=())

    def is_output_only(self, id: str) -> bool:
        with suppress(UsageError):
            node = self._peek_at_spec(id).get("output_only")
            return bool(node and node.flag("output_only"))
        return False

    def list_grader_files(self, id: str) -> set[str]:
        """Returns the names of the files of its graders, in all languages."""
        with suppress(UsageError):
            node = self._peek_at_spec(id).get("grader")
            languages = node.fields("grader").values() if node else ()
            return {Path(file.text("grader")).name for own in languages for file in own.items()}
        return set()

    def _peek_at_spec(self, id: str) -> dict[str, Node]:
        """Looks only at the spec, so that a problem which nobody has attempted may be broken."""
        spec = find(self._problems / id, *SPEC_NAMES, *_CMS_SPECS)
        return read_yaml(spec, self.programs.encoding, is_lenient=True).fields("") if spec else {}

    def is_problem(self, name: str) -> bool:
        """Tells whether the name is a problem's, and not a solution's."""
        path = Path(name)
        if name in self.problem_ids() or not path.is_dir():
            return not self.programs.languages.of_file(name)
        if _has_spec(path):
            return True
        files = [file.relative_to(path).as_posix() for file in files_under(path)]
        has_usual_name = any(file.lower().endswith((".in", ".ans")) for file in files)
        return has_usual_name or len(pair_tests(files).answers) > 1

    def is_source(self, name: str, has_any_extension: bool = False) -> bool:
        """Tells whether the name is a source file's. The file need not exist."""
        path = Path(name)
        if os.path.isdir(path) or os.path.isdir(self._problems / name):
            return False
        if has_any_extension and os.path.isfile(path):
            return path.name.lower() not in _ANY_SPEC and path.suffix.lower() not in ARCHIVES
        return bool(self.programs.languages.of_file(name))

    def find_problem_of(self, source: Path) -> str | None:
        """Returns the problem that a source is for, if its place or its name tells that."""
        for folder in (source.parent, self.root):
            if problem := _find_problem_around(Path(os.path.abspath(folder))):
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
        """A relative path starts in the workspace, or else in the current folder."""
        return self.root / name if os.path.exists(self.root / name) else Path(name)

    def _load(self, folder: Path, id: str) -> Problem:
        """Each format's reader is imported only when it is needed."""
        programs, spec = self.programs, None
        if path := find(folder, *SPEC_NAMES):
            spec = read_yaml(path, programs.encoding, (folder / "submissions").is_dir())
        is_native = (
            spec and isinstance(spec.value, dict) and spec.value.keys() & {"tests", "groups"}
        )
        if not is_native and _is_icpc(folder, spec):
            from judge.problems import icpc

            return self._with_dropped_solutions(icpc.load(folder, id, programs))
        if not is_native and (xml := find(folder, _POLYGON_SPEC)):
            from judge.problems import polygon

            return self._with_dropped_solutions(polygon.load(xml, id, programs))
        if not is_native and (found := find_system(folder)):
            if not found.system.reader:
                raise refuse_system(found)
            reader = importlib.import_module(f"judge.problems.{found.system.reader}")
            problem = reader.load(folder, found.config, id, programs)
            problem = replace(problem, format=found.system.name)
            return self._with_dropped_solutions(problem, self._solutions_folder(folder, id))
        if spec:
            from judge.problems.native.spec import load

            return load(spec, folder, id, self._solutions_folder(folder, id), programs)
        from judge.problems import bare

        return bare.load(folder, id, self._solutions_folder(folder, id), programs)

    def _with_dropped_solutions(self, package: Problem, folder: Path | None = None) -> Problem:
        """Adds the files that the user has put under solutions/."""
        dropped = read_unlisted_solutions(
            self.programs, folder or self._solutions / package.id, package.solutions
        )
        admitted = (admit_solution(self.programs, package, solution) for solution in dropped)
        return replace(package, solutions=(*package.solutions, *admitted))

    def _solutions_folder(self, folder: Path, id: str) -> Path:
        """Those of the workspace that the problem is in, else its own, else this workspace's."""
        if Path(os.path.abspath(folder)).parent.name == PROBLEMS.name:
            return Path(os.path.normpath(folder / ".." / ".." / SOLUTIONS / id))
        return folder / SOLUTIONS if (folder / SOLUTIONS).is_dir() else self._solutions / id


def _find_problem_around(folder: Path) -> Path | None:
    """Returns the problem whose own folder this is, or whose solutions it holds."""
    candidates = [folder]
    for inner in (folder, folder.parent):
        if inner.name in (SOLUTIONS.name, "submissions", "sol", "std"):
            candidates.append(inner.parent)
    if folder.parent.name == SOLUTIONS.name:
        in_workspace = folder.parent.parent / PROBLEMS / folder.name
        if os.path.isdir(in_workspace):
            return in_workspace
    for candidate in candidates:
        if _has_spec(candidate) or _is_icpc(candidate, None):
            return candidate
    return None


def _has_spec(folder: Path) -> bool:
    return bool(find(folder, *_ANY_SPEC) or find_system(folder))


def _subfolders(folder: Path) -> list[Path]:
    note_read(folder)
    return [path for path in list_folder(folder) if path.is_dir()] if folder.is_dir() else []


def _is_icpc(folder: Path, spec: Node | None) -> bool:
    is_marked = spec and isinstance(spec.value, dict) and "problem_format_version" in spec.value
    has_data = any((folder / "data" / name).is_dir() for name in ("sample", "secret"))
    if has_data and find(folder, "domjudge-problem.ini", ".timelimit", *_ICPC_VALIDATORS):
        return True
    return bool(is_marked) or sum((bool(spec), has_data, (folder / "submissions").is_dir())) > 1
