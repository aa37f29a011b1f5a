"""Reads what is sent for an output-only task, and pairs its files with the tests."""

import os
import re
import tempfile
from collections import Counter
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from judge.errors import UsageError
from judge.files.reading import add_test_file, files_under
from judge.languages.table import extension
from judge.model import OUTPUTS, Problem, Program
from judge.store import Store
from judge.units import list_some

_COPY = re.compile(r" ?\(([0-9]{1,4})\)$")
"""A browser adds this to the name of a file that it saves again."""
_CMS_NAME = r"(?i)(?<![a-z])output_?([0-9]{1,6})( ?\([0-9]{1,4}\))?\.txt$"


def is_output(name: str) -> bool:
    return extension(name) == ".out" or read_cms_name(name) is not None


def read_cms_name(name: str) -> str | None:
    """Returns the test that a name such as output_007.txt or output7.txt stands for in CMS."""
    found = re.search(_CMS_NAME, name)
    return f"{int(found[1]):03}" if found else None


def name_outputs(problem: Problem) -> dict[str, str]:
    """Returns, for each test, the NAME under which contestants get NAME.in and send NAME.out.

    That is the test's name without its folders, wherever that tells it from the others.
    """
    short = {test.name: PurePosixPath(test.name).name for test in problem.tests}
    samples = {test.name for test in problem.tests if test.sample}
    among_all = Counter(name.casefold() for name in short.values())
    among_secret = Counter(short[name].casefold() for name in short if name not in samples)
    full_names = {name.casefold() for name in short}
    names = {}
    for name, base in short.items():
        rivals = (among_all if name in samples else among_secret)[base.casefold()]
        names[name] = base if rivals == 1 and base.casefold() not in full_names else name
    return names


class OutputIndex:
    """Tells which test a file is the output for, from the end of its path."""

    def __init__(self, problem: Problem) -> None:
        self.names = name_outputs(problem)
        self._prefix = re.compile(rf"^{re.escape(problem.id.casefold())}[-_. ]*")
        free_samples = problem.find_free_samples()
        self.wanted = {test: name for test, name in self.names.items() if test not in free_samples}
        """The names of the outputs that earn points, by their tests."""
        loose = Counter(_drop_zeros(name.casefold()) for name in self.wanted.values())
        self._tests = {name.casefold(): test for test, name in self.names.items()}
        for test, name in self.wanted.items():  # 1.out stands for 01.out, sooner than for a sample
            if loose[key := _drop_zeros(name.casefold())] == 1:
                self._tests[key] = test
        self._tests |= {test.casefold(): test for test in self.names}

    def find_test(self, path: str) -> tuple[str, str] | None:
        """Returns the test, and the folder in which the file's own name begins."""
        if test := read_cms_name(path):
            return (test, path.rpartition("/")[0]) if test in self.names else None
        if not is_output(path):
            return None
        parts = path[: path.lower().rindex(".out")].split("/")
        for start in range(len(parts)):
            name = "/".join(parts[start:]).strip().casefold()
            plain = self._prefix.sub("", _COPY.sub("", name))
            for spelling in (name, _COPY.sub("", name), plain, _drop_zeros(plain)):
                if test := self._tests.get(spelling):
                    return test, "/".join(parts[:start])
        return None


def _drop_zeros(name: str) -> str:
    return re.sub(r"(?<![0-9])0+(?=[0-9])", "", name)


def _read_copy_number(path: str) -> int:
    found = _COPY.search(re.sub(r"(?is)\.(out|txt)[^/]*$", "", path))
    return int(found[1]) if found else 0


def read_outputs(store: Store, path: Path) -> Program | None:
    """Reads a folder, a zip or one output. Returns None for a source, or a folder of sources."""
    if path.suffix.lower() == ".zip" and path.is_file():
        from judge.files import archives

        with tempfile.TemporaryDirectory(prefix="judge-") as folder:
            archives.unpack(path, Path(folder), archives.Budget())
            return read_outputs(store, Path(folder)) or store_outputs(store, {})
    if not path.is_dir():
        return store_outputs(store, {path.name: path}) if is_output(path.name) else None
    named = {
        os.fsencode(file.relative_to(path)).decode(errors="replace"): file
        for file in files_under(path)
        if is_output(file.name) and file.is_file() and not file.is_symlink()
    }
    is_only_a_build = list(named) == ["a.out"]
    return store_outputs(store, named) if named and not is_only_a_build else None


def store_outputs(store: Store, named: Mapping[str, Path]) -> Program:
    """They are cleaned as tests are: PowerShell, for one, redirects output as UTF-16."""
    files = tuple((name, add_test_file(store, path)) for name, path in named.items())
    return Program(OUTPUTS, files, "")


def pair_outputs(problem: Problem, sent: Program) -> tuple[Program, tuple[str, ...]]:
    """Returns the outputs under their tests' names, and notes on what is missing or left over."""
    index = OutputIndex(problem)
    paired: dict[str, str] = {}
    sources: dict[str, str] = {}
    unused, notes = [], []
    for path, digest in sorted(sent.files, key=lambda file: _read_copy_number(file[0])):
        if not (found := index.find_test(path)):
            unused.append(path)
            continue
        test, _ = found
        if test in paired and paired[test] != digest:
            if _read_copy_number(sources[test]) == _read_copy_number(path):
                raise UsageError(f"{sources[test]} and {path} are two outputs for one test")
            notes.append(f"{path} is taken for a later version of {sources[test]}")
        paired[test], sources[test] = digest, path
    missing = [f"{name}.out" for test, name in index.wanted.items() if test not in paired]
    if missing:
        notes.append(f"these outputs are missing: {list_some(missing)}")
    if unused:
        notes.append(f"these files are named after no test: {list_some(unused)}")
    return Program(OUTPUTS, tuple(paired.items()), ""), tuple(notes)
