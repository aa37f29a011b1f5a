"""Reads from a source's text whether it starts a program, and which other files it uses."""

import re
from collections import defaultdict
from collections.abc import Mapping
from pathlib import PurePath
from typing import NamedTuple

from judge.languages.lexer import strip_comments_and_strings
from judge.model import Language

_MAIN = re.compile(r"\bmain\s*\(")
_CSHARP_MAIN = re.compile(r"\bMain\s*\(")
_CONDITIONAL_BLOCK = re.compile(
    r"(?ms)^[ \t]*#[ \t]*if(?:def|[ \t]+(?:0|defined))\b.*?(?:^[ \t]*#[ \t]*(?:el|endif)|\Z)"
)
_IMPORT = re.compile(
    r"(?m)^[ \t]*(?:from [\w.]+ import .*|import .*|#[ \t]*include.*|(?:pub )?mod \w+;"
    r"|(?i:uses)\s[^;]*)|\b(?:require\(|from )['\"]\.[^'\"]*"
)
_TEST_FRAMEWORK = re.compile(
    r"\bimport\s+(?:static\s+)?(?:org\.junit|junit|org\.testng|kotlin\.test)\."
    r"|\busing\s+(?:NUnit|Xunit|Microsoft\.VisualStudio\.TestTools)\b"
    r"|<gtest/|\*testing\.[TB]\b"
)
_DEFINITION = re.compile(r"(?m)^\w[^\n(;]{0,200}?\b(\w+)\s*\([^;{]{0,500}\)[^;{]{0,100}\{")
_TYPE_DECLARATION = re.compile(r"\b(?:class|struct|interface|enum|record|object)\s+(\w+)")
_EXTENSION_METHOD = re.compile(r"\b(\w+)(?:<[\w, ]+>)?\(this\s+\w")
_TYPE_NAME = re.compile(r"[A-Z]\w+")
"""A name like `A` or `sum` is more often a variable's."""
_CALL = re.compile(r"\b(\w+)(?:<[^;(){}\n]{0,100}>)?\s*[.(]")
_WORD = re.compile(r"\w+")

Words = frozenset[str]


class Scan(NamedTuple):
    module_names: Words
    """These are the names by which another file can import this one."""
    imports: Words
    exports: Words = frozenset()
    """These are the names by which another file can use this one without an import."""
    functions: Words = frozenset()
    types: Words = frozenset()
    mentions: Words = frozenset()
    """These are the words of its code that it does not define itself."""
    calls: Words = frozenset()
    """These are the mentions that come before a bracket or a dot."""
    has_main: bool = False
    can_be_part: bool = True
    """This is false if its main function would clash with a program's own."""
    is_unit_test: bool = False

    def asks_for(self, other: "Scan") -> bool:
        # A file with a main function may be another attempt, so a mere mention is not enough.
        used = self.calls if other.has_main else self.mentions
        return bool(self.imports & other.module_names or used & other.exports)


def links_all(language: Language | None) -> bool:
    """Tells whether a program's files are compiled together, rather than imported."""
    return bool(language and "{sources}" in language.compile)


def scan_source(name: PurePath, text: str, language: Language | None) -> Scan:
    """A header has no language."""
    folders = name.parent.parts[-1:] if name.suffix == ".py" else ()
    module_names = frozenset(part.partition(".")[0].lower() for part in (*folders, name.name))
    import_lines = " ".join(line.partition(" #")[0] for line in _IMPORT.findall(text))
    imports = frozenset(_WORD.findall(import_lines.lower()))
    if not language or not links_all(language):
        return Scan(module_names, imports)

    code = strip_comments_and_strings(text, language.base_id)
    functions = frozenset(_DEFINITION.findall(code))
    types = frozenset(_TYPE_DECLARATION.findall(code))
    exports: Words = frozenset()
    has_main = bool(_MAIN.search(code))
    if language.base_id == "csharp":
        # The top-level statements of Program.cs stand for a main function.
        has_main = bool(_CSHARP_MAIN.search(code)) or name.name == "Program.cs"
        can_be_part = not has_main
        exports = types.union(_EXTENSION_METHOD.findall(code))
    elif language.jvm:
        can_be_part = True
        exports = types & {name.stem}
        if has_main:  # `import java.util.*` does not ask for a Util.java
            module_names = frozenset()
    else:
        can_be_part = not _MAIN.search(_CONDITIONAL_BLOCK.sub("", code))
    return Scan(
        module_names,
        imports,
        frozenset(filter(_TYPE_NAME.fullmatch, exports)),
        functions,
        types,
        mentions=frozenset(_WORD.findall(code)) - functions - types,
        calls=frozenset(_CALL.findall(code)) - functions - types,
        has_main=has_main,
        can_be_part=can_be_part,
        is_unit_test=not has_main and bool(_TEST_FRAMEWORK.search(code)),
    )


def find_helpers(scans: Mapping[PurePath, Scan]) -> set[PurePath]:
    """Returns the unit tests, and the files that one in their folder or above it uses."""
    by_folder: dict[PurePath, list[Scan]] = defaultdict(list)
    for path, scan in scans.items():
        by_folder[path.parent].append(scan)
    users = {folder: _merge_uses(own) for folder, own in by_folder.items()}

    def is_used(scan: Scan, user: Scan) -> bool:
        if scan.can_be_part and user.asks_for(scan):
            return True
        return not scan.has_main and bool(user.calls & scan.functions or user.mentions & scan.types)

    return {
        path
        for path, scan in scans.items()
        if scan.is_unit_test
        or any(is_used(scan, users[folder]) for folder in path.parents if folder in users)
    }


def _merge_uses(scans: list[Scan]) -> Scan:
    """Returns a scan that asks for all that any of these does."""
    return Scan(
        module_names=frozenset(),
        imports=frozenset(name for scan in scans for name in scan.imports),
        mentions=frozenset(name for scan in scans for name in scan.mentions),
        calls=frozenset(name for scan in scans for name in scan.calls),
    )
