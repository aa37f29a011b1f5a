"""Finds the numbers and words that a source spells out. Faults gather at and beside them."""

import re
from decimal import Decimal

from judge.languages.lexer import TokenKind, strip_comments_and_strings, tokenize

_CONSTANT = re.compile(
    r"""(?x) (?<![\w.]) (?P<first> [0-9][0-9_']{0,25} (?:[eE][0-9]{1,2})? ) [uUlL]* (?![\w.])
    (?: \s* (?P<sign> <<|\*\* ) \s* (?P<power> [0-9]{1,2} ) \b )?
    (?: \)? \s* (?P<offset> [-+] \s* [0-9]{1,3} ) \b (?! \s* [*/.] ) )?"""
)
_PHRASE = re.compile("[A-Za-z0-9]{2,20}( [A-Za-z0-9]{1,15})?")
_MAX_CONSTANT = 2**64


def find_constants(source: str, language_id: str) -> set[int]:
    """It works out the likes of `1e9 + 7`, `10**9 + 7` and `(1 << 61) - 1`."""
    constants = set()
    for found in _CONSTANT.finditer(strip_comments_and_strings(source, language_id)):
        value = int(Decimal(re.sub("[_']", "", found["first"])))
        if found["sign"]:
            power = int(found["power"])
            value = value << power if found["sign"] == "<<" else value**power
        constants.add(value + int("".join((found["offset"] or "0").split())))
    return {value for value in constants if 0 <= value <= _MAX_CONSTANT}


def find_phrases(source: str, language_id: str) -> set[str]:
    """Returns its short strings, and the word that its single letters spell in their order."""
    tokens = (one for one in tokenize(source, language_id) if one.kind is TokenKind.STRING)
    strings = [token.text[1:-1] for token in tokens]
    spelled = "".join(dict.fromkeys(one for one in strings if len(one) == 1 and one != " "))
    return set(filter(_PHRASE.fullmatch, [*strings, spelled]))


def find_quoted_words(source: str, language_id: str) -> set[str]:
    """Returns them in lower case."""
    strings = (one.text for one in tokenize(source, language_id) if one.kind is TokenKind.STRING)
    return set(re.findall(r"[a-z]{2,}", re.sub(r"\\.", " ", " ".join(strings).lower())))
