"""Has typst work in a temporary folder, which holds all that it can read, within a time limit."""

import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

import msgspec

from judge.errors import Place, UsageError
from judge.statements.processes import run_converter

MAX_SECONDS = 60


class TypesettingReport(msgspec.Struct):
    failed: list[int]
    """The indexes of the formulas and pictures that typst refused."""
    undrawn: str
    """The characters that no font has."""


def typeset_booklet(
    files: Mapping[str, bytes], place: Place | None
) -> tuple[bytes, TypesettingReport]:
    pdf, printed = _run_typesetter("booklet", files, "out.pdf", place)
    return pdf, msgspec.json.decode(printed, type=TypesettingReport)


def convert_pdf_to_svg(pdf: bytes, place: Place) -> bytes:
    """Returns nothing if the picture cannot be read."""
    try:
        return _run_typesetter("picture", {"picture.pdf": pdf}, "out.svg", place)[0]
    except UsageError:
        return b""


def _run_typesetter(
    job: str, files: Mapping[str, bytes], output: str, place: Place | None
) -> tuple[bytes, bytes]:
    """Returns the file that it wrote, and what it printed."""
    # With -P, the modules beside the program do not hide the standard library's.
    command = [sys.executable, "-P", str(Path(__file__).with_name("typesetter.py")), job]
    with tempfile.TemporaryDirectory(prefix="judge-") as folder:
        for name, content in files.items():
            Path(folder, name).write_bytes(content)
        try:
            done = run_converter(command, folder, MAX_SECONDS)
        except TimeoutError:
            message = f"typesetting takes longer than the limit of {MAX_SECONDS} s"
            raise UsageError(message, place) from None
        if done.returncode:
            detail = done.stderr.decode(errors="replace")[-1000:]
            raise UsageError("cannot typeset the PDF", place, "try an .html page", detail)
        return Path(folder, output).read_bytes(), done.stdout
