"""Chooses among a problem's statements by language, and reads that one."""

import re
from pathlib import Path

from msgspec.structs import replace

from judge.errors import Place, UsageError
from judge.files.reading import read_bytes
from judge.languages.programs import Programs
from judge.model import Problem, Statement
from judge.problems.package import Package
from judge.statements.reading import icpc, polygon
from judge.statements.reading.files import MAX_STATEMENT_BYTES, markup_of, read_text
from judge.text import find_encoding

_OWN_FILE = re.compile(r"statement(?:\.([a-z]{2,3}(?:[-_]\w+)?))?\.(?:md|tex)")
_SCRIPTS = {"ja": "[\u3040-\u30ff]", "zh": "[\u4e00-\u9fff]", "ru": "[\u0400-\u04ff]"}
_SCRIPT_SHARE = 0.15


def has_statement(problem: Problem, programs: Programs) -> bool:
    package = Package(Path(problem.path), programs)
    finders = (list_own_translations, icpc.list_translations, polygon.list_translations)
    return any(find_translations(package) for find_translations in finders)


def read_statement(problem: Problem, programs: Programs, language: str = "") -> Statement:
    """Without that language, or with none asked for, reads the problem's main statement."""
    package = Package(Path(problem.path), programs)
    language = language.lower()
    if translations := list_own_translations(package):
        code, path = _choose(translations, language)
        statement = Statement(str(path), markup_of(path), read_text(package, path), code)
    elif translations := icpc.list_translations(package):
        code, path = _choose(translations, language)
        statement = icpc.read_statement(package, problem, path, code)
    elif translations := polygon.list_translations(package):
        code, path = _choose(translations, language)
        statement = polygon.read_statement(package, path, code)
    else:
        raise UsageError(
            f"{problem.id} has no statement in Markdown or LaTeX",
            Place(problem.path),
            "write statement.md in the problem's folder",
        )
    code = code or _guess_language(statement.text)
    warnings = []
    if language and _base_of(language) != _base_of(code):
        warnings.append(f"there is no translation into {language}, so this statement is used")
    encoding, is_assumed = find_encoding(read_bytes(path, MAX_STATEMENT_BYTES))
    if is_assumed and not programs.encoding:
        warnings.append(f"it is not UTF-8, and was read as {encoding}; --encoding names another")
    return replace(statement, language=code, warnings=tuple(warnings))


def list_own_translations(package: Package) -> dict[str, Path]:
    translations: dict[str, Path] = {}
    for path in package.list_folder(package.root):
        if found := _OWN_FILE.fullmatch(path.name.lower()):
            translations.setdefault(found[1] or "", path)
    return translations


def _choose(translations: dict[str, Path], language: str) -> tuple[str, Path]:
    related = [code for code in translations if _base_of(code) == _base_of(language)]
    preferred = (language, *related, "", "en", *translations)
    code = next(code for code in preferred if code in translations)
    return code, translations[code]


def _base_of(code: str) -> str:
    """Returns `pt` for `pt-br`."""
    return re.split("[-_]", code)[0]


def _guess_language(text: str) -> str:
    """Only the script is looked at, so any text in Latin letters counts as English."""
    letters = sum(character.isalpha() for character in text)
    for code, script in _SCRIPTS.items():
        if len(re.findall(script, text)) > letters * _SCRIPT_SHARE:
            return code
    return "en"
