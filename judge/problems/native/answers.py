"""Finds the answers that a spec names, and warns of those that it leaves unused."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

from judge.files.compression import drop_gz, locate_test_file
from judge.files.reading import find, list_folder, missing_error
from judge.files.yamltree import Node
from judge.problems.pairing import pair_tests

_STARS = re.compile(r"(\*\*/|\*)")
_MAX_STARS = 4
_ANSWER_FOLDERS = ("out", "output", "outputs", "ans", "answers", "expected")


def find_named_answers(
    folder: Path, paths: list[Path], inputs: str, answers: str, line: Node
) -> dict[Path, Path]:
    """`paths` match the pattern `inputs`. So may answers, as 1.ans.txt matches *.txt."""
    found: dict[Path, Path] = {}
    taken = set()
    for path in sorted(paths, key=lambda path: len(str(drop_gz(path)))):
        if os.path.normpath(path) not in taken:
            found[path] = _find_answer(folder, path, inputs, answers, line)
            taken.add(os.path.normpath(found[path]))
    return {path: found[path] for path in paths if path in found}


def _find_answer(folder: Path, input: Path, inputs: str, answers: str, line: Node) -> Path:
    """Each star of the pattern `answers` stands for what that star of `inputs` has matched."""
    inputs, answers = drop_gz(inputs), drop_gz(answers)
    input_parts, answer_parts = (_STARS.split(os.path.normpath(text)) for text in (inputs, answers))
    if input_parts[1::2] != answer_parts[1::2] or len(input_parts[1::2]) > _MAX_STARS:
        message = f"the input and the answer must have the same stars, at most {_MAX_STARS}"
        line.fail(message, "write {input: t/input*.txt, answer: t/output*.txt}")
    wildcards = {"*": "([^/]*)", "**/": "((?:.*/)?)"}
    pattern = "".join(wildcards.get(part) or re.escape(part) for part in input_parts)
    name = str(input) if os.path.isabs(inputs) else os.path.relpath(input, folder)
    if not (found := re.fullmatch(pattern, drop_gz(name), re.IGNORECASE)):
        line.fail("with an answer, the input must be a file, or a pattern with only stars")
    answer_parts[1::2] = found.groups()
    path = folder / "".join(answer_parts)
    exact = locate_test_file(path)
    if not (
        answer := exact if exact.is_file() else find(path.parent, f"{path.name}.gz", path.name)
    ):
        raise missing_error(path, "answer", line.place)
    if os.path.samefile(answer, input):
        line.fail(f"{input} would be its own answer")
    return answer


def warn_of_unused_answers(folder: Path, files: Mapping[str, Path | None]) -> Iterator[str]:
    """`files` leads from each input to its answer, or to None if the main solution writes that."""
    if all(files.values()):
        return
    inputs = {os.path.relpath(input, folder): answer for input, answer in files.items()}
    unanswered = [input for input, answer in inputs.items() if not answer]
    beside = dict.fromkeys(
        os.path.relpath(path, folder)
        for place in _list_places(folder, unanswered)
        for path in list_folder(place)
    )
    used = {os.path.relpath(answer, folder) for answer in inputs.values() if answer}
    pairs = pair_tests(name for name in beside if name not in used).answers
    by_line: dict[str, list[str]] = defaultdict(list)
    for input in unanswered:
        if answer := pairs.get(input):
            by_line[_suggest_line(input, answer, len(unanswered) > 1)].append(answer)
    for line, answers in by_line.items():
        more = f" (and {len(answers) - 1:,} more)" if len(answers) > 1 else ""
        fate = "is run as a test" if answers[0] in inputs else "is not used"
        yield (
            f"{answers[0]}{more} looks like an answer, but {fate}: the main solution writes the "
            f"answer. To use it, list the test as {line}"
        )


def _list_places(folder: Path, inputs: list[str]) -> Iterator[Path]:
    """Yields the inputs' folders, and those of answers beside them."""
    places = dict.fromkeys(os.path.normpath((folder / input).parent) for input in inputs)
    for place in map(Path, list(places)):
        if place.name.lower().startswith("in"):
            siblings = filter(None, (find(place.parent, name) for name in _ANSWER_FOLDERS))
            places |= dict.fromkeys(map(str, filter(Path.is_dir, siblings)))
    return map(Path, places)


def _suggest_line(input: str, answer: str, is_one_of_many: bool) -> str:
    input, answer = drop_gz(input), drop_gz(answer)
    numbers = [re.findall(r"[0-9]+", name)[-1:] for name in (input, answer)]
    if is_one_of_many and numbers[0] == numbers[1]:
        input, answer = (re.sub(r"[0-9]+(?=[^0-9]*$)", "*", name) for name in (input, answer))
    return f"{{input: {_quote(input)}, answer: {_quote(answer)}}}"


def _quote(path: str) -> str:
    import json

    return path if re.fullmatch(r"\w[\w./*-]*", path) else json.dumps(path, ensure_ascii=False)
