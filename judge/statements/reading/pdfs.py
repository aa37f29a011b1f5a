"""Finds a statement that a problem has ready as a PDF."""

from pathlib import Path

from judge.files.reading import find, read_bytes
from judge.model import MIB, Problem

_MAIN_PATHS = (
    *("statement.pdf", "problem.pdf", "statement/statement.pdf", "testo/testo.pdf"),
    *("statement/problem.en.pdf", "problem_statement/problem.en.pdf"),
    "problem_statement/problem.pdf",
)
_LANGUAGES = (
    "english italian afrikaans arabic armenian azerbaijani belarusian bengali bosnian bulgarian "
    "catalan chinese croatian czech danish dutch estonian filipino finnish french georgian german "
    "greek hebrew hindi hungarian icelandic indonesian irish japanese kazakh korean kyrgyz latvian "
    "lithuanian luxembourgish macedonian malay mongolian norwegian persian polish portuguese "
    "romanian russian serbian sinhala slovak slovene spanish swedish tajik tamil thai turkish "
    "turkmen ukrainian urdu uzbek vietnamese other"
)
"""CMS names a translation after its language. Any other PDF beside those may be an editorial."""
_MAX_BYTES = 64 * MIB


def read_pdfs(problem: Problem) -> dict[str, bytes]:
    """Returns the main statement and then its translations, by their files' names."""
    root = Path(problem.path)

    def is_inside(path: Path) -> bool:
        return path.is_file() and path.resolve().is_relative_to(root.resolve())

    paths = [root / name for name in _MAIN_PATHS if is_inside(root / name)][:1]
    if folder := find(root, "statement", "testo"):
        paths += filter(is_inside, (folder / f"{name}.pdf" for name in _LANGUAGES.split()))
    return {path.name: read_bytes(path, _MAX_BYTES) for path in paths}
