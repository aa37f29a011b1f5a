"""The files under data/: tests, sample dialogues, and the settings of each folder."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

from judge.export.files import File, dump_yaml
from judge.export.layout import ExportFolder, ExportLayout
from judge.export.validators import find_default_flags, make_group_flag
from judge.model import Case, Problem, Sample
from judge.problems.package import Package
from judge.statements.reading.files import read_sample_file
from judge.store import Store


def make_test_files(layout: ExportLayout, cases: Sequence[Case], store: Store) -> Iterator[File]:
    by_name = {case.test.name: case for case in cases}
    for folder in layout.walk():
        for path, name in folder.name_tests():
            yield f"data/{path}.in", store.read(by_name[name].input)
            yield f"data/{path}.ans", store.read(by_name[name].answer)


def make_dialogue_files(
    problem: Problem, samples: Sequence[Sample], package: Package, notes: list[str]
) -> Iterator[File]:
    """One that the author has put beside a sample's input comes before the recorded one."""
    recorded = {sample.name: sample.dialogue or b"" for sample in samples}
    folder = ExportFolder("sample", [test.name for test in problem.tests if test.sample])
    for path, name in folder.name_tests():
        written = read_sample_file(package, Path(problem.path, f"{name}.interaction"))
        dialogue = written or re.sub(rb"(?m)^([<>]) ", rb"\1", recorded.get(name, b""))
        if not dialogue:
            notes.append(f"{name} has no dialogue: there is no main solution to record")
        elif all(line.startswith((b"<", b">")) for line in dialogue.splitlines()):
            yield f"data/{path}.interaction", dialogue
        else:
            file = f"{PurePosixPath(name).name}.interaction"
            notes.append(
                f"the dialogue of {name} is left out: it is too long, or a line of {file} "
                "starts with neither < nor >"
            )


def make_settings_files(problem: Problem, layout: ExportLayout) -> Iterator[File]:
    default_flags = find_default_flags(problem)
    has_samples = any(test.sample for test in problem.tests)
    top: dict[str, object] = {}
    if layout.is_scored:
        top = {
            "on_reject": "continue",
            "grader_flags": "ignore_sample",
            "range": f"0 {layout.secret.max_score!r}",
        }
    if default_flags:
        top["output_validator_flags"] = " ".join(default_flags)
        # The newest tools look for the flags only in these files.
        args = dump_yaml({"output_validator_args": default_flags})
        if has_samples:
            yield "data/sample/test_group.yaml", args
        yield "data/secret/test_group.yaml", args
    if top:
        yield "data/testdata.yaml", dump_yaml(top)
    if not layout.is_scored:
        return
    for folder in layout.walk():
        if has_samples or folder is not layout.sample:
            yield f"data/{folder.path}/testdata.yaml", dump_yaml(_describe(problem, folder))


def _describe(problem: Problem, folder: ExportFolder) -> dict[str, object]:
    flags = [folder.aggregation, "first_error"]
    if not folder.stops:
        flags.append("accept_if_any_accepted")  # the points of what is rejected are forfeit
    settings: dict[str, object] = {
        "on_reject": "break" if folder.stops else "continue",
        "grader_flags": " ".join(flags),
        "range": f"0 {folder.max_score!r}",
    }
    if folder.tests:
        settings["accept_score"] = folder.points or 0
    if folder.points is not None and find_default_flags(problem) is None:
        settings["output_validator_flags"] = f"points={folder.points!r}"
    if folder.group and folder.group.validators:
        settings["input_validator_flags"] = make_group_flag(problem, folder.group)
    return settings
