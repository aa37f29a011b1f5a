"""Which tests contestants may see. A doubtful name counts as secret."""

import re
from pathlib import PurePosixPath

_FOLDERS = ("sample", "samples")
_SECRET_FOLDERS = ("secret", "hidden", "private")
_NAME = re.compile(r"(sample|example)s?([-_ ./]?[0-9]+)?", re.IGNORECASE)


def is_sample(name: str) -> bool:
    """`name` is the test's path from its problem's folder, without the extension."""
    if "/" not in name:
        return bool(_NAME.fullmatch(name))
    path = PurePosixPath(name)
    folders = {part.lower() for part in path.parts[:-1]}
    if folders.intersection(_SECRET_FOLDERS):
        return False
    if ".." not in folders and folders.intersection(_FOLDERS):
        return True
    return bool(_NAME.fullmatch(path.name) or _NAME.fullmatch(name))
