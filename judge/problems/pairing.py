"""Tells from files' names which are tests' inputs, and which is the answer to each."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from judge.files.compression import drop_gz, drop_plain_copies
from judge.units import list_some

_INPUT_WORDS = ("in", "inp", "input", "inputs", "inputf")
_ANSWER_WORDS = (
    *("ans", "answer", "answers", "expected", "expectedf", "exp"),
    *("out", "output", "outputs", "outputf"),
)
"""Where a test has two answers, the one whose word comes first here is taken."""
_INPUT_ENDINGS = ("i",)
_ANSWER_ENDINGS = ("sol", "ok", "a", "res", "ou", "oup", "o")
"""These mean too many things to count anywhere but in an extension."""
_RANKS = {word: rank for rank, word in enumerate((*_ANSWER_WORDS, *_ANSWER_ENDINGS))}
_TELLING_ENDINGS = {*_INPUT_WORDS, *_INPUT_ENDINGS, *_RANKS}

_ENDING = re.compile(r"([a-z]+)([-_]?[0-9].*)?")
_WORD = re.compile(r"[a-z]+")
_JOINT = (
    r"(?<=[a-z])(?=[A-Z][a-z]|[A-Z](?![A-Z]))"  # testIn5
    r"|(?i:(?<=[a-z])(?=input|output))"  # sampleinput3
    r"|(?i:(?:(?<=input)|(?<=output))(?=[a-z])(?![sf](?![a-z])))"  # inputbig
    r"|(?i:(?:(?<=test)|(?<=sample))(?=(?:in|out|ans)(?![a-z])))"  # testin5
)
"""Where two words meet with nothing between them."""
_DATA_EXTENSION = re.compile(r"|txt|dat|tst|json|csv|tsv|[0-9].*")
_LETTER_AND_NUMBER = re.compile(r"(?P<letter>[io])(?=\.[0-9]+[a-z]?$)")
_NUMBERED = re.compile(r"(test|case|testcase)?[-_ ]?[0-9][-_.0-9]*[a-z]?(\.(txt|dat|tst))?")
_COMPILED = re.compile(r"a\.out|lib.*\.a|.*[a-z]\.[io]")
_MARK = "\0"
_MAX_LISTED = 8
_MAX_NAME_LENGTH = 80


class Pairing(NamedTuple):
    answers: dict[str, str]
    """From each input that has an answer to that answer, in the inputs' order."""
    lone_inputs: list[str]
    lone_answers: list[str]


class _Name(NamedTuple):
    path: str
    word: str
    """What makes it an input or an answer. Empty for a name such as `01` or `1.txt`."""
    template: str
    """The path in lower case, with a mark in place of each such word."""

    @property
    def is_answer(self) -> bool:
        return self.word in _RANKS


def pair_tests(paths: Iterable[str]) -> Pairing:
    """`paths` are relative, with forward slashes. Those that look like no test are left out."""
    files = {drop_gz(path): path for path in drop_plain_copies(paths)}
    plain = _pair_plain_names(files)
    return Pairing(
        {files[input]: files[answer] for input, answer in plain.answers.items()},
        [files[input] for input in plain.lone_inputs],
        [files[answer] for answer in plain.lone_answers],
    )


def _pair_plain_names(paths: Iterable[str]) -> Pairing:
    twins = {path: _drop_folders_role(path) for path in paths}
    uses = Counter(twins.values())
    names = [name for path, twin in twins.items() if (name := _parse_name(path, uses[twin] > 1))]
    answers: dict[str, str] = {}
    inputs = [name for name in names if not name.is_answer and not _is_ordinary(name, twins)]
    free = [name for name in names if name.is_answer]
    for has_word, key in _ROUNDS:
        unanswered = [
            name for name in inputs if name.path not in answers and bool(name.word) == has_word
        ]
        answers |= _match(unanswered, free, key)
        taken = set(answers.values())
        free = [name for name in free if name.path not in taken]
    lone = [name for name in inputs if name.path not in answers and _looks_like_input(name)]
    return Pairing(
        {name.path: answers[name.path] for name in inputs if name.path in answers},
        [name.path for name in lone],
        [
            name.path
            for name in free
            if not _COMPILED.fullmatch(os.path.basename(name.path).lower())
        ],
    )


def list_test_files(paths: Iterable[str]) -> list[str]:
    """Returns those of the paths that look like an input or an answer."""
    pairing = pair_tests(paths)
    paired = (path for pair in pairing.answers.items() for path in pair)
    return [*paired, *pairing.lone_inputs, *pairing.lone_answers]


def name_test(path: str) -> str:
    """Returns an input's path without what all inputs have: `1` for input/input1.txt."""
    stem = _drop_txt(drop_gz(path))
    if stem.lower().endswith(".in"):
        return stem[:-3]
    words = "|".join((*_INPUT_WORDS, *_INPUT_ENDINGS))
    stem = re.sub(rf"(?i)[-_. ]?(?<![a-z])({words})(?![a-z])|\.(dat|tst)$", "", stem)
    return "/".join(filter(None, (part.strip("-_. ") for part in stem.split("/"))))


def name_generated_test(words: Iterable[str]) -> str:
    """Returns a name that is fit for a file, from the words of the generator's line."""
    return re.sub(r"[^\w=.,+-]", "_", "-".join(words))[:_MAX_NAME_LENGTH].lstrip(".-") or "test"


def describe_unused(paths: Sequence[str]) -> str:
    listed = list_some(paths, _MAX_LISTED)
    if len(paths) == 1:
        return f"{listed} looks like part of a test, and is not used"
    return f"these look like parts of tests, and are not used: {listed}"


def _drop_folders_role(path: str) -> str:
    """Gives one result for input/no_answer.txt and output/no_answer.txt."""
    folder, _, file = path.rpartition("/")
    return f"{_mark_words(folder.lower())}/{file}"


def _is_ordinary(name: _Name, paths: Container[str]) -> bool:
    """With no word for an input, only a number makes one. sol1 beside sol1.o is a program."""
    return not name.word and (not re.search("[0-9]", name.path) or f"{name.path}.o" in paths)


def _parse_name(path: str, does_folder_decide: bool) -> _Name | None:
    folder, slash, file = _drop_txt(path).rpartition("/")
    stem, dot, extension = file.rpartition(".") if "." in file else (file, "", "")
    folder, stem, extension = _part_words(folder), _part_words(stem), extension.lower()
    file = stem + dot + extension
    ending = _ENDING.fullmatch(extension)
    if ending and ending[1] in _TELLING_ENDINGS:
        word = ending[1]
        file = f"{_mark_words(stem)}{dot}{_MARK}{ending[2] or ''}"
    elif not _DATA_EXTENSION.fullmatch(extension) and not path.lower().endswith(".txt"):
        return None
    elif found := _LETTER_AND_NUMBER.match(file):
        word, file = found["letter"], _MARK + file[1:]
    else:
        telling = folder if does_folder_decide else f"{folder}/{file}"
        words = [word for word in _WORD.findall(telling) if word in _INPUT_WORDS + _ANSWER_WORDS]
        word = words[-1] if words else ""
        file = _mark_words(stem if extension in ("dat", "tst") else file)
    return _Name(path, word, _mark_words(folder) + slash + file)


def _part_words(text: str) -> str:
    """Returns the text in lower case, with something between all its words."""
    has_letters = text.lower() != text.upper()
    return re.sub(_JOINT, "_", text).lower() if has_letters else text


@lru_cache
def _mark_words(text: str) -> str:
    return _WORD.sub(
        lambda found: _MARK if found[0] in _INPUT_WORDS + _ANSWER_WORDS else found[0], text
    )


def _match(
    inputs: list[_Name], answers: list[_Name], key: Callable[[_Name], object]
) -> dict[str, str]:
    """Pairs an input with an answer of the same key, unless another input has that key too."""
    rivals: dict[object, list[_Name]] = defaultdict(list)
    for name in inputs:
        rivals[key(name)].append(name)
    best: dict[object, _Name] = {}
    for name in sorted(answers, key=lambda name: _RANKS[name.word]):
        best.setdefault(key(name), name)
    return {
        names[0].path: best[shared].path
        for shared, names in rivals.items()
        if len(names) == 1 and shared in best
    }


def _looks_like_input(name: _Name) -> bool:
    file = os.path.basename(name.path).lower()
    return not _COMPILED.fullmatch(file) if name.word else bool(_NUMBERED.fullmatch(file))


def _drop_txt(path: str) -> str:
    return path[:-4] if path.lower().endswith(".txt") else path


def _stem(name: _Name) -> str:
    """Only where the extension tells the file's part, as in 1.in. Any other gets its own path."""
    has_telling_extension = name.template.endswith(f".{_MARK}")
    return _drop_txt(name.path).rpartition(".")[0] if has_telling_extension else _MARK + name.path


def _skeleton(name: _Name) -> str:
    """Keeps only what tells one test from another, so that in/1.txt meets out/1.out."""
    parts = re.sub(rf"[-_. ]*{_MARK}[-_. ]*", " ", name.template).split("/")
    return "/".join(filter(None, map(str.strip, parts)))


_ROUNDS: tuple[tuple[bool, Callable[[_Name], object]], ...] = (
    (True, _stem),
    (True, lambda name: _stem(name).lower()),
    (True, lambda name: (name.template, "put" in name.word)),  # out1 is for in1, before input1
    (True, lambda name: name.template),
    (True, _skeleton),
    (False, _skeleton),
)
"""The likest names are paired first. Last come inputs that no word marks, as `01` for `01.a`."""
