"""Runs typst on the current folder. This is a program of its own, so that it can be stopped.

`typesetter.py picture` prints picture.pdf as an SVG. `typesetter.py booklet` prints the PDF, and
logs for each chapter of data.json the pieces that failed, and some characters that no font has.
"""

import json
import resource
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import typst

_MAX_MEMORY_BYTES = 2 << 30
_MAX_UNDRAWN = 8
_PICTURE = b'#set page(width: auto, height: auto, margin: 0pt, fill: none)\n#image("picture.pdf")'


def main() -> None:
    _, hard_limit = resource.getrlimit(resource.RLIMIT_DATA)
    if hard_limit == resource.RLIM_INFINITY:
        resource.setrlimit(resource.RLIMIT_DATA, (_MAX_MEMORY_BYTES, hard_limit))
    try:
        if sys.argv[1] == "picture":
            document = typst.Compiler(root=Path.cwd()).compile(_PICTURE, format="svg")
        else:
            document = _typeset_booklet(typst.Fonts())
    except typst.TypstError as error:
        sys.exit(error.message)
    assert isinstance(document, bytes)
    sys.stdout.buffer.write(document)


def _typeset_booklet(fonts: typst.Fonts) -> Any:
    data_file, booklet = Path("data.json"), Path("booklet.typ").read_bytes()
    data = json.loads(data_file.read_bytes())
    compiler = typst.Compiler(root=Path.cwd(), font_paths=fonts)
    log: list[dict[str, Any]] = []
    for chapter in data["chapters"]:
        undrawn = islice(_find_undrawn(compiler, chapter["characters"]), _MAX_UNDRAWN)
        log.append({"failed": [], "undrawn": list(undrawn)})
    try:
        pdf = compiler.compile(booklet, format="pdf")
    except typst.TypstError:
        # Typst cannot catch an error, so each formula and picture is tried alone.
        for chapter, entry in zip(data["chapters"], log, strict=True):
            for piece in chapter["pieces"]:
                if not _compiles(compiler, piece["code"]):
                    piece["code"] = ""
                    entry["failed"].append(piece)
        data_file.write_text(json.dumps(data))
        pdf = typst.Compiler(root=Path.cwd(), font_paths=fonts).compile(booklet, format="pdf")
    Path("log.json").write_text(json.dumps(log))
    return pdf


def _find_undrawn(compiler: typst.Compiler, characters: list[str]) -> Iterator[str]:
    """Typst draws a box where it has no glyph, in silence. Only PDF/A makes that an error."""
    escapes = " ".join(f"\\u{{{ord(character):x}}}" for character in characters)
    if _compiles(compiler, escapes, "a-2b"):
        return
    if middle := len(characters) // 2:
        yield from _find_undrawn(compiler, characters[:middle])
        yield from _find_undrawn(compiler, characters[middle:])
    else:
        yield from characters


def _compiles(compiler: typst.Compiler, code: str, standard: "typst.PDFStandard" = "1.7") -> bool:
    try:
        compiler.compile(code.encode(), format="pdf", pdf_standards=[standard], timestamp=0)
    except typst.TypstError:
        return False
    return True


if __name__ == "__main__":
    main()
