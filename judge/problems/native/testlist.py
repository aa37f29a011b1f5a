"""Reads the `tests:` and `stress:` lines of problem.yaml."""

import glob
import os
import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path

from judge.errors import UsageError
from judge.files.compression import drop_gz, drop_plain_copies, locate_test_file
from judge.files.globbing import match_paths
from judge.files.reading import (
    add_test_files,
    is_half_written,
    list_folder,
    locate,
    missing_error,
    natural_sort_key,
)
from judge.files.yamltree import Node
from judge.generators.rng import seed_of
from judge.languages.programs import Programs
from judge.model import MAX_TESTS, Digest, Generation, Problem, StressLine, Test, Tool
from judge.problems import braces
from judge.problems.native.answers import find_named_answers
from judge.problems.pairing import name_generated_test
from judge.problems.samples import is_sample
from judge.store import digest_of

ANSWER_EXTENSIONS = (".ans", ".out", ".a")
AUTO = "auto"
"""The stress line that generates from the validator."""

_USES_OUR_API = re.compile(
    r"^[ \t]*(from judge\.generators\b|import judge\.generators\b|from judge import)", re.M
)
_INTERPRETER = re.compile(r"(python|pypy|node|java)[0-9.]*")


def load_generator(
    programs: Programs, path: Path, time_ms: int, resources: Sequence[Path] = ()
) -> Tool:
    is_ours = path.is_file() and _USES_OUR_API.search(programs.read_text(path))
    return Tool("api" if is_ours else "plain", programs.read_tool(path, resources), time_ms)


def parse_gen_option(programs: Programs, command: str, problem: Problem) -> StressLine:
    """Reads a `--gen` option. The problem's folder is the last place to look for the generator."""
    try:
        words = braces.split(command)
    except ValueError as error:
        raise UsageError(f"--gen: {error}") from None
    if len(words) > 1 and _INTERPRETER.fullmatch(words[0]):
        del words[0]
    if not words:
        raise UsageError("--gen names no generator")
    paths = [locate(programs.workspace, words[0]), Path(problem.path, words[0])]
    if not (path := next(filter(os.path.exists, paths), None)):
        raise missing_error(paths[0], "generator")
    return StressLine(load_generator(programs, path, problem.generating_ms), tuple(words))


class TestList:
    """Collects a problem's tests. One that is listed again is still one test."""

    def __init__(
        self, folder: Path, programs: Programs, time_ms: int, resources: Sequence[Path]
    ) -> None:
        self.tests: dict[str, Test] = {}
        self.files: dict[str, Path | None] = {}
        """From the path of each input that is a file to that of its answer."""
        self._folder = folder
        self._programs = programs
        self._time_ms = time_ms
        self._resources = resources
        self._generators: dict[str, Tool] = {}
        self._names: dict[str, str] = {}
        self._taken: set[str] = set()
        self._siblings: dict[str, dict[str, Path]] = {}
        self._listed = 0
        self._characters_left = braces.MAX_CHARACTERS

    def add(self, lines: Node) -> tuple[str, ...]:
        """Returns the names of these lines' tests."""
        names = []
        for line in lines.items():
            for name in self._add_line(line):
                names.append(name)
                if (listed := self._listed + len(names)) > MAX_TESTS:
                    line.fail(f"{listed:,} tests are past the limit of {MAX_TESTS:,}")
        self._listed += len(names)
        return tuple(dict.fromkeys(names))

    def read_stress_line(self, line: Node) -> StressLine:
        words = self._split_line(line)
        return StressLine(self._load_generator(words[0], line), tuple(words), line.place)

    def _add_line(self, line: Node) -> Iterator[str]:
        if isinstance(line.value, dict):
            yield from self._add_with_answers(line)
            return
        text = line.text("a test")
        first = self._split_line(line)[0] if text[:1] in "'\"" else text.split()[0]
        is_text_file = first.lower().endswith(".txt")
        is_generator = self._programs.languages.of_file(first) and not is_text_file
        words = self._split_line(line) if is_generator else [text.replace("\\", "/")]
        expansions = line.parse_with(
            "a test", lambda _: braces.expand(words, self._characters_left)
        )
        for expanded in expansions:
            self._characters_left -= len(expanded) + sum(map(len, expanded))
            if is_generator:
                yield self._add_generated(expanded, line)
            else:
                yield from self._add_files(self._find_inputs(expanded[0], line), line)

    def _add_with_answers(self, line: Node) -> Iterator[str]:
        fields = line.fields("a test", ("input", "answer"))
        if len(fields) < 2:
            line.fail("name both files", "write {input: t/input*.txt, answer: t/output*.txt}")
        inputs, answers = (fields[key].text(key).replace("\\", "/") for key in ("input", "answer"))
        paths = list(self._find_inputs(inputs, line))
        named = find_named_answers(self._folder, paths, inputs, answers, line)
        for path, answer in named.items():
            if self.files.get(os.path.normpath(path), answer) != answer:
                line.fail(f"{path} is listed above with another answer, or with none")
        yield from self._add_files(named, line)

    def _split_line(self, line: Node) -> list[str]:
        if not (words := line.parse_with("this line", braces.split)):
            line.fail("this line is empty")
        return words

    def _load_generator(self, name: str, line: Node) -> Tool:
        if name not in self._generators:
            if not os.path.exists(path := self._folder / name):
                raise missing_error(path, "generator", line.place)
            self._generators[name] = load_generator(
                self._programs, path, self._time_ms, self._resources
            )
        return self._generators[name]

    def _add_generated(self, words: list[str], line: Node) -> str:
        generator = self._load_generator(words[0], line)
        seeded = braces.fill_seed(words)
        if (origin := shlex.join(seeded)) not in self._names:
            label = [word for word in words[1:] if word != braces.SEED]
            if generator.protocol != "api" or not label or "=" in label[0]:
                label.insert(0, Path(words[0]).stem)
            name = self._names[origin] = self._claim_name(origin, name_generated_test(label))
            generation = Generation(generator, tuple(seeded[1:]), _seed_in(words))
            self.tests[name] = Test(name, generation, None, origin, line.place)
        return self._names[origin]

    def _add_files(self, answers: Mapping[Path, Path | None], line: Node) -> Iterator[str]:
        """`answers` leads from each input to its answer."""
        new = [pair for pair in answers.items() if os.path.normpath(pair[0]) not in self._names]
        digests = add_test_files(self._programs.store, filter(None, chain.from_iterable(new)))
        for path, answer in answers.items():
            yield self._add_file(path, answer, digests, line)

    def _add_file(
        self, path: Path, answer: Path | None, digests: Mapping[Path, Digest], line: Node
    ) -> str:
        if (origin := os.path.normpath(path)) not in self._names:
            plain = drop_gz(path)
            relative = os.path.relpath(plain, self._folder)
            stem = relative.removesuffix(plain.suffix)
            parts = (stem if plain.suffix.lower() == ".in" else relative).split("/")
            name = "/".join(part for part in parts if part != "..")
            name = self._names[origin] = self._claim_name(drop_gz(origin), name)
            self.files[origin] = answer
            self.tests[name] = Test(
                name=name,
                input=digests[path],
                answer=digests[answer] if answer else None,
                origin=origin,
                place=line.place,
                sample=is_sample(stem),
            )
        return self._names[origin]

    def _claim_name(self, origin: str, name: str) -> str:
        """Reserves a name that is unique in any letter case, as it may become a file's name."""
        if name.lower() in self._taken:
            name = f"{name}-{digest_of(os.fsencode(origin))[:8]}"
        self._taken.add(name.lower())
        return name

    def _find_inputs(self, pattern: str, line: Node) -> dict[Path, Path | None]:
        """Returns each with the answer that lies beside it."""
        if os.path.isdir(self._folder / pattern):
            pattern = f"{glob.escape(pattern)}/**/*.in"
        elif os.path.isfile(path := locate_test_file(self._folder / pattern)):
            return {path: self._find_answer(path)}
        if not glob.has_magic(pattern):
            raise missing_error(self._folder / pattern, "file", line.place)
        paths = drop_plain_copies(_match_in_any_case(self._folder, pattern))
        found = {
            path: self._find_answer(path)
            for path in sorted(paths, key=lambda path: natural_sort_key(drop_gz(path)))
            if not os.path.isdir(path) and not is_half_written(path)
        }
        if not found:
            line.fail(
                f"the pattern {pattern} matches no file in {self._folder}",
                self._pattern_hint(pattern),
            )
        answers = set(found.values())
        return {path: answer for path, answer in found.items() if path not in answers}

    def _pattern_hint(self, pattern: str) -> str:
        folder = (self._folder / pattern).parent
        if os.path.isdir(folder):
            names = ", ".join(path.name for path in list_folder(folder)[:6])
            return f"{folder} holds {names or 'nothing'}"
        return missing_error(folder, "folder").hint

    def _find_answer(self, path: Path) -> Path | None:
        path = drop_gz(path)
        if path.suffix.lower() in ANSWER_EXTENSIONS:
            return None
        folder, stem = os.path.dirname(path), path.stem
        if folder not in self._siblings:
            files = drop_plain_copies(list_folder(path.parent))
            self._siblings[folder] = {drop_gz(file.name).lower(): file for file in files}
        for ending in ANSWER_EXTENSIONS:
            if sibling := self._siblings[folder].get((name := stem + ending).lower()):
                if drop_gz(sibling.name) == name:
                    return sibling
                exact = locate_test_file(path.with_name(name))
                return exact if exact.exists() else sibling
        return None


def would_match(folder: Path, line: str, input: Path) -> bool:
    """Tells whether a line under `tests:` would take in an input that is not there yet."""
    planned = Path(os.path.realpath(input))
    try:
        expansions = list(braces.expand([line.replace("\\", "/")]))
    except ValueError:  # only a generator's line, which is read word by word, can fail so
        return False
    for (pattern,) in expansions:
        if os.path.isdir(folder / pattern):
            pattern = f"{glob.escape(pattern)}/**/*.in"
        if glob.has_magic(pattern):
            for path in _match_in_any_case(folder, pattern, planned):
                if path.name == planned.name and path.resolve() == planned:
                    return True
    return False


def _match_in_any_case(folder: Path, pattern: str, planned: Path | None = None) -> list[Path]:
    """A pattern also matches the compressed form of each file that it would match."""
    spellings = (re.sub(r"\[.*?\]|[A-Za-z]", _either_case, pattern + end) for end in ("", ".gz"))
    return [path for spelling in spellings for path in match_paths(folder, spelling, planned)]


def _seed_in(words: list[str]) -> str:
    if any(braces.SEED in word for word in words):
        return str(seed_of(words))
    return next((word for word in words if word.startswith("seed=")), "")


def _either_case(found: re.Match[str]) -> str:
    return found[0] if len(found[0]) > 1 else f"[{found[0].lower()}{found[0].upper()}]"
