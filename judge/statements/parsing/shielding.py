"""Carries characters through pandoc unread, as stand-ins from a private plane of Unicode."""

import re
from collections.abc import Callable, Mapping
from typing import Any

_FIRST = 0x10FF00
_STAND_IN = re.compile(f"[{chr(_FIRST)}-{chr(_FIRST + 127)}]")


def shield(character: str) -> str:
    return chr(_FIRST + ord(character)) if character.isascii() else character


def unshield(tree: Any, spellings: Mapping[str, Callable[[str], str]], kind: str = "") -> Any:
    """Returns the tree with its characters back. `spellings` has the nodes that escape them."""
    if isinstance(tree, str):
        spell = spellings.get(kind, str)
        return _STAND_IN.sub(lambda found: spell(chr(ord(found[0]) - _FIRST)), tree)
    if isinstance(tree, list):
        return [unshield(item, spellings, kind) for item in tree]
    if isinstance(tree, dict) and "c" in tree:
        return {**tree, "c": unshield(tree["c"], spellings, tree["t"])}
    return tree
