"""The statement in each language, with the files that it shows and no others."""

import re
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from judge.errors import UsageError
from judge.export.files import claim_name, sanitize_name
from judge.export.subtasks import add_subtasks, escape_text
from judge.export.trimming import trim_latex, trim_markdown
from judge.files.reading import MAX_TEST_BYTES, read_bytes
from judge.model import Problem, Statement
from judge.problems.package import Package
from judge.statements.reading.files import find_inside, read_text
from judge.statements.reading.finding import list_own_translations, read_statement

_TITLE = re.compile(r"(?i)\A\s*# +(?!(?:description|statement|problem|task|input)\s*\n)(.*)\n*")
_MARKDOWN_PICTURES = (
    r"(?P<before>!\[(?:[^][]|\[[^][]*\])*\]\(\s*)(?P<name><[^>\n]+>|[^\s)]+)",
    r"""(?i)(?P<before><img\b[^>]*?\bsrc\s*=\s*["']?)(?P<name>(?<=["'])[^"']+|[^\s"'>]+)""",
    r"(?im)(?P<before>^ {0,3}\[[^]^\n]+\]:\s*)(?P<name>\S+\.(?:png|jpe?g|gif|webp|svg|pdf))\b",
)
_LATEX_PICTURE = (
    r"(?P<before>\\(?:includegraphics\*?(?:\[[^]]*\])?|illustration\{[^{}]*\})\s*\{)"
    r"(?P<name>[^{}]+)"
)
_LATEX_INPUT = (
    r"(?P<before>\\(?P<command>input|include|verbatiminput|VerbatimInput|lstinputlisting)"
    r"(?:\[[^]]*\])?\s*\{)(?P<name>[^{}]+)"
)
_PICTURE_ENDINGS = (".pdf", ".png", ".jpg", ".jpeg", ".svg", ".gif", ".webp")
_SHOWN_THERE = {"markdown": (".png", ".jpg", ".jpeg"), "latex": (".png", ".jpg", ".jpeg", ".pdf")}


class StatementFiles:
    def __init__(self, problem: Problem, package: Package, notes: list[str]) -> None:
        self.files: dict[str, bytes] = {}
        """They are under their names in the package's folder of statements."""
        self.names: dict[str, str] = {}
        """The problem's name in each language."""
        self._problem = problem
        self._package = package
        self._notes = notes
        self._copies: dict[Path, str] = {}
        self._taken: set[str] = set()
        for code in sorted(list_own_translations(package)):
            self._add(read_statement(problem, package.programs, code))
        if not self.files:
            notes.append("there is no statement.md, and the format wants a statement")

    def _add(self, statement: Statement) -> None:
        language, _, region = statement.language.replace("_", "-").partition("-")
        code = f"{language}-{region.upper()}" if len(region) == 2 else language
        if code in self.names:
            self._notes.append(f"{statement.path} is left out: another is in {code}")
            return
        self.names[code] = self._problem.name
        if statement.markup == "latex":
            text, ending = self._convert_latex(statement.text), "tex"
            if "\\problemname" not in text:
                text = f"\\problemname{{{escape_text(self._problem.name, is_latex=True)}}}\n{text}"
        else:
            text, ending = self._convert_markdown(statement.text), "md"
            if title := _TITLE.match(text):
                text = text[title.end() :]
                is_translation = Path(statement.path).name.count(".") > 1
                if title[1].strip() and (is_translation or self._problem.name == self._problem.id):
                    self.names[code] = title[1].strip()
        text = add_subtasks(text, statement, self._problem)
        self.files[f"problem.{code}.{ending}"] = text.encode()

    def _convert_markdown(self, text: str) -> str:
        text = trim_markdown(text)
        for pattern in _MARKDOWN_PICTURES:
            text = re.sub(pattern, lambda found: self._copy_picture(found, "markdown"), text)
        return text

    def _convert_latex(self, text: str) -> str:
        text = trim_latex(text)
        text = re.sub(_LATEX_PICTURE, lambda found: self._copy_picture(found, "latex"), text)
        return re.sub(_LATEX_INPUT, self._copy_input, text)

    def _copy_picture(self, found: re.Match[str], markup: str) -> str:
        """Returns the reference with the copy's name."""
        name = unquote(found["name"].strip("<>"))
        if name.startswith("data:") or not (path := self._find_file(name, _PICTURE_ENDINGS)):
            return found[0]
        if path.suffix.lower() not in _PICTURE_ENDINGS:
            self._notes.append(f"the statement's {name} is left out: it is no picture")
            return found[0]
        if path.suffix.lower() not in _SHOWN_THERE[markup]:
            self._notes.append(f"problemtools cannot show {name}: save it as PNG")
        self.files[self._name_copy(path)] = read_bytes(path, MAX_TEST_BYTES)
        return found["before"] + self._name_copy(path)

    def _copy_input(self, found: re.Match[str]) -> str:
        if not (path := self._find_file(found["name"], (".tex",))):
            return found[0]
        if path not in self._copies:
            name, text = self._name_copy(path), read_text(self._package, path)
            is_latex = found["command"] in ("input", "include")
            self.files[name] = (self._convert_latex(text) if is_latex else text).encode()
        return found["before"] + self._copies[path]

    def _find_file(self, name: str, endings: tuple[str, ...]) -> Path | None:
        try:
            return find_inside(self._package.root, name, endings)
        except UsageError:
            self._notes.append(f"the statement's {name[:100]} is not in the problem's folder")
            return None

    def _name_copy(self, path: Path) -> str:
        if path not in self._copies:
            plain = PurePosixPath(sanitize_name(path.name))
            stem = plain.stem.replace(".", "_")  # so that it is never taken for a statement
            self._copies[path] = claim_name(stem, plain.suffix.lower(), self._taken)
        return self._copies[path]
