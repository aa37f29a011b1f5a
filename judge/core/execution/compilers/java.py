"""Java ties classes to file names. Contestants do not."""

import re
import struct
from collections.abc import Mapping
from pathlib import PurePosixPath

from judge.languages.lexer import TokenKind, tokenize

_TYPE_KEYWORDS = {"class", "interface", "enum", "record"}
_MAX_NAME_BYTES = 250

_UTF8, _LONG, _DOUBLE = 1, 5, 6
_CONSTANT_BYTES = {3: 4, 4: 4, 5: 8, 6: 8, 7: 2, 8: 2, 15: 3, 16: 2, 19: 2, 20: 2}
_PUBLIC, _STATIC = 0x1, 0x8
_MAIN_TYPES = (b"([Ljava/lang/String;)V", b"()V")


def file_name(name: str, source: str) -> str:
    """Returns the name that javac wants for the file: that of its public class, if any."""
    depth = 0
    is_public = is_name = False
    for token in tokenize(source, "java"):
        if token.text in ("{", "("):
            if token.text == "{" and depth == 0:
                is_public = False
            depth += 1
        elif token.text in ("}", ")"):
            depth -= 1
        elif token.kind is TokenKind.WORD and depth == 0:
            if is_name and len(token.text.encode(errors="replace")) > _MAX_NAME_BYTES:
                break  # no file can be called so, and javac will say that it should
            if is_name:
                return str(PurePosixPath(name).with_name(f"{token.text}.java"))
            is_public |= token.text == "public"
            is_name = is_public and token.text in _TYPE_KEYWORDS
    return name


def main_classes(class_files: Mapping[str, bytes], file_stem: str) -> list[str]:
    """Returns the classes that have a main method, the likeliest to be meant first."""
    # A download may be called `lee_101_Solution` or `Solution (1)`.
    words = re.findall(r"[^\W_]+", file_stem.casefold())
    candidates = []
    for path, content in class_files.items():
        name = path.removesuffix(".class").replace("/", ".")
        is_public, main_flags = _read_class(content)
        if main_flags is not None:
            simple_name = name.rpartition(".")[2]
            merits = (
                main_flags & _STATIC,
                simple_name == file_stem,
                is_public,
                simple_name.casefold() == file_stem.casefold(),
                simple_name.casefold() in words,
                simple_name == "Main",
                "$" not in name,
            )
            candidates.append(([not merit for merit in merits], name))
    return [name for _, name in sorted(candidates)]


def _read_class(content: bytes) -> tuple[bool, int | None]:
    """Returns whether it is public, and its main method's flags. See the JVM spec, chapter 4."""
    position = 8

    def take(layout: str) -> tuple[int, ...]:
        nonlocal position
        values = struct.unpack_from(f">{layout}", content, position)
        position += struct.calcsize(f">{layout}")
        return values

    texts, index, (constants,) = {}, 1, take("H")
    while index < constants:
        (tag,) = take("B")
        size = take("H")[0] if tag == _UTF8 else _CONSTANT_BYTES.get(tag, 4)
        texts[index] = content[position : position + size]
        position += size
        index += 2 if tag in (_LONG, _DOUBLE) else 1
    class_flags, _, _, interfaces = take("HHHH")
    position += 2 * interfaces
    main_flags = None
    for _fields_then_methods in range(2):
        for _ in range(take("H")[0]):
            flags, name, descriptor, attributes = take("HHHH")
            if texts[name] == b"main" and texts[descriptor] in _MAIN_TYPES:
                main_flags = flags | (main_flags or 0)
            for _ in range(attributes):
                size = take("HI")[1]
                position += size
    return bool(class_flags & _PUBLIC), main_flags
