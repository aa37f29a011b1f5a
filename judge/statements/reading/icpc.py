"""The statements of an ICPC package, with its constants and its samples."""

import re
from pathlib import Path

from judge.files.compression import drop_gz, locate_test_file
from judge.files.reading import find, natural_sort_key
from judge.model import Interactive, Problem, Sample, Statement
from judge.problems.icpc.constants import read_constants
from judge.problems.package import Package, read_fields
from judge.statements.reading.files import markup_of, read_sample_file, read_text

_FILE = re.compile(r"problem(?:\.([\w-]+))?\.(?:tex|md)")
_SAMPLE_FILE = re.compile(r"(.+)\.(?:in|interaction|in\.statement|ans\.statement)")


def list_translations(package: Package) -> dict[str, Path]:
    """Returns the files by language. One that names no language is under ""."""
    translations: dict[str, Path] = {}
    for folder in ("statement", "problem_statement"):
        for path in package.list_folder(package.root / folder):
            if found := _FILE.fullmatch(path.name):
                translations.setdefault((found[1] or "").lower(), path)
    return translations


def read_statement(package: Package, problem: Problem, path: Path, language: str) -> Statement:
    spec = find(package.root, "problem.yaml")
    fields = package.read_yaml(spec) if spec else {}
    constants = read_constants(fields.get("constants"))

    def fill_constant(found: re.Match[str]) -> str:
        return constants.get(found[1] or found[2], found[0])

    text = re.sub(
        r"\\constant\{([\w.]+)\}|\{\{([\w.]+)\}\}", fill_constant, read_text(package, path)
    )
    name = ""
    if (names := fields.get("name")) and isinstance(names.value, dict):
        translated = read_fields(names, "name").get(language)
        name = translated.text("name") if translated else ""
    return Statement(
        str(path), markup_of(path), text, language, name, _read_samples(package, problem)
    )


def _read_samples(package: Package, problem: Problem) -> tuple[Sample, ...] | None:
    """Returns None if they have to be built: a dialogue recorded, or an answer computed."""
    folder = package.root / "data" / "sample"
    matches = (
        _SAMPLE_FILE.fullmatch(drop_gz(path).relative_to(folder).as_posix())
        for path in package.files_under(folder)
    )
    names = sorted({found[1] for found in matches if found}, key=natural_sort_key)
    is_interactive = isinstance(problem.task, Interactive)
    samples = [_read_sample(package, folder, name, is_interactive) for name in names]
    shown = tuple(sample for sample in samples if sample)
    is_complete = len(shown) == len(samples) or (is_interactive and shown)
    return shown if is_complete else None


def _read_sample(package: Package, folder: Path, name: str, is_interactive: bool) -> Sample | None:
    def find_file(*endings: str) -> Path | None:
        paths = (locate_test_file(folder / f"{name}.{ending}") for ending in endings)
        return next((path for path in paths if path.exists()), None)

    if interaction := find_file("interaction"):
        dialogue = re.sub(rb"(?m)^([<>])", rb"\1 ", read_sample_file(package, interaction))
        return Sample(name, b"", b"", dialogue)
    if is_interactive:
        # Its .in and .ans are the interactor's secret.
        input, answer = find_file("in.statement"), find_file("ans.statement")
    else:
        input, answer = find_file("in.statement", "in"), find_file("ans.statement", "out", "ans")
    if not answer:
        return None
    return Sample(name, read_sample_file(package, input), read_sample_file(package, answer))
