"""Gives each problem a folder of pasted samples. No file that is there is ever replaced."""

import itertools
import os
import re
import unicodedata
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from judge.errors import UsageError
from judge.files.destinations import make_folder
from judge.files.reading import read_test_file
from judge.files.values import read_settings
from judge.files.writing import write_file, write_test
from judge.listen.sent import SentProblem, SentSample
from judge.listen.translating import translate_settings
from judge.run.settings import SETTINGS_NAME
from judge.text import clean_test
from judge.units import list_some

_MAX_NAME_CHARACTERS = 50
"""At four bytes each, they and a number still fit in a file's name."""


class SavedProblem(NamedTuple):
    folder: Path
    settings: dict[str, Any]
    """As they were sent."""
    is_new: bool
    added_samples: int
    notes: list[str]


def save_problem(out: Path, sent: SentProblem) -> SavedProblem:
    """A problem that was sent before gets only the samples that its folder lacks."""
    settings, notes = translate_settings(sent)
    make_folder(out)
    folder = _choose_folder(out, _name_folder(sent.name), settings)
    is_new = not os.path.lexists(folder)
    if is_new:
        folder.mkdir()
        text = yaml.safe_dump(settings, allow_unicode=True, sort_keys=False)
        write_file(folder / SETTINGS_NAME, text.encode())
    else:
        notes.clear()  # they are about settings that the user may have edited since
    added, differing = _add_samples(folder, sent.samples)
    if differing:
        notes.append(
            f"kept your {list_some(differing)}; to get a sample as it was sent, "
            "remove both of its files and send it again"
        )
    if not sent.samples:
        notes.append("it came with no samples: paste one into 1.in, and its answer into 1.ans")
    return SavedProblem(folder, settings, is_new, added, notes)


def _name_folder(title: str) -> str:
    """Keeps only letters and digits, of any script, so the name is no path and needs no quotes."""
    composed = unicodedata.normalize("NFKC", title).lower()
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", composed))
    return "-".join(words)[:_MAX_NAME_CHARACTERS].rstrip("-") or "problem"


def _choose_folder(out: Path, name: str, settings: dict[str, Any]) -> Path:
    """Returns the folder that this problem has already, or else a free name."""
    folder, numbers = out / name, itertools.count(2)
    while os.path.lexists(folder) and not _holds_problem(folder, settings):
        folder = out / f"{name}-{next(numbers)}"
    return folder


def _holds_problem(folder: Path, settings: dict[str, Any]) -> bool:
    if folder.is_symlink():  # it may lead anywhere
        return False
    try:
        saved = read_settings(folder / SETTINGS_NAME, "").fields(SETTINGS_NAME)
    except UsageError:
        return False
    # Some sites have a whole contest under one address.
    return all(key in saved and saved[key].value == settings[key] for key in ("name", "url"))


def _add_samples(folder: Path, samples: list[SentSample]) -> tuple[int, list[str]]:
    """Returns how many were added, and the names of the files that differ from those sent."""
    added, differing = 0, []
    for number, sample in enumerate(samples, 1):
        input, answer = sample.input.encode(), sample.output.encode()
        files = {folder / f"{number}.in": input, folder / f"{number}.ans": answer}
        present = [path for path in files if os.path.lexists(path)]
        if present:
            differing += [path.name for path in present if not _has_text(path, files[path])]
        else:
            write_test(folder / f"{number}.in", input, answer)
            added += 1
    return added, differing


def _has_text(path: Path, text: bytes) -> bool:
    return path.is_file() and read_test_file(path) == clean_test(text)
