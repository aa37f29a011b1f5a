"""Finds the pasted inputs that are meant for a source, and the files that may be their answers."""

import gzip
import os
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from judge.files.changes import note_read
from judge.files.compression import drop_gz, drop_plain_copies, is_compressed
from judge.files.reading import files_under, list_folder
from judge.languages.table import Languages
from judge.problems.pairing import pair_tests
from judge.problems.pasted.names import ROLES, Role, parse_sample_name
from judge.text import UTF16_MARKS

_SAMPLE_FOLDER = re.compile(r"(test|sample|example)s?|test[-_]?(cases|data)")
_GENERAL_NAME = re.compile(r"((test|sample|example|case)s?)?[-_. 0-9]*")
_PROBLEM_LETTER = re.compile(r"[A-Za-z][0-9]?")
_SNIFFED_BYTES = 1024


class PastedSample(NamedTuple):
    name: str
    input: Path
    outputs: list[Path]
    """The files whose names say that they could hold its answer, the likeliest first."""


def find_samples(folder: Path, source: Path) -> list[PastedSample]:
    inputs: dict[str, list[Path]] = defaultdict(list)
    outputs: dict[str, list[tuple[Role, Path]]] = defaultdict(list)
    for role, name, path in _list_named_files(folder, source):
        if role != Role.INPUT:
            outputs[name].append((role, path))
        elif not is_binary(path):
            inputs[name].append(path)
    samples = []
    for name, rivals in inputs.items():
        has_own_name = len(rivals) == 1 and os.path.basename(name)
        for path in rivals:
            own = [file for _, file in sorted(outputs[name]) if _find_closest(rivals, file) == path]
            shown_name = name if has_own_name else str(drop_gz(path).relative_to(folder))
            samples.append(PastedSample(shown_name, path, own))
    return samples


def list_passed_over(folder: Path, samples: list[PastedSample]) -> list[str]:
    """Returns the files of whole tests whose names or places are not those of pasted samples."""
    paths = list_folder(folder)
    for path in [path for path in paths if _SAMPLE_FOLDER.fullmatch(path.name.lower())]:
        paths += files_under(path)
    pairs = pair_tests(path.relative_to(folder).as_posix() for path in paths if path.is_file())
    used = {sample.input for sample in samples}
    return [name for pair in pairs.answers.items() if folder / pair[0] not in used for name in pair]


def choose_samples(
    samples: list[PastedSample], source: Path, languages: Languages
) -> list[PastedSample]:
    """One folder may hold a whole contest: a.cpp with a1.in, and b.cpp with b1.in."""
    if own := [sample for sample in samples if is_named_after(sample, source)]:
        return [sample for sample in samples if sample in own or _has_general_name(sample)]
    if not _PROBLEM_LETTER.fullmatch(source.stem):
        return samples  # such as brute.py
    others = [
        path
        for path in list_folder(source.parent)
        if _PROBLEM_LETTER.fullmatch(path.stem) and languages.of_file(path.name)
    ]
    return [
        sample for sample in samples if not any(is_named_after(sample, path) for path in others)
    ]


def is_named_after(sample: PastedSample, source: Path) -> bool:
    """a.cpp has a.in, a1.in, a_big.in, a/1.in and tests/a.in. But a1.cpp does not have a10.in."""
    stem = source.stem.lower()
    if _GENERAL_NAME.fullmatch(stem):  # test.cpp has no more claim to test1.in than to 1.in
        return False
    boundary = "[^a-z0-9]" if stem[-1].isdigit() else "[^a-z]"
    return bool(re.search(f"(^|/){re.escape(stem)}($|{boundary})", sample.name.lower()))


def is_binary(path: Path) -> bool:
    note_read(path)
    try:
        with gzip.open(path) if is_compressed(path) else open(path, "rb") as file:
            start = file.read(_SNIFFED_BYTES)
    except (OSError, EOFError, zlib.error):
        return False  # reading it as a test will say what is wrong
    return b"\0" in start and not start.startswith(UTF16_MARKS)


def _list_named_files(folder: Path, source: Path) -> Iterator[tuple[Role, str, Path]]:
    """Yields each file's role, test and path. Only folders with a telling name are entered."""
    for path in drop_plain_copies(list_folder(folder)):
        name = path.name.lower()
        if not os.path.isdir(path):
            if (parsed := parse_sample_name(name)) and os.path.isfile(path):
                yield parsed.role, parsed.test, path
        elif name in ROLES:  # in/1.txt and out/1.txt
            for file in filter(os.path.isfile, drop_plain_copies(list_folder(path))):
                if parsed := parse_sample_name(file.name):
                    yield parsed.role, parsed.test, file
                elif drop_gz(file).suffix.lower() in ("", ".txt"):
                    yield ROLES[name], drop_gz(file).stem.lower(), file
        elif _SAMPLE_FOLDER.fullmatch(name) or name == source.stem.lower():
            for file in filter(os.path.isfile, drop_plain_copies(list_folder(path))):
                if parsed := parse_sample_name(file.name):
                    yield parsed.role, f"{path.name}/{parsed.test}", file


def _find_closest(inputs: list[Path], output: Path) -> Path:
    """Where there are both 1.in and in1.txt, out1.txt belongs to the one named in its style."""
    return next((path for path in inputs if _style_of(path) == _style_of(output)), inputs[0])


def _style_of(path: Path) -> tuple[Path | None, bool, bool]:
    """Returns what tells 1.in, in1.txt, input1.txt and in/1.txt apart."""
    name = path.name.lower()
    folder = None if path.parent.name.lower() in ROLES else path.parent
    return folder, name.startswith(tuple(ROLES)), "put" in name


def _has_general_name(sample: PastedSample) -> bool:
    parsed = parse_sample_name(sample.input.name)
    return bool(_GENERAL_NAME.fullmatch(parsed.test if parsed else sample.name))
