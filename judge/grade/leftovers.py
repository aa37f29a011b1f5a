"""Says why a file is not graded, and whether it may hold work that someone should look at."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping
from pathlib import Path

from judge.grade.gathering import Item
from judge.languages.outputs import is_output
from judge.languages.table import extension
from judge.model import JudgedSolution, Verdict
from judge.model.classes import LeftOut, Likeness

_ARCHIVES = (".rar", ".7z", ".gz", ".bz2", ".xz")
_DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".jpg", ".png")
MAY_BE_WORK = (*_ARCHIVES, *_DOCUMENTS)
BUILD_PRODUCT = "a build product or a project file"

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


def explain_unknown_type(item: Item) -> str:
    name = item.parts[-1]
    if extension(name) in _ARCHIVES:
        return "only zip and tar archives are opened"
    if is_output(name) and len(item.parts) == 1:
        return "not a source, and outputs count only in a contestant's folder or zip"
    return BUILD_PRODUCT if is_build_product(item) else "not a source in a known language"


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


def find_misplaced(others: Iterable[JudgedSolution], unnamed: Container[str]) -> Iterator[LeftOut]:
    """Yields the spare attempts that may be for another problem, as avg.py in primes.zip."""
    for judged in others:
        solution, tests = judged.solution, judged.judgement.tests
        if solution.path in unnamed and not any(test.verdict == Verdict.AC for test in tests):
            reason = f"taken for {judged.problem.id} by its folder's name, and it passes no test"
            # Like a document, it matters only to the problems that have no attempt.
            yield LeftOut(solution.path, reason, solution.contestant, likeness="document")


def find_doubts(
    left_out: Iterable[LeftOut], counted: Mapping[str, JudgedSolution], problems: list[str]
) -> Iterator[tuple[str, LeftOut]]:
    """Yields each problem whose mark one of a person's ungraded files might change, with the file.

    A program might beat any mark but a full one. A document matters only where there is no
    attempt, and anything else only if it names that problem, or is all that was sent.
    """
    for item in left_out:
        if not item.likeness or (item.likeness == "extra" and counted and not item.problem):
            continue
        for id in [item.problem] if item.problem else problems:
            judged = counted.get(id)
            can_improve = judged and judged.score != judged.problem.full_score
            if not judged or (item.likeness == "program" and can_improve):
                yield id, item
