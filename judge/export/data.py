"""The files beside the tests: sample dialogues, and the settings of each folder."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from judge.export.draft import ExportDraft, dump_yaml
from judge.export.layout import ExportFolder
from judge.export.validators import find_default_flags, make_group_flag
from judge.model import Problem, Sample
from judge.statements.reading.files import read_sample_file


def add_dialogues(draft: ExportDraft, samples: Sequence[Sample]) -> None:
    """One that the author has put beside a sample's input comes before the recorded one."""
    recorded = {sample.name: sample.dialogue or b"" for sample in samples}
    folder = ExportFolder("sample", [test.name for test in draft.problem.tests if test.sample])
    for path, name in folder.name_tests():
        written = read_sample_file(draft.folder, draft.folder.root / f"{name}.interaction")
        dialogue = written or re.sub(rb"(?m)^([<>]) ", rb"\1", recorded.get(name, b""))
        if not dialogue:
            draft.notes.append(f"{name} has no dialogue: there is no main solution to record")
        elif all(line.startswith((b"<", b">")) for line in dialogue.splitlines()):
            draft.files[f"data/{path}.interaction"] = dialogue
        else:
            file = f"{PurePosixPath(name).name}.interaction"
            draft.notes.append(
                f"the dialogue of {name} is left out: it is too long, or a line of {file} "
                "starts with neither < nor >"
            )


def add_settings(draft: ExportDraft) -> None:
    problem = draft.problem
    sample, secret = draft.layout.folders
    parts = [sample, secret] if any(test.sample for test in problem.tests) else [secret]
    top: dict[str, object] = {}
    if problem.has_subtasks:
        scores = f"0 {secret.max_score!r}"
        top = {"on_reject": "continue", "grader_flags": "ignore_sample", "range": scores}
        for folder in (folder for part in parts for folder in part.walk()):
            draft.files[f"data/{folder.path}/testdata.yaml"] = dump_yaml(_describe(problem, folder))
    if flags := find_default_flags(problem):
        top["output_validator_flags"] = " ".join(flags)
        for part in parts:  # the newest tools look for the flags only in these files
            args = dump_yaml({"output_validator_args": flags})
            draft.files[f"data/{part.path}/test_group.yaml"] = args
    if top:
        draft.files["data/testdata.yaml"] = dump_yaml(top)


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
