"""The statements of a Polygon package: a whole problem.tex, or its sections in one of two forms."""

import re
from pathlib import Path

import msgspec

from judge.errors import Place, UsageError
from judge.model import Sample, Statement
from judge.problems.package import Package
from judge.statements.reading.files import read_sample_file, read_text
from judge.text import clean_test

_CODES = {
    "arabic": "ar", "armenian": "hy", "azerbaijani": "az", "belarusian": "be", "bulgarian": "bg",
    "chinese": "zh", "english": "en", "french": "fr", "georgian": "ka", "german": "de",
    "italian": "it", "japanese": "ja", "kazakh": "kk", "korean": "ko", "persian": "fa",
    "polish": "pl", "portuguese": "pt", "romanian": "ro", "russian": "ru", "spanish": "es",
    "swedish": "sv", "turkish": "tr", "ukrainian": "uk", "uzbek": "uz", "vietnamese": "vi",
}  # fmt: skip
_SOURCES = (
    ("statements", "problem.tex"),
    ("statement-sections", "legend.tex"),
    ("statements", "problem-properties.json"),
)
_HEADINGS = {
    "legend": "",
    "input": r"\InputFile",
    "output": r"\OutputFile",
    "interaction": r"\Interaction",
    "scoring": r"\Scoring",
    "notes": r"\Note",
}
_WRITTEN_EXAMPLE = re.compile(r"(?s)\\exmp\s*\{((?:\\.|[^\\{}])*)\}[\s%]*\{((?:\\.|[^\\{}])*)\}")


class _SampleTest(msgspec.Struct):
    input: str = ""
    output: str = ""


class _Properties(msgspec.Struct, rename="camel"):
    name: str | None = None
    legend: str | None = None
    input: str | None = None
    output: str | None = None
    interaction: str | None = None
    scoring: str | None = None
    notes: str | None = None
    sample_tests: list[_SampleTest] = []


def list_translations(package: Package) -> dict[str, Path]:
    translations: dict[str, Path] = {}
    for parent, name in _SOURCES:
        for folder in package.list_folder(package.root / parent):
            if (folder / name).is_file():
                translations.setdefault(_CODES.get(folder.name, folder.name), folder / name)
    return translations


def read_statement(package: Package, path: Path, language: str) -> Statement:
    samples = _read_examples(package, path.parent)
    if path.name == "problem.tex":
        text = read_text(package, path)
        samples = samples or _read_written_examples(text)
    elif path.name == "legend.tex":
        files = {file.name: file for file in package.list_folder(path.parent)}
        sections = {
            section: read_text(package, files[f"{section}.tex"])
            for section in ("name", *_HEADINGS)
            if f"{section}.tex" in files
        }
        text = _join_sections(sections)
    else:
        properties = _read_properties(package, path)
        text = _join_sections({key: getattr(properties, key) for key in ("name", *_HEADINGS)})
        samples = samples or tuple(
            Sample(str(number), clean_test(test.input.encode()), clean_test(test.output.encode()))
            for number, test in enumerate(properties.sample_tests, 1)
        )
    # Codeforces writes each dollar sign of a formula three times.
    text = text.replace("$$$", "$") if text.count("$$$") > 1 else text
    return Statement(str(path), "latex", text, language, samples=samples or None)


def _join_sections(sections: dict[str, str]) -> str:
    parts = [rf"\problemname{{{sections['name'].strip()}}}"] if sections.get("name") else []
    for section, heading in _HEADINGS.items():
        if (sections.get(section) or "").strip():
            parts.append(f"{heading}\n\n{sections[section]}")
    return "\n\n".join(parts)


def _read_written_examples(text: str) -> tuple[Sample, ...]:
    """Older packages write the samples in the text. Returns none unless all can be read."""

    def unescape(written: str) -> bytes:
        lines = re.sub(r"\\\\\n?", "\n", written).replace("~", " ")
        return clean_test(re.sub(r"\\([#$%&_{}])", r"\1", lines).strip("\n").encode())

    text = re.sub(r"(?m)^[ \t]*%.*", "", text)
    examples = _WRITTEN_EXAMPLE.findall(text)
    if len(examples) != text.count("\\exmp"):
        return ()
    return tuple(
        Sample(str(number), unescape(input), unescape(answer))
        for number, (input, answer) in enumerate(examples, 1)
    )


def _read_properties(package: Package, path: Path) -> _Properties:
    try:
        return msgspec.json.decode(read_text(package, path), type=_Properties)
    except (msgspec.DecodeError, RecursionError) as error:
        raise UsageError(f"cannot read the statement: {error}", Place(str(path))) from None


def _read_examples(package: Package, folder: Path) -> tuple[Sample, ...]:
    """Returns none if an answer is missing, so that they are all built from the tests."""
    samples = []
    for input in package.list_folder(folder):
        if re.fullmatch(r"example\.[0-9]+", input.name):
            answer = folder / f"{input.name}.a"
            if not answer.exists():
                return ()
            sides = (read_sample_file(package, input), read_sample_file(package, answer))
            samples.append(Sample(input.name, *sides))
    return tuple(samples)
