"""Which tests contestants may see. A doubtful name counts as secret."""

import re

_FOLDERS = ("sample", "samples")
_SECRET_FOLDERS = ("secret", "hidden", "private")
_NAME = re.compile(r"(sample|example)s?([-_ ./]?[0-9]+)?", re.IGNORECASE)


def is_sample(name: str) -> bool:
    """`name` is the test's path from its problem's folder, without the extension."""
    *parents, file = [part for part in name.split("/") if part not in ("", ".")] or [""]
    folders = {part.lower() for part in parents}
    if folders.intersection(_SECRET_FOLDERS):
        return False
    if ".." not in folders and folders.intersection(_FOLDERS):
        return True
    return bool(_NAME.fullmatch(file) or _NAME.fullmatch(name))
