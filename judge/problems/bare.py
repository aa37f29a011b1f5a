"""Reads a folder of inputs and answers, with no spec."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from judge.errors import Place, UsageError
from judge.files.compression import drop_gz
from judge.files.reading import add_test_files, scan_files_under
from judge.languages.programs import Programs
from judge.model import Group, Problem, Test
from judge.problems.package import Package
from judge.problems.pairing import Pairing, describe_unused, name_test, pair_tests
from judge.problems.samples import is_sample

_USUAL_INPUT = re.compile(r"(?is).*\.in(\.txt)?(\.gz)?")
_USUAL_ANSWER = re.compile(r"(?is)(?P<stem>.*)\.(ans|out)(\.txt)?(\.gz)?")
_JURYS_PROGRAM = re.compile(
    r"(?i)(.*[-_])?(check(er)?|chk|spj|interactor|interact|grader|manager|correttore)([-_].*)?"
)
_SETTINGS = re.compile(r"(?i).*\.(ya?ml|toml|conf|cfg|ini)|(config|problem|task|info|meta)\.\w+ml")


def load(package: Package, folder: Path) -> Problem:
    programs, solutions = package.programs, f"{package.solutions_folder}/"
    entries = dict(scan_files_under(folder))
    paths = {name: entry.path.removeprefix("./") for name, entry in entries.items()}
    pairing = pair_tests(name for name, path in paths.items() if not path.startswith(solutions))
    answers = _drop_scratch_files(pairing.answers)
    _require_whole_tests(folder, pairing)
    used = (paths[name] for pair in answers.items() for name in pair)
    digests = add_test_files(programs.store, used)
    tests = [
        Test(
            name,
            digests[paths[input]],
            digests[paths[answers[input]]],
            paths[input],
            sample=is_sample(name),
        )
        for input, name in _name_tests(list(answers)).items()
    ]
    dropped = [path for pair in pairing.answers.items() if pair[0] not in answers for path in pair]
    if unused := [*dropped, *pairing.lone_inputs, *pairing.lone_answers]:
        package.warnings.append(describe_unused(unused))
    for name, entry in entries.items():
        if entry.is_symlink() and os.path.isdir(entry):
            package.warnings.append(f"{name} is a link to a folder, and no test in it is used")
    package.warnings += _warn_of_rules(list(paths), list(answers), programs)
    group = Group("", tuple(test.name for test in tests), 100, "pass")
    return Problem(package.id, package.id, str(folder), tuple(tests), (group,), test_folders=("",))


def _drop_scratch_files(answers: dict[str, str]) -> dict[str, str]:
    """Beside other tests, input.txt and output.txt are as likely left from someone's own run."""
    return {input: answer for input, answer in answers.items() if name_test(input)} or answers


def _require_whole_tests(folder: Path, pairing: Pairing) -> None:
    """Half of a test is an error if it is named like the others. Else it gets a warning."""
    for input in pairing.lone_inputs:
        if _USUAL_INPUT.fullmatch(input):
            stem = os.path.basename(name_test(input))
            hint = f"put {stem}.ans or {stem}.out beside it"
            raise UsageError("this test has no answer", Place(str(folder / input)), hint)
    if not pairing.answers:
        hint = "a problem is a folder with a problem.yaml, or with files NAME.in and NAME.ans"
        if lone := pairing.lone_inputs + pairing.lone_answers:
            hint += f"; {describe_unused(lone)}"
        raise UsageError("no problem is here", Place(str(folder)), hint)
    answered = {name_test(input).lower() for input in pairing.answers}
    for answer in pairing.lone_answers:
        if (found := _USUAL_ANSWER.fullmatch(answer)) and found["stem"].lower() not in answered:
            message = f"this answer has no input {os.path.basename(found['stem'])}.in"
            raise UsageError(message, Place(str(folder / answer)))
    if any(map(_USUAL_INPUT.fullmatch, pairing.answers)):
        return  # such a folder may hold anything else
    styles = {_style_of(path) for pair in pairing.answers.items() for path in pair}
    for paths, message in (
        (pairing.lone_inputs, "this test has no answer"),
        (pairing.lone_answers, "this answer has no input"),
    ):
        for path in paths:
            if _style_of(path) in styles:
                raise UsageError(message, Place(str(folder / path)), "add it, or remove this file")


def _style_of(path: str) -> str:
    return re.sub(r"[0-9]+[a-z]?(?![a-z])", "0", drop_gz(path).lower())


def _name_tests(inputs: list[str]) -> dict[str, str]:
    """Where two tests would get one name, those not called NAME.in keep their paths."""
    names = {input: name_test(input) or drop_gz(input) for input in inputs}
    uses = Counter(name.lower() for name in names.values())
    return {
        input: name if uses[name.lower()] == 1 or drop_gz(input) == f"{name}.in" else drop_gz(input)
        for input, name in names.items()
    }


def _warn_of_rules(paths: list[str], inputs: list[str], programs: Programs) -> Iterator[str]:
    """These files suggest that the folder's author had other rules in mind than the defaults."""
    places = {"", *(input.rpartition("/")[0] for input in inputs)}
    for path in paths:
        place, _, name = path.rpartition("/")
        if _JURYS_PROGRAM.fullmatch(name.partition(".")[0]) and programs.languages.of_file(name):
            yield f"{path} is not used unless a problem.yaml names it: tokens are compared"
        elif place in places and _SETTINGS.fullmatch(name):
            yield f"{path} is in no format that we know, and is not read: the default limits hold"
