"""Makes a problem of the samples that a contestant has pasted into files beside a source.

Unlike a bare folder of tests, such a folder holds other things too, and an input may lack an
answer. Only `judge run FILE` and `judge stress FILE` read one, so nobody is graded on it.
"""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from judge.files.compression import drop_gz, is_compressed
from judge.files.reading import add_test_file, read_bytes, read_unpacked
from judge.languages.programs import MAX_SOURCE_BYTES, Programs
from judge.model import Batch, FileIO, Group, Problem, Test
from judge.problems.pairing import describe_unused
from judge.problems.pasted import finding
from judge.problems.pasted.names import Role, parse_sample_name
from judge.units import list_some

_QUOTED_FILE = re.compile(rb"""["']([\w-]{1,100}\.\w{1,10})["']""")
_MAX_LISTED = 6


def load(folder: Path, source: Path, programs: Programs, io: FileIO) -> Problem | None:
    """Returns None if the folder has no input for this source. The notes say what was found.

    `io` has the files that the problem is known to use, whether the source names them or not.
    """
    everything = finding.find_samples(folder, source)
    if not (samples := finding.choose_samples(everything, source, programs.languages)):
        return None
    named_files = [*_find_named_files(source), *filter(None, (io.input, io.output))]
    tests, found, doubts = [], [], []
    for sample in samples:
        objections = {path: _object_to_answer(path, named_files) for path in sample.outputs}
        answer = next((path for path in sample.outputs if not objections[path]), None)
        input = add_test_file(programs.store, sample.input)
        digest = add_test_file(programs.store, answer) if answer else None
        tests.append(Test(sample.name, input, digest, str(sample.input), sample=True))
        found.append(f"{sample.input} with {answer or 'no answer'}")
        doubts += _describe_doubts(answer, objections)
    notes = [f"found {list_some(found, _MAX_LISTED)}", *doubts]
    left_out = [str(sample.input) for sample in everything if sample not in samples]
    if left_out:
        listed = list_some(left_out, _MAX_LISTED)
        notes.append(f"left out, as not named after {source.name}: {listed}")
    if passed_over := finding.list_passed_over(folder, everything):
        notes.append(f"{describe_unused(passed_over)}; name them as in 1.in and 1.ans")
    id = Path(os.path.abspath(folder)).name if folder == Path() else str(folder)
    # Reports tell problems apart by id, and another source here may get other tests.
    if left_out or any(sample.input.parent.name == source.stem for sample in samples):
        id = id if id == source.stem else f"{id}/{source.stem}"
    answered = tuple(test for test in tests if test.answer)
    return Problem(
        id=id,
        name=id,
        path=str(folder),
        tests=answered,
        groups=(Group("", tuple(test.name for test in answered), 100, "pass"),),
        task=Batch(io=_choose_io(named_files)),
        unanswered=tuple(test for test in tests if not test.answer),
        notes=tuple(notes),
    )


def _find_named_files(source: Path) -> list[str]:
    """Returns the file names in the source's strings, such as those that it gives to freopen."""
    if not os.path.isfile(source):
        return []
    return [name.decode() for name in _QUOTED_FILE.findall(read_bytes(source, MAX_SOURCE_BYTES))]


def find_io(sources: Sequence[Path]) -> FileIO:
    """Returns a way to give a test that suits all of these sources."""
    return _choose_io([name for source in sources for name in _find_named_files(source)])


def _choose_io(named_files: list[str]) -> FileIO:
    """A program that opens input.txt finds each input there, as well as on standard input."""
    by_role: dict[Role, str] = {}
    for name in named_files:
        if parsed := parse_sample_name(name):
            by_role.setdefault(parsed.role, name)
    return FileIO(by_role.get(Role.INPUT, ""), by_role.get(Role.OUTPUT, ""), stdio=bool(by_role))


def _object_to_answer(path: Path, named_files: list[str]) -> str:
    """Returns why the file is not an answer, or else nothing."""
    if finding.is_binary(path):
        return "it is not text"
    parsed = parse_sample_name(path.name)
    if not parsed or parsed.role != Role.OUTPUT:
        return ""
    if drop_gz(path.name) in named_files:
        return "the source names it, so it may be the program's own output"
    if not (read_unpacked(path) if is_compressed(path) else os.path.getsize(path)):
        return "it is empty"
    return ""


def _describe_doubts(answer: Path | None, objections: dict[Path, str]) -> list[str]:
    if not answer:
        return [f"{path} is not taken as an answer: {why}" for path, why in objections.items()]
    if parse_sample_name(answer.name) == (Role.OUTPUT, ""):
        return [f"if {answer} is your program's own output, put the answer in expected.txt"]
    return []
