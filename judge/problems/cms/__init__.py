"""Reads a task in the Italian format of CMS and task-maker: a task.yaml, with gen/ and sol/."""

import os
import shlex
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from judge.errors import Place, UsageError
from judge.files.values import read_file_name
from judge.files.yamltree import Fields
from judge.model import (
    Batch,
    Comparison,
    Conventions,
    Digest,
    FileIO,
    Generation,
    Interactive,
    Limits,
    OutputOnly,
    Problem,
    Rules,
    Task,
    Test,
)
from judge.problems.cms.plan import GenPlan, PlannedTest
from judge.problems.cms.scoring import read_groups, states_scoring
from judge.problems.cms.sources import MAIN_SOLUTIONS, CmsSources
from judge.problems.package import Package, require_test_count
from judge.units import parse_mebibytes, parse_seconds

_OLD_KEYS = {"nome": "title", "timeout": "time_limit", "memlimit": "memory_limit"}
_KEYS = (
    *("time_limit", "memory_limit", "infile", "outfile", "output_only", "n_input", "total_value"),
    *("score_type", "score_type_parameters", "num_processes", "user_io"),
)
_HARMLESS_KEYS = (
    *("name", "nome_breve", "title", "version", "primary_language", "feedback_level"),
    *("score_mode", "score_precision", "public_testcases", "risultati", "difficulty"),
    *("syllabuslevel", "max_submission_number", "max_user_test_number"),
    *("min_submission_interval", "min_user_test_interval", "interactive_concurrent"),
)
_MIXED_KEYS = ("output_only_testcases", "output_optional_testcases")
_PUBLIC_FOLDERS = ("testo", "statement", "att")
_OUTPUT_BYTES = 1 << 30


def load(package: Package, config: Path) -> Problem:
    return _CmsReader(package, config).read_problem()


class _CmsReader:
    def __init__(self, package: Package, path: Path) -> None:
        self._package = package
        self._place = Place(str(path))
        self._is_task_makers = path.name.endswith(".orig")  # it has other defaults
        # An empty infile means standard input, so keys with no value must not be dropped.
        self._all_keys = package.read_document(path).fields(path.name)
        self._config = Fields(
            (_OLD_KEYS.get(key, key), node)
            for key, node in self._all_keys.items()
            if node.value and not key.startswith(("token_", "controller_"))
        )
        for key, node in self._config.items():
            if key in _MIXED_KEYS:
                raise package.refuse(f"taking outputs for some tests ({key})", node.place)
        package.check_keys(self._config, _KEYS, _HARMLESS_KEYS)
        self._sources = CmsSources(package)
        self._plan = GenPlan(package)

    def read_problem(self) -> Problem:
        package, config, task = self._package, self._config, self._read_task()
        tests = tuple(self._read_tests(Rules(task, ())))
        groups = read_groups(package, config, self._plan, [one.name for one in tests], self._place)
        grouped = {name for group in groups for name in group.tests}
        if strays := [test.name for test in tests if test.name not in grouped]:
            package.warnings.append(
                f"these tests are in no subtask, and not run: {' '.join(strays)}"
            )
        folders = (package.root / "input", package.root / "output")
        package.warn_of_unused_tests(path for one in folders for path in package.list_folder(one))
        graders = {}
        if not isinstance(task, OutputOnly):
            stem = "stub" if isinstance(task, Interactive) else "grader"
            graders = self._sources.load_graders(stem)
        if validator := self._sources.find("gen/validator", "gen/valida"):
            package.has_unrun_validator = True
            package.notes.append(f"{package.name_of(validator)} is not run")
        problem = Problem(
            id=package.id,
            name=config.read_string("title", package.id),
            path=str(package.root),
            tests=tuple(test for test in tests if test.name in grouped),
            groups=groups,
            limits=self._read_limits(task),
            task=task,
            graders=graders,
            languages=tuple(graders) or None,
            attachments=("att",) if (package.root / "att").is_dir() else (),
            conventions=Conventions(languages=self._sources.languages),
        )
        solutions = tuple(self._sources.load_solutions(problem))
        mains = (one for one in solutions if one.program and Path(one.name).stem in MAIN_SOLUTIONS)
        main = min(mains, key=lambda one: not one.name.endswith(".cpp"), default=None)
        if not main and task.needs_answers and not all(test.answer for test in tests):
            message = "output/ lacks answers, and there is no sol/solution.* to write them"
            raise UsageError(message, self._place)
        return replace(problem, solutions=solutions, main=main)

    def _read_limits(self, task: Task) -> Limits:
        for key in ("time_limit", "memory_limit"):
            if key not in self._config and not isinstance(task, OutputOnly):
                self._package.notes.append(f"there is no {key}, so the default one holds")
        return Limits(
            self._config.read_value("time_limit", parse_seconds, Limits().time_ms),
            self._config.read_value("memory_limit", parse_mebibytes, Limits().memory_bytes),
            _OUTPUT_BYTES,
        )

    def _read_task(self) -> Task:
        sources, config = self._sources, self._config
        if controller := sources.find("check/controller", "cor/controller"):
            raise self._package.refuse("a controller that starts solutions itself", controller)
        is_output_only = config.read_flag("output_only")
        manager = sources.find("check/manager", "cor/manager")
        if manager and not is_output_only:
            return self._read_communication(manager)
        path = sources.find("check/checker", "cor/correttore")
        checker = sources.load_tool(path, "cms") if path else Comparison("cms")
        io = FileIO(
            self._name_file("infile", "input.txt"), self._name_file("outfile", "output.txt")
        )
        return OutputOnly(checker, io) if is_output_only else Batch(checker, io)

    def _name_file(self, key: str, default: str) -> str:
        if key in self._all_keys or self._is_task_makers:
            return read_file_name(self._config.get(key))
        return default

    def _read_communication(self, manager: Path) -> Interactive:
        config = self._config
        if config.read_number("num_processes", 1) != 1:
            what = "running several copies of a solution (num_processes)"
            raise self._package.refuse(what, config["num_processes"].place)
        has_stub = bool(self._sources.load_graders("stub"))
        usual = "fifo_io" if has_stub and not self._is_task_makers else "std_io"
        uses_pipes = config.read_choice("user_io", ("std_io", "fifo_io"), usual) == "fifo_io"
        io = FileIO(args=("/dev/stdin", "/dev/stdout") if uses_pipes else ())
        return Interactive(self._sources.load_tool(manager, "cms"), io=io)

    def _read_tests(self, rules: Rules) -> Iterator[Test]:
        """The files in input/ and output/ are what CMS imports. Those missing are built."""
        package = self._package
        is_built = self._path_of("input", 0).exists()
        planned = [] if is_built and states_scoring(self._config) else self._plan.tests
        for number in range(self._count_tests(planned)):
            input, answer = (self._path_of(side, number) for side in ("input", "output"))
            line = planned[number] if number < len(planned) else None
            source: Digest | Generation
            if line and not os.path.lexists(input):
                source, origin = self._build_input(line)
            else:
                source, origin = package.add_test_file(input), package.name_of(input)
            # An answer that was left from other inputs may not fit one that is generated now.
            has_answer = os.path.lexists(answer) and not isinstance(source, Generation)
            copied_from = os.path.normpath(line.copied).partition("/")[0] if line else ""
            yield Test(
                name=f"{number:03}",
                input=source,
                answer=package.add_test_file(answer) if has_answer else None,
                origin=origin,
                place=line.place if line else self._place,
                sample=copied_from in _PUBLIC_FOLDERS,
                rules=rules,
            )

    def _count_tests(self, planned: list[PlannedTest]) -> int:
        stated = int(self._config.read_number("n_input", 0))
        count = len(planned) or stated
        if stated and stated != count:
            self._package.notes.append(
                f"n_input is {stated}, but the {count} tests of gen/ are run"
            )
        while not planned and not stated and self._path_of("input", count).exists():
            count += 1
        hint = "they are listed in gen/GEN, or lie in input/ as input0.txt, input1.txt and so on"
        require_test_count(count, self._place, hint)
        return count

    def _build_input(self, line: PlannedTest) -> tuple[Digest | Generation, str]:
        """Returns the input, and where it comes from."""
        root = self._package.root
        if line.copied:
            return self._package.add_test_file(root / line.copied), line.copied
        path = root / line.generator if line.generator else self._usual_generator
        if not path:
            raise UsageError("this test is not in input/, and gen/ has no generator", line.place)
        generation = Generation(self._sources.load_tool(path, "plain"), line.args)
        return generation, shlex.join((path.name, *line.args))

    @cached_property
    def _usual_generator(self) -> Path | None:
        return self._sources.find("gen/generator", "gen/generatore")

    def _path_of(self, side: str, number: int) -> Path:
        return self._package.root / side / f"{side}{number}.txt"
