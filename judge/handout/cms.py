"""What a CMS task's att/ needs: it often links to tests, which are its examples too."""

from collections.abc import Sequence
from pathlib import Path

from judge.files.reading import read_test_file
from judge.model import Case, Digest, Problem
from judge.store import digest_of

_ATTACHMENTS = "att"


def locate_tests(problem: Problem, cases: Sequence[Case]) -> dict[Path, Digest]:
    """Returns what input/ and output/ would hold, if CMS's own tools had built them."""
    if _ATTACHMENTS not in problem.attachments:
        return {}
    root, files = Path(problem.path).resolve(), {}
    for case in cases:
        number = int(case.test.name)
        files[root / "input" / f"input{number}.txt"] = case.input
        files[root / "output" / f"output{number}.txt"] = case.answer
    return files


def find_examples(problem: Problem, cases: Sequence[Case], attached: set[Digest]) -> set[str]:
    """Returns the tests whose inputs lie with the statement, or are attached and earn nothing."""
    if _ATTACHMENTS not in problem.attachments:
        return set()
    root = Path(problem.path)
    paths = [*root.glob("testo/*input*.txt"), *root.glob("statement/*input*.txt")]
    stated = {digest_of(read_test_file(path)) for path in paths if path.is_file()}
    scored = {name for group in problem.groups if group.points for name in group.tests}
    inputs = {test.name: test.input for test in problem.tests if isinstance(test.input, str)}
    inputs |= {case.test.name: case.input for case in cases}
    return {
        name
        for name, input in inputs.items()
        if input in stated or (input in attached and name not in scored)
    }
