"""Tells which other judge a folder was made for, so that its rules are never passed over."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from judge.errors import Place, UsageError
from judge.files import yamltree
from judge.files.reading import find, read_bytes
from judge.text import decode


class System(NamedTuple):
    name: str
    files: tuple[str, ...]
    """Any one of these marks its folders."""
    content: str = ""
    """A pattern that the file must match, where its name is too common to tell."""
    beside: str = ""
    """Another file or folder that must be there."""
    reader: str = ""
    """The module of `formats` that reads it. Without one, its folders are refused."""
    advice: str = ""


class Found(NamedTuple):
    system: System
    config: Path


_HYDRO_KEYS = (
    "type|time|memory|subtasks|cases|checker|checker_type|interactor|filename|langs|score|detail"
    "|(user|judge)_extra_files|(time|memory)_limit_rate|redirect|answers|multi_pass"
)
_CONFIGS = ("config.yaml", "config.yml")
_SYSTEMS = (
    System("Terry", ("task.yaml", "task.yaml.orig"), beside="managers"),
    System("CMS", ("task.yaml.orig", "task.yaml"), reader="cms"),
    System("task-maker's TOML format", ("task.toml",), advice="let task-maker write task.yaml"),
    System("DMOJ", ("init.yml",), reader="dmoj"),
    System("SIO2 (Sinol)", ("config.yml", "makefile.in"), beside="prog"),
    System("SIO2 (Sinol)", ("config.yml",), r"(?m)^(sinol_\w+|scores|time_limits?|memory_limit):"),
    System("Luogu", _CONFIGS, r"\b(timeLimit|memoryLimit|subtaskId)\b"),
    System("Hydro", _CONFIGS, rf"(?m)(^|[{{,]\s*)[\"']?({_HYDRO_KEYS})[\"']?\s*:", reader="hydro"),
    System("Hydro", ("problem.yaml",), r"(?m)^title\s*:", beside="testdata", reader="hydro"),
    System("UOJ", ("problem.conf",)),
    System("TPS", ("problem.json",), beside="subtasks.json"),
    System("TPS", ("subtasks.json",)),
    System("QDUOJ", ("problem.json",), r'"test_case_score"'),
    System("QDUOJ", ("info",), r'"test_cases"'),
    System("TPS", ("problem.json",), r'"(time_limit|has_grader|has_checker)"'),
    System("Library Checker", ("info.toml",)),
    System("SYZOJ or LibreOJ", ("data.yml",)),
    System("Vijos", ("config.ini",), r"\|"),
    System("Themis", ("settings.cfg",)),
    System("DOMjudge", ("domjudge-problem.ini",), advice="move the tests into data/secret/"),
)
CONFIG_NAMES = {name for system in _SYSTEMS for name in system.files}
_HYDRO_DATA = "testdata"
_HYDRO_WITH_DEFAULTS = System("Hydro", _CONFIGS, r"\A[\s{}-]*\Z", reader="hydro")


def find_system(folder: Path) -> Found | None:
    if found := _find_config(folder):
        return found
    inner = _find_config(folder / _HYDRO_DATA, (*_SYSTEMS, _HYDRO_WITH_DEFAULTS))
    return inner if inner and inner.system.name == "Hydro" else None


def refuse_system(found: Found) -> UsageError:
    hint = "write a problem.yaml beside it that states its tests, limits, groups and checker"
    if found.system.advice:
        hint = f"{found.system.advice}; or {hint}"
    return UsageError(
        f"this is a problem for {found.system.name}, whose format is not supported, "
        "and judging its tests alone would change verdicts or scores",
        Place(str(found.config)),
        hint,
    )


def require_no_problem_inside(top: Path, files: Iterable[Path]) -> None:
    """Tests that lie deeper must not be judged without the rules that lie beside them."""
    for path in files:
        name = path.name.lower()
        if path.parent == top:
            continue
        if name in ("problem.yaml", "problem.xml"):
            system = ""
        elif name in CONFIG_NAMES and (found := _find_config(path.parent)):
            system = f" for {found.system.name}"
        else:
            continue
        raise UsageError(
            f"this folder is no problem, but holds one{system}",
            Place(str(top)),
            f"name that one, {path.parent}",
        )


def _find_config(folder: Path, systems: Iterable[System] = _SYSTEMS) -> Found | None:
    if not find(folder, *CONFIG_NAMES):
        return None
    for system in systems:
        config = find(folder, *system.files)
        if not config or not os.path.isfile(config):
            continue
        if system.beside and not find(folder, system.beside):
            continue
        if not system.content or re.search(system.content, _read_text(config)):
            return Found(system, config)
    return None


def _read_text(path: Path) -> str:
    return decode(read_bytes(path, yamltree.MAX_BYTES)).text
