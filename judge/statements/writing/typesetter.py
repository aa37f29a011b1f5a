"""Runs typst on the current folder. This is a program of its own, so that it can be stopped.

`typesetter.py picture` turns picture.pdf into out.svg. `typesetter.py booklet` writes out.pdf, and
prints which pieces of data.json failed, and which of its characters no font has.
"""

import json
import resource
import sys
from pathlib import Path

import typst

_MAX_MEMORY_BYTES = 2 << 30
_PICTURE = b'#set page(width: auto, height: auto, margin: 0pt, fill: none)\n#image("picture.pdf")'


def main() -> None:
    _, hard_limit = resource.getrlimit(resource.RLIMIT_DATA)
    if hard_limit == resource.RLIM_INFINITY:
        resource.setrlimit(resource.RLIMIT_DATA, (_MAX_MEMORY_BYTES, hard_limit))
    try:
        if sys.argv[1] == "picture":
            svg = typst.Compiler(root=Path.cwd()).compile(_PICTURE, format="svg")
            assert isinstance(svg, bytes)
            Path("out.svg").write_bytes(svg)
        else:
            print(json.dumps(_typeset_booklet(typst.Fonts())))
    except typst.TypstError as error:
        sys.exit(error.message)


def _typeset_booklet(fonts: typst.Fonts) -> dict[str, object]:
    data_file, booklet = Path("data.json"), Path("booklet.typ").read_bytes()
    data, failed = json.loads(data_file.read_bytes()), []
    compiler = typst.Compiler(root=Path.cwd(), font_paths=fonts)
    try:
        pdf = compiler.compile(booklet, format="pdf")
    except typst.TypstError:
        # Typst cannot catch an error, so each formula and picture is tried alone.
        for index, piece in enumerate(data["pieces"]):
            if not _compiles(compiler, piece["code"]):
                piece["code"] = ""
                failed.append(index)
        data_file.write_text(json.dumps(data))
        pdf = typst.Compiler(root=Path.cwd(), font_paths=fonts).compile(booklet, format="pdf")
    assert isinstance(pdf, bytes)
    Path("out.pdf").write_bytes(pdf)
    return {"failed": failed, "undrawn": _find_undrawn(compiler, data["characters"])}


def _find_undrawn(compiler: typst.Compiler, characters: str) -> str:
    """Typst draws a box where it has no glyph, in silence. Only PDF/A makes that an error."""
    escapes = " ".join(f"\\u{{{ord(character):x}}}" for character in characters)
    if _compiles(compiler, escapes, "a-2b"):
        return ""
    if len(characters) <= 1:
        return characters
    middle = len(characters) // 2
    halves = (characters[:middle], characters[middle:])
    return "".join(_find_undrawn(compiler, half) for half in halves)


def _compiles(compiler: typst.Compiler, code: str, standard: "typst.PDFStandard" = "1.7") -> bool:
    try:
        compiler.compile(code.encode(), format="pdf", pdf_standards=[standard], timestamp=0)
    except typst.TypstError:
        return False
    return True


if __name__ == "__main__":
    main()
