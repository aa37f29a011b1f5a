"""The small faults that people make, as edits to a Python, C or C++ source.

They work on tokens. The few that do not compile are dropped later.
"""

import re
from collections.abc import Iterator
from itertools import chain, zip_longest
from typing import NamedTuple

from judge.store import key_of

_NUMBER_NAME_OR_SIGN = r"""\.?[0-9][\w.']*(?:(?<=[eE])[-+][0-9]+)?|\w+
    |<<=?|>>=?|->|\+\+|--|&&|\|\||//=?|\*\*=?|::|[-+*/%<>=!&|^:]=|\n|\S"""
_STRING = r"""  "(?:\\.|[^"\\\n])*"  |  '(?:\\.|[^'\\\n])*'  """
_PYTHON = re.compile(
    rf"""(?P<skip>\#[^\n]*|^(?:import|from|if[ ]__name__)\b[^\n]*)
    |(?s:\"\"\".*?\"\"\"|'''.*?''')|{_STRING}|{_NUMBER_NAME_OR_SIGN}""",
    re.VERBOSE | re.MULTILINE,
)
_C = re.compile(
    rf"""(?P<skip>//[^\n]*|(?s:/\*.*?\*/)|\#[ ]*(?:include|pragma)[^\n]*|\n)
    |{_STRING}|{_NUMBER_NAME_OR_SIGN}""",
    re.VERBOSE,
)
LANGUAGES = {"python": _PYTHON, "pypy": _PYTHON, "c": _C, "cpp": _C}

_COMPARISONS = {"<": "<=", "<=": "<", ">": ">=", ">=": ">", "==": "!= <= >=", "!=": "== < >"}
_OPERATORS = {
    "+": "-",
    "-": "+",
    "*": "+",
    "/": "*",
    "//": "*",
    "%": "*",
    "+=": "-= =",
    "-=": "+=",
    "and": "or",
    "or": "and",
    "&&": "||",
    "||": "&&",
    "|=": "=",
    "^": "|",
}
_WORDS = {
    "min": "max",
    "max": "min",
    "any": "all",
    "all": "any",
    "break": "continue",
    "continue": "break",
    "True": "False",
    "False": "True",
    "true": "false",
    "false": "true",
}
_TEMPLATE = re.compile(
    r"template|vector|array|pair|tuple|\w*(set|map|queue|_cast)|deque|stack|list|greater|less"
    r"|function|optional|numeric_limits|complex"
)
_CONNECTIVES = {"and", "or", "&&", "||"}
_ENDS_OF_A_CONDITION = (
    _CONNECTIVES | set(";,?:=\n") | {"if", "elif", "else", "while", "for", "return"}
)
_OPENING, _CLOSING = set("([{"), set(")]}")
_LONGEST_CONDITION = 200


class Edit(NamedTuple):
    start: int
    end: int
    new: str

    def applied(self, source: str) -> str:
        return source[: self.start] + self.new + source[self.end :]

    def diff(self, source: str) -> str:
        start, end = source.rfind("\n", 0, self.start) + 1, f"{source}\n".find("\n", self.end)
        new = source[start : self.start] + self.new + source[self.end : end]
        return f"- {' '.join(source[start:end].split())}\n+ {' '.join(new.split())}"


def edits(language: str, source: str) -> list[Edit]:
    """The kinds take turns. Within one, the order looks random, but outlasts edits elsewhere."""
    tokens = [found for found in LANGUAGES[language].finditer(source) if not found["skip"]]
    binary = list(_binary_operators(tokens))
    kinds = (
        _swapped([tokens[at] for at in binary], _COMPARISONS),
        _constants(tokens),
        chain(_swapped([tokens[at] for at in binary], _OPERATORS), _swapped(tokens, _WORDS)),
        _dropped_conditions(tokens, "False" if LANGUAGES[language] is _PYTHON else "0"),
    )
    shuffled = (sorted(kind, key=lambda edit: key_of(edit.diff(source))) for kind in kinds)
    return [edit for edit in chain.from_iterable(zip_longest(*shuffled)) if edit]


def _binary_operators(tokens: list[re.Match[str]]) -> Iterator[int]:
    """Not the brackets of a template, nor a sign, a star or a pointer."""
    depth = 0
    for at in range(1, len(tokens) - 1):
        before, token, after = tokens[at - 1 : at + 2]
        if token[0] == "<" and token.re is _C and _TEMPLATE.fullmatch(before[0]):
            depth += 1
        elif depth and token[0] in (">", ">>", ";"):
            depth = 0 if token[0] == ";" else max(0, depth - len(token[0]))
        elif re.search(r"""[\w)\]'"]$""", before[0]) and before[0] not in _ENDS_OF_A_CONDITION:
            is_even = (before.end() == token.start()) == (token.end() == after.start())
            yield from [at] * (is_even or token[0] != "*")


def _swapped(tokens: list[re.Match[str]], swaps: dict[str, str]) -> Iterator[Edit]:
    return (Edit(*token.span(), new) for token in tokens for new in swaps.get(token[0], "").split())


def _constants(tokens: list[re.Match[str]]) -> Iterator[Edit]:
    for token in tokens:
        if found := re.fullmatch(r"(0|[1-9][0-9_']{0,30})([uUlL]*)", token[0]):
            value = int(re.sub("[_']", "", found[1]))
            # An array that is too small by one has often some spare; by ten times, never.
            for new in (value + 1, *[value - 1] * (value > 0), *[value // 10] * (value >= 100)):
                yield Edit(*token.span(), f"{new}{found[2]}")


def _dropped_conditions(tokens: list[re.Match[str]], never: str) -> Iterator[Edit]:
    for at, token in enumerate(tokens[:-2]):
        if token[0] in _CONNECTIVES:
            yield Edit(tokens[_reach(tokens, at, -1)].start(), tokens[at + 1].start(), "")
            yield Edit(tokens[at - 1].end(), tokens[_reach(tokens, at, 1)].end(), "")
        elif token[0] in ("if", "elif"):
            first = at + 1 + (token.re is _C)
            last = _reach(tokens, first - 1, 1, _ENDS_OF_A_CONDITION - _CONNECTIVES)
            yield Edit(tokens[first].start(), tokens[max(first, last)].end(), never)


def _reach(
    tokens: list[re.Match[str]], at: int, step: int, ends: set[str] = _ENDS_OF_A_CONDITION
) -> int:
    """The farthest token of the condition that lies next to this one."""
    depth = 0
    for _ in range(_LONGEST_CONDITION):
        text = tokens[at + step][0] if 0 <= at + step < len(tokens) else ";"
        depth += step * ((text in _OPENING) - (text in _CLOSING))
        if depth < 0 or (text in ends and (not depth or text == ";")):
            break
        at += step
    return at
