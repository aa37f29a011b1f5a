"""The statement in each language, with the files that it shows and no others."""

import re
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from judge.errors import UsageError
from judge.export.draft import ExportDraft
from judge.export.names import claim_name, sanitize_name
from judge.export.subtasks import add_subtasks, escape_text
from judge.export.trimming import trim_latex, trim_markdown
from judge.files.reading import MAX_TEST_BYTES, read_bytes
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


def add_statements(draft: ExportDraft) -> dict[str, str]:
    """Returns the problem's name in the language of each."""
    problem, converter, names = draft.problem, _Converter(draft), {}
    for written_code in sorted(list_own_translations(draft.folder)):
        statement = read_statement(problem, draft.folder.programs, written_code)
        language, _, region = statement.language.replace("_", "-").partition("-")
        code = f"{language}-{region.upper()}" if len(region) == 2 else language
        if code in names:
            draft.notes.append(f"{statement.path} is left out: another is in {code}")
            continue
        names[code] = problem.name
        if statement.markup == "latex":
            text, ending = converter.convert_latex(statement.text), "tex"
            if "\\problemname" not in text:
                text = f"\\problemname{{{escape_text(problem.name, is_latex=True)}}}\n{text}"
        else:
            text, ending = converter.convert_markdown(statement.text), "md"
            if title := _TITLE.match(text):
                text = text[title.end() :]
                if title[1].strip() and (written_code or problem.name == problem.id):
                    names[code] = title[1].strip()
        converter.add(f"problem.{code}.{ending}", add_subtasks(text, statement, problem).encode())
    if not names:
        draft.notes.append("there is no statement.md, and the format wants a statement")
    return names


class _Converter:
    """Copies the files that a text names into the package's folder of statements."""

    def __init__(self, draft: ExportDraft) -> None:
        self._draft = draft
        self._copies: dict[Path, str] = {}
        self._taken: set[str] = set()

    def add(self, name: str, content: bytes) -> None:
        folder = "problem_statement" if self._draft.target == "domjudge" else "statement"
        self._draft.files[f"{folder}/{name}"] = content

    def convert_markdown(self, text: str) -> str:
        text = trim_markdown(text)
        for pattern in _MARKDOWN_PICTURES:
            text = re.sub(pattern, lambda found: self._copy_picture(found, "markdown"), text)
        return text

    def convert_latex(self, text: str) -> str:
        text = trim_latex(text)
        text = re.sub(_LATEX_PICTURE, lambda found: self._copy_picture(found, "latex"), text)
        return re.sub(_LATEX_INPUT, self._copy_input, text)

    def _copy_picture(self, found: re.Match[str], markup: str) -> str:
        """Returns the reference with the copy's name."""
        name = unquote(found["name"].strip("<>"))
        if name.startswith("data:") or not (path := self._find_file(name, _PICTURE_ENDINGS)):
            return found[0]
        if path.suffix.lower() not in _PICTURE_ENDINGS:
            self._draft.notes.append(f"the statement's {name} is left out: it is no picture")
            return found[0]
        if path.suffix.lower() not in _SHOWN_THERE[markup]:
            self._draft.notes.append(f"problemtools cannot show {name}: save it as PNG")
        self.add(self._name_copy(path), read_bytes(path, MAX_TEST_BYTES))
        return found["before"] + self._name_copy(path)

    def _copy_input(self, found: re.Match[str]) -> str:
        if not (path := self._find_file(found["name"], (".tex",))):
            return found[0]
        if path not in self._copies:
            name, text = self._name_copy(path), read_text(self._draft.folder, path)
            is_latex = found["command"] in ("input", "include")
            self.add(name, (self.convert_latex(text) if is_latex else text).encode())
        return found["before"] + self._copies[path]

    def _find_file(self, name: str, endings: tuple[str, ...]) -> Path | None:
        try:
            return find_inside(self._draft.folder.root, name, endings)
        except UsageError:
            self._draft.notes.append(f"the statement's {name[:100]} is not in the problem's folder")
            return None

    def _name_copy(self, path: Path) -> str:
        if path not in self._copies:
            plain = PurePosixPath(sanitize_name(path.name))
            stem = plain.stem.replace(".", "_")  # so that it is never taken for a statement
            self._copies[path] = claim_name(stem, plain.suffix.lower(), self._taken)
        return self._copies[path]
