"""Tells which of Hydro's languages each of ours stands for, and what rate it gets there."""

from collections.abc import Sequence

from judge.files.yamltree import Fields

_FAMILIES = {
    "c": "c",
    "cc": "cpp",
    "py": "python",
    "java": "java",
    "kt": "kotlin",
    "pas": "pascal",
    "rs": "rust",
    "go": "go",
    "js": "javascript",
    "cs": "csharp",
}
_KEYS = {
    **{id: (key,) for key, id in _FAMILIES.items()},
    "cpp": ("cc.cc20o2", "cc.cc20", "cc"),
    "cpp17": ("cc.cc17o2", "cc.cc17"),
    "cpp20": ("cc.cc20o2", "cc.cc20"),
    "cpp23": ("cc.cc23o2", "cc.cc23"),
    "python": ("py.py3", "py3"),
    "python2": ("py.py2",),
    "pypy": ("py.pypy3",),
    "kotlin": ("kt.jvm", "kt"),
}
"""For each of our languages, the keys that a contestant could send it under, the likest first."""
_CPP_STANDARDS = ("cpp17", "cpp20", "cpp23")


def translate_languages(keys: Sequence[str]) -> tuple[str, ...]:
    families = (key.partition(".")[0] for key in keys)
    return tuple(dict.fromkeys(_FAMILIES.get(family, family) for family in families))


def read_rates(rates: Fields, allowed: Sequence[str]) -> dict[str, float]:
    """Hydro looks a rate up by the exact key. `allowed` has the keys under `langs`."""
    found = {}
    for id in _KEYS:
        if named := [key for key in _list_keys(id, allowed) if key in rates]:
            found[id] = rates.read_number(named[0], 1) or 1
    for id in _CPP_STANDARDS:  # one that is not listed gets the limit of cpp
        rate = found.pop(id, 1)
        if rate != found.get("cpp", 1):
            found[id] = rate
    return found


def list_unused_keys(rates: Fields, allowed: Sequence[str]) -> list[str]:
    used = {key for id in _KEYS for key in _list_keys(id, allowed)}
    return [key for key in rates if key not in used]


def _list_keys(id: str, allowed: Sequence[str]) -> Sequence[str]:
    """Where a problem allows only other versions of a language, ours stands for those."""
    same = [key for key in _KEYS[id] if key in allowed]
    others = [key for key in allowed if _FAMILIES.get(key.partition(".")[0]) == id]
    return same or others or _KEYS[id]
