"""Names that every system which reads a package can take."""

import re


def sanitize_name(name: str) -> str:
    """A long name keeps its end, which has the extension."""
    return re.sub(r"[^A-Za-z0-9_.-]+|^[.-]", "_", name[-100:])


def claim_name(stem: str, suffix: str, taken: set[str]) -> str:
    """Returns a name that no other has in any letter case, since sanitizing makes names alike."""
    name, copy = stem + suffix, 1
    while name.casefold() in taken:
        copy += 1
        name = f"{stem}_{copy}{suffix}"
    taken.add(name.casefold())
    return name


def number_name(number: int, count: int, name: str) -> str:
    """The format runs tests and groups in the order of their names."""
    return f"{number:0{len(str(count))}}-{sanitize_name(name).replace('.', '_')}"
