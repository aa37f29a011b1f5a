"""Says why a file is not graded, and whether it may hold work that someone should look at."""

import re
from pathlib import Path

from judge.errors import UsageError
from judge.grade.gradebook import Likeness
from judge.grade.unpacking.gathering import Item
from judge.languages.outputs import is_output
from judge.languages.table import extension

_ARCHIVES = (".rar", ".7z", ".gz", ".bz2", ".xz")
_DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".jpg", ".png")
MAY_BE_WORK = (*_ARCHIVES, *_DOCUMENTS)

_BUILT = re.compile(
    r"a\.out|.*\.(exe|class|jar|o|obj|a|lib|so|dll|dylib|pdb|ilk|idb|pyc|ppu|gch|pch|d|tlog|log"
    r"|lastbuildstate|recipe|cache|sln|suo|user|csproj|vcxproj|filters|iml|cbp|depend|layout|dev"
    r"|lpi|lps|pbxproj|plist|xcworkspacedata|deps\.json|runtimeconfig\.json|assets\.json|props"
    r"|targets|editorconfig|dgspec\.json)"
)
_PROJECT_FILES = re.compile(
    r"(readme|license|makefile|cmakelists|requirements|metadata|in(put)?[0-9]*|out(put)?[0-9]*)"
    r"(\.\w+)?|.*\.(in|out|ans|csv|json|xml|ya?ml|toml|ini|cfg|lock|gradle|properties)"
)
_NOT_CODE = (*_DOCUMENTS, ".jpeg", ".gif", ".heic", ".md", ".pptx", ".xlsx", ".pages", ".tex")
_EXECUTABLE_MARKS = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
_DOCUMENT_MARKS = (b"PK\x03\x04", b"%PDF-", b"\xd0\xcf\x11\xe0", b"{\\rtf")
_CODE = re.compile(rb"\b(input|print|scanf|main) ?\(|#include")


class Litter(UsageError):
    """A program has left the file there, so the report only counts it."""


def refuse_unknown_type(item: Item) -> UsageError:
    name = item.parts[-1]
    if item.fault:
        return UsageError(item.fault)
    if extension(name) in _ARCHIVES:
        return UsageError("only zip and tar archives are opened")
    if is_output(name) and len(item.parts) == 1:
        return UsageError("not a source, and outputs count only in a contestant's folder or zip")
    if is_build_product(item):
        return Litter("a build product or a project file")
    return UsageError("not a source in a known language")


def is_build_product(item: Item) -> bool:
    name = item.parts[-1].lower()
    if "." in name or not item.path:
        return bool(_BUILT.fullmatch(name))
    return _read_start(item.path).startswith(_EXECUTABLE_MARKS)


def is_document(path: Path) -> bool:
    return _read_start(path).startswith(_DOCUMENT_MARKS)


def _read_start(path: Path) -> bytes:
    with open(path, "rb") as file:
        return file.read(4096)


def guess_likeness(item: Item) -> Likeness:
    """Tells what a file is that could not be read as a source."""
    name = item.parts[-1].lower()
    if item.is_folder or is_build_product(item) or _PROJECT_FILES.fullmatch(name):
        return "extra"
    if name.endswith(".txt") and item.path and _CODE.search(_read_start(item.path)):
        return "program"
    return "document" if name.endswith((*_NOT_CODE, ".txt", ".html")) else "program"
