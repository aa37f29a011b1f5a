r"""Tells whether \(...\) or \[...\] in Markdown is a formula, or a pair of escaped brackets."""

import re

_BODY = r"(?:(?!\n[ \t]*\n)[^\\`$]|\\[^][()])+"
BRACKETS = re.compile(rf"\\\\|\\\((?P<inline>{_BODY})\\\)|\\\[(?P<display>{_BODY})\\\]|\\[([]")
"""Matches a pair, or else what must be stepped over: an escaped backslash, or a lone bracket."""

_NAME_END = re.compile(r"[A-Za-z0-9\]]")
_COMMAND = re.compile(r"\\[a-zA-Z]")
_PROSE = re.compile(r"(?=.*[^\W\d_]{3})[^\W_]+(?:[-,.']*\s[^\W_]+)+[.!?]?")
_RELATION = re.compile(r"[=<>]|\A\s|\s\Z")
_OPERATOR = re.compile(r"(?<!\\)[\^_+*/(]| - ")
_INNER_GROUP = re.compile(r"\([^()]*\)|\{[^{}]*\}")


def is_formula(found: re.Match[str]) -> bool:
    """`found` is a match of BRACKETS."""
    body = found["inline"] or found["display"]
    if not body:
        return False
    if _COMMAND.search(body):
        return True
    follows_name = found.start() > 0 and _NAME_END.match(found.string, found.start() - 1)
    if follows_name or _PROSE.fullmatch(body):
        return False
    if found["inline"] or _RELATION.search(body):
        return True
    if "," in _INNER_GROUP.sub("", body):  # an interval or a list
        return False
    return bool(_OPERATOR.search(body)) or _is_alone_on_its_line(found)


def _is_alone_on_its_line(found: re.Match[str]) -> bool:
    text, (start, end) = found.string, found.span()
    return text[start - 1 : start] in ("", "\n") and text[end : end + 1] in ("", "\n")


def write_with_dollars(found: re.Match[str]) -> str:
    """Leaves escaped brackets as they are."""
    if not is_formula(found):
        return found[0]
    if found["inline"]:
        return f"${found['inline'].strip()}$"
    return f"$${found['display']}$$"
